//! What a unit needs at the table, worked out from the rules: its move, range, fire, melee and tests.

use std::collections::BTreeSet;

use crate::briefing::reference;
use crate::document::{Span, Text};
use crate::english::capitalised;
use crate::rules::{
    Action, Ask, Chance, Constant, Cue, Deed, Effect, Event, Expr, Fight, Figure, Params, PartialEvaluator,
    Reader, Role, Rules, Step, StepKind, Type, UNLIMITED, UnitId, Value, ValueId, Who, WordSet,
};
use crate::setup::{RosterWorld, Setup};
use crate::wording::{Voice, exactly};

/// The rules' own tests get columns while there are fewer than this.
const MOST_COLUMNS: usize = 8;

/// One figure for each unit, or none where it has no such thing.
pub(super) struct StatColumn {
    pub heading: String,
    pub cells: Vec<Option<Text>>,
}

impl StatColumn {
    fn has_figures(&self) -> bool {
        self.cells.iter().any(Option::is_some)
    }
}

/// The columns that tell something of these units. Rules that only stand in for another book give none.
pub(super) fn columns(voice: &Voice, units: &[UnitId]) -> Vec<StatColumn> {
    if voice.setup.heading.system.is_some() {
        return Vec::new();
    }
    let (setup, rules) = (voice.setup, &voice.setup.rules);
    let turn = plainest_turn(setup).unwrap_or(1);
    let column = |heading: &str, cell: &dyn Fn(Card) -> Option<Text>| StatColumn {
        heading: heading.to_owned(),
        cells: units
            .iter()
            .map(|&unit| cell(Card { voice, unit, turn, words: setup.units[unit].words }))
            .collect(),
    };
    let mut columns = vec![
        column("Move", &|card| card.moves(None).or_else(|| card.changed(|it, how| it.moves(Some(how))))),
        column("Range", &|card| card.range(None).or_else(|| card.changed(|it, how| it.range(Some(how))))),
        column("To\u{a0}hit", &|card| card.fire().or_else(|| card.changed(|it, _| it.fire()))),
        column("Melee", &|card| card.melee()),
    ];
    columns.retain(StatColumn::has_figures);
    let mut sources: Vec<Option<ValueId>> = vec![None; columns.len()];
    let parts = |id: ValueId| rules.values[id].expressions().flat_map(values_in).chain([id]);
    let are_akin = |one, other| parts(one).any(|part| parts(other).any(|it| it == part));
    for test in tests(rules) {
        let title = capitalised(&rules.values[test].printed());
        let takes_tests = |unit| !setup.units[unit].is_leader && setup.roster_world().is_fighting(unit);
        let is_of_shooters = shots_that_read(rules, test, Who::Unit).next().is_some();
        let new = column(title.trim_end_matches(" test"), &|card| {
            let is_idle = || {
                card.range(None).is_none() || card.read(|it| it.constant_of(test)) == Constant::Number(0.0)
            };
            (takes_tests(card.unit) && !(is_of_shooters && is_idle()) && card.is_target_for(test))
                .then(|| card.test(test))
        });
        // Values that are made of the same parts may only repeat each other. Others agree by chance.
        let is_repeat = columns.iter().zip(&sources).any(|(earlier, source)| {
            earlier.cells == new.cells && source.is_none_or(|it| are_akin(it, test))
        });
        if columns.len() < MOST_COLUMNS && new.has_figures() && !is_repeat {
            columns.push(new);
            sources.push(Some(test));
        }
    }
    columns
}

