//! The odds of one volley or charge, found by running the resolver itself on copies of the board.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::dice::ExactDice;
use super::play::Salvo;
use super::scripted::Scripted;
use super::witness::Witness;
use super::{Approach, Board, DiceSource, Presence, Referee, Refusal, RolledDice, SeededFaces, Shot};
use crate::rules::{ActionId, Cue, Deed, Deeds, Expr, Fight, Lasts, Prompt, Reads, UnitId, Who, WordId};

/// The work that exact odds may do, in units copied, besides the dice's own budget.
const MOST_COPIES: usize = 200_000_000;
/// After this many runs, so many branches are taken at random to see whether there is any hope of finishing.
const RUNS_BEFORE_SOUNDING: usize = 5_000;
const SOUNDINGS: u32 = 2_000;
/// The most ways that the opening of an action is followed through, to be described.
const MOST_OPENINGS: usize = 200;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Question {
    pub unit: UnitId,
    /// Fire or a charge.
    pub deed: Deed,
    pub target: UnitId,
    /// The target takes any reaction of this one's name.
    pub reaction: Option<ActionId>,
}

/// An action that the rules allow, ready to be run any number of times.
pub(crate) struct Trial<'s> {
    pub question: Question,
    pub board: Board<'s>,
    pub attack: Attack,
    salvo: Option<Salvo>,
    script: Scripted,
    statuses: Vec<WordId>,
    /// The board once a charge has been made and answered, if no dice or choices come into that.
    in_contact: Option<Board<'s>>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Attack {
    Fire(Shot),
    Charge(Approach, Fight),
}

/// One way that the action can end.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Outcome {
    pub winner: Option<UnitId>,
    /// Whether a melee was fought, and nobody won it.
    pub is_drawn: bool,
    /// The acting unit, then its target. Thousands of outcomes may share a few dozen.
    pub fates: [Arc<Fate>; 2],
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fate {
    pub presence: Presence,
    pub strength: u32,
    pub statuses: SmallVec<[WordId; 4]>,
    /// Every counter of the rules, in order.
    pub counters: SmallVec<[i32; 4]>,
}

#[derive(Debug, Clone)]
pub(crate) struct Odds {
    /// The likeliest first.
    pub outcomes: Vec<(Outcome, f64)>,
    /// Whether the target was ever offered the reaction that was asked for.
    pub reacted: bool,
}

/// The question needs more work than its budget allows.
#[derive(Debug, Clone, Copy)]
pub(crate) struct OverBudget;

impl Board<'_> {
    /// No turn has begun, so a side has none of the points that pay for its orders. Gives it the fewest that will do.
    fn afford(&mut self, unit: UnitId, deed: Deed) {
        const MOST_POINTS: i32 = 100;
        let (rules, side, mut reads) = (&self.setup.rules, self.unit(unit).side, Reads::default());
        if let Err(Refusal::Forbidden(line)) = self.scene().may(unit, deed) {
            reads.note(rules, &rules.forbids[line].condition);
        }
        for counter in reads.counters.into_iter().filter(|&it| rules.counters[it].for_side) {
            let had = self.side_counter(side, counter);
            let enough =
                (had..=rules.counters[counter].most.min(had.saturating_add(MOST_POINTS))).find(|&points| {
                    *self.side_counter_mut(side, counter) = points;
                    self.scene().may(unit, deed).is_ok()
                });
            *self.side_counter_mut(side, counter) = enough.unwrap_or(had);
        }
    }
}

impl<'s> Trial<'s> {
    pub(crate) fn new(mut board: Board<'s>, question: Question) -> Result<Self, Refusal> {
        let Question { unit, deed, target, reaction } = question;
        board.reveal_all();
        board.afford(unit, deed);
        let scene = board.scene();
        scene.may(unit, deed)?;
        let (attack, salvo) = if deed == Deed::Fire {
            let shot = scene.standing_shot(unit, target)?;
            (Attack::Fire(shot), Some(scene.salvo(unit, shot, &[])?))
        } else {
            (
                Attack::Charge(
                    scene.approach(unit, target)?,
                    scene.manner_of_fight().ok_or(Refusal::NoMelee)?,
                ),
                None,
            )
        };
        let script = Scripted {
            reactions: reaction.map(|it| (target, it)).into_iter().collect(),
            ..Scripted::default()
        };
        let statuses = board
            .setup
            .rules
            .words
            .entries()
            .filter(|(_, word)| word.is_status())
            .map(|(id, _)| id)
            .collect();
        let mut trial = Self { question, board, attack, salvo, script, statuses, in_contact: None };
        if deed == Deed::Charge && reaction.is_none() {
            let only =
                trial.branches(1, |referee| Some(trial.charge_home(referee).map(|()| referee.board.clone())));
            trial.in_contact = only.and_then(|mut only| only.pop()?.0);
        }
        Ok(trial)
    }

