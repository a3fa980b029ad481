//! All about a unit that its values may read, but for where it stands.

use rustc_hash::FxHashMap;

use super::Abilities;
use crate::resolver::{Entrant, FIRE_ASKS, MELEE_ASKS, Scene, Stage};
use crate::rules::{
    Advice, Ask, CounterId, Expr, Fact, Figure, List, Prompt, Reads, Step, UnitId, WordSet, World,
};
use crate::setup::Setup;

/// Any further counters are taken to stay as they began.
const MOST_COUNTERS: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Stance {
    /// Without any chip.
    pub words: WordSet,
    /// The first unit that began just like this one.
    pub kind: UnitId,
    pub strength: u16,
    /// The first turn that the rules cannot tell from the present one.
    pub(super) turn: u16,
    counters: [i8; MOST_COUNTERS],
    pub(super) beyond_command: bool,
}

/// Which differences between units are worth telling apart.
pub(super) struct Stances {
    kinds: List<UnitId, UnitId>,
    /// For each turn, the first that the rules cannot tell from it: any of the rules, and those of combat.
    turns: [Vec<u16>; 2],
    by_command: bool,
    combat: Reads,
    /// The words that the dice of a melee turn on.
    melee_words: WordSet,
}

impl Stances {
    pub(super) fn new(stage: &Stage<'_>) -> Self {
        let (setup, rules) = (stage.setup, &stage.setup.rules);
        let mut combat = Reads::default();
        if !stage.judging.tries_melee {
            MELEE_ASKS.iter().for_each(|ask| combat.note_value(rules, ask.id()));
        }
        let melee_words = combat.words;
        if !stage.judging.tries_fire {
            FIRE_ASKS.iter().for_each(|ask| combat.note_value(rules, ask.id()));
        }
        rules.forbids.iter().filter(|it| it.reads_enemy).for_each(|it| combat.note(rules, &it.condition));
        for answer in rules.actions.iter().filter(|action| action.prompt == Some(Prompt::Charge)) {
            let hint = if let Advice::If(hint) = &answer.advice { Some(hint) } else { None };
            answer.condition.iter().chain(hint).for_each(|expr| combat.note(rules, expr));
        }
        let mut all = combat.clone();
        Ask::ALL.iter().for_each(|ask| all.note_value(rules, ask.id()));
        rules.forbids.iter().for_each(|forbid| all.note(rules, &forbid.condition));
        let mut tried = Reads::default();
        if stage.judging.tries_fire || stage.judging.tries_melee {
            // A trial plays the rest of the turn too, but for its moves.
            let asks = Ask::ALL.iter().filter(|ask| ![Ask::Pace, Ask::ChargePace, Ask::Going].contains(ask));
            asks.for_each(|ask| tried.note_value(rules, ask.id()));
            rules.forbids.iter().for_each(|forbid| tried.note(rules, &forbid.condition));
            rules.triggers.iter().filter_map(|it| it.condition.as_ref()).for_each(|it| tried.note(rules, it));
            for steps in rules.all_steps() {
                Step::walk(steps, &mut |step| {
                    step.expression().into_iter().for_each(|it| tried.note(rules, it))
                });
            }
        }
        combat.words = combat.words.with(tried.words);
        let reads_turn = |reads: &Reads| reads.figures.contains(&Figure::Turn);
        let turns = [reads_turn(&all), reads_turn(&combat) || reads_turn(&tried)]
            .map(|is_read| if is_read { alike_turns(setup) } else { Vec::new() });
        if stage.judging.tries_anything() {
            rules.expressions().for_each(|expr| all.note(rules, expr));
        }
        let mut first_of = FxHashMap::default();
        let kinds = setup.units.entries().map(|(id, unit)| {
            let is_in = |&force| setup.forces[force].members.binary_search(&id).is_ok();
            let (role, forces) = (&stage.roles[id], all.forces.iter().map(is_in).collect::<Vec<_>>());
            let commander = role
                .commanders
                .first()
                .filter(|_| stage.judging.tries_anything())
                .map(|&it| &setup.units[it]);
            let orders = (
                commander.map(|it| (it.words, &it.counters)),
                unit.is_leader,
                role.stays,
                role.exits.is_empty(),
                forces,
            );
            *first_of
                .entry((unit.side, unit.troop, unit.words, unit.strength, &unit.counters, orders))
                .or_insert(id)
        });
        Self {
            kinds: kinds.collect(),
            melee_words,
            turns,
            by_command: all.facts.contains(&Fact::BeyondCommand),
            combat,
        }
    }
}