/// The first turn on which fewest of the lines that go by the turn are in force, so that neither a morning mist nor an
/// evening storm stands for the whole game. None if there are no such lines.
pub(super) fn plainest_turn(setup: &Setup) -> Option<u32> {
    const MOST_LINES: usize = 100;
    let is_of_turn = |term: &&Expr| matches!(term, Expr::Compare(_, pair) if pair.iter().any(|it| matches!(it, Expr::Figure(Figure::Turn, _))));
    let conditions =
        setup.rules.values.iter().flat_map(|it| &it.lines).filter_map(|it| it.condition.as_ref());
    let spells = conditions.map(|it| it.terms().iter().filter(is_of_turn).collect::<Vec<_>>());
    let spells = super::nonempty(spells.filter(|it| !it.is_empty()).take(MOST_LINES).collect())?;
    (1..=setup.turn_range().1).min_by_key(|&turn| {
        let world = setup.roster_world().on_turn(turn);
        let holds = |term: &&Expr| Reader::about(&world, UnitId::UNKNOWN, None).truth(term);
        spells.iter().filter(|terms| terms.iter().all(holds)).count()
    })
}

/// The values that steps roll against, where they go by the kind of troops.
fn tests(rules: &Rules) -> BTreeSet<ValueId> {
    let mut read = BTreeSet::new();
    for steps in rules.all_steps() {
        Step::walk(steps, &mut |step| {
            let is_roll = |it: &Expr| matches!(it, Expr::Passes(_) | Expr::Successes(_) | Expr::Total(_));
            let is_test = |it: &&Expr| matches!(step, StepKind::If { .. }) || it.has_part(is_roll);
            step.expression().filter(is_test).into_iter().for_each(|expr| read.extend(values_in(expr)));
        });
    }
    let in_boxes: Vec<_> = rules.counters.iter().flat_map(|it| &it.boxes).flat_map(values_in).collect();
    let has_a_column = |id: ValueId| match Ask::ALL.get(id.0 as usize) {
        Some(Ask::FireDice | Ask::FireHit) => !rules.fires_by_steps(),
        Some(Ask::MeleeDice | Ask::MeleeHit | Ask::MeleeBonus) => !rules.fights_by_steps(),
        ask => ask.is_some(),
    };
    read.retain(|&id| {
        let named = Expr::Value { value: id, unit: Who::Unit, enemy: None };
        let varies = match rules.values[id].ty {
            Type::Chance | Type::Percentage => {
                PartialEvaluator::new(rules, Params::Common).constant(&named).is_none()
                    && !goes_by_enemy(&rules.values[id])
            }
            Type::Number => goes_by_troops(rules, id) && !reads_play(&rules.values[id]),
            _ => false,
        };
        varies && !has_a_column(id) && !in_boxes.contains(&id)
    });
    read
}

/// The conditions of the shots that read a value for the firer, or for his target.
fn shots_that_read(rules: &Rules, id: ValueId, whose: Who) -> impl Iterator<Item = Option<&Expr>> {
    let shots = rules.triggers.iter().filter(move |shot| {
        let is_it =
            |it: &Expr| matches!(it, Expr::Value { value, unit, .. } if *value == id && *unit == whose);
        let mut is_read = false;
        Step::walk(&shot.steps, &mut |step| {
            is_read |= step.expression().is_some_and(|it| it.has_part(is_it))
        });
        is_read && shot.cue == Cue::Event(Event::Shot)
    });
    shots.map(|shot| shot.condition.as_ref())
}

/// Whether it asks what the enemy is, and never what the unit is.
fn goes_by_enemy(value: &Value) -> bool {
    let asks = |whom: Who| {
        value.expressions().any(|it| it.has_part(|it| matches!(it, Expr::Is(who, _) if *who == whom)))
    };
    asks(Who::Enemy) && !asks(Who::Unit) && value.chart.is_none()
}

fn values_in(expr: &Expr) -> Vec<ValueId> {
    let mut values = Vec::new();
    expr.walk(&mut |part| {
        values.extend(if let Expr::Value { value, .. } = part { Some(*value) } else { None })
    });
    values
}