    /// The chance that the action comes to pass at all.
    pub(crate) fn contact(&self) -> f64 {
        match &self.attack {
            Attack::Fire(_) => 1.0,
            Attack::Charge(approach, _)
                if self.board.stage.triggers(Cue::Before(Deeds::of([Deed::Charge]))).is_empty() =>
            {
                approach.contact_chance()
            }
            Attack::Charge(approach, _) => {
                let ways = self.branches(ExactDice::BUDGET, |referee| {
                    Some(self.ordered_charge(referee)?.contact_chance())
                });
                ways.map_or(approach.contact_chance(), |ways| {
                    ways.iter().map(|(arrives, chance)| arrives * chance).sum::<f64>() + 0.0
                })
            }
        }
    }

    /// The chance that the `before` rules waste the order.
    pub(crate) fn wasted(&self) -> f64 {
        let Question { unit, deed, target, .. } = self.question;
        let ways = self.branches(ExactDice::BUDGET, |referee| {
            (!referee.goes_ahead(unit, deed, Some(target))).then_some(())
        });
        ways.into_iter().flatten().fold(0.0, |sum, ((), chance)| sum + chance)
    }

    /// The charge as the `before` rules leave it, unless they waste the order.
    fn ordered_charge(&self, referee: &mut Referee<'_, 's>) -> Option<Approach> {
        let Question { unit, target, .. } = self.question;
        match self.attack {
            Attack::Charge(approach, _)
                if self.board.stage.triggers(Cue::Before(Deeds::of([Deed::Charge]))).is_empty() =>
            {
                Some(approach)
            }
            _ => referee
                .goes_ahead(unit, Deed::Charge, Some(target))
                .then(|| referee.board.scene().approach(unit, target).ok())?,
        }
    }

    /// None if the order is wasted.
    fn charge_home(&self, referee: &mut Referee<'_, 's>) -> Option<()> {
        let approach = self.ordered_charge(referee)?;
        referee.charge_home(self.question.unit, self.question.target, &approach);
        referee.answer_charges();
        Some(())
    }

    /// Each way that things may stand once the target has reacted, with its chance; none if they are too many.
    pub(crate) fn openings(&self) -> Vec<(Board<'s>, f64)> {
        let Question { unit, target, .. } = self.question;
        let openings = self.branches(MOST_OPENINGS, |referee| {
            if let Attack::Fire(_) = self.attack {
                referee
                    .goes_ahead(unit, Deed::Fire, Some(target))
                    .then(|| referee.invite(target, unit, Prompt::Fire))?;
            } else {
                self.charge_home(referee)?;
            }
            Some(referee.board.clone())
        });
        openings.unwrap_or_default()
    }

    /// What `play` gives on each branch of its dice on which it gives anything; none if there are more than `most`.
    fn branches<T>(
        &self,
        most: usize,
        play: impl Fn(&mut Referee<'_, 's>) -> Option<T>,
    ) -> Option<Vec<(T, f64)>> {
        let ([mut first, mut second], mut nobody) = ([self.script.clone(), self.script.clone()], ());
        let mut found = Vec::new();
        for mut dice in ExactDice::halves() {
            loop {
                let result = play(&mut Referee::new(
                    self.board.clone(),
                    [&mut first, &mut second],
                    &mut dice,
                    &mut nobody,
                ));
                found.extend(result.filter(|_| !dice.has_no_share()).map(|it| (it, dice.chance())));
                if dice.is_over_budget() || found.len() > most {
                    return None;
                }
                if !dice.next_branch() {
                    break;
                }
            }
        }
        Some(found)
    }

    /// The work is always split in two, whatever the machine, so that the sums come out the same.
    pub(crate) fn exact(&self) -> Result<Odds, OverBudget> {
        let [first, second] = ExactDice::halves();
        // This thread takes a half itself, since it is awake and has memory to hand.
        let mut more = Err(OverBudget);
        let tally = rayon::in_place_scope(|scope| {
            scope.spawn(|_| more = self.every_branch(second));
            self.every_branch(first)
        });
        let (mut tally, more) = (tally?, more?);
        tally.witness.reacted |= more.witness.reacted;
        tally.wasted += more.wasted;
        for (outcome, chance) in more.chances {
            *tally.chances.entry(outcome).or_insert(0.0) += chance;
        }
        Ok(tally.into_odds(1.0))
    }

    fn every_branch(&self, mut dice: ExactDice) -> Result<Tally<'_, 's>, OverBudget> {
        let mut tally = Tally::new(self);
        let most_runs = MOST_COPIES / self.board.units.len();
        for run in 0..most_runs {
            let outcome = tally.run(&mut dice)?;
            if dice.is_over_budget() || (run == RUNS_BEFORE_SOUNDING && self.is_hopeless(most_runs)?) {
                break;
            }
            if dice.has_no_share() {
                return Ok(tally);
            }
            tally.add(outcome, dice.chance());
            if !dice.next_branch() {
                return Ok(tally);
            }
        }
        Err(OverBudget)
    }

