//! Notation from rulebooks and scenario sheets, which is not the language's: `4-6`, `2×12`, `60/40`, `2nd`.
//!
//! Where it causes an error, the error is put in its terms. Where it happens to be sound arithmetic, it
//! gets a warning.

mod amounts;
mod doubts;
mod forces;
mod reader;
mod rolls;
mod slot;
#[cfg(test)]
mod tests;
mod times;

use std::ops::Range;

use rustc_hash::FxHashSet;

use reader::Reader;
pub(crate) use reader::{percentage, plain_number};
use slot::Slot;

use super::faults::quoted;
use super::grammar::{Rule, is_blank};
use super::outline::Body;
use super::tokens::{Token, end_of_line, tokens};
use super::tree::Measure;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{FileId, SourceFile, Span};

/// A longer statement was not typed or pasted by hand.
const LONGEST_READ: usize = 2_000;
/// Of one file's errors, this many are looked into.
const MOST_EXPLAINED: usize = 1_000;

/// What some notation is, and how the language says it.
struct Advice {
    /// "a range"
    what: &'static str,
    help: String,
    respelling: Respelling,
}

enum Respelling {
    /// It has several readings.
    Open,
    Likely(String),
    Sure(String),
}

impl Advice {
    fn open(what: &'static str, help: impl Into<String>) -> Self {
        Self { what, help: help.into(), respelling: Respelling::Open }
    }

    fn likely(what: &'static str, spelling: String) -> Self {
        Self { what, help: format!("write `{spelling}`"), respelling: Respelling::Likely(spelling) }
    }

    fn sure(what: &'static str, spelling: String) -> Self {
        Self { what, help: format!("write `{spelling}`"), respelling: Respelling::Sure(spelling) }
    }

    fn with_help(self, help: String) -> Self {
        Self { help, ..self }
    }
}

/// Tried in order, wherever a value may start.
const READINGS: [fn(&mut Reader, Slot) -> Option<Advice>; 12] = [
    times::time,
    rolls::odds,
    rolls::faces,
    forces::turn_phrase,
    forces::count,
    forces::bracketed_detail,
    forces::direction,
    amounts::point,
    amounts::bound,
    amounts::product,
    amounts::pair,
    amounts::single,
];

struct Found {
    range: Range<usize>,
    advice: Advice,
    /// What the language makes of it, if it parses and is unlikely to be meant so.
    read_as: Option<String>,
}

fn statement_tokens(text: &str, statement: Range<usize>) -> Vec<Token<'_>> {
    if statement.len() > LONGEST_READ {
        return Vec::new();
    }
    let all = tokens(&text[..statement.end], statement.start);
    all.filter(|token| !matches!(token.rule, Rule::line_break | Rule::comment)).collect()
}

fn find(text: &str, statement: Range<usize>) -> Vec<Found> {
    let tokens = statement_tokens(text, statement.clone());
    let (mut found, mut done) = (Vec::new(), 0);
    for (index, token) in tokens.iter().enumerate() {
        let Some(slot) = Slot::of(&tokens[..index], token).filter(|_| token.range.start >= done) else {
            continue;
        };
        let start = Reader::new(&text[..statement.end], token.range.start);
        let read = READINGS.iter().find_map(|reading| {
            let mut reader = start;
            reading(&mut reader, slot).map(|advice| (advice, reader.at()))
        });
        match read {
            Some((advice, end)) => {
                let read_as = doubts::misreading(start, slot);
                found.push(Found { range: token.range.start..end, advice, read_as });
                done = end;
            }
            None => done = start.end_of_quantity(),
        }
    }
    found
}

/// The parts of a sound statement that are arithmetic only by accident.
fn misread(text: &str, statement: Range<usize>) -> impl Iterator<Item = Found> {
    let found = if doubts::may_be_in(&text[statement.clone()]) { find(text, statement) } else { Vec::new() };
    found.into_iter().filter(|found| found.read_as.is_some())
}

/// What a formatter must leave as it is, or it would settle the doubt the wrong way.
pub(super) fn doubtful(text: &str, statement: Range<usize>) -> Vec<Range<usize>> {
    misread(text, statement).map(|found| found.range).collect()
}

pub(super) fn warn(source: &SourceFile, body: &Body, faults: &mut Vec<Diagnostic>) {
    for node in &body.nodes {
        let found = node.line.iter().flat_map(|line| misread(source.text(), line.range()));
        faults.extend(found.map(|found| warning(source, found)));
        node.body.iter().for_each(|inner| warn(source, inner, faults));
    }
}

