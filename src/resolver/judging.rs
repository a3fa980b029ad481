//! Which questions the rules' values answer by themselves, and which only a run of the steps can.

use crate::rules::{
    Ask, Crowd, Cue, Deed, Effect, Event, Expr, Figure, Reads, Rules, Step, StepKind, Trigger, Who,
};

/// What is asked of a unit that fires, and of two that fight.
pub(crate) const FIRE_ASKS: [Ask; 4] = [Ask::Range, Ask::Arc, Ask::FireDice, Ask::FireHit];
pub(crate) const MELEE_ASKS: [Ask; 8] = [
    Ask::DuelDie,
    Ask::Duelists,
    Ask::MeleeBonus,
    Ask::MeleeDice,
    Ask::MeleeHit,
    Ask::TieRank,
    Ask::HasFlanks,
    Ask::Fighting,
];

#[derive(Debug, Clone, Copy)]
pub(crate) struct Judging {
    /// Whether a volley's hits are no measure of what it does.
    pub tries_fire: bool,
    /// Whether the dice of a melee do not say who wins it.
    pub tries_melee: bool,
    /// Whether steps decide if a unit carries out its orders, or how far it goes.
    pub tries_orders: bool,
    /// Whether a unit's own counters bear on its moves.
    pub moves_by_counters: bool,
    /// Whether its orders hang on where it stands, or on other units.
    pub orders_read_the_table: bool,
    /// Whether fire or melee counts neighbours.
    pub counts_neighbours: bool,
    /// Whether any rule keeps units fighting from one phase to the next.
    pub melees_go_on: bool,
    /// Whether a rule makes units fire with no order from their player.
    pub shoots_unordered: bool,
}

impl Judging {
    pub(crate) fn of(rules: &Rules) -> Self {
        let reads = |asks: &[Ask], is_barred: &dyn Fn(Deed, bool) -> bool| {
            let mut reads = Reads::default();
            asks.iter().for_each(|ask| reads.note_value(rules, ask.id()));
            rules
                .forbids
                .iter()
                .filter(|it| is_barred(it.deed, it.reads_enemy))
                .for_each(|it| reads.note(rules, &it.condition));
            reads
        };
        let mut fire = reads(&FIRE_ASKS, &|deed, _| deed == Deed::Fire);
        let mut melee = reads(&MELEE_ASKS, &|deed, reads_enemy| deed == Deed::Charge && reads_enemy);
        let moves = reads(&[Ask::Pace], &|deed, _| deed == Deed::Move);
        let orders =
            reads(&[Ask::Pace, Ask::ChargePace], &|deed, reads_enemy| deed != Deed::Capture && !reads_enemy);
        let is_tested =
            |deed| rules.triggers.iter().any(|it| matches!(it.cue, Cue::Before(deeds) if deeds.has(deed)));
        let is_chip = |word| rules.phases.iter().flat_map(|it| &it.lay).any(|lay| lay.chips.contains(&word));
        let is_gated = rules
            .phases
            .iter()
            .any(|it| it.moves && it.gate.is_some_and(|it| rules.words[it].is_status() && !is_chip(it)));
        let tries_fire = rules.phases.iter().any(|phase| phase.fire)
            && (rules.fires_by_steps()
                || is_tested(Deed::Fire)
                || fire.distant_counters
                || !hits_tell(rules));
        let tries_melee = rules.phases.iter().any(|phase| phase.fight.is_some())
            && (rules.fights_by_steps() || melee.distant_counters || !dice_decide(rules));
        for (reads, events) in
            [(&mut fire, [Event::Shot, Event::Volley]), (&mut melee, [Event::Combat, Event::Melee])]
        {
            let mut waiting: Vec<_> = on(rules, &events).map(|it| &it.steps).collect();
            let mut effects = Vec::new();
            while let Some(steps) = waiting.pop() {
                Step::walk(steps, &mut |step| {
                    reads.neighbours |= matches!(step, StepKind::For { crowd: Crowd::Near(_), .. });
                    step.expression().into_iter().for_each(|it| reads.note(rules, it));
                    if let StepKind::Do(Effect::RunAgainst(id, ..)) = step
                        && !effects.contains(id)
                    {
                        effects.push(*id);
                        waiting.push(&rules.procedures[*id].steps);
                    }
                });
            }
        }
        let is_shot = |step: &StepKind| matches!(step, StepKind::Do(Effect::Shoot(..)));
        let mut unordered =
            rules.triggers.iter().map(|it| &it.steps).chain(rules.procedures.iter().map(|it| &it.steps));
        let shoots_unordered = unordered.any(|steps| any_step(rules, steps, &|_| false, &is_shot));
        Self {
            tries_fire,
            tries_melee,
            shoots_unordered,
            tries_orders: is_gated
                || orders.distant_counters
                || [Deed::Move, Deed::Charge, Deed::Fire].into_iter().any(is_tested),
            moves_by_counters: !moves.counters.is_empty(),
            orders_read_the_table: orders.others || orders.distant_counters,
            counts_neighbours: fire.neighbours || melee.neighbours,
            melees_go_on: rules.values[Ask::StaysEngaged.id()]
                .lines
                .iter()
                .any(|it| it.provenance.book.is_some()),
        }
    }

