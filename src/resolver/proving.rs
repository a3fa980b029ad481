//! Tries out fire, melees and orders by playing them many times over, with the referee's own procedures.

use std::sync::Arc;

use smallvec::SmallVec;

use super::dice::EvenDice;
use super::scripted::Scripted;
use super::terrain::Terrain;
use super::witness::Witness;
use super::{Board, Bout, Observer, Presence, Referee, Scene, Stage};
use crate::geometry::{Footprint, Ground, Point, TOUCH};
use crate::rules::{Ask, Deed, Event, Expr, Fight, Lasts, Phase, PhaseId, Roll, UNLIMITED, UnitId, WordSet};

/// The share of its worth that a unit is taken to lose when it is driven back, or stopped from moving or from firing.
const SETBACK: f64 = 0.07;
/// What a full row of tick boxes takes off its health.
pub(crate) const WORN_OUT: f64 = 0.6;
/// How long a melee that goes on is followed.
const MOST_ROUNDS: u32 = 3;

/// A unit of the setup, in some state.
#[derive(Clone)]
pub(crate) struct Entrant {
    pub unit: UnitId,
    pub words: WordSet,
    pub strength: u32,
    /// Every counter of the rules, in order.
    pub counters: SmallVec<[i32; 8]>,
    pub ground: Ground,
    pub beyond_command: bool,
    pub moved: bool,
    pub turn: u32,
}

/// How a unit answers one kind of order.
#[derive(Clone, Copy)]
pub(crate) struct Obedience {
    /// The share of turns in which it carries the order out.
    pub share: f64,
    /// Whether it was ever allowed the order, so that the `before` rules had their say.
    pub is_tested: bool,
    /// Its move or its charge when it does, with the length that it has on average.
    pub pace: Roll,
}

/// A bare table, on which units stand with nobody near but their own commanders.
pub(crate) struct ProvingGround<'s> {
    bare: Board<'s>,
}

impl Entrant {
    pub(crate) fn as_it_began(stage: &Stage<'_>, unit: UnitId) -> Self {
        let began = &stage.setup.units[unit];
        let mut counters = SmallVec::from_elem(0, stage.setup.rules.counters.len());
        began.counters.iter().for_each(|&(counter, value)| counters[counter.0 as usize] = value);
        Self {
            unit,
            words: began.words,
            strength: began.strength,
            counters,
            ground: Ground::OPEN,
            beyond_command: false,
            moved: false,
            turn: 1,
        }
    }
}

impl<'s> ProvingGround<'s> {
    pub(crate) fn new(stage: &'s Stage<'s>) -> Self {
        let mut bare = Board::new(stage);
        bare.terrain = Arc::new(Terrain::new(
            stage.setup,
            stage.setup.places.iter().map(|_| false).collect(),
            Arc::default(),
        ));
        bare.reveal_all();
        for unit in stage.setup.units.ids() {
            bare.set_presence(unit, Presence::Waiting);
            bare.units[unit].host = None;
        }
        Self { bare }
    }

    fn phase_with(&self, verb: impl Fn(&Phase) -> bool) -> Option<PhaseId> {
        self.bare.setup.rules.phases.find(verb)
    }

