//! How fast, and over what, a unit may move at any time in a game.

use rustc_hash::FxHashMap;

use super::Luck;
use super::reckoner::RosterProspects;
use crate::geometry::{Going, MILLIMETRE, Point};
use crate::resolver::{Entrant, Judging, ProvingGround, Stage};
use crate::rules::{
    Ask, Cue, Deed, Dice, Event, Figure, GoingChart, Reads, Roll, Site, Source, Subject, Truth, UNLIMITED,
    UnitId, Who, WordSet,
};
use crate::setup::Setup;

/// Where the pace changes with the turn, it is read for at most this many runs of turns.
const MOST_PERIODS: u32 = 32;

/// What the rules of movement depend on.
pub(crate) struct MoveRules {
    move_words: WordSet,
    size_words: WordSet,
    reads_turn: bool,
    /// Whether an average move has to be found by running the steps.
    is_tried: bool,
    /// For each unit, a number that it shares with those that the rules name in just the same ways.
    pub(crate) circles: Vec<u32>,
}

impl MoveRules {
    pub(crate) fn new(setup: &Setup, prospects: &RosterProspects<'_>) -> Self {
        let mut moving = Reads::of_asks(&setup.rules, &[Ask::Pace, Ask::ChargePace, Ask::Going]);
        let forbids = setup.rules.forbids.iter().filter(|it| matches!(it.deed, Deed::Move | Deed::Charge));
        forbids.for_each(|it| moving.note(&setup.rules, &it.condition));
        let mut circles = vec![0; setup.units.len()];
        let mut next = 0;
        let mut set_apart = |members: &[UnitId]| {
            let mut renamed = FxHashMap::default();
            for unit in members {
                let circle = &mut circles[unit.index()];
                *circle = *renamed.entry(*circle).or_insert_with(|| {
                    next += 1;
                    next
                });
            }
        };
        setup.forces.iter().for_each(|force| set_apart(&force.members));
        for site in prospects.sites() {
            if let Some(Who::Named(unit)) = site.target {
                set_apart(&[*unit]);
            }
        }
        let size_words = Reads::of_asks(&setup.rules, &[Ask::Frontage, Ask::Depth]).words;
        let judging = Judging::of(&setup.rules);
        // A counter that a player can change at will is his to put at its best.
        let is_chosen = |site: &Site<'_>| {
            matches!(site.source, Source::Action(_))
                && site.does.counts.is_some_and(|counter| moving.counters.contains(&counter))
        };
        let is_tried =
            judging.tries_orders || (judging.moves_by_counters && !prospects.sites().iter().any(is_chosen));
        Self {
            is_tried,
            move_words: moving.words,
            size_words,
            reads_turn: moving.figures.contains(&Figure::Turn),
            circles,
        }
    }
}

/// The length of one order's move.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pace {
    /// The top of every roll that it may march by, or charge by.
    pub(crate) best_move: f64,
    pub(crate) best_charge: f64,

    /// In the fastest state that it can get into, and in the one that it starts in.
    pub(crate) average: f64,
    pub(crate) average_at_first: f64,
}

pub(crate) struct Mobility {
    pub(crate) going: GoingChart,
    /// The farthest that its footprint may reach from its centre.
    pub(crate) reach: f64,
    /// What its centre may gain, once, by wheeling into a charge to its side.
    pub(crate) swing: f64,
    /// Whether some step may carry it along, unprovoked, so that no distance is surely too far.
    pub(crate) may_be_carried: bool,
    pub(crate) subject: Subject,
    /// Each pace, with the first turn in which it holds.
    paces: Vec<(u32, Pace)>,
    /// What a length counts for where the highest die is lost: at best, and on average.
    lost_die_weights: (f64, f64),
}

