//! From text to a tree with spans, and back.
//!
//! `outline` reads a file into lines and blocks with the rules of the grammar, `faults` explains the lines
//! that fail, and `build` makes the tree of the rest.

mod broken;
mod build;
pub(crate) mod canonical;
mod cursor;
mod faults;
mod format;
mod grammar;
mod heading;
pub(crate) mod keywords;
mod lexemes;
mod limits;
mod line;
pub(crate) mod notation;
mod outline;
mod quantity;
#[cfg(test)]
mod tests;
mod tokens;
pub(crate) mod tree;

pub(crate) use cursor::Cursor;
pub(crate) use format::format;
pub(crate) use lexemes::{Lexeme, lexemes};
use outline::Outline;

use crate::diagnostic::Diagnostic;
use crate::source::{SourceFile, Span};

/// Parses a file. There is always a tree: what did not parse is in it as [`tree::Broken`].
pub(crate) fn parse(source: &SourceFile) -> (tree::File, Vec<Diagnostic>) {
    let outline = Outline::of(source);
    let (file, mut faults) = build::file(source, &outline);
    notation::warn(source, &outline.body, &mut faults);
    faults.extend(outline.faults);
    notation::explain(|_| Some(source), &mut faults);
    faults::blame_colour_codes(source, &mut faults);
    faults.sort_by_key(Diagnostic::span);
    (file, faults)
}

/// For text that tests have shown to be sound, in which no doubtful notation need be looked for.
pub(crate) fn parse_sound(source: &SourceFile) -> tree::File {
    build::file(source, &Outline::of(source)).0
}

/// Parses text that is one value or condition, such as that of `--set`.
pub(crate) fn parse_expression(source: &SourceFile) -> Result<tree::Expr, Box<Diagnostic>> {
    build::expression(source, &faults::read_expression(source)?)
}

/// Each comment, with its `#`.
pub(crate) fn comments(source: &SourceFile) -> impl Iterator<Item = Span> {
    lexemes(source).filter(|(lexeme, _)| *lexeme == Lexeme::Comment).map(|(_, span)| span)
}

/// The words in some lines, less those that start a line as a keyword would.
pub(crate) fn words_but_keywords(source: &SourceFile, lines: Span) -> impl Iterator<Item = Span> {
    let mut starts_line = true;
    let all = tokens::tokens(&source.text()[..lines.range().end], lines.range().start);
    all.filter_map(move |token| {
        let is_first = std::mem::replace(&mut starts_line, token.is("\n") || token.is("{") || token.is("}"));
        let is_keyword = is_first && keywords::Keyword::find(token.text).is_some();
        (token.rule == grammar::Rule::any_word && !is_keyword).then(|| source.span(token.range))
    })
}

/// Whether something may be declared with this name.
pub(crate) fn is_name(text: &str) -> bool {
    text.trim() == text && grammar::matches(grammar::Rule::name, text)
}
