//! The reference sheet: the rules in force, put into English.
#![deny(clippy::wildcard_enum_match_arm)]

mod amounts;
mod chart;
mod claim;
mod conditions;
#[cfg(test)]
mod distinct_tests;
mod effects;
mod glossary;
mod happenings;
mod mentions;
mod overlap;
mod passages;
pub(crate) mod plain;
mod procedures;
mod sections;
mod statements;
mod steps;
mod terrain;
#[cfg(test)]
mod tests;
mod topic;
mod values;
#[cfg(test)]
mod wording_tests;
mod words;
mod writer;

use std::collections::BTreeSet;

use sections::Section;
pub(crate) use terrain::effects_of;
use words::Parts;
use writer::ReferenceWriter;

use crate::document::{Block, Item, Span, Text};
use crate::rules::{BookId, BookKind, Constant, Expr, Params, Rules, SideId, Value};
use crate::setup::{Measuring, Setup, Viewer};
use crate::wording::Voice;

/// The whole sheet: the ruleset as its options and house rules leave it. It is the same for every reader, since it
/// draws only on what both sides know.
pub(crate) fn blocks(setup: &Setup) -> Vec<Block> {
    whole_sheet(&setup.known_to(Viewer::Ground), None)
}

/// The same without the scenario's house rules, settings and terrain, so that it serves other scenarios too.
/// `ground` has the [`standard_ground`] of them all.
pub(crate) fn standard(setup: &Setup, ground: &BTreeSet<String>) -> Vec<Block> {
    whole_sheet(&setup.with_standard_rules(), Some(ground))
}

/// The kinds of terrain, by name, that a [`standard`] sheet must have for this scenario.
pub(crate) fn standard_ground(setup: &Setup) -> Vec<String> {
    ReferenceWriter::of_game(&Voice::new(&setup.known_to(Viewer::Ground))).standard_ground().collect()
}

/// What the terrain on the table does, as far as a [`standard`] sheet does not say.
pub(crate) fn terrain(voice: &Voice) -> Option<Block> {
    ReferenceWriter::of_game(voice).own_terrain()
}

fn whole_sheet(public: &Setup, ground: Option<&BTreeSet<String>>) -> Vec<Block> {
    let voice = Voice::new(public);
    let sheet = ReferenceWriter { ground, ..ReferenceWriter::of_game(&voice) };
    let body = headed(sheet.sections());
    [sheet.key(), vec![Block::Columns(body)], sheet.credits()].concat()
}

/// What one option or house rule changes, with no heading.
pub(crate) fn book(setup: &Setup, book: BookId) -> Vec<Block> {
    let voice = &Voice::new(setup);
    let sheet = ReferenceWriter::of_game(voice).confined_to(book);
    let body = merged(sheet.sections().into_iter().flat_map(|section| section.blocks));
    [body, sheet.key()].concat()
}

/// The `printed` words of a house rule, a troop type or the like, with the figures that they quote.
pub(crate) fn filled(voice: &Voice, book: Option<BookId>, words: &str) -> String {
    ReferenceWriter::of_game(voice).filled(book, words)
}

/// A length, a move or the like, as the reference sheet prints it.
pub(crate) fn figure(voice: &Voice, figure: Constant) -> String {
    ReferenceWriter::of_game(voice).literal(figure)
}

/// The titles, in quotes, of the house rules that change what an option says of itself.
pub(crate) fn house_rules_that_change(voice: &Voice, book: BookId) -> Vec<String> {
    let sheet = ReferenceWriter::of_game(voice).confined_to(book);
    let is_its_own = |value: &&Value| value.lines.iter().any(|line| line.provenance.book == Some(book));
    let titles = sheet.rules.values.iter().filter(is_its_own).flat_map(|value| sheet.changers_of(value));
    BTreeSet::from_iter(titles).into_iter().collect()
}

/// How a side's own `set` lines change the rules: those that read otherwise for it, and those that it is spared.
pub(crate) fn changes_for(voice: &Voice, side: SideId) -> [Vec<Block>; 2] {
    let [own, common] = [Params::Of(side), Params::Common].map(|params| {
        let sections = ReferenceWriter { params, ..ReferenceWriter::of_game(voice) }.sections();
        sections.into_iter().flat_map(|section| section.blocks).collect::<Vec<_>>()
    });
    let changed: Vec<Block> = own.iter().filter(|block| !common.contains(block)).cloned().collect();
    let is_replaced = |block: &Block| changed.iter().any(|new| first_words(new) == first_words(block));
    let spared = common.iter().filter(|block| !own.contains(block) && !is_replaced(block));
    [merged(changed.iter().cloned()), merged(spared.cloned())]
}

/// What a rule opens with, which says what it is about.
fn first_words(block: &Block) -> Option<&Span> {
    block.first_text()?.0.first()
}

/// A rule's condition as a clause about a unit and its enemy.
pub(crate) fn clause(setup: &Setup, condition: &Expr) -> String {
    let voice = Voice::new(setup);
    let sheet = ReferenceWriter { params: Params::Agreed, ..ReferenceWriter::of_game(&voice) };
    let parts = Parts::new("the unit", "the enemy");
    sheet.clause(&sheet.claim(condition, &parts), &parts)
}

/// The sheet of one book outside any scenario. `rules` hold it and whatever it builds on.
pub(crate) fn alone(rules: &Rules, name: &str, measuring: Measuring, base_width: f64) -> Vec<Block> {
    let Some(book) = rules.books.find(|book| book.name == name) else { return Vec::new() };
    let sheet = ReferenceWriter::new(rules, measuring, base_width);
    let sheet = if rules.books[book].kind == BookKind::Ruleset { sheet } else { sheet.confined_to(book) };
    let body = headed(sheet.sections());
    let title = Block::Part(rules.books[book].title.as_str().into());
    [vec![title], sheet.credits(), sheet.key(), body].concat()
}

fn headed(sections: Vec<Section>) -> Vec<Block> {
    merged(
        sections
            .into_iter()
            .flat_map(|section| [vec![Block::heading(section.heading)], section.blocks].concat()),
    )
}

/// With each run of bullets made one list.
fn merged(blocks: impl Iterator<Item = Block>) -> Vec<Block> {
    let mut merged = Vec::new();
    for block in blocks {
        match (block, merged.last_mut()) {
            (Block::Bullets(more), Some(Block::Bullets(items))) => items.extend(more),
            (block, _) => merged.push(block),
        }
    }
    merged
}

fn bullet(text: Text) -> Block {
    Block::Bullets(vec![Item::new(text)])
}