/// Whether it names a troop type, or a word of a choice, of the unit's.
fn goes_by_troops(rules: &Rules, id: ValueId) -> bool {
    let is_rating =
        |word| rules.words[word].stored().is_some_and(|it| matches!(it.role, Role::Choice(_) | Role::Troop));
    let names_one =
        |part: &Expr| matches!(part, Expr::Is(Who::Unit, words) if words.iter().any(|&it| is_rating(it)));
    let value = &rules.values[id];
    let mut rows = value.chart.iter().flat_map(|chart| &chart.rows).flat_map(|row| &row.words);
    value.expressions().any(|expr| expr.has_part(names_one)) || rows.any(|&word| is_rating(word))
}

/// Whether its amount is made of hits or the like, which only a game gives.
fn reads_play(value: &Value) -> bool {
    let is_of_play = |it: &Expr| matches!(it, Expr::Figure(figure, _) if !matches!(figure, Figure::Strength | Figure::FirstStrength));
    value.lines.iter().filter_map(|line| line.kind.amount()).any(|amount| amount.has_part(is_of_play))
}

/// A figure, with some small print under it.
fn over(figure: impl AsRef<str>, detail: Option<String>) -> Text {
    let text = Text::new().plain(figure.as_ref().replace(' ', "\u{a0}"));
    detail.into_iter().fold(text, |text, it| text.with(Span::LineBreak).aside(it.replace(' ', "\u{a0}")))
}

/// "5+" or "1-7", and "D6" or "2D6".
fn score(chance: Chance) -> (String, String) {
    let words = chance.in_words();
    let (faces, dice) = words.split_once(" on ").unwrap_or_default();
    let faces = if chance.probability() == 0.0 { "never" } else { faces };
    (faces.to_owned(), dice.trim_start_matches("a ").to_owned())
}

fn pool(count: u32, chance: Chance) -> Option<Text> {
    let (faces, dice) = score(chance);
    // "4D6" would be taken for a sum, as it is under Move.
    let dice = if dice == "D6" {
        format!("{count} {}", if count == 1 { "die" } else { "dice" })
    } else {
        format!("{count} × {dice}")
    };
    (count > 0).then(|| over(faces, Some(dice)))
}

#[derive(Clone, Copy)]
struct Card<'a> {
    voice: &'a Voice<'a>,
    unit: UnitId,
    words: WordSet,
    turn: u32,
}

