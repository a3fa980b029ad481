//! What goes under each heading.

use std::collections::BTreeSet;

use super::mentions::Mention;
use super::topic::Topic;
use super::words::Parts;
use super::{ReferenceWriter, merged};
use crate::document::Block;
use crate::rules::{
    Ask, BookKind, Cue, Event, Expr, Fight, Figure, Line, PassageKind, Phase, Prompt, Provenance, Type,
    Value, ValueId, Who,
};

const OTHER_RULES: &str = "Other rules";

/// A heading and what stands under it.
pub(super) struct Section {
    pub heading: String,
    pub blocks: Vec<Block>,
    place: Place,
}

/// Where a heading goes, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Opening,
    Ruleset,
    Topics,
    Options,
    Back,
}

/// Puts the blocks under their heading, which is new unless some section has it already.
fn add(sections: &mut Vec<Section>, heading: &str, place: Place, blocks: Vec<Block>) {
    match sections.iter_mut().find(|section| section.heading.eq_ignore_ascii_case(heading)) {
        Some(section) if section.place == Place::Options && place != Place::Options => {
            section.blocks.splice(0..0, blocks);
            section.place = place;
        }
        Some(section) => section.blocks.extend(blocks),
        None => sections.push(Section { heading: heading.to_owned(), blocks, place }),
    }
}

