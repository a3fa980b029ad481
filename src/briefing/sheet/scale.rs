//! What a sheet says of being printed for another table.

use super::section;
use crate::document::{Align, Block, Column, Row, Table, Text};
use crate::setup::{Measuring, Setup, with_fraction};

/// Enough for the totals of dice, and for the lengths that rules are fond of.
const AMOUNTS: [u32; 16] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 18, 20, 24, 30];

/// "⅔" or "60%", if it is not 1.
fn in_words(setup: &Setup) -> Option<String> {
    let fraction = Some(with_fraction(setup.scale())).filter(|it| !it.contains('.'));
    (setup.scale() != 1.0)
        .then(|| fraction.unwrap_or_else(|| format!("{}%", (setup.scale() * 1e3).round() / 10.0)))
}

pub(super) fn particular(setup: &Setup) -> Option<String> {
    Some(format!("At {} scale", in_words(setup)?))
}

pub(crate) fn blocks(setup: &Setup) -> Vec<Block> {
    let Some(rescaling) = setup.rescaling else { return Vec::new() };
    let (written_in, tape) = (rescaling.written_in, setup.tape());
    let change = in_words(setup).map_or("converted".to_owned(), |scale| format!("multiplied by {scale}"));
    let words = format!(
        "The lengths on these sheets have been {change}, and rounded to what a tape can measure. \
         For a length that dice give, or one from a rulebook, use this table."
    );
    let name = match written_in {
        Measuring::Inches => "Inches",
        Measuring::Centimetres => "Centimetres",
        Measuring::BaseWidths => "BW",
    };
    let headings = AMOUNTS.map(|amount| Column::new(amount.to_string(), Align::Centre, 1));
    let lengths =
        AMOUNTS.map(|amount| setup.length_in(tape, f64::from(amount) * written_in.unit(setup.base_width)));
    let amounts =
        lengths.iter().map(|length| Text::from(length.trim_end_matches(|it: char| it.is_ascii_alphabetic())));
    let lead = Text::new().strong(if tape == Measuring::Inches { "Here, in inches" } else { "Here, in cm" });
    let table = Table {
        columns: [Column::new(format!("{name} as written"), Align::Left, 0)]
            .into_iter()
            .chain(headings)
            .collect(),
        rows: vec![Row::Cells([lead].into_iter().chain(amounts).collect())],
    };
    vec![Block::Together(section("Measuring", [Block::paragraph(words), Block::Table(table)]))]
}
