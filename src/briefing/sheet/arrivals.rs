//! The rolls that bring reinforcements on.

use super::nonempty;
use crate::document::{Align, Block, Column, Row, Table, Text};
use crate::english::capitalised;
use crate::rules::Chance;
use crate::wording::Voice;

/// A row for each turn on which some group may roll. A player is not shown rolls that the author has worded otherwise.
pub(super) fn table(voice: &Voice) -> Option<Block> {
    let setup = voice.setup;
    let mut rows = Vec::new();
    for (id, group) in setup.groups.entries().filter(|(_, group)| setup.commands(group.side)) {
        let arrival = group.arrival.as_ref().filter(|it| it.printed.is_none() || voice.tells_of_playtests);
        let Some(rolls) = arrival.and_then(|it| voice.arrival_rolls(id, &it.rule)) else { continue };
        let tries = rolls.iter().map(|step| {
            let need = step.chance.map_or("None: they arrive".to_owned(), Chance::in_words);
            (capitalised(&setup.turn_in_words(step.turn)), need)
        });
        let never = rolls
            .last()
            .and_then(|step| step.chance)
            .map(|_| ("After that".into(), "They never come".into()));
        let mut title = Text::new().strong(capitalised(&group.title));
        for (turn, need) in tries.chain(never) {
            rows.push(Row::Cells(vec![std::mem::take(&mut title), turn.into(), need.into()]));
        }
    }
    let columns = [("Reinforcements", 1), ("If not yet on", 1), ("Roll needed", 2)];
    let columns = columns.map(|(heading, share)| Column::new(heading, Align::Left, share)).into();
    Some(Block::Together(vec![Block::Table(Table { columns, rows: nonempty(rows)? })]))
}
