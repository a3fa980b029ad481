//! The source of the rules in force, which a stored setup keeps.

use std::sync::Arc;

use super::top_level::TopLevel;
use crate::check::Context;
use crate::load::{Document, stdlib};
use crate::rules::{BookKind, Rules};
use crate::setup::{RulesSource, RulesText};
use crate::syntax::canonical;
use crate::syntax::keywords::{Context as Home, Keyword};
use crate::syntax::tree::{Block, File, FileKind, Statement};

pub(super) fn gather(cx: &Context, top_level: &TopLevel, rules: &Rules) -> RulesSource {
    let mut files = Vec::new();
    for book in rules.books.iter() {
        let kind = match book.kind {
            BookKind::Ruleset => FileKind::Ruleset,
            BookKind::Option => FileKind::Option,
            BookKind::Library | BookKind::HouseRule => continue,
        };
        let is_it = |it: &&Document| {
            it.tree.kind() == Some(kind) && it.tree.name().is_some_and(|n| n.key == book.name)
        };
        let document =
            cx.used.iter().copied().rfind(is_it).or_else(|| Some(stdlib::find(&book.name)?.document()));
        files.extend(document.and_then(text_of));
    }
    let libraries = cx.used.iter().filter(|document| document.tree.kind() == Some(FileKind::Library));
    files.extend(libraries.filter_map(|document| text_of(document)));
    let own = top_level.body.lines.iter().filter(|line| is_of_rules(&line.kind, FileKind::Scenario));
    let declarations = own.map(canonical::statement).collect();
    RulesSource { terrain: text_of(cx.terrain).unwrap_or_default(), files, declarations }
}

fn text_of(document: &Document) -> Option<RulesText> {
    stdlib::name_of(document).map(RulesText::Standard).or_else(|| spell(document).map(RulesText::Spelt))
}

pub(crate) fn spelt_out(text: &RulesText) -> Arc<str> {
    match text {
        RulesText::Spelt(text) => Arc::clone(text),
        RulesText::Standard(name) => {
            stdlib::find(name).and_then(|it| spell(it.document())).unwrap_or_default()
        }
    }
}

/// None for a library that has nothing to do with the rules.
fn spell(document: &Document) -> Option<Arc<str>> {
    let text = document.rules_text.get_or_init(|| {
        let (file, kind) = (&document.tree, document.tree.kind()?);
        let lines = file.body.lines.iter().filter(|line| is_of_rules(&line.kind, kind));
        let body = Block { lines: lines.cloned().collect(), ..Block::empty(file.body.span) };
        let is_needed = kind != FileKind::Library || !body.lines.is_empty();
        is_needed
            .then(|| canonical::file(&File { heading: file.heading.clone(), body, forks: Vec::new() }).into())
    });
    text.clone()
}

/// What is left out is either of no use in play, or stored as a part of the scenario.
pub(crate) fn is_of_rules(statement: &Statement, file: FileKind) -> bool {
    match statement {
        Statement::Troop(_) | Statement::Kind(_) | Statement::Rule { .. } => true,
        _ if file == FileKind::Scenario => false,
        Statement::Use(_) => false,
        // Its wording is kept.
        Statement::Example(_) => file != FileKind::Library,
        Statement::Param(..) => file != FileKind::Library,
        _ => [Home::Ruleset, Home::Option].into_iter().any(|home| Keyword::of(statement).stands_in(home)),
    }
}
