//! A chart as a grid, with its scores as they are rolled.

use super::ReferenceWriter;
use super::amounts::dice;
use super::claim::series;
use super::words::Parts;
use crate::document::{Align, Block, Column, Row, Table, Text};
use crate::english::{capitalised, number};
use crate::rules::{Band, Chart, Constant, Dice, Expr, Type, UNLIMITED, ValueId, Who};

impl ReferenceWriter<'_> {
    /// The dice that a chart's numbers are rolled against, if some value says so.
    fn rolled_on(&self, chart: ValueId) -> Option<Dice> {
        self.rules.values[chart].chart.as_ref()?;
        let lines = self
            .rules
            .values
            .iter()
            .flat_map(|value| &value.lines)
            .filter(|line| self.may_read(&line.provenance));
        let mut rolls = lines.filter_map(|line| line.kind.amount()).filter_map(|amount| {
            let Expr::AtMost(need, dice) = amount else { return None };
            matches!(**need, Expr::Value { value, .. } if value == chart).then_some(*dice)
        });
        rolls.next().filter(|first| rolls.all(|other| other == *first))
    }

    /// "up to 4", "5 to 6", "7 or more".
    fn band(&self, Band { least, most }: Band, ty: Type) -> String {
        let end = |amount| self.literal(Constant::amount(ty, amount));
        match () {
            () if least <= -UNLIMITED => format!("Up to {}", end(most)),
            () if most >= UNLIMITED => format!("{} or more", end(least)),
            () if least == most => end(least),
            () => format!("{} to {}", end(least), end(most)),
        }
    }

    pub(super) fn grid(&self, id: ValueId, chart: &Chart, parts: &Parts) -> Option<Block> {
        let value = &self.rules.values[id];
        let heading = |words: &[_], rest: &str| {
            if words.is_empty() {
                rest.to_owned()
            } else {
                capitalised(series(&self.words(words), "and").trim_start_matches("a "))
            }
        };
        let die = self.rolled_on(id);
        let cell = |cell: &Expr| match (self.constant(cell), die) {
            (Some(Constant::Number(need)), Some(die)) => match need - f64::from(die.count) {
                ..0.0 => "none".to_owned(),
                0.0 => number(need),
                _ => format!("{}-{}", die.count, number(need)),
            },
            _ => self.entry(cell, parts),
        };
        let is_met = |words: &Vec<_>| {
            words.is_empty() || self.live(Some(&Expr::Is(Who::Unit, words.clone()))).is_some()
        };
        let rows = chart.rows.iter().filter(|row| is_met(&row.words)).map(|row| {
            Row::Cells(
                [row.band
                    .zip(chart.read_by)
                    .map_or_else(|| heading(&row.words, "Any other"), |(band, ty)| self.band(band, ty))]
                .into_iter()
                .chain(row.cells.iter().map(cell))
                .map(Text::from)
                .collect(),
            )
        });
        let rows: Vec<Row> = rows.collect();
        let is_a_list = chart.read_by.is_some() && chart.columns == [Vec::new()];
        let corner = Column::new("", Align::Left, 4);
        let columns = chart.columns.iter().map(|words| {
            let heading = heading(words, if is_a_list { "" } else { "Anything else" });
            Column::new(heading.as_str(), Align::Centre, if heading.len() > 12 { 3 } else { 2 })
        });
        let rolled = die.map(|die| format!("roll {}; ", dice(die))).unwrap_or_default();
        let how = match is_a_list {
            true => die.map(|die| format!("(roll {})", dice(die))).unwrap_or_default(),
            false if chart.read_by.is_some() => {
                format!("({rolled}use the first column that fits {})", parts.enemy)
            }
            false => format!(
                "({rolled}use the first row that fits the unit, and the first column that fits {})",
                parts.enemy
            ),
        };
        let title = self.marked(
            Text::new().strong(capitalised(&value.printed())).plain(" ").aside(how),
            &value.provenance,
            None,
        );
        let table = Table { columns: [corner].into_iter().chain(columns).collect(), rows };
        (!table.rows.is_empty()).then(|| Block::Together(vec![Block::Paragraph(title), Block::Table(table)]))
    }
}
