//! What the steps of the rules may do to a unit in the course of a game.

use std::cell::Cell;

use super::{Cast, Outlook, Range, Subject, Truth};
use crate::rules::{
    Action, Consequences, Crowd, Cue, Expr, Fact, Lasts, ProcedureId, Relation, Role, Step, StepKind, UnitId,
    Who, WordId, WordSet, World,
};

/// The budget of one reading, in values read.
const FUEL: u32 = 20_000;

/// A unit is split into at most this many states; its other words stay unknown.
const MOST_STATES: usize = 48;

/// One effect in the rules, and what must hold for it to happen.
pub(crate) struct Site<'a> {
    pub source: Source<'a>,
    /// The unit that it falls on, if it falls on one.
    pub target: Option<&'a Who>,
    pub does: Consequences,
    guards: Vec<(&'a Expr, bool)>,
    /// The crowd of each `for` that it lies in.
    crowds: Vec<&'a Crowd>,
}

impl<'a> Site<'a> {
    /// Each condition that it lies under, and whether that must hold or fail.
    pub(crate) fn guards(&self) -> impl Iterator<Item = (&'a Expr, bool)> {
        self.guards.iter().copied()
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Action(&'a Action),
    Trigger(Cue),
    Procedure(ProcedureId),
}

/// `world` is the game as it starts.
pub(crate) struct Prospects<'a, W> {
    pub(super) world: &'a W,
    sites: Vec<Site<'a>>,
    fuel: Cell<u32>,
}

impl<'a, W: World> Prospects<'a, W> {
    pub(crate) fn new(world: &'a W) -> Self {
        let rules = world.rules();
        let actions = rules.actions.iter().map(|it| (Source::Action(it), &it.condition, &it.steps));
        let triggers = rules.triggers.iter().map(|it| (Source::Trigger(it.cue), &it.condition, &it.steps));
        let procedures = rules.procedures.entries().map(|(id, it)| (Source::Procedure(id), &None, &it.steps));
        let mut sites = Vec::new();
        for (source, condition, steps) in actions.chain(triggers).chain(procedures) {
            let mut guards = condition.iter().map(|condition| (condition, true)).collect();
            add_sites(source, steps, &mut guards, &mut Vec::new(), &mut sites);
        }
        Self { world, sites, fuel: Cell::new(FUEL) }
    }

    /// As if the steps under these conditions were never taken.
    pub(crate) fn without(mut self, conditions: &[&Expr]) -> Self {
        self.sites.retain(|site| !site.guards().any(|(guard, wanted)| wanted && conditions.contains(&guard)));
        self
    }

    pub(crate) fn sites(&self) -> &[Site<'a>] {
        &self.sites
    }

    /// The rules with this cast, in any turn.
    pub(crate) fn outlook(&self, cast: Cast) -> Outlook<'_, W> {
        self.fuel.set(FUEL);
        Outlook {
            world: self.world,
            cast,
            turn: Range { low: 1.0, ..Range::ANY },
            army: None,
            ground: &[],
            fuel: &self.fuel,
        }
    }

