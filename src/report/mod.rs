//! Games, odds and playtests, told to a wargamer.

pub(crate) mod account;
mod bar;
mod chronicle;
pub(crate) mod example;
mod narration;
pub(crate) mod odds;
pub(crate) mod playtest;
mod refusal;
pub(crate) mod replay;
mod strategy;

pub(crate) use chronicle::Chronicle;
pub(crate) use refusal::why_refused;

use crate::rules::{BookKind, Counter, Rules, SideId};
use crate::setup::Setup;
use crate::wording::Voice;

/// Text for a terminal: whatever a title holds, it moves no cursor and changes no colour.
pub(crate) fn harmless(text: &str) -> String {
    text.chars().map(|letter| if letter.is_control() && letter != '\n' { ' ' } else { letter }).collect()
}

/// Whether the players keep track of this counter. A ruleset's own book-keeping is not worth telling.
fn is_told(rules: &Rules, counter: &Counter) -> bool {
    counter.boxes.is_some()
        || counter.for_side
        || counter.provenance.book.is_none_or(|it| rules.books[it].kind != BookKind::Ruleset)
}

/// "the French convoy".
fn side_in_sentence(setup: &Setup, side: SideId) -> String {
    Voice::new(setup).side(side)
}

/// The width that text for a terminal is wrapped to.
const COLUMNS: usize = 100;

fn wrapped(text: &str, indent: &str, hanging: &str) -> String {
    let options = textwrap::Options::new(COLUMNS).initial_indent(indent).subsequent_indent(hanging);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}