    /// The share of the target that one volley takes, on average, from as many as it takes to finish him.
    pub(crate) fn fire(&self, [firer, target]: &[Entrant; 2], apart: f64) -> f64 {
        let (phase, mut harm) = (self.phase_with(|phase| phase.fire), 0.0);
        let (mut board, spots) = self.lay_out([firer, target], apart, false);
        for run in 0..EvenDice::RUNS {
            enter(&mut board, firer, spots[0]);
            if board.unit(target.unit).fate() != Presence::OnTable {
                enter(&mut board, target, spots[1]);
            }
            stand(&mut board, target, spots[1]);
            board = play(board, run, &mut (), |referee| {
                referee.keep_house_until(phase);
                let (able, whole) =
                    (ability(&referee.board, target.unit), health(&referee.board, target.unit));
                let scene = referee.board.scene();
                let shot = scene
                    .may(firer.unit, Deed::Fire)
                    .and_then(|()| scene.standing_shot(firer.unit, target.unit));
                if let Ok(salvo) = shot.and_then(|shot| scene.salvo(firer.unit, shot, &[])) {
                    if referee.goes_ahead(firer.unit, Deed::Fire, Some(target.unit)) {
                        referee.fire(&[salvo]);
                    }
                    let (state, left) =
                        (*referee.board.unit(target.unit), health(&referee.board, target.unit));
                    if state.is_on_table() {
                        let is_driven_back = state.footprint.centre != spots[1].centre;
                        harm += SETBACK
                            * f64::from(
                                able.saturating_sub(ability(&referee.board, target.unit))
                                    + u8::from(is_driven_back),
                            );
                    }
                    referee.keep_house_after(phase);
                    harm += (whole - left.min(health(&referee.board, target.unit))).max(0.0);
                } else {
                    referee.keep_house_after(phase);
                }
            });
        }
        harm / f64::from(EvenDice::RUNS)
    }

    /// The chance that the first has the better of a charge on the second, a draw counting half.
    pub(crate) fn melee(&self, pair: &[Entrant; 2], flanking: bool, fight: Fight) -> f64 {
        let (phase, units) = (self.phase_with(|phase| phase.fight.is_some()), [pair[0].unit, pair[1].unit]);
        let (mut board, spots) = self.lay_out([&pair[0], &pair[1]], TOUCH / 2.0, flanking);
        let from = spots[0].centre - spots[0].facing * self.bare.setup.base_width;
        let (bout, mut wins) = (Bout::of_charge(units[0], units[1], from, UNLIMITED), 0.0);
        for run in 0..EvenDice::RUNS {
            (0..2).for_each(|side| enter(&mut board, &pair[side], spots[side]));
            board.turn =
                pair[0].turn + u32::from(!board.scene().is_turn_of(board.unit(units[0]).side, pair[0].turn));
            let (mut witness, mut losses) = (Witness::default(), [0.0; 2]);
            board = play(board, run, &mut witness, |referee| {
                referee.keep_house_until(phase);
                if units.iter().all(|&unit| referee.board.unit(unit).is_on_table()) {
                    losses = fight_out(referee, bout, true, fight, phase);
                }
            });
            wins += verdict(&witness, units, losses);
        }
        wins / f64::from(EvenDice::RUNS)
    }

    /// It is put back as it was after every so many `turns`.
    pub(crate) fn order(&self, entrant: &Entrant, deed: Deed, turns: u32) -> Obedience {
        let (unit, rules) = (entrant.unit, &self.bare.setup.rules);
        let (phase, ask) = match deed {
            Deed::Charge => (self.phase_with(|phase| phase.charge), Ask::ChargePace),
            Deed::Fire => (self.phase_with(|phase| phase.fire), Ask::Pace),
            Deed::Move | Deed::Act | Deed::Capture => (self.phase_with(|phase| phase.moves), Ask::Pace),
        };
        // Its player lays whichever chip he needs.
        let gate = phase
            .and_then(|it| rules.phases[it].gate)
            .filter(|&it| rules.words[it].stored().is_none_or(|it| !it.bit.meets(self.bare.stage.chips)));
        let mut board = self.bare.clone();
        let spot = board.scene().full_footprint(unit, board.setup.table.centre(), Point::NORTH);
        bring_commander(&mut board, entrant, spot);
        let (mut obeyed, mut length, mut pace, mut is_tested) = (0.0, 0.0, Roll::fixed(0.0), false);
        for run in 0..EvenDice::RUNS {
            if run % turns.max(1) == 0 || !board.unit(unit).is_on_table() {
                enter(&mut board, entrant, spot);
            }
            board.units[unit].moved = entrant.moved;
            board = play(board, run, &mut (), |referee| {
                referee.keep_house_until(phase);
                let scene = referee.board.scene();
                let may = scene.may(unit, deed).is_ok()
                    && gate.is_none_or(|it| scene.about(unit, None).is(unit, it));
                is_tested |= may;
                if may && referee.goes_ahead(unit, deed, None) {
                    pace = referee.board.scene().about(unit, None).ask_roll(ask);
                    (obeyed, length) = (obeyed + 1.0, length + pace.average());
                    if deed == Deed::Move {
                        referee.raise_about(Event::Move, unit, None);
                    }
                }
                referee.keep_house_after(phase);
            });
        }
        let flat = pace.flat + length / f64::max(obeyed, 1.0) - pace.average();
        Obedience { is_tested, share: obeyed / f64::from(EvenDice::RUNS), pace: Roll { flat, ..pace } }
    }

