//! Counts over many games. All are whole numbers, so the order in which games finish cannot change them.

use std::collections::{BTreeMap, HashSet};
use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use crate::geometry::{Point, Table};
use crate::resolver::{Board, Ending, Event, MeleeReport, Observer, Presence};
use crate::rules::{DecisionId, Expr, GroupId, List, Reader, Scope, SideId, UnitId};
use crate::setup::{Setup, VictoryLine};

/// It is serialized only to pass between the web editor's workers.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub games: u64,
    /// By the victory line that gave the result, if one did, and the turn.
    pub endings: BTreeMap<(Option<usize>, u32), EndingCount>,
    /// The games in which the first shot or charge came on each turn.
    pub first_contact: BTreeMap<u32, u64>,
    pub units: List<UnitId, UnitCount>,
    /// For each result that came up: an index into a decision's answers, or the id of a place of entry.
    pub results: BTreeMap<(Cause, usize), Wins>,
    /// The volleys taken and charges that made contact in each of the [`Cells`].
    pub fighting: Vec<u64>,
    /// The games in which each of the players' goals was met.
    pub goals: Vec<u64>,
    /// The games in which a victory line gave the result though a later one like it, for the other side, held too.
    pub ties: BTreeMap<(usize, usize), u64>,
}

/// Something that may sway a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Cause {
    Decision(DecisionId),
    Entry(GroupId),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Wins {
    pub games: u64,
    pub by: [u64; 2],
}

impl Wins {
    pub(crate) fn decided(self) -> u64 {
        self.by[0] + self.by[1]
    }

    pub(crate) fn plus(self, more: Self) -> Self {
        Self { games: self.games + more.games, by: SideId::BOTH.map(|side| self.by[side] + more.by[side]) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct EndingCount {
    pub games: u64,
    pub lowest_seed: u64,
}

/// Each is a number of games, unless it says otherwise.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct UnitCount {
    /// By its [`Presence`] at the end.
    ends: [u64; 6],
    /// It fired, charged or was in a melee.
    pub fought: u64,
    /// The sum of the turns on which it entered.
    pub entry_turns: u64,
    /// The sum of the strength that it lost, which is all of it when the unit is lost.
    pub strength_lost: u64,
    /// The sum of the strength that it began with, in the games that it took part in.
    pub first_strength: u64,
}

impl UnitCount {
    pub(crate) fn ended(&self, presence: Presence) -> u64 {
        self.ends[presence as usize]
    }
}

/// Squares laid over the table, row by row from the south-west.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cells {
    pub size: f64,
    across: usize,
    up: usize,
}

impl Cells {
    const ALONG_LONG_SIDE: f64 = 36.0;

    pub(crate) fn over(table: Table) -> Self {
        let size = table.width.max(table.depth) / Self::ALONG_LONG_SIDE;
        let count = |length: f64| ((length / size - 1e-9).ceil() as usize).max(1);
        Self { size, across: count(table.width), up: count(table.depth) }
    }

    fn index(self, point: Point) -> usize {
        let cell = |length: f64, count: usize| ((length / self.size) as usize).min(count - 1);
        cell(point.y, self.up) * self.across + cell(point.x, self.across)
    }

    pub(crate) fn centre(self, index: usize) -> Point {
        Point::new((index % self.across) as f64 + 0.5, (index / self.across) as f64 + 0.5) * self.size
    }
}

impl Tally {
    pub(super) fn new(setup: &Setup) -> Self {
        let cells = Cells::over(setup.table);
        Self {
            games: 0,
            endings: BTreeMap::new(),
            first_contact: BTreeMap::new(),
            results: BTreeMap::new(),
            units: setup.units.iter().map(|_| UnitCount::default()).collect(),
            fighting: vec![0; cells.across * cells.up],
            goals: vec![0; setup.goals().count()],
            ties: BTreeMap::new(),
        }
    }

    fn add_endings(&mut self, ending: (Option<usize>, u32), more: EndingCount) {
        let count = self.endings.entry(ending).or_insert(EndingCount { games: 0, ..more });
        *count = EndingCount {
            games: count.games + more.games,
            lowest_seed: count.lowest_seed.min(more.lowest_seed),
        };
    }

    fn add_wins(&mut self, result: (Cause, usize), more: Wins) {
        let wins = self.results.entry(result).or_default();
        *wins = wins.plus(more);
    }

    /// Whether it could be of games of this setup.
    pub(crate) fn fits(&self, setup: &Setup) -> bool {
        let empty = Self::new(setup);
        (self.units.len(), self.fighting.len()) == (empty.units.len(), empty.fighting.len())
            && self.ties.keys().all(|&(line, rival)| line.max(rival) < setup.victory.len())
            && self.endings.keys().all(|(line, _)| line.is_none_or(|line| line < setup.victory.len()))
    }

    pub(crate) fn merged(mut self, other: Self) -> Self {
        self.games += other.games;
        other.results.into_iter().for_each(|(result, wins)| self.add_wins(result, wins));
        other.endings.into_iter().for_each(|(ending, count)| self.add_endings(ending, count));
        other
            .first_contact
            .into_iter()
            .for_each(|(turn, games)| *self.first_contact.entry(turn).or_insert(0) += games);
        other.ties.into_iter().for_each(|(lines, games)| *self.ties.entry(lines).or_insert(0) += games);
        self.fighting.iter_mut().zip(other.fighting).for_each(|(sum, more)| *sum += more);
        self.goals.iter_mut().zip(other.goals).for_each(|(sum, more)| *sum += more);
        for (sum, more) in self.units.iter_mut().zip(other.units.iter()) {
            sum.ends.iter_mut().zip(more.ends).for_each(|(sum, more)| *sum += more);
            sum.fought += more.fought;
            sum.entry_turns += more.entry_turns;
            sum.strength_lost += more.strength_lost;
            sum.first_strength += more.first_strength;
        }
        self
    }