    pub(crate) fn about(&self, subject: Subject) -> Outlook<'_, W> {
        self.outlook(Cast { unit: Some(subject), ..Cast::default() })
    }

    pub(crate) fn at_start(&self, unit: UnitId) -> Subject {
        let words = self.world.words(unit);
        Subject { unit, sure: words, possible: words, is_fresh: true, has_strength: false }
    }

    /// The unit at any moment of any game.
    pub(crate) fn at_any_time(&self, unit: UnitId) -> Subject {
        let rules = self.world.rules();
        let mut subject = Subject { is_fresh: false, ..self.at_start(unit) };
        for (_, word) in rules.words_in(subject.sure) {
            if let Some(stored) = word
                .stored()
                .filter(|it| matches!(it.role, Role::Status(lasts) if lasts != Lasts::UntilCleared))
            {
                subject.sure = subject.sure.without(stored.bit);
            }
        }
        let start = self.world.words(unit);
        let mark = |subject: &mut Subject, word: WordId| {
            let marked = rules.marked(start, word);
            (subject.sure, subject.possible) = (subject.sure.within(marked), subject.possible.with(marked));
        };
        for &chip in rules.phases.iter().flat_map(|phase| &phase.lay).flat_map(|lay| &lay.chips) {
            mark(&mut subject, chip);
            subject.sure = rules.cleared(subject.sure, chip);
        }
        loop {
            let before = subject;
            for site in &self.sites {
                let mut changed = subject;
                if let Some(word) = site.does.marks {
                    mark(&mut changed, word);
                }
                if let Some(word) = site.does.clears {
                    changed.sure = rules.cleared(changed.sure, word);
                }
                if changed != subject && self.may_befall(site, subject).is_some() {
                    subject = changed;
                }
            }
            if subject == before {
                return subject;
            }
        }
    }

    /// Unless an effect can never fall on the unit, the rules as they read when it does.
    pub(crate) fn may_befall(&self, site: &Site<'_>, subject: Subject) -> Option<Outlook<'_, W>> {
        let outlook = self.outlook(self.cast_for(site, subject)?);
        let is_called = match (site.source, site.target) {
            (Source::Procedure(procedure), Some(Who::Unit)) => self.may_be_run_on(procedure, subject),
            _ => true,
        };
        let holds = |&(guard, wanted): &(&Expr, bool)| outlook.truth(guard) != Truth::from(!wanted);
        (is_called && site.guards.iter().all(holds)).then_some(outlook)
    }

    pub(crate) fn callers_of(&self, procedure: ProcedureId) -> impl Iterator<Item = &Site<'a>> {
        self.sites.iter().filter(move |site| site.does.runs == Some(procedure))
    }

    /// Looks only at the procedure's own callers, and takes theirs for granted.
    fn may_be_run_on(&self, procedure: ProcedureId, subject: Subject) -> bool {
        self.callers_of(procedure).any(|call| {
            matches!(call.source, Source::Procedure(_)) || self.may_befall(call, subject).is_some()
        })
    }

    fn cast_for(&self, site: &Site<'_>, subject: Subject) -> Option<Cast> {
        let mut cast = Cast::default();
        let is = |fact| self.world.fact(fact, subject.unit, None);
        match site.target? {
            Who::Unit => cast.unit = Some(subject),
            Who::Enemy => cast.enemy = Some(subject),
            Who::Friend => cast.friend = Some(subject),
            Who::Each(depth) => {
                if let Some(Crowd::Force(force)) = site.crowds.get(usize::from(*depth)) {
                    self.world.members(*force).binary_search(&subject.unit).ok()?;
                }
                cast.each[usize::from(*depth)] = Some(subject);
            }
            Who::Side(_) => return None,
            Who::Named(unit) => (*unit == subject.unit).then_some(())?,
            Who::Related(Relation::Companion, _) => is(Fact::Attached).then_some(())?,
            Who::Related(Relation::Leader | Relation::Commander, _) => is(Fact::Leader).then_some(())?,
        }
        Some(cast)
    }

    /// Splits a subject into states that between them cover it, each sure of more of `words`.
    pub(crate) fn states(&self, subject: Subject, words: WordSet) -> Vec<Subject> {
        let rules = self.world.rules();
        let mut states = vec![subject];
        for (_, word) in rules.words_in(subject.possible.without(subject.sure).within(words)) {
            let Some(stored) = word.stored() else { continue };
            let fellows = match stored.role {
                Role::Choice(choice) => rules.choices[choice].all.without(stored.bit),
                Role::Status(_) | Role::Troop | Role::Strength => WordSet::EMPTY,
            };
            let open =
                (0..states.len()).filter(|&it| states[it].possible.meets(stored.bit)).collect::<Vec<_>>();
            if states.len() + open.len() > MOST_STATES {
                break;
            }
            for number in open {
                let state = states[number];
                states[number].possible = state.possible.without(stored.bit);
                states.push(Subject {
                    sure: state.sure.with(stored.bit),
                    possible: state.possible.without(fellows),
                    ..state
                });
            }
        }
        // A unit that starts with a word of a choice keeps one, unless a step clears it.
        let is_cleared = |word: &WordId| self.sites.iter().any(|it| it.does.clears == Some(*word));
        for choice in rules.choices.iter().filter(|it| self.world.words(subject.unit).meets(it.all)) {
            if !subject.sure.meets(choice.all) && !choice.words.iter().any(is_cleared) {
                states.retain(|state| state.possible.meets(choice.all));
            }
        }
        states
    }
}

fn add_sites<'a>(
    source: Source<'a>,
    steps: &'a [Step],
    guards: &mut Vec<(&'a Expr, bool)>,
    crowds: &mut Vec<&'a Crowd>,
    sites: &mut Vec<Site<'a>>,
) {
    for step in steps {
        match &step.kind {
            StepKind::Do(effect) => {
                let (target, does) = (effect.target(), effect.consequences());
                sites.push(Site { source, target, does, guards: guards.clone(), crowds: crowds.clone() })
            }
            StepKind::If { condition, then, otherwise } => {
                for (steps, holds) in [(then, true), (otherwise, false)] {
                    guards.push((condition, holds));
                    add_sites(source, steps, guards, crowds, sites);
                    guards.pop();
                }
            }
            StepKind::Let(..) => {}
            StepKind::For { crowd, body, .. } => {
                crowds.push(crowd);
                add_sites(source, body, guards, crowds, sites);
                crowds.pop();
            }
        }
    }
}
