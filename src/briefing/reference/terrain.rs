//! What each kind of terrain on the table does.

use super::words::lowered;
use super::{ReferenceWriter, bullet};
use crate::document::{Align, Block, Column, Row, Table, Text};
use crate::english::{capitalised, sentence};
use crate::rules::{Kind, KindId, Trait};

/// What a kind of terrain does, in a sentence.
pub(crate) fn effects_of(kind: &Kind) -> String {
    let traits: Vec<_> = Trait::ALL.iter().filter(|&&it| kind.has(it)).map(|it| it.phrase()).collect();
    if traits.is_empty() { "no effect".to_owned() } else { traits.join("; ") }
}

/// What it does to moves, to cover and to sight.
fn cells_of(kind: &Kind) -> [Text; 3] {
    let mut cells = [("Open", vec![]), ("No", vec![]), ("Clear", vec![])];
    for it in Trait::ALL.iter().filter(|&&it| kind.has(it)) {
        match it {
            Trait::RoughGoing => cells[0].0 = "Rough",
            Trait::Impassable | Trait::Water if kind.has(Trait::Water) => cells[0].0 = "Only at crossings",
            Trait::Impassable | Trait::Water => cells[0].0 = "Impassable",
            Trait::Roadway => cells[0].1.push("road"),
            Trait::SpansWater => cells[0].1.push("crossing"),
            Trait::Cover => cells[1].0 = "Yes",
            Trait::CoverWhenLined if kind.has(Trait::Cover) => cells[1].1.push("or if lining it"),
            Trait::CoverWhenLined => cells[1].0 = "If lining it",
            Trait::Structure => cells[1].1.push("structure"),
            Trait::Elevated => cells[2].1.push("high"),
            Trait::Screens => cells[2].0 = "Blocks",
        }
    }
    cells.map(|(main, more)| match more.is_empty() {
        true => main.into(),
        false => Text::from(main).plain(" ").aside(format!("({})", more.join(", "))),
    })
}

impl ReferenceWriter<'_> {
    fn is_on_table(&self, kind: KindId) -> bool {
        self.voice.is_none_or(|it| it.setup.places.iter().any(|it| it.kind() == Some(kind)))
    }

    /// What holds of all the terrain on the table.
    fn in_general(&self) -> String {
        let is_met =
            |wanted| self.rules.kinds.entries().any(|(id, it)| it.has(wanted) && self.is_on_table(id));
        let sight = is_met(Trait::Screens).then_some(
            " Ground that blocks sight hides what lies beyond it, but not troops who are in it or on it.",
        );
        let lining = is_met(Trait::CoverWhenLined).then(|| {
            let near = self.length(self.base_width / 2.0);
            format!(" To line a wall or the like, be within {near} of it, with the enemy on its other side.")
        });
        format!(
            "A unit is in the ground under its centre.{}{}",
            sight.unwrap_or_default(),
            lining.unwrap_or_default()
        )
    }

    pub(super) fn terrain_in_brief(&self) -> Option<Block> {
        let mut groups = Vec::<(String, Vec<String>)>::new();
        for (_, kind) in self.rules.kinds.entries().filter(|&(id, _)| self.is_on_table(id)) {
            let effects = kind
                .printed
                .as_ref()
                .map_or_else(|| effects_of(kind), |it| self.filled(kind.provenance.book, it));
            match groups.iter_mut().find(|(others, _)| *others == effects) {
                Some((_, titles)) => titles.push(lowered(&kind.title)),
                None => groups.push((effects, vec![lowered(&kind.title)])),
            }
        }
        let words = groups.into_iter().fold(Text::new(), |words, (effects, titles)| {
            words
                .strong(capitalised(&titles.join(", ")) + ":")
                .plain(format!(" {}. ", effects.trim_end_matches('.')))
        });
        (!words.is_empty()).then(|| Block::Note(words.plain(self.in_general())))
    }

    /// The kinds that are on the table, those with the same effects together.
    pub(super) fn terrain(&self) -> Vec<Block> {
        let is_shown = |kind: &Kind| self.only.is_none() || self.shows_book(kind.provenance.book);
        let (mut groups, mut worded) = (Vec::<([Text; 3], Vec<&Kind>)>::new(), Vec::new());
        for (_, kind) in
            self.rules.kinds.entries().filter(|&(id, kind)| is_shown(kind) && self.is_on_table(id))
        {
            let cells = cells_of(kind);
            if let Some(words) = &kind.printed {
                let words = sentence(&self.filled(kind.provenance.book, words));
                let text =
                    Text::new().strong(format!("{}:", capitalised(&kind.title))).plain(" ").plain(words);
                worded.push(bullet(text.assumed_if(self.is_assumed(&kind.provenance, None))));
            } else if let Some((_, kinds)) = groups.iter_mut().find(|(others, _)| *others == cells) {
                kinds.push(kind);
            } else {
                groups.push((cells, vec![kind]));
            }
        }
        if groups.is_empty() && worded.is_empty() {
            return Vec::new();
        }
        let row = |(cells, kinds): ([Text; 3], Vec<&Kind>)| {
            let titles: Vec<String> = kinds.iter().map(|kind| lowered(&kind.title)).collect();
            let is_assumed = kinds.iter().any(|kind| self.is_assumed(&kind.provenance, None));
            let title = Text::new().strong(capitalised(&titles.join(", "))).assumed_if(is_assumed);
            Row::Cells([title].into_iter().chain(cells).collect())
        };
        let columns = [("Ground", 1), ("Going", 0), ("Cover", 0), ("Sight", 0)];
        let columns = columns.map(|(heading, share)| Column::new(heading, Align::Left, share)).into();
        let table = Table { columns, rows: groups.into_iter().map(row).collect() };
        let general = Block::paragraph(self.in_general());
        match table.rows.is_empty() {
            true => [worded, vec![general]].concat(),
            false => [vec![Block::Together(vec![Block::Table(table), general])], worded].concat(),
        }
    }
}