impl ReferenceWriter<'_> {
    pub(super) fn sections(&self) -> Vec<Section> {
        // Each value is printed once: by a passage, as an ask under its topic, or where it is first needed.
        let mut told = self.all_tabled();
        let tabled = told.clone();
        let is_worded = |it: &Provenance| it.passage.is_some() && self.shows_book(it.book);
        told.extend(self.rules.values.ids().filter(|&id| is_worded(&self.rules.values[id].provenance)));
        Ask::ALL
            .iter()
            .map(|ask| ask.id())
            .chain(told.iter().copied())
            .for_each(|it| self.mentions.settle(it));
        let (mut sections, mut loose) = (Vec::new(), Vec::new());
        let mut open = None;
        for (id, passage) in self.passages() {
            let book = id.0;
            let blocks = [self.passage(id, passage, &tabled), self.workings(&Parts::PLAIN)].concat();
            if passage.kind == PassageKind::Section {
                open = Some((book, &passage.title));
            }
            let place = if self.rules.books[book].kind == BookKind::Ruleset {
                Place::Ruleset
            } else {
                Place::Options
            };
            match open.filter(|(owner, _)| *owner == book) {
                Some((_, heading)) => add(&mut sections, heading, place, blocks),
                None => loose.push((self.topic_of(id), blocks)),
            }
        }
        let worded = |topic| loose.iter().filter(move |it| it.0 == topic).flat_map(|it| it.1.clone());
        for topic in Topic::ALL {
            let is_played = self.only.is_some() || self.plays(|phase| topic.is_played_in(phase));
            let mut blocks = if is_played { self.topic(topic, &told) } else { Vec::new() };
            blocks.extend(worded(Some(topic)));
            let place = if topic == Topic::Turn { Place::Opening } else { Place::Topics };
            add(&mut sections, topic.heading(), place, blocks);
        }
        self.mention_the_rest();
        let others = worded(None).chain(self.workings(&Parts::PLAIN)).collect();
        add(&mut sections, OTHER_RULES, Place::Back, others);
        add(&mut sections, "Terms", Place::Back, self.terms());
        if self.voice.is_none() {
            add(&mut sections, "Troop types", Place::Back, self.troops());
            add(&mut sections, "Settings", Place::Back, self.settings());
        }
        sections.retain(|section| !section.blocks.is_empty());
        sections.sort_by_key(|section| section.place);
        sections
    }

    pub(super) fn has_sections(&self) -> bool {
        self.rules.ruleset().iter().flat_map(|book| &book.passages).any(|it| it.kind == PassageKind::Section)
    }

    /// Whether the ruleset's sections tell all of a topic's values, and so how it is played.
    fn is_explained(&self, topic: Topic) -> bool {
        let Some(ruleset) = self.rules.books.find(|book| book.kind == BookKind::Ruleset) else {
            return false;
        };
        let asks = Ask::ALL.iter().filter(|&&ask| Topic::of_ask(ask).topic == topic);
        let given =
            asks.map(|ask| &self.rules.values[ask.id()]).filter(|it| it.provenance.book == Some(ruleset));
        let mut given = given.peekable();
        // A melee by steps may have no values.
        let has_worded_steps = self.rules.triggers.iter().any(|it| {
            topic == Topic::Melee && it.cue == Cue::Event(Event::Combat) && it.provenance.passage.is_some()
        });
        self.has_sections()
            && (given.peek().is_some() || has_worded_steps)
            && given.all(|value| value.provenance.passage.is_some() || value.chart.is_some())
    }

    /// What no passage words. `told` are the values that passages do.
    fn topic(&self, topic: Topic, told: &BTreeSet<ValueId>) -> Vec<Block> {
        let parts = &topic.parts();
        let is_explained = self.is_explained(topic);
        let mut blocks =
            if is_explained && topic != Topic::Terrain { Vec::new() } else { self.opening(topic) };
        let is_amended = |ask: Ask| {
            let mut lines = self.rules.values[ask.id()].lines.iter();
            lines.any(|line| line.provenance.book.is_some() && self.shows(&line.provenance))
        };
        let asks = Ask::ALL.iter().filter(|&&ask| {
            let is_opening = ask == Ask::FreeTarget
                && !is_explained
                && self.only.is_none()
                && self.picks_targets().is_some();
            !is_opening
                && !told.contains(&ask.id())
                && self.is_needed(ask, topic)
                && (!is_explained || is_amended(ask))
        });
        blocks.extend(asks.flat_map(|ask| self.value(ask.id(), parts)));
        blocks.extend(self.workings(parts));
        let phases = self.rules.phases.ids().map(Cue::Phase);
        for cue in Event::ALL.iter().map(|&event| Cue::Event(event)).chain(phases) {
            let triggers =
                self.rules.triggers.iter().filter(|it| it.cue == cue && Topic::of_cue(cue).0 == topic);
            blocks.extend(triggers.filter_map(|trigger| self.trigger(trigger)));
        }
        let tests =
            self.rules.triggers.iter().filter(|it| matches!(it.cue, Cue::Before(_)) && topic == Topic::Turn);
        blocks.extend(tests.filter_map(|trigger| self.trigger(trigger)));
        blocks.extend(self.workings(parts));
        for prompt in [None].into_iter().chain(Prompt::ALL.iter().copied().map(Some)) {
            blocks.extend((Topic::of_prompt(prompt) == topic).then(|| self.choices(prompt)).flatten());
        }
        blocks.extend(self.workings(parts));
        blocks
    }

    /// What stands ahead of a topic's values, triggers and choices.
    fn opening(&self, topic: Topic) -> Vec<Block> {
        let fights =
            [Fight::Duels, Fight::Pools, Fight::Steps].into_iter().filter(|&fight| self.fights_by(fight));
        match topic {
            Topic::Turn => self.sequence(),
            Topic::Terrain => self.terrain(),
            Topic::Bans => self.bans(),
            Topic::Fire if self.only.is_none() => vec![self.how_to_fire()],
            Topic::Charges if self.only.is_none() => vec![self.how_to_charge()],
            Topic::Melee if self.only.is_none() => fights.map(|fight| self.how_to_fight(fight)).collect(),
            Topic::Fire
            | Topic::Charges
            | Topic::Melee
            | Topic::Movement
            | Topic::Actions
            | Topic::Upkeep
            | Topic::Units => Vec::new(),
        }
    }

    fn plays(&self, does: impl Fn(&Phase) -> bool) -> bool {
        self.rules.phases.iter().any(does)
    }

    fn fights_by(&self, fight: Fight) -> bool {
        self.plays(|phase| phase.fight == Some(fight))
    }

    /// A default is mostly left out, as it says that there is no such rule.
    fn is_needed(&self, ask: Ask, topic: Topic) -> bool {
        let (need, value) = (Topic::of_ask(ask), &self.rules.values[ask.id()]);
        let is_given = |line: &Line| line.provenance.book.is_some() && self.may_read(&line.provenance);
        let is_read =
            || need.fight.is_none_or(|it| self.fights_by(it)) && (ask != Ask::Worth || self.counts_worth());
        let is_essential = need.is_essential
            && !(self.rules.fires_by_steps() && matches!(ask, Ask::FireDice | Ask::FireHit));
        // Steps may read these as values of their own.
        let is_read = || {
            is_read()
                || (need.fight.is_some() && self.rules.fights_by_steps() && value.lines.iter().any(is_given))
        };
        need.topic == topic
            && (is_essential || value.chart.is_some() || value.lines.iter().any(is_given))
            && (self.only.is_some() || is_read())
    }

    fn choices(&self, prompt: Option<Prompt>) -> Option<Block> {
        let actions = Some(self.actions(prompt)).filter(|actions| !actions.is_empty())?;
        let lead = match prompt {
            Some(prompt) => format!("A unit may react {}:", prompt.phrase()),
            None => "In place of a move, a unit may take an action:".to_owned(),
        };
        Some(Block::Together(merged([Block::paragraph(lead)].into_iter().chain(actions))))
    }

    /// Whether any rule reads what units are worth.
    pub(super) fn counts_worth(&self) -> bool {
        let mut counts = false;
        for expr in self.rules.expressions() {
            expr.walk(&mut |part| {
                counts |= matches!(part, Expr::Figure(Figure::WorthLost | Figure::WorthTotal, _))
            });
        }
        counts
    }

    /// The values and effects that have been mentioned and not yet printed.
    fn workings(&self, parts: &Parts) -> Vec<Block> {
        let mut blocks = Vec::new();
        while let Some(mention) = self.mentions.next_working() {
            match mention {
                Mention::Value(value) => blocks.extend(self.value(value, parts)),
                Mention::Procedure(procedure) => blocks.extend(self.procedure(procedure)),
                Mention::Word(_) => {}
            }
        }
        blocks
    }

    /// What no sentence has named may still be used by a rule that is printed elsewhere.
    fn mention_the_rest(&self) {
        let amends = |value: &Value| {
            self.only.is_some()
                && value.provenance.book != self.only
                && value.lines.iter().any(|line| self.shows(&line.provenance))
        };
        for (id, value) in self.rules.values.entries() {
            let named = Expr::Value { value: id, unit: Who::Unit, enemy: None };
            let is_figure = self.voice.is_some() && self.constant(&named).is_some();
            if amends(value) || (value.ty != Type::Truth && !is_figure) {
                self.mention_value(id);
            }
        }
        self.rules.procedures.ids().for_each(|id| self.mentions.add(Mention::Procedure(id), false));
    }

    /// In the order of the alphabet.
    fn terms(&self) -> Vec<Block> {
        let mut terms = Vec::new();
        while let Some(word) = self.mentions.next_word() {
            terms.extend(self.term(word));
        }
        terms.sort_by(|a, b| a.0.cmp(&b.0));
        terms.into_iter().map(|(_, block)| block).chain(self.workings(&Parts::PLAIN)).collect()
    }
}