impl<'a> Card<'a> {
    fn world(self) -> RosterWorld<'a> {
        self.voice.setup.roster_world().with_words(self.words).on_turn(self.turn)
    }

    /// The first figure that some action would give it, as a gun has a range once it is unlimbered.
    fn changed(self, figure: impl Fn(Self, String) -> Option<Text>) -> Option<Text> {
        let (rules, world) = (&self.voice.setup.rules, self.world());
        let is_open = |action: &&Action| {
            (action.prompt, action.partner) == (None, None)
                && action.condition.as_ref().is_none_or(|it| world.about(self.unit).truth(it))
        };
        let mut steps = rules.actions.iter().filter(is_open).flat_map(|action| &action.steps);
        steps.find_map(|step| {
            let StepKind::Do(Effect::Mark(Who::Unit, word)) = step.kind else { return None };
            figure(Self { words: rules.marked(self.words, word), ..self }, rules.words[word].printed())
        })
    }

    /// Against a plain enemy at the limit of its range.
    fn read<T>(self, ask: impl FnOnce(Reader<'_, RosterWorld<'_>>) -> T) -> T {
        let facing = |gap| self.world().facing_plain_enemy(gap);
        let range = Reader::about(&facing(0.0), self.unit, Some(UnitId::UNKNOWN)).ask_number(Ask::Range);
        ask(Reader::about(&facing(range), self.unit, Some(UnitId::UNKNOWN)))
    }

    /// Whether some phase lets it, and nothing forbids it.
    fn may(self, deed: Deed) -> bool {
        let is_played = self.voice.setup.rules.phases.iter().any(|phase| match deed {
            Deed::Fire => phase.fire,
            Deed::Charge => phase.charge,
            Deed::Move | Deed::Act | Deed::Capture => phase.moves,
        });
        is_played && self.world().about(self.unit).barred_by(deed).is_none()
    }

    /// "4 BW" and "16cm", or "2D6in".
    fn length(self, length: Constant) -> (String, Option<String>) {
        let words = reference::figure(self.voice, length).replace(" inches", "in");
        match words
            .strip_suffix(')')
            .and_then(|it| it.split_once(" ("))
            .filter(|(_, tape)| !tape.contains('('))
        {
            Some((length, tape)) => (length.to_owned(), Some(tape.to_owned())),
            None => (words, None),
        }
    }

    fn moves(self, how: Option<String>) -> Option<Text> {
        let [pace, charge] = [Ask::Pace, Ask::ChargePace].map(|ask| self.read(|it| it.ask_roll(ask)));
        let (words, tape) = self.length(Constant::Move(pace));
        let charge = (charge != pace && self.may(Deed::Charge))
            .then(|| format!("charge {}", self.length(Constant::Move(charge)).0));
        (pace.most() > 0.0).then(|| over(words, how.or(charge).or(tape)))
    }

    fn fires(self) -> bool {
        let has_target = self.read(|it| it.barred_by(Deed::Fire).is_none());
        self.may(Deed::Fire)
            && has_target
            && (self.voice.setup.rules.fires_by_steps() || self.fire_dice() > 0)
    }

    /// False where only shots at other kinds of troops read the value for their target, as with armour.
    fn is_target_for(self, value: ValueId) -> bool {
        let world = self.world();
        let is_met = |term: &Expr| {
            !matches!(term, Expr::Is(Who::Enemy, _))
                || Reader::about(&world, UnitId::UNKNOWN, Some(self.unit)).truth(term)
        };
        let mut shots = shots_that_read(&self.voice.setup.rules, value, Who::Enemy).peekable();
        shots.peek().is_none()
            || shots.any(|condition| condition.is_none_or(|it| it.terms().iter().all(is_met)))
    }

    fn fire_dice(self) -> u32 {
        self.read(|it| it.ask_count(Ask::FireDice))
    }

    fn range(self, how: Option<String>) -> Option<Text> {
        let range = self.read(|it| it.ask_number(Ask::Range));
        let (words, tape) =
            if range >= UNLIMITED { ("any".to_owned(), None) } else { self.length(Constant::Length(range)) };
        (self.fires() && range > 0.0).then(|| over(words, how.or(tape)))
    }

    fn fire(self) -> Option<Text> {
        self.range(None)
            .filter(|_| !self.voice.setup.rules.fires_by_steps())
            .and(pool(self.fire_dice(), self.read(|it| it.ask_chance(Ask::FireHit))))
    }

    fn melee(self) -> Option<Text> {
        let fight = self.voice.setup.rules.phases.iter().find_map(|phase| phase.fight)?;
        self.read(|it| {
            if !it.ask_truth(Ask::Fighting) {
                return None;
            }
            if fight == Fight::Pools {
                return pool(it.ask_count(Ask::MeleeDice), it.ask_chance(Ask::MeleeHit));
            }
            let plain = Reader::about(it.world, UnitId::UNKNOWN, Some(self.unit)).ask_number(Ask::TieRank);
            let ties = (it.ask_number(Ask::TieRank) > plain).then(|| "wins ties".to_owned());
            let die = it.ask_dice(Ask::DuelDie).to_string().to_uppercase();
            let bonus = it.ask_number(Ask::MeleeBonus) as i32;
            let roll = if bonus == 0 { die } else { format!("{die}{bonus:+}").replace('-', "−") };
            (fight == Fight::Duels).then(|| over(roll, ties))
        })
    }

    fn test(self, value: ValueId) -> Text {
        match self.read(|it| it.constant_of(value)) {
            Constant::Chance(chance) => {
                let (faces, dice) = score(chance);
                over(faces, (dice != "D6").then_some(dice))
            }
            Constant::Percentage(percent) => format!("{}%", exactly(percent)).into(),
            other => exactly(other.number()).into(),
        }
    }
}