impl Mobility {
    pub(crate) fn new(
        setup: &Setup,
        prospects: &RosterProspects<'_>,
        reads: &MoveRules,
        unit: UnitId,
    ) -> Self {
        let subject = prospects.at_any_time(unit);
        let states = prospects.states(subject, reads.move_words);
        let last = setup.turns.rule.last_possible();
        let mut starts = vec![1];
        if reads.reads_turn {
            starts = (1..=last).step_by(last.div_ceil(MOST_PERIODS) as usize).chain([last + 1]).collect();
        }
        let ends = starts.iter().skip(1).map(|next| next - 1).chain([u32::MAX]);
        let mut reader = PaceReader {
            prospects,
            unit,
            movers: Vec::new(),
            best_weight: Going::Half.weight(),
            fastest: None,
        };
        let mut paces: Vec<(u32, Pace)> = starts
            .iter()
            .zip(ends)
            .map(|(&first, last)| (first, reader.pace(&states, first, last)))
            .collect();
        if reads.is_tried {
            try_averages(setup, unit, &states, &mut paces);
        }
        reader.movers.push(prospects.at_start(unit));
        let half_sizes = half_sizes(setup, prospects, subject, reads.size_words);
        let most = |measure: fn(&Point) -> f64| half_sizes.iter().map(measure).fold(0.0, f64::max);
        let may_charge = paces.iter().any(|(_, pace)| pace.best_charge > 0.0);
        let is_carried = |site: &Site<'_>| {
            site.does.carries
                && !needs_the_enemy(prospects, site.source, 0)
                && prospects.may_befall(site, subject).is_some()
        };
        Self {
            going: prospects.going_chart(&reader.movers),
            reach: most(|half| half.length()) + MILLIMETRE,
            swing: if may_charge { most(|half| (half.x - half.y).abs()) } else { 0.0 },
            may_be_carried: prospects.sites().iter().any(is_carried),
            subject,
            paces,
            lost_die_weights: (reader.best_weight, reader.fastest.map_or(1.0, average_weight)),
        }
    }

    pub(crate) fn pace_in(&self, turn: u32) -> Pace {
        self.paces[self.paces.partition_point(|&(first, _)| first <= turn).max(1) - 1].1
    }

    pub(crate) fn longest_move(&self) -> f64 {
        self.paces.iter().map(|(_, pace)| pace.best_move).fold(0.0, f64::max)
    }

    /// How much of a move a length of some going uses up.
    pub(crate) fn weight(&self, going: Going, luck: Luck) -> f64 {
        match (going, luck) {
            (Going::DropHighest, Luck::Best) => self.lost_die_weights.0,
            (Going::DropHighest, Luck::Average) => self.lost_die_weights.1,
            _ => going.weight(),
        }
    }
}

/// Gathers what is learnt while a unit's paces are read.
struct PaceReader<'a> {
    prospects: &'a RosterProspects<'a>,
    unit: UnitId,
    /// The states in which it may move or charge.
    movers: Vec<Subject>,
    best_weight: f64,
    fastest: Option<Roll>,
}

impl PaceReader<'_> {
    fn pace(&mut self, states: &[Subject], first: u32, last: u32) -> Pace {
        let mut pace = Pace::default();
        // The longest march and the longest charge where the highest die is lost.
        let mut slowed = [1.0_f64; 2];
        for &state in states {
            let outlook = self.prospects.about(state).during(first, last);
            let marches = outlook.rolls_of(Ask::Pace);
            let may = [Deed::Move, Deed::Charge].map(|deed| outlook.forbids(deed) != Truth::Yes);
            if may[0] {
                pace.best_move = pace.best_move.max(top(&marches, best));
                pace.average = pace.average.max(top(&marches, Roll::average));
                slowed[0] = slowed[0].max(top(&marches, best_slowed));
                self.fastest = marches
                    .iter()
                    .copied()
                    .chain(self.fastest)
                    .max_by(|a, b| a.average().total_cmp(&b.average()));
            }
            if may[1] {
                let charges = outlook.rolls_of(Ask::ChargePace);
                pace.best_charge = pace.best_charge.max(top(&charges, best));
                slowed[1] = slowed[1].max(top(&charges, best_slowed));
            }
            if may != [false; 2] && !self.movers.contains(&state) {
                self.movers.push(state);
            }
        }
        let at_start = self.prospects.at_start(self.unit);
        let marches = self.prospects.about(at_start).during(first, last).rolls_of(Ask::Pace);
        pace.average_at_first = top(&marches, Roll::average);
        for (full, slowed) in
            [pace.best_move, pace.best_charge].into_iter().zip(slowed).filter(|it| it.0 > 0.0)
        {
            self.best_weight = self.best_weight.min(full / slowed).max(1.0);
        }
        pace
    }
}