    pub(crate) fn wins(&self, setup: &Setup) -> Wins {
        let won = |side| self.won_by(setup, Some(side)).map(|(.., count)| count.games).sum();
        Wins { games: self.games, by: SideId::BOTH.map(won) }
    }

    /// The endings in which this side won, or with `None` those that were drawn.
    pub(crate) fn won_by(
        &self,
        setup: &Setup,
        side: Option<SideId>,
    ) -> impl Iterator<Item = (Option<usize>, u32, EndingCount)> {
        let endings = self.endings.iter().map(|(&(line, turn), &count)| (line, turn, count));
        endings.filter(move |(line, ..)| line.and_then(|line| setup.victory[line].rule.winner) == side)
    }
}

/// Adds one game to a tally as it is played.
pub(super) struct Scorer<'t> {
    tally: &'t mut Tally,
    cells: Cells,
    first_contact: Option<u32>,
    fought: List<UnitId, bool>,
    results: Vec<(Cause, usize)>,
}

impl<'t> Scorer<'t> {
    pub(super) fn new(tally: &'t mut Tally, setup: &Setup) -> Self {
        let fought = setup.units.iter().map(|_| false).collect();
        Self { tally, cells: Cells::over(setup.table), first_contact: None, fought, results: Vec::new() }
    }

    pub(super) fn finish(self, board: &Board<'_>, ending: Ending, seed: u64) {
        let tally = self.tally;
        tally.games += 1;
        let won = Wins { games: 1, by: SideId::BOTH.map(|side| u64::from(ending.winner == Some(side))) };
        self.results.into_iter().for_each(|result| tally.add_wins(result, won));
        tally.add_endings((ending.line, ending.turn), EndingCount { games: 1, lowest_seed: seed });
        if let Some(lines) = ending.line.and_then(|line| Some((line, tied_with(board, line)?))) {
            *tally.ties.entry(lines).or_insert(0) += 1;
        }
        if let Some(turn) = self.first_contact {
            *tally.first_contact.entry(turn).or_insert(0) += 1;
        }
        for (met, (group, goal)) in tally.goals.iter_mut().zip(board.setup.goals()) {
            *met += u64::from(board.scene().has_met(board.setup.groups[group].side, &goal.rule));
        }
        for id in board.setup.units.ids() {
            let (state, count) = (board.unit(id), &mut tally.units[id]);
            count.ends[state.fate() as usize] += 1;
            count.fought += u64::from(self.fought[id]);
            count.first_strength +=
                u64::from(state.first_strength) * u64::from(state.presence != Presence::Absent);
            count.strength_lost +=
                u64::from(state.first_strength.saturating_sub(if state.fate().is_lost() {
                    0
                } else {
                    state.strength
                }));
        }
    }

    fn note_fighting(&mut self, board: &Board<'_>, fighter: UnitId, struck: UnitId) {
        self.first_contact.get_or_insert(board.turn);
        self.fought[fighter] = true;
        self.tally.fighting[self.cells.index(board.unit(struck).footprint.centre)] += 1;
    }
}

/// A later line that would have given the game to the other side. One that reads other kinds of measure, or is not
/// judged at the same time, is taken to rank lower on purpose.
fn tied_with(board: &Board<'_>, line: usize) -> Option<usize> {
    let (lines, scene) = (&board.setup.victory, board.scene());
    let (own, kinds) = (&lines[line].rule, |line: &VictoryLine| {
        let mut kinds = HashSet::new();
        let mut note = |part: &Expr| {
            kinds.extend(if let Expr::Measure(it) = part { Some(discriminant(it)) } else { None })
        };
        line.condition.iter().for_each(|condition| condition.walk(&mut note));
        kinds
    });
    let enemy = own.winner?.other();
    (line + 1..lines.len()).find(|&later| {
        let rival = &lines[later].rule;
        (rival.winner, rival.at_once) == (Some(enemy), own.at_once)
            && rival
                .condition
                .as_ref()
                .is_some_and(|it| scene.can_judge(it) && Reader::new(&scene, Scope::of_side(enemy)).truth(it))
            && (own.level == rival.level && (own.at_once || kinds(own) == kinds(rival)))
    })
}

impl Observer for Scorer<'_> {
    fn see(&mut self, board: &Board<'_>, event: &Event, _: &[u32]) {
        match *event {
            Event::Fired { unit, target, .. }
            | Event::Shot { unit, target }
            | Event::Charged { unit, target, contact: true, .. } => {
                self.note_fighting(board, unit, target);
            }
            Event::Fought(MeleeReport { units, .. }) | Event::Clashed { units, .. } => {
                let fighters = units.into_iter().flat_map(|unit| board.attached(unit).chain([unit]));
                fighters.for_each(|unit| self.fought[unit] = true);
            }
            Event::Decided { decision: id, answer } => {
                let decision = &board.setup.decisions[id];
                let is_open = decision.pinned.is_none() && !decision.is_derived();
                // Of one that is rolled again each turn, only the first result is counted.
                if is_open && self.results.iter().all(|&(cause, _)| cause != Cause::Decision(id)) {
                    self.results.push((Cause::Decision(id), answer));
                }
            }
            Event::EntryDecided { group, place, .. } => {
                self.results.push((Cause::Entry(group), place.0 as usize))
            }
            Event::Entered { unit, .. } => {
                for unit in board.attached(unit).chain([unit]) {
                    self.tally.units[unit].entry_turns += u64::from(board.turn);
                }
            }
            _ => {}
        }
    }
}
