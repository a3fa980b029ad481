//! What a playtest found: as figures, as a page, and as advice.

mod balance;
mod best_play;
mod charts;
mod findings;
mod levers;
mod page;
mod rows;
mod summary;
mod sway;
mod sweep;
mod sweep_values;
mod tracks;

pub(crate) use levers::Recompile;
pub(crate) use page::{Medium, blocks};
pub(crate) use rows::as_csv;
pub(crate) use summary::Summary;
pub(crate) use sweep::{Step, Sweep};
pub(crate) use sweep_values::sweep_values;

use crate::document::{Align, Block, Column, Row, Table, Text};

/// A table whose first column is wide and whose others hold figures.
fn table(headings: &[&str], rows: impl IntoIterator<Item = Vec<Text>>) -> Block {
    let column = |(index, heading): (usize, &&str)| match index {
        0 => Column::new(*heading, Align::Left, 1),
        // A column with no heading holds bars.
        _ => Column::new(*heading, if heading.is_empty() { Align::Left } else { Align::Right }, 0),
    };
    let columns = headings.iter().enumerate().map(column).collect();
    Block::Table(Table { columns, rows: rows.into_iter().map(Row::Cells).collect() })
}

/// "1,000".
fn grouped(count: u64) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
