//! What each kind of terrain on the table does.

use std::collections::BTreeMap;

use super::words::lowered;
use super::{ReferenceWriter, bullet};
use crate::document::{Align, Block, Column, Row, Table, Text};
use crate::english::{capitalised, listed, sentence};
use crate::rules::{BookKind, Kind, KindId, Trait};

/// The library that every scenario has.
const TERRAIN: &str = "terrain";

/// What a kind of terrain does, in a sentence.
pub(crate) fn effects_of(kind: &Kind) -> String {
    // Nobody need be told that a road is one, or that what has only crossings is impassable.
    let is_plain = |it: Trait| {
        (it == Trait::Roadway && kind.title.to_lowercase().contains("road"))
            || (it == Trait::Impassable && kind.has(Trait::Water))
    };
    let traits = Trait::ALL.iter().filter(|&&it| kind.has(it) && !is_plain(it));
    let phrases: Vec<_> = traits.map(|it| it.phrase()).collect();
    if phrases.is_empty() { "open going".to_owned() } else { phrases.join(", ") }
}

/// What it does to moves, to cover and to sight.
fn cells_of(kind: &Kind) -> [Text; 3] {
    let has = |it| kind.has(it);
    let going = match () {
        () if has(Trait::Water) => "Only at crossings",
        () if has(Trait::Impassable) => "Impassable",
        () if has(Trait::RoughGoing) => "Rough",
        () => "Open",
    };
    let cover = match (has(Trait::Cover), has(Trait::CoverWhenLined)) {
        (true, true) => "In or lining it",
        (true, false) => "Yes",
        (false, true) => "If lining it",
        (false, false) => "No",
    };
    [going, cover, if has(Trait::Screens) { "Blocks" } else { "Clear" }].map(Text::from)
}

fn are_alike(one: &Kind, other: &Kind) -> bool {
    Trait::ALL.iter().all(|&it| one.has(it) == other.has(it))
}

/// What the rules call it, besides.
fn classes_of(kind: &Kind) -> Vec<&'static str> {
    let is_unsaid = |it, word| kind.has(it) && !kind.title.to_lowercase().contains(word);
    let classes = [
        (kind.has(Trait::Structure), "structure"),
        (kind.has(Trait::SpansWater), "crossing"),
        (is_unsaid(Trait::Roadway, "road") && !kind.has(Trait::SpansWater), "road"),
        (is_unsaid(Trait::Elevated, "hill"), "hill"),
    ];
    classes.into_iter().filter_map(|(is, class)| is.then_some(class)).collect()
}

impl ReferenceWriter<'_> {
    fn is_on_table(&self, kind: KindId) -> bool {
        match self.ground {
            Some(names) => self.is_standard(kind) && names.contains(&self.rules.kinds[kind].name),
            None => self.voice.is_none_or(|it| it.setup.places.iter().any(|it| it.kind() == Some(kind))),
        }
    }

    /// Whether every scenario that plays by these rules has it.
    fn is_standard(&self, kind: KindId) -> bool {
        let book = self.rules.kinds[kind].provenance.book.map(|book| &self.rules.books[book]);
        book.is_some_and(|book| book.kind == BookKind::Ruleset || book.name == TERRAIN)
    }

    /// The kind itself if it is standard, or else a standard one that it is `like` and plays the same as.
    fn standard_of(&self, id: KindId) -> Option<&Kind> {
        let kind = &self.rules.kinds[id];
        let is_same = |&(other, it): &(KindId, &Kind)| {
            let is_ancestor = kind.ancestors & other.bit() != 0;
            self.is_standard(other)
                && (other == id || is_ancestor && kind.printed.is_none() && are_alike(it, kind))
        };
        self.rules.kinds.entries().filter(is_same).last().map(|(_, it)| it)
    }

    /// The names of the standard kinds that the table has, or that its own kinds count as.
    pub(super) fn standard_ground(&self) -> impl Iterator<Item = String> {
        let kinds = self.rules.kinds.ids().filter(|&id| self.is_on_table(id));
        kinds.filter_map(|id| Some(self.standard_of(id)?.name.clone()))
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
        let road = is_met(Trait::Roadway).then_some(", and a road cancels any rough going that it crosses");
        let bridge = is_met(Trait::SpansWater).then_some(" Any unit may narrow to use a crossing.");
        format!(
            "A unit is in the ground under its centre{}.{}{}{}",
            road.unwrap_or_default(),
            bridge.unwrap_or_default(),
            sight.unwrap_or_default(),
            lining.unwrap_or_default()
        )
    }

    /// What the scenario's own kinds do.
    pub(super) fn own_terrain(&self) -> Option<Block> {
        let (mut alike, mut others) = (BTreeMap::<&str, Vec<String>>::new(), Vec::new());
        for (id, kind) in
            self.rules.kinds.entries().filter(|&(id, _)| self.is_on_table(id) && !self.is_standard(id))
        {
            match (self.standard_of(id), &kind.printed) {
                (Some(standard), _) => alike.entry(&standard.title).or_default().push(lowered(&kind.title)),
                (None, words) => {
                    let effects = words
                        .as_ref()
                        .map_or_else(|| effects_of(kind), |it| self.filled(kind.provenance.book, it));
                    others.push(sentence(&format!("{}: {effects}", kind.title)));
                }
            }
        }
        let alike = alike
            .into_iter()
            .map(|(standard, own)| format!("{} as {}", listed(own, "and"), lowered(standard)));
        let alike = Some(alike.collect::<Vec<_>>().join("; ")).filter(|it| !it.is_empty());
        let all: Vec<String> = alike.map(|it| format!("Count {it}.")).into_iter().chain(others).collect();
        (!all.is_empty())
            .then(|| Block::Paragraph(Text::new().strong("Terrain.").plain(" ").plain(all.join(" "))))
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
            } else if let Some((_, kinds)) = groups.iter_mut().find(|(_, kinds)| are_alike(kinds[0], kind)) {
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
            let title = match classes_of(kinds[0]).join(", ") {
                classes if classes.is_empty() => title,
                classes => title.plain(" ").aside(format!("({classes})")),
            };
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