fn warning(source: &SourceFile, Found { range, advice, read_as }: Found) -> Diagnostic {
    let (span, value) = (source.span(range), read_as.unwrap_or_default());
    let message =
        format!("{} looks like {}, but is read as `{value}`", quoted(source.slice(span)), advice.what);
    Diagnostic::new(Code::DoubtfulNotation, span, message)
        .help(format!("{}; or if `{value}` is meant, write that", advice.help))
}

/// Puts each error that comes of pasted notation in its terms, and says so once.
pub(crate) fn explain<'a>(
    source_of: impl Fn(FileId) -> Option<&'a SourceFile>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut explained = FxHashSet::default();
    let mut lines = FxHashSet::default();
    let line_of = |at: Span| (at.file, source_of(at.file).map(|source| source.line_index(at.range().start)));
    let mut looked_into = 0;
    diagnostics.retain_mut(|error| {
        let is_wanted = may_come_of_notation(error) && looked_into < MOST_EXPLAINED;
        let Some(source) = is_wanted.then(|| source_of(error.span().file)).flatten() else { return true };
        looked_into += 1;
        let Some(Found { range, advice, .. }) = cause(source.text(), error) else { return true };
        *error = refusal(source, error.code, source.span(range), advice);
        lines.insert(line_of(error.span()));
        explained.insert(error.span())
    });
    diagnostics.retain(|it| it.code != Code::DoubtfulNotation || !lines.contains(&line_of(it.span())));
}

fn may_come_of_notation(diagnostic: &Diagnostic) -> bool {
    use Code::{BadOdds, BadValue, MissingMeasure, Syntax, TypeMismatch, UnknownName};
    diagnostic.is_error()
        && [Syntax, TypeMismatch, UnknownName, MissingMeasure, BadValue, BadOdds].contains(&diagnostic.code)
}

fn cause(text: &str, error: &Diagnostic) -> Option<Found> {
    let at = error.span().range();
    let mut found = find(text, statement_round(text, at.start));
    // Only an unknown name can be a number in words, since `one` may be a param.
    let is_known = !matches!(error.code, Code::UnknownName | Code::Syntax);
    let is_word = |typed: &str| super::is_name(typed) && !typed.contains(|it: char| it.is_ascii_digit());
    found.retain(|it| !(is_known && is_word(&text[it.range.clone()])));
    // Where `1 to 3` has parsed, it is the language's own.
    found.retain(|it| error.code == Code::Syntax || !text[it.range.clone()].contains(" to "));
    let overlaps = |it: &Found| it.range.start < at.end && at.start < it.range.end;
    // A parser may give up just short of the cause, or just past it.
    let is_beside = |it: &Found| {
        let gap = at.end.min(it.range.end)..at.start.max(it.range.start);
        error.code == Code::Syntax && text.get(gap).is_some_and(|gap| gap.chars().all(is_blank))
    };
    let index = found.iter().position(overlaps).or_else(|| found.iter().position(is_beside))?;
    Some(found.swap_remove(index))
}

fn refusal(source: &SourceFile, code: Code, span: Span, advice: Advice) -> Diagnostic {
    let message = format!("{} is {}, which cannot stand here", quoted(source.slice(span)), advice.what);
    let error = Diagnostic::new(code, span, message).help(advice.help);
    // A comma closes up to the word before it.
    let replaced = |spelling: &str| {
        let before = &source.text()[..span.range().start];
        let start = if spelling.starts_with(',') { before.trim_end_matches(is_blank) } else { before }.len();
        source.span(start..span.range().end)
    };
    match advice.respelling {
        Respelling::Open => error,
        Respelling::Likely(spelling) => error.guess(replaced(&spelling), spelling),
        Respelling::Sure(spelling) => error.fix(format!("Write `{spelling}`"), replaced(&spelling), spelling),
    }
}

/// The line that holds `at`, with those above it that end in a comma.
fn statement_round(text: &str, at: usize) -> Range<usize> {
    let floor = text.floor_char_boundary(at.saturating_sub(LONGEST_READ + 1));
    let ceiling = text.floor_char_boundary(at + LONGEST_READ + 1);
    let start_of_line = |at: usize| text[floor..at].rfind('\n').map_or(floor, |found| floor + found + 1);
    let mut start = start_of_line(at);
    while start > floor && text[floor..start - 1].trim_end_matches(is_blank).ends_with(',') {
        start = start_of_line(start - 1);
    }
    start..end_of_line(&text[..ceiling], at)
}

/// The measures of the lengths in the statement that holds `at`.
pub(crate) fn measures_beside(source: &SourceFile, at: Span) -> Vec<Measure> {
    let text = source.text();
    let tokens = statement_tokens(text, statement_round(text, at.range().start));
    let numerals = tokens.iter().filter(|token| token.rule == Rule::numeral);
    numerals.filter_map(|token| Reader::new(text, token.range.start).quantity()?.measure()).collect()
}