    /// Whether the branches seem to be well past what both halves may take. Dice that are costly to list are
    /// sounded too seldom to tell, and are left to their own budget.
    fn is_hopeless(&self, most_runs: usize) -> Result<bool, OverBudget> {
        let (mut dice, mut tally, mut sum) = (ExactDice::for_sounding(), Tally::new(self), 0.0);
        for _ in 0..SOUNDINGS {
            tally.run(&mut dice)?;
            if dice.is_over_budget() {
                break;
            }
            sum += dice.take_sounding();
        }
        Ok(sum / f64::from(SOUNDINGS) > 3.0 * ExactDice::BUDGET.min(2 * most_runs) as f64)
    }

    /// From runs with real dice. `progress` is told of each.
    pub(crate) fn sampled(&self, runs: u64, seed: u64, progress: impl Fn()) -> Result<Odds, OverBudget> {
        let (mut dice, mut tally) = (RolledDice::new(SeededFaces::new(seed)), Tally::new(self));
        for _ in 0..runs {
            let outcome = tally.run(&mut dice)?;
            tally.add(outcome, 1.0);
            progress();
        }
        Ok(tally.into_odds(runs as f64))
    }

    /// How one of the two stands on some board.
    pub(crate) fn fate(&self, board: &Board<'_>, unit: UnitId) -> Fate {
        let (scene, state) = (board.scene(), board.unit(unit));
        let (rules, reader) = (&board.setup.rules, scene.about(unit, None));
        let holds = |&status: &WordId| match rules.words[status].stored() {
            Some(stored) if stored.also_if.is_none() => state.words.meets(stored.shown_by),
            _ => reader.is(unit, status),
        };
        let statuses = if state.fate() == Presence::OnTable { &self.statuses[..] } else { &[] };
        Fate {
            presence: state.fate(),
            strength: state.strength,
            statuses: statuses.iter().copied().filter(holds).collect(),
            counters: rules
                .counters
                .ids()
                .map(|counter| reader.number(&Expr::Counter(counter, Who::Unit)) as i32)
                .collect(),
        }
    }
}

struct Tally<'t, 's> {
    trial: &'t Trial<'s>,
    players: [Scripted; 2],
    witness: Witness,
    chances: FxHashMap<Outcome, f64>,
    fates: FxHashSet<Arc<Fate>>,
    /// The share of charges that were never made, which the outcomes leave out.
    wasted: f64,
}

impl<'t, 's> Tally<'t, 's> {
    fn new(trial: &'t Trial<'s>) -> Self {
        let players = [trial.script.clone(), trial.script.clone()];
        Self {
            trial,
            players,
            witness: Witness::default(),
            chances: FxHashMap::default(),
            fates: FxHashSet::default(),
            wasted: 0.0,
        }
    }

    fn add(&mut self, outcome: Option<Outcome>, share: f64) {
        *outcome.map_or(&mut self.wasted, |outcome| self.chances.entry(outcome).or_insert(0.0)) += share;
    }

    fn run(&mut self, dice: &mut dyn DiceSource) -> Result<Option<Outcome>, OverBudget> {
        let (trial, [first, second]) = (self.trial, &mut self.players);
        let Question { unit, target, .. } = trial.question;
        self.witness.forget_melee();
        let board = trial.in_contact.as_ref().unwrap_or(&trial.board).clone();
        let mut referee = Referee::new(board, [first, second], dice, &mut self.witness);
        match &trial.attack {
            Attack::Fire(_) if referee.goes_ahead(unit, Deed::Fire, Some(target)) => {
                referee.fire(trial.salvo.as_slice())
            }
            Attack::Fire(_) => {}
            Attack::Charge(_, fight) => {
                if trial.in_contact.is_none() && trial.charge_home(&mut referee).is_none() {
                    return Ok(None);
                }
                referee.fight_all(*fight);
            }
        }
        referee.lapse(Lasts::Phase);
        referee.within_budget().map_err(|_| OverBudget)?;
        let fates = [unit, target].map(|unit| trial.fate(&referee.board, unit));
        drop(referee);
        let fates = fates.map(|fate| {
            self.fates.get(&fate).cloned().unwrap_or_else(|| {
                let new = Arc::new(fate);
                self.fates.insert(Arc::clone(&new));
                new
            })
        });
        let winner = self.witness.winner();
        Ok(Some(Outcome { winner, is_drawn: winner.is_none() && self.witness.has_seen_a_melee(), fates }))
    }

    fn into_odds(self, whole: f64) -> Odds {
        let possible = self.chances.into_iter().filter(|&(_, share)| share > 0.0);
        let mut outcomes: Vec<_> =
            possible.map(|(outcome, share)| (outcome, share / (whole - self.wasted))).collect();
        outcomes.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
        Odds { outcomes, reacted: self.witness.reacted }
    }
}
