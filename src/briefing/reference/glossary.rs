//! The back of the sheet: terms, settings and sources.

use super::claim::series;
use super::values::MOST_CASES;
use super::words::Parts;
use super::{ReferenceWriter, bullet};
use crate::document::{Align, Block, Column, Row, Span, Table, Text};
use crate::english::{capitalised, sentence};
use crate::rules::{BookKind, Expr, Fact, Meaning, Role, ValueId, WordId};

impl ReferenceWriter<'_> {
    fn is_tabled(&self, truth: ValueId) -> bool {
        let value = &self.rules.values[truth];
        value.chart.is_some()
            || value.lines.len() > MOST_CASES
            || value.lines.iter().any(|line| line.provenance.label.is_some())
    }

    /// A truth as one condition.
    fn definition(&self, id: ValueId) -> Expr {
        let lines = self.live_lines(&self.rules.values[id]);
        lines.into_iter().rev().fold(Expr::NO, |rest, (line, when)| {
            Expr::either(&when, line.kind.amount().map_or(Expr::NO, |answer| self.pruned(answer)), rest)
        })
    }

    /// The words that a status counts as.
    fn counts_as(&self, id: WordId) -> Vec<String> {
        let Some(stored) = self.rules.words[id].stored() else { return Vec::new() };
        let others = self.rules.words.entries().filter(|&(other, it)| {
            other != id && it.stored().is_some_and(|it| it.shown_by.meets(stored.bit))
        });
        others.map(|(other, _)| self.word(other)).collect()
    }

    /// Nothing for a word that explains itself.
    pub(super) fn term(&self, id: WordId) -> Option<(String, Block)> {
        let word = &self.rules.words[id];
        let defined = |value| {
            Some(self.definition(value)).filter(|it| *it != Expr::NO).map(|it| self.tag(&it, &Parts::PLAIN))
        };
        let mut senses = Vec::new();
        match word.meaning {
            Meaning::Worked(_) if !self.shows(&word.provenance) => {}
            Meaning::Worked(value) if self.is_tabled(value) => {
                return Some((
                    capitalised(&word.printed()),
                    Block::Together(self.value(value, &Parts::PLAIN)),
                ));
            }
            Meaning::Worked(value) => senses.extend(defined(value)),
            Meaning::Stored(stored) if self.shows(&word.provenance) => {
                senses.extend(stored.also_if.and_then(defined));
                let shown = self.counts_as(id);
                senses.extend((!shown.is_empty()).then(|| format!("counts as {}", series(&shown, "and"))));
                senses.extend(self.duration(id).map(|duration| format!("holds {duration}")));
            }
            Meaning::Fact(Fact::Flanked) => {
                senses.push(
                    "charged by a unit whose centre started outside the 45° lines from its front corners"
                        .to_owned(),
                );
            }
            Meaning::Stored(_) | Meaning::Fact(_) => {}
        }
        senses.retain(|sense| *sense != word.printed());
        let title = capitalised(&word.printed());
        let text = Text::new().strong(format!("{title}:")).plain(format!(" {}.", senses.join("; ")));
        let changed = word.condition().and_then(|value| self.changed_elsewhere(&self.rules.values[value]));
        let text = changed.into_iter().fold(text, |text, changed| text.plain(" ").then(changed));
        (!senses.is_empty()).then(|| (title, bullet(self.marked(text, &word.provenance, None))))
    }

    /// The params that a scenario may `set`.
    pub(super) fn settings(&self) -> Vec<Block> {
        let params = self.rules.params.iter().filter(|param| self.shows_book(param.provenance.book));
        let setting = params.map(|param| {
            let text = Text::new().strong(format!("{}:", capitalised(&param.title)));
            let text = text.plain(format!(
                " {}, unless a scenario sets {}.",
                self.literal(param.default),
                param.name
            ));
            bullet(self.marked(text, &param.provenance, None))
        });
        setting.collect()
    }

    /// The troop types that a scenario may use.
    pub(super) fn troops(&self) -> Vec<Block> {
        let troops = self.rules.troops.iter().filter(|troop| self.shows_book(troop.provenance.book));
        let row = troops.map(|troop| {
            let words = self.rules.words_in(troop.words).filter(|(_, word)| {
                word.stored().is_some_and(|stored| matches!(stored.role, Role::Choice(_) | Role::Status(_)))
            });
            let strength = self.rules.strength_word(troop.words).map(|word| word.counted(troop.strength));
            let details = troop.is_leader.then(|| "leader".to_owned()).into_iter().chain(strength);
            let counters = troop.counters.iter().filter(|(_, start)| *start != 0);
            let counters = counters.map(|&(id, start)| format!("{} {start}", self.rules.counters[id].name));
            let details: Vec<String> =
                details.chain(words.map(|(_, word)| word.name.clone())).chain(counters).collect();
            Row::Cells(vec![troop.name.as_str().into(), details.join(", ").into()])
        });
        let columns =
            vec![Column::new("In a scenario", Align::Left, 0), Column::new("Starts as", Align::Left, 1)];
        let table = Table { columns, rows: row.collect() };
        if table.rows.is_empty() { Vec::new() } else { vec![Block::Table(table)] }
    }

    /// The authors' credit, and what the books say of themselves.
    pub(super) fn credits(&self) -> Vec<Block> {
        let books =
            self.rules.books.entries().filter(|&(id, _)| self.shows_book(Some(id))).map(|(_, book)| book);
        let mut credits: Vec<(Vec<String>, String)> = Vec::new();
        for book in books {
            // An option's notes are printed with the option.
            let has_own_section = book.kind != BookKind::Ruleset && self.voice.is_some();
            let notes = book
                .notes
                .iter()
                .filter(|_| !has_own_section)
                .map(|note| note.split_whitespace().collect::<Vec<_>>().join(" "));
            let words: Vec<String> =
                book.sources.iter().cloned().chain(notes).map(|words| sentence(&words)).collect();
            match credits.iter_mut().find(|(_, same)| *same == words.join(" ")) {
                _ if words.is_empty() => {}
                Some((titles, _)) => titles.push(book.title.clone()),
                None => credits.push((vec![book.title.clone()], words.join(" "))),
            }
        }
        let note = |(titles, words): (Vec<String>, String)| {
            let lead = if self.voice.is_some() { series(&titles, "and") } else { "Source".to_owned() };
            Block::Note(Text::new().strong(format!("{lead}:")).plain(format!(" {words}")))
        };
        credits.into_iter().map(note).collect()
    }

    /// How to read what has been written so far.
    pub(super) fn key(&self) -> Vec<Block> {
        let mut text = Text::new();
        if self.only.is_none() && !self.has_sections() {
            text = text.plain("Drop any fraction of a die or a loss that is left over. ");
        }
        if self.only.is_none() && self.voice.is_some() {
            text = text.plain("A scenario’s own rules come before these. ");
        }
        if let Some(book) = self.invented.filter(|_| self.only.is_none() && !self.has_sections()) {
            text =
                text.plain(format!("Nothing in “{}” is taken from a source. ", self.rules.books[book].title));
        }
        if self.only.is_some() && self.voice.is_none() {
            text = text.plain("A scenario’s sheets give these figures by its own rules and measure. ");
        }
        if self.has_assumptions.get() {
            text = text.with(Span::Assumed).plain(" Assumed: the source does not give it.");
        }
        if text.is_empty() { Vec::new() } else { vec![Block::Note(text)] }
    }
}