/// For each turn, the first that the rules cannot tell from it.
fn alike_turns(setup: &Setup) -> Vec<u16> {
    let is_turn = |expr: &Expr| matches!(expr, Expr::Figure(Figure::Turn, _));
    let (mut mentions, mut tests) = (0, Vec::new());
    for expr in setup.rules.expressions() {
        expr.walk(&mut |part| {
            mentions += usize::from(is_turn(part));
            if let Expr::Compare(comparison, pair) = part
                && let [turn, Expr::Constant(number)] = &**pair
                && is_turn(turn)
            {
                tests.push((*comparison, number.number()));
            }
        });
    }
    let is_like_the_last = |turn: u16| {
        let holds = |turn: u16| tests.iter().map(move |(comparison, it)| comparison.holds(turn.into(), *it));
        turn > 1 && mentions == tests.len() && holds(turn).eq(holds(turn - 1))
    };
    let firsts = (0..=setup.turn_range().1 as u16).scan(0, |first, turn| {
        *first = if is_like_the_last(turn) { *first } else { turn };
        Some(*first)
    });
    firsts.collect()
}

impl Stance {
    pub(crate) fn with_words(self, words: WordSet) -> Self {
        Self { words, ..self }
    }

    pub(super) fn counter(&self, counter: CounterId) -> Option<i32> {
        self.counters.get(counter.0 as usize).map(|&value| value.into())
    }
}

fn narrowed(value: i32) -> i8 {
    value.clamp(i8::MIN.into(), i8::MAX.into()) as i8
}

impl Abilities<'_> {
    /// Whether it makes any difference to be out of a leader's range.
    pub(crate) fn minds_command(&self) -> bool {
        self.stances.by_command
    }

    #[inline]
    pub(crate) fn stance(&self, view: &Scene<'_>, unit: UnitId) -> Stance {
        let (state, stances) = (view.unit(unit), &self.stances);
        let mut counters = [0; MOST_COUNTERS];
        for (slot, &value) in counters.iter_mut().zip(view.counters(unit)) {
            *slot = narrowed(value);
        }
        Stance {
            words: state.words.without(self.stage.chips),
            kind: stances.kinds[unit],
            strength: state.strength as u16,
            turn: stances.turns[0].get(view.turn() as usize).copied().unwrap_or(1),
            counters,
            beyond_command: stances.by_command
                && state.is_on_table()
                && view.fact(Fact::BeyondCommand, unit, None),
        }
    }

    pub(crate) fn as_it_began(&self, unit: UnitId) -> Stance {
        let (began, mut counters) = (&self.stage.setup.units[unit], [0; MOST_COUNTERS]);
        for &(counter, value) in
            began.counters.iter().filter(|(counter, _)| (counter.0 as usize) < MOST_COUNTERS)
        {
            counters[counter.0 as usize] = narrowed(value);
        }
        let (kind, strength) = (self.stances.kinds[unit], began.strength as u16);
        Stance { words: began.words, kind, strength, turn: 1, counters, beyond_command: false }
    }

    /// Whether the odds that he works out for a melee would show what this does.
    pub(crate) fn sees_in_melee(&self, drill: &super::Drill<'_>) -> bool {
        drill.touches(&self.stage.setup.rules, self.stances.melee_words)
    }

    pub(super) fn entrant(&self, stance: &Stance, footing: super::Footing) -> Entrant {
        let mut entrant = Entrant::as_it_began(self.stage, stance.kind);
        for (slot, kept) in entrant.counters.iter_mut().zip(stance.counters) {
            // One that is too large to be kept is taken to be as it began.
            *slot = if kept == narrowed(*slot) { *slot } else { kept.into() };
        }
        Entrant {
            words: stance.words,
            strength: stance.strength.into(),
            ground: footing.ground(self.stage),
            beyond_command: stance.beyond_command,
            turn: stance.turn.into(),
            ..entrant
        }
    }

    /// The stance at full strength, and with only what bears on fire and melee: there are few of these.
    pub(super) fn for_combat(&self, stance: &Stance) -> Stance {
        let is_tried = self.stage.judging.tries_fire || self.stage.judging.tries_melee;
        let combat = &self.stances.combat;
        let mut counters = if is_tried { self.as_it_began(stance.kind).counters } else { [0; MOST_COUNTERS] };
        for counter in
            combat.counters.iter().map(|counter| counter.0 as usize).filter(|&it| it < MOST_COUNTERS)
        {
            counters[counter] = stance.counters[counter];
        }
        // A unit can take a word of a choice only while it has another of them.
        let choices = self.stage.setup.rules.choices.iter().filter(|choice| choice.all.meets(combat.words));
        let kept = choices.fold(combat.words, |kept, choice| kept.with(choice.all));
        Stance {
            words: stance.words.within(kept),
            strength: if stance.strength == 0 {
                0
            } else {
                self.stage.setup.units[stance.kind].strength as u16
            },
            turn: self.stances.turns[1].get(usize::from(stance.turn)).copied().unwrap_or(1),
            counters,
            ..*stance
        }
    }
}
