//! How much can be printed. Laying out a page takes several hundred bytes for each letter on it.

use serde::Serialize;
use serde_json::Value;

use super::{BriefingError, BriefingFormat};
use crate::rules::{BookKind, Expr};
use crate::setup::Setup;

const MOST_SHEETS: usize = 200;
/// In letters, for the sheets of one scenario in any format.
const MOST_OUTPUT: usize = 200_000_000;
const MOST_IN_A_SHEET: usize = 400_000;
const MOST_IN_A_SCENARIO: usize = 4_000_000;
pub(super) const MOST_IN_A_BOOKLET: usize = 2_000_000;
/// A PDF with more than this is laid out by itself and, unless it is a booklet, in only one way.
pub(super) const LARGE: usize = 100_000;

/// What a cell, a list item or a paragraph costs besides its letters.
const PIECE: usize = 6;
/// A longer word is laid out in pieces, and each of its letters counts several times.
const LONGEST_WORD: usize = 27;
const LETTER_OF_A_LONG_WORD: usize = 4;

/// Refuses, before any work is spent on it, a scenario that plainly cannot be printed.
pub(super) fn check_scenario(
    setup: &Setup,
    sheets: usize,
    format: BriefingFormat,
) -> Result<(), BriefingError> {
    let rules = &setup.rules;
    let mut terms = 0;
    setup.conditions().chain(rules.expressions()).for_each(|expr| expr.walk(&mut |_: &Expr| terms += 1));
    let (prose, titles) = (prose(setup), titles(setup));
    let text: usize = prose.iter().chain(&titles).map(|text| text.chars().count()).sum();
    let house_rules = rules.books.iter().filter(|book| book.kind == BookKind::HouseRule).count();
    // A title may be said again for each term of a condition, and for each unit and group.
    let repeats = terms + setup.units.len() + setup.groups.len();
    let longest = titles.iter().map(|title| title.len()).max().unwrap_or(0);
    let output = sheets.saturating_mul(text.saturating_add(repeats.saturating_mul(longest)));
    // HTML holds a picture anew each time that it is shown.
    let shown = setup.long_texts().filter(|_| setup.heading.is_markdown).flat_map(crate::prose::pictures);
    let shown = shown.chain(setup.heading.logo.clone()).filter_map(|path| setup.heading.images.get(&path));
    let pictures = shown.fold(0, |sum: usize, image| sum.saturating_add(sheets * image.bytes.len()));
    let in_any_format = [
        (
            pictures,
            MOST_OUTPUT,
            "bytes of pictures that its sheets could show",
            "save smaller copies, or show each once",
        ),
        (sheets, MOST_SHEETS, "sheets", "give fewer groups both a `player` and a `briefing`"),
        (output, MOST_OUTPUT, "letters that its sheets could run to", "shorten its longest titles and texts"),
    ];
    let html = "print it with `--format html`, or divide it into several scenarios";
    let in_a_pdf = [
        (text, MOST_IN_A_SHEET, "letters of text for a PDF", html),
        (setup.units.len(), 2_000, "units for a PDF", html),
        (setup.groups.len(), 1_000, "groups for a PDF", html),
        (setup.victory.len() + setup.scores.len(), 1_000, "victory lines and scores for a PDF", html),
        (setup.specials.len() + house_rules, 1_000, "special and house rules for a PDF", html),
        (terms, 20_000, "terms in its conditions and rules for a PDF", html),
    ];
    let mut limits =
        in_any_format.into_iter().chain(in_a_pdf.into_iter().filter(|_| format == BriefingFormat::Pdf));
    limits.try_for_each(|(count, most, what, help)| within(&setup.title, count, most, what, help))
}

/// `sizes` has each sheet's.
pub(super) fn check_pdfs(title: &str, sizes: &[usize]) -> Result<(), BriefingError> {
    let help = "print it with `--format html`, or shorten it";
    within(title, sizes.iter().copied().max().unwrap_or(0), MOST_IN_A_SHEET, "letters for one PDF", help)?;
    within(title, sizes.iter().sum(), MOST_IN_A_SCENARIO, "letters for its PDFs together", help)
}

pub(super) fn check_booklet(title: &str, size: usize) -> Result<(), BriefingError> {
    let help = "print it with `--format html`, or put its scenarios into several folders and print each";
    within(title, size, MOST_IN_A_BOOKLET, "letters for a booklet", help)
}

fn within(title: &str, count: usize, most: usize, what: &str, help: &str) -> Result<(), BriefingError> {
    if count <= most {
        return Ok(());
    }
    let title: String = title.chars().take(60).collect();
    let [count, most] = [count, most].map(in_thousands);
    Err(BriefingError::TooLarge(format!(
        "“{title}” is too large to print: it has too many {what} ({count}, and the limit is {most})\n  help: {help}"
    )))
}

fn in_thousands(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", in_thousands(number / 1000), number % 1000)
    }
}

/// What it costs to lay out, in letters. It is counted in the form that the layout reads, so nothing is missed.
pub(super) fn size_of(document: &impl Serialize) -> usize {
    size_of_value(&serde_json::json!(document))
}

fn size_of_value(value: &Value) -> usize {
    match value {
        Value::String(text) => {
            let words = text.split(' ').map(|word| word.chars().count());
            words
                .map(|letters| 1 + letters * if letters > LONGEST_WORD { LETTER_OF_A_LONG_WORD } else { 1 })
                .sum()
        }
        Value::Array(items) => PIECE + items.iter().map(size_of_value).sum::<usize>(),
        Value::Object(fields) => {
            let size = |(key, field): (&String, &Value)| match key.as_str() {
                "kind" => 0,
                // Of tick boxes.
                "count" => field.as_u64().unwrap_or(0) as usize,
                _ => size_of_value(field),
            };
            fields.iter().map(size).sum()
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => 0,
    }
}

fn prose(setup: &Setup) -> Vec<&str> {
    let heading = &setup.heading;
    let books = setup.rules.books.iter().flat_map(|book| &book.notes);
    let books = books.chain(setup.rules.books.iter().flat_map(|book| &book.passages).map(|it| &it.text));
    let notes =
        setup.units.iter().flat_map(|it| &it.notes).chain(setup.groups.iter().flat_map(|it| &it.notes));
    let lines =
        setup.victory.iter().flat_map(|it| &it.printed).chain(setup.scores.iter().flat_map(|it| &it.printed));
    let others = books.chain(notes).chain(lines).chain(&heading.sources).map(String::as_str);
    setup.long_texts().chain(others).collect()
}

fn titles(setup: &Setup) -> Vec<&str> {
    let rules = &setup.rules;
    let stats =
        setup.groups.iter().flat_map(|group| &group.stats).flat_map(|stat| [&stat.label, &stat.value]);
    let titles = (setup.units.iter().map(|it| &it.title))
        .chain(setup.groups.iter().map(|it| &it.title))
        .chain(setup.places.iter().map(|it| &it.title))
        .chain(setup.facts.iter().map(|it| &it.title))
        .chain(rules.books.iter().map(|it| &it.title))
        .chain(rules.troops.iter().map(|it| &it.title))
        .chain(rules.counters.iter().map(|it| &it.title))
        .chain(rules.procedures.iter().map(|it| &it.title))
        .chain(rules.words.iter().map(|it| it.title.as_ref().unwrap_or(&it.name)))
        .chain(rules.values.iter().map(|it| it.title.as_ref().unwrap_or(&it.name)));
    titles.chain(stats).chain([&setup.title]).map(String::as_str).collect()
}
