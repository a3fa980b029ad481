//! What quoted text says.

use unicode_normalization::UnicodeNormalization;

use crate::syntax::grammar::{is_blank, is_quote};

/// The same for every way of typing the quotes, the spaces and the accents.
pub(in crate::syntax) fn value(quoted: &str) -> String {
    let (quotes, inside) = unquoted(quoted);
    let mut plain = inside.replace("\\\"", "\"");
    // Most text has nothing stranger than typographic quotes and dashes.
    let is_settled = |letter: char| letter != '\t' && (letter.is_ascii() || ('‐'..='…').contains(&letter));
    if !plain.chars().all(is_settled) {
        plain = plain
            .nfc()
            .map(|letter| if matches!(letter, '\t' | '\u{A0}' | '\u{202F}') { ' ' } else { letter })
            .collect();
    }
    if quotes.len() == 3 { without_indent(&plain) } else { plain }
}

/// The straight quotes for text of its kind, and what stands between its own.
pub(in crate::syntax) fn unquoted(quoted: &str) -> (&'static str, &str) {
    let is_long = quoted.chars().take(3).filter(|&letter| is_quote(letter)).count() == 3;
    let quotes = if is_long { "\"\"\"" } else { "\"" };
    let mut inside = quoted.chars();
    for _ in 0..quotes.len() {
        inside.next();
        inside.next_back();
    }
    (quotes, inside.as_str())
}

fn without_indent(text: &str) -> String {
    let mut lines = text.split('\n').map(|line| line.trim_end_matches(is_blank));
    let first = lines.next().unwrap_or_default().trim_start_matches(' ');
    let indent_of = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let indent = lines.clone().filter(|line| !line.is_empty()).map(indent_of).min().unwrap_or(0);
    let lines: Vec<_> =
        std::iter::once(first).chain(lines.map(|line| line.get(indent..).unwrap_or_default())).collect();
    lines.join("\n").trim_matches('\n').to_owned()
}