/// Puts in what the unit makes of an order to move when the steps are run, turn after turn, unless that is nothing.
fn try_averages(setup: &Setup, unit: UnitId, states: &[Subject], paces: &mut [(u32, Pace)]) {
    let stage = Stage::new(setup);
    let (ground, began) = (ProvingGround::new(&stage), Entrant::as_it_began(&stage, unit));
    // Its formation is its player's to choose, and its statuses are the steps' to give.
    let choices = || setup.rules.choices.iter().map(|choice| choice.all);
    let formed = |state: &Subject| {
        choices()
            .filter(|&all| state.sure.meets(all))
            .fold(began.words, |words, all| words.without(all).with(state.sure.within(all)))
    };
    let mut formations: Vec<WordSet> = states.iter().map(formed).collect();
    formations.sort_unstable();
    formations.dedup();
    let goes = setup.turns.rule.count / if setup.rules.sequence.alternating { 2 } else { 1 };
    for (turn, pace) in paces {
        let average = |words| {
            let answer = ground.order(&Entrant { words, turn: *turn, ..began.clone() }, Deed::Move, goes);
            answer.share * answer.pace.average()
        };
        let at_first = average(began.words);
        let best = formations
            .iter()
            .filter(|&&it| it != began.words)
            .map(|&it| average(it))
            .fold(at_first, f64::max);
        if best > 0.0 {
            pace.average = best.min(pace.average);
            pace.average_at_first = if at_first > 0.0 { at_first } else { best }.min(pace.average);
        }
    }
}

fn top(rolls: &[Roll], length: impl Fn(Roll) -> f64) -> f64 {
    rolls.iter().map(|&roll| length(roll)).fold(0.0, f64::max).min(UNLIMITED)
}

/// Dice may be taken away from a move, and then the lowest roll is the best.
fn best(roll: Roll) -> f64 {
    roll.most().max(roll.length(roll.dice.count.into()))
}

/// Where there is no die to lose, the move is halved instead.
fn best_slowed(roll: Roll) -> f64 {
    let Dice { count, sides } = roll.dice;
    count.checked_sub(1).map_or(best(roll) / 2.0, |count| best(Roll { dice: Dice { count, sides }, ..roll }))
}

/// The average roll, over the average without its highest die.
fn average_weight(roll: Roll) -> f64 {
    const MOST: f64 = 3.0;
    if !roll.is_diced() {
        return Going::Half.weight();
    }
    let sides = f64::from(roll.dice.sides);
    let all_at_most = |face: u32| libm::pow(f64::from(face) / sides, roll.dice.count.into());
    let highest = sides - (1..sides as u32).map(all_at_most).sum::<f64>();
    (roll.average() / (roll.average() - roll.pip * highest).max(1.0)).clamp(1.0, MOST)
}

/// Half its frontage and half its depth, in each formation that it may take.
fn half_sizes(
    setup: &Setup,
    prospects: &RosterProspects<'_>,
    subject: Subject,
    words: WordSet,
) -> Vec<Point> {
    let half = |(front, depth): (f64, f64)| Point::new(front, depth) * 0.5;
    let unit = &setup.units[subject.unit];
    if unit.is_leader || unit.size.is_some() {
        return vec![half(setup.roster_world().size(subject.unit))];
    }
    let size = |state| {
        let outlook = prospects.about(state);
        let most =
            |ask: Ask| outlook.range_of(ask.id()).high.clamp(0.0, setup.table.width + setup.table.depth);
        (most(Ask::Frontage), most(Ask::Depth))
    };
    prospects.states(Subject { is_fresh: true, ..subject }, words).into_iter().map(size).map(half).collect()
}

/// Whether a step happens only in answer to the enemy, which is no way to plan a march.
fn needs_the_enemy(prospects: &RosterProspects<'_>, source: Source<'_>, depth: u32) -> bool {
    match source {
        Source::Action(action) => action.prompt.is_some(),
        Source::Trigger(cue) => {
            matches!(
                cue,
                Cue::Event(
                    Event::Shot | Event::Combat | Event::Volley | Event::Melee | Event::Capture | Event::Loss
                )
            )
        }
        Source::Procedure(procedure) => {
            depth < 2
                && prospects
                    .callers_of(procedure)
                    .all(|caller| needs_the_enemy(prospects, caller.source, depth + 1))
        }
    }
}