    pub(crate) fn tries_anything(self) -> bool {
        self.tries_fire || self.tries_melee || self.tries_orders
    }
}

fn on<'r>(rules: &'r Rules, events: &'r [Event]) -> impl Iterator<Item = &'r Trigger> {
    rules.triggers.iter().filter(|it| matches!(it.cue, Cue::Event(event) if events.contains(&event)))
}

/// Whether the rules of these events, or the effects that they run, roll dice of their own for more than a test.
fn roll_their_own(rules: &Rules, events: &[Event]) -> bool {
    on(rules, events).any(|it| rolls_its_own(rules, &it.steps))
}

fn rolls_its_own(rules: &Rules, steps: &[Step]) -> bool {
    let is_roll = |part: &Expr| matches!(part, Expr::Successes(_) | Expr::Total(_) | Expr::Rolled(_));
    let rolls = |step: &Step| {
        step.kind.expression().is_some_and(|it| it.has_part(is_roll))
            || match &step.kind {
                StepKind::Let(..) => true,
                StepKind::If { then, otherwise, .. } => {
                    rolls_its_own(rules, then) || rolls_its_own(rules, otherwise)
                }
                StepKind::For { body, .. } => rolls_its_own(rules, body),
                StepKind::Do(Effect::Run(id, _)) => rolls_its_own(rules, &rules.procedures[*id].steps),
                StepKind::Do(effect) => effect.opponent().is_some(),
            }
    };
    steps.iter().any(rolls)
}

/// Looks also into the effects that are run on those whom `follows` accepts, where they are `unit`.
fn any_step(
    rules: &Rules,
    steps: &[Step],
    follows: &dyn Fn(&Who) -> bool,
    test: &dyn Fn(&StepKind) -> bool,
) -> bool {
    let mut found = false;
    Step::walk(steps, &mut |step| {
        found = found
            || test(step)
            || matches!(step, StepKind::Do(Effect::Run(id, who)) if follows(who) && any_step(rules, &rules.procedures[*id].steps, follows, test));
    });
    found
}

/// Whether what fire does follows from its hits, whoever the target is.
fn hits_tell(rules: &Rules) -> bool {
    let is_hits = |part: &Expr| matches!(part, Expr::Figure(Figure::Hits, _));
    let reads_hits = |it: &Trigger| {
        it.condition.as_ref().is_some_and(|it| it.has_part(is_hits))
            || any_step(rules, &it.steps, &|_| false, &|step| {
                step.expression().is_some_and(|it| it.has_part(is_hits))
            })
    };
    let harms = |step: &StepKind| {
        matches!(step, StepKind::Do(Effect::Lose(Who::Enemy, _) | Effect::Destroy(Who::Enemy)))
    };
    on(rules, &[Event::Volley]).any(reads_hits)
        && !roll_their_own(rules, &[Event::Volley, Event::Fire])
        && !on(rules, &[Event::Fire]).any(|it| any_step(rules, &it.steps, &|_| false, &harms))
        && on(rules, &[Event::Volley])
            .all(|it| losses_are_plain(&it.steps, it.condition.as_ref().is_none_or(is_plain)))
}

fn is_plain(expr: &Expr) -> bool {
    !expr.has_part(|part| {
        matches!(
            part,
            Expr::Is(..) | Expr::Value { .. } | Expr::LookUp(..) | Expr::Distance(..) | Expr::Passes(_)
        )
    })
}

/// Whether no save, and nothing about either unit, comes between the hits and the target's losses.
fn losses_are_plain(steps: &[Step], is_unguarded: bool) -> bool {
    steps.iter().all(|step| match &step.kind {
        StepKind::Do(Effect::Lose(Who::Enemy, amount)) => is_unguarded && is_plain(amount),
        StepKind::If { condition, then, otherwise } => [then, otherwise]
            .into_iter()
            .all(|steps| losses_are_plain(steps, is_unguarded && is_plain(condition))),
        StepKind::Do(_) | StepKind::For { .. } | StepKind::Let(..) => true,
    })
}

/// Whether the winner on the dice is the one who is better off afterwards.
fn dice_decide(rules: &Rules) -> bool {
    let gives_way = |step: &StepKind| {
        matches!(
            step,
            StepKind::Do(
                Effect::Destroy(Who::Unit)
                    | Effect::Capture(Who::Unit)
                    | Effect::Retire(Who::Unit, _)
                    | Effect::Flee(Who::Unit)
            )
        )
    };
    !roll_their_own(rules, &[Event::Melee])
        && !on(rules, &[Event::Melee])
            .any(|it| any_step(rules, &it.steps, &|who| *who == Who::Unit, &gives_way))
}