    /// The first faces east, toward the second's front or his flank.
    fn lay_out(&self, pair: [&Entrant; 2], apart: f64, flanking: bool) -> (Board<'s>, [Footprint; 2]) {
        let (mut board, east) = (self.bare.clone(), Point::NORTH.right());
        let (centre, apart) = (board.setup.table.centre(), apart.min(0.8 * board.setup.table.width));
        let spots = [(0, east, -1.0), (1, if flanking { Point::NORTH } else { -east }, 1.0)].map(
            |(side, facing, hand)| {
                let entrant: &Entrant = pair[side];
                (board.units[entrant.unit].words, board.units[entrant.unit].strength) =
                    (entrant.words, entrant.strength);
                let spot = board.scene().full_footprint(entrant.unit, centre, facing);
                spot.at(centre + east * (hand * (apart / 2.0 + spot.extent_along(east))))
            },
        );
        for side in [1, 0] {
            bring_commander(&mut board, pair[side], spots[side]);
            enter(&mut board, pair[side], spots[side]);
        }
        (board, spots)
    }
}

impl Scene<'_> {
    /// The attacker's chance in a melee, by playing it on copies of the board. A draw counts half.
    pub(in crate::resolver) fn tried_chance(&self, bout: &Bout, fight: Fight) -> f64 {
        let (mut board, units) = (self.copy_of_board(), [bout.attacker, bout.defender]);
        let is_new = !self.bouts_of(bout.attacker).any(|it| it.is_between(units));
        board.bout = None;
        board.bouts.clear();
        let wins = (0..EvenDice::RUNS).map(|run| {
            let (mut witness, mut losses) = (Witness::default(), [0.0; 2]);
            play(board.clone(), run, &mut witness, |referee| {
                losses = fight_out(referee, *bout, is_new, fight, None)
            });
            verdict(&witness, units, losses)
        });
        wins.sum::<f64>() / f64::from(EvenDice::RUNS)
    }
}

fn play<'s>(
    board: Board<'s>,
    run: u32,
    observer: &mut dyn Observer,
    work: impl FnOnce(&mut Referee<'_, 's>),
) -> Board<'s> {
    let ([mut first, mut second], mut dice) =
        ([Scripted::default(), Scripted::default()], EvenDice::for_run(run));
    let mut referee = Referee::new(board, [&mut first, &mut second], &mut dice, observer);
    referee.board.broken = [false; 2];
    work(&mut referee);
    referee.board
}

/// Gives the health that each has lost. With a `phase`, the rest of each turn is played too.
fn fight_out(
    referee: &mut Referee<'_, '_>,
    bout: Bout,
    is_new: bool,
    fight: Fight,
    phase: Option<PhaseId>,
) -> [f64; 2] {
    let units = [bout.attacker, bout.defender];
    let whole = units.map(|unit| health(&referee.board, unit));
    let mut least = whole;
    referee.board.bouts.push(Bout { is_fought: false, ..bout });
    if is_new {
        referee.raise_about(Event::Charge, units[0], Some(units[1]));
    }
    for _ in 0..MOST_ROUNDS {
        referee.fight_all(fight);
        let after = units.map(|unit| health(&referee.board, unit));
        match phase {
            Some(_) => referee.keep_house_after(phase),
            None => referee.lapse(Lasts::Phase),
        }
        least = [0, 1].map(|side| least[side].min(after[side]).min(health(&referee.board, units[side])));
        if referee.board.bouts.is_empty() {
            break;
        }
        referee.board.turn += 1;
    }
    referee.board.bouts.clear();
    [0, 1].map(|side| (whole[side] - least[side]) / whole[side].max(1e-9))
}

