//! `sandtable rules`: what the standard library holds, and the reference sheet of any rules.

use std::path::Path;
use std::sync::Arc;

use clap::Args;

use super::{Failure, output};
use crate::briefing::reference;
use crate::compile::{self, Compiler};
use crate::diagnostic::nearest;
use crate::english::{listed, sentence};
use crate::load::stdlib;
use crate::load::stdlib::StandardFile;
use crate::syntax::tree::FileKind;

/// List the standard rulesets and optional rules, or print a reference sheet
#[derive(Args)]
#[command(after_help = "Examples:
  sandtable rules
  sandtable rules generic
  sandtable rules generic --source > my_rules.sand
  sandtable rules my_rules.sand")]
pub(super) struct Rules {
    /// A standard ruleset, optional rule or `terrain`, or a .sand file of your own; leave it out to list them
    name: Option<String>,

    /// Print its .sand file instead of its reference sheet, to start a variant from
    #[arg(long, requires = "name")]
    source: bool,
}

impl Rules {
    pub(super) fn run(self) -> Result<(), Failure> {
        let Some(name) = &self.name else { return output::print(&listing()) };
        let path = Path::new(name);
        // A standard name with `.sand` after it means the standard file, unless there is one here.
        let is_a_path = path.extension().is_some() || path.components().count() > 1;
        if is_a_path && !self.source && (path.is_file() || find(name).is_err()) {
            return preview(path);
        }
        let entry = find(name)?;
        if self.source {
            return output::print(entry.text);
        }
        let (rules, measuring, base_width) = compile::rules_of(entry);
        output::print(&reference::plain::text(&reference::alone(&rules, entry.name, measuring, base_width)))
    }
}

/// The reference sheet of an author's own ruleset, option or scenario.
fn preview(path: &Path) -> Result<(), Failure> {
    let compilation = Compiler::disk().file(path).map_err(|error| Failure::file("read", path, &error))?;
    output::show(&compilation.diagnostics, compilation.sources());
    let root = &compilation.files.root;
    let blocks = match (compilation.kind(), &compilation.draft, root.tree.name()) {
        _ if compilation.has_errors() => return Err(Failure::Reported),
        (_, Some(setup), _) => reference::blocks(setup),
        (Some(FileKind::Ruleset | FileKind::Option), _, Some(name)) => {
            let (rules, measuring, base_width) = compile::rules_of_document(Arc::clone(root));
            reference::alone(&rules, &name.key, measuring, base_width)
        }
        _ => {
            let help = "give a ruleset, an option, or a scenario that uses this file";
            return Err(Failure::Call(format!(
                "a library has no reference sheet of its own\n  help: {help}"
            )));
        }
    };
    output::print(&reference::plain::text(&blocks))
}

/// By its name or its title, in any letter case.
pub(super) fn find(name: &str) -> Result<&'static StandardFile, Failure> {
    let key = name.trim().to_lowercase().trim_end_matches(".sand").replace([' ', '-'], "_");
    stdlib::find(&key).ok_or_else(|| {
        let names = || stdlib::entries().iter().map(|entry| entry.name);
        let begun = || names().find(|name| key.len() >= 3 && name.starts_with(&key));
        let help = match nearest(&key, names()).or_else(begun) {
            Some(near) => format!("did you mean `{near}`?"),
            None => {
                format!("it has {}", names().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", "))
            }
        };
        Failure::Call(format!(
            "the standard library has nothing called `{}`\n  help: {help}",
            name.escape_debug()
        ))
    })
}

fn listing() -> String {
    let shelves = [
        (FileKind::Ruleset, "Rulesets, for `rules NAME`:"),
        (FileKind::Option, "Optional rules, for `rules NAME with OPTION, OPTION`:"),
        (FileKind::Library, "In every scenario:"),
    ];
    let width = stdlib::entries().iter().map(|entry| entry.name.len()).max().unwrap_or(0);
    let mut text = String::new();
    for (kind, heading) in shelves {
        text += &format!("{heading}\n");
        for entry in stdlib::entries().iter().filter(|entry| entry.kind == kind) {
            let (rules, ..) = compile::rules_of(entry);
            let book = rules.books.iter().find(|book| book.name == entry.name);
            let about = book.iter().flat_map(|book| book.sources.iter().chain(&book.notes));
            let mut about: Vec<String> = about.map(|words| sentence(&words.replace('\n', " "))).collect();
            if kind == FileKind::Library {
                about.push(sentence(&format!(
                    "the kinds {}",
                    listed(rules.kinds.iter().map(|kind| &kind.name), "and")
                )));
            }
            let (lead, inset) = (format!("  {:width$}  ", entry.name), " ".repeat(width + 4));
            let layout = textwrap::Options::new(80).initial_indent(&lead).subsequent_indent(&inset);
            text += &(textwrap::fill(&about.join(" "), layout) + "\n");
        }
        text += "\n";
    }
    text + "`sandtable rules NAME` prints a reference sheet. Add --source for the file itself.\n"
}
