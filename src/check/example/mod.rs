//! `example` blocks. Each is checked as a small scenario of its own, with a script.

mod script;
mod stage;

pub(super) use script::ExampleScript;

use super::scenario::{self, Checked};
use super::{Context, deploy};
use crate::diagnostic::{Code, Diagnostic};
use crate::load::Loaded;
use crate::setup::Example;
use crate::source::Span;
use crate::syntax::tree::{self, Block, FileKind, Statement};

/// Each example checks the rules afresh, so one file may not have them without end.
const MOST_EXAMPLES: usize = 1000;

/// The examples of the root file, in the order written. They wait until the rest of the file is sound.
pub(crate) fn examples<'a>(cx: &mut Context<'a>, files: &'a Loaded) -> Vec<Example> {
    let written = files.root.tree.body.lines.iter().filter_map(|line| match &line.kind {
        Statement::Example(example) => Some((example, line.head, line.span)),
        _ => None,
    });
    if cx.diagnostics.iter().chain(&files.diagnostics).any(Diagnostic::is_error) {
        return Vec::new();
    }
    if let Some((_, head, _)) = written.clone().nth(MOST_EXAMPLES) {
        let message = format!("a file has at most {MOST_EXAMPLES} examples");
        cx.report(Diagnostic::new(Code::TooLarge, head, message).help("put several `expect` lines in one"));
        return Vec::new();
    }
    written.filter_map(|(example, head, whole)| check(cx, files, example, head, whole)).collect()
}

fn check(
    outer: &mut Context,
    files: &Loaded,
    example: &tree::Example,
    head: Span,
    whole: Span,
) -> Option<Example> {
    let mut body = stage::scenario_for(outer, files, example, head)?;
    let mut trial = try_out(outer, files, &body, example, head);
    // A house rule about units or places that the example lacks can play no part in it.
    for _ in 0..2 {
        let names_what_is_missing = |line: &tree::Line<Statement>| {
            let is_in_it =
                |fault: &Diagnostic| fault.code == Code::UnknownName && line.span.contains(fault.span());
            matches!(line.kind, Statement::Rule { .. })
                && !whole.contains(line.span)
                && trial.faults.iter().any(is_in_it)
        };
        if body.lines.extract_if(.., |line| names_what_is_missing(line)).count() > 0 {
            trial = try_out(outer, files, &body, example, head);
        }
    }
    outer.record.uses.extend(trial.uses.into_iter().filter(|&(used, _)| whole.contains(used)));
    for mut fault in trial.faults {
        // What an example leaves unsaid is in no file, so the example itself is blamed.
        let is_written = |span: Span| files.sources.get(span.file).is_some();
        if !is_written(fault.span()) {
            fault.primary.span = head;
        }
        fault.secondary.retain(|label| is_written(label.span));
        outer.report(fault);
    }
    trial.example
}

struct Trial {
    example: Option<Example>,
    faults: Vec<Diagnostic>,
    uses: Vec<(Span, Span)>,
}

fn try_out(
    outer: &Context,
    files: &Loaded,
    body: &Block<Statement>,
    example: &tree::Example,
    head: Span,
) -> Trial {
    let mut cx = Context::new(files, outer.terrain, outer.overrides);
    cx.used.push(&files.root);
    cx.used.retain(|file| matches!(file.tree.kind(), Some(FileKind::Ruleset | FileKind::Option)));
    cx.example = Some(ExampleScript::of(&example.script));
    let checked = scenario::check(&mut cx, &example.title.value, head, body);
    let mut faults = cx.diagnostics;
    let setup = checked.map(|Checked { mut setup, spans }| {
        faults.extend(deploy::place(&mut setup, &spans));
        setup
    });
    faults.retain(Diagnostic::is_error);
    let example = setup.zip(cx.example).filter(|_| faults.is_empty());
    Trial {
        example: example.map(|(setup, checked)| Example { setup, script: checked.script }),
        faults,
        uses: cx.record.uses,
    }
}