/// 1 if the attacker has the better of it: by holding the ground, else by losing less, else by the steps' word.
fn verdict(witness: &Witness, units: [UnitId; 2], losses: [f64; 2]) -> f64 {
    let less_hurt = ((losses[0] - losses[1]).abs() > 1e-9).then(|| units[usize::from(losses[0] > losses[1])]);
    let better = witness.last_standing().or(less_hurt).or(witness.named_by_steps());
    better.map_or(0.5, |unit| f64::from(u8::from(unit == units[0])))
}

fn bring_commander(board: &mut Board<'_>, entrant: &Entrant, spot: Footprint) {
    let leaders = &board.stage.roles[entrant.unit].commanders;
    if let Some(&leader) = leaders.iter().find(|&&it| it != entrant.unit).filter(|_| !entrant.beyond_command)
    {
        let his = Entrant { turn: entrant.turn, ..Entrant::as_it_began(board.stage, leader) };
        enter(board, &his, Footprint { half_front: 0.0, half_depth: 0.0, ..spot });
    }
}

fn enter(board: &mut Board<'_>, entrant: &Entrant, spot: Footprint) {
    let unit = entrant.unit;
    board.set_presence(unit, Presence::Waiting);
    let state = &mut board.units[unit];
    state.is_beyond_edge = false;
    (state.side, state.is_taken, state.spent) = (board.setup.units[unit].side, false, false);
    (state.words, state.strength, state.moved) = (entrant.words, entrant.strength, entrant.moved);
    board.set_presence(unit, Presence::OnTable);
    board
        .setup
        .rules
        .counters
        .ids()
        .zip(&entrant.counters)
        .for_each(|(counter, &value)| *board.counter_mut(unit, counter) = value);
    board.turn = entrant.turn;
    stand(board, entrant, spot);
}

fn stand(board: &mut Board<'_>, entrant: &Entrant, spot: Footprint) {
    board.trails[entrant.unit].clear();
    board.place(entrant.unit, spot);
    (board.units[entrant.unit].ground, board.units[entrant.unit].moved) = (entrant.ground, entrant.moved);
    if entrant.moved {
        // It is taken to have made a whole move.
        board.units[entrant.unit].moved = false;
        let pace = board.scene().about(entrant.unit, None).ask_roll(Ask::Pace).average();
        board.units[entrant.unit].note_move(pace);
    }
}

/// How many it may do, of moving and firing.
fn ability(board: &Board<'_>, unit: UnitId) -> u8 {
    [Deed::Move, Deed::Fire].into_iter().map(|deed| u8::from(board.scene().may(unit, deed).is_ok())).sum()
}

/// From 1 for a fresh unit to 0 for one that is lost.
fn health(board: &Board<'_>, unit: UnitId) -> f64 {
    let (scene, state) = (board.scene(), board.unit(unit));
    if state.fate().is_lost() {
        return 0.0;
    }
    let filled = board.setup.units[unit].counters.iter().filter_map(|&(counter, began)| {
        let boxes: &Expr = board.setup.rules.counters[counter].boxes.as_ref()?;
        Some(f64::from(board.counter(unit, counter) - began) / scene.about(unit, None).number(boxes).max(1.0))
    });
    f64::from(state.strength) / f64::from(state.first_strength.max(1))
        * (1.0 - WORN_OUT * filled.fold(0.0, f64::max).min(1.0))
}
