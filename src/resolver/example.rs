//! Runs the script of an `example`.

use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant};

use super::dice::Faces;
use super::scripted::Scripted;
use super::{Board, Destination, Observer, Referee, Refusal, RolledDice, Runaway};
use crate::geometry::Point;
use crate::rules::{Deed, Expr, Lasts, Part, PhaseId, Reader, Rules, Scope, SideId, UnitId};
use crate::setup::{Example, ScriptLine, ScriptOrder};

/// Why an example failed, and the index of the script line at which it did.
#[derive(Debug, Clone)]
pub(crate) struct Mishap<'s> {
    pub line: usize,
    pub fault: ExampleFault<'s>,
}

#[derive(Debug, Clone)]
pub(crate) enum ExampleFault<'s> {
    /// The part of the condition that does not hold, and what each side of it came to if it is a comparison.
    Untrue {
        part: &'s Expr,
        compared: Option<[f64; 2]>,
    },
    Refused(Refusal),
    Allowed {
        /// Whether play would refuse it, if only because the unit has had its order.
        is_second_order: bool,
    },
    /// So many more dice were rolled than the script gave.
    TooFewDice(u32),
    NoSuchFace {
        face: u32,
        sides: u32,
    },
    DiceLeft(usize),
    Runaway(Runaway),
}

#[derive(Default)]
struct ScriptedFaces {
    faces: VecDeque<u32>,
    missing: u32,
    misfit: Option<(u32, u32)>,
}

impl Faces for ScriptedFaces {
    /// Lots are drawn in the order written, and use up none of the script's dice.
    fn lot(&mut self, _: u32) -> u32 {
        1
    }

    fn face(&mut self, sides: u32) -> u32 {
        let face = self.faces.pop_front().unwrap_or_else(|| {
            // Faces that differ, so that a tie is not rolled again for ever.
            self.missing += 1;
            self.missing % sides + 1
        });
        if !(1..=sides).contains(&face) {
            self.misfit.get_or_insert((face, sides));
        }
        face.clamp(1, sides)
    }
}

/// A line that gives an order to a unit which, in play, would have had its one order of the only phase for it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SecondOrder {
    pub line: usize,
    pub unit: UnitId,
    pub phase: PhaseId,
}

/// The units that have used their order since the script last moved on.
#[derive(Default)]
struct Orders {
    given: Vec<((UnitId, PhaseId), Discriminant<ScriptOrder>)>,
    /// By `spend`, or by answering a charge.
    spent: Vec<(UnitId, PhaseId)>,
}

/// `board` is the example's own, as it starts. One that passes gives the first order that play would not allow.
pub(crate) fn run_example<'s>(
    example: &'s Example,
    mut board: Board<'s>,
    observer: &mut dyn Observer,
) -> Result<Option<SecondOrder>, Mishap<'s>> {
    let mut dice = RolledDice::new(ScriptedFaces::default());
    let (mut script, mut last_dice) = (Scripted::default(), 0);
    let (mut orders, mut second_order) = (Orders::default(), None);
    for (line, command) in example.script.iter().enumerate() {
        match command {
            ScriptLine::Dice(faces) => {
                dice.source.faces.extend(faces);
                last_dice = line;
            }
            ScriptLine::Reacts(unit, reaction) => script.reactions.push((*unit, *reaction)),
            ScriptLine::Supports(unit) => script.supporters.push(*unit),
            ScriptLine::Faces(unit, bearing) => script.facings.push((*unit, Point::from_bearing(*bearing))),
            ScriptLine::Lays(unit, chips) => script.chips.push((*unit, chips.clone())),
            ScriptLine::Play(_) | ScriptLine::NextTurn => orders = Orders::default(),
            _ => {}
        }
        let mut other = script.clone();
        let mut referee = Referee::new(board, [&mut script, &mut other], &mut dice, observer);
        if line == 0 {
            referee.spot_at_start();
        }
        let played = match command {
            ScriptLine::Order { order, refused } => {
                give(&mut referee, order, *refused, &mut orders).map(|again| {
                    second_order =
                        second_order.or(again.map(|(unit, phase)| SecondOrder { line, unit, phase }))
                })
            }
            _ => play_line(&mut referee, command),
        };
        let played = played.and(referee.within_budget().map_err(ExampleFault::Runaway));
        board = referee.board;
        let fault = match dice.source {
            ScriptedFaces { misfit: Some((face, sides)), .. } => {
                Err(ExampleFault::NoSuchFace { face, sides })
            }
            ScriptedFaces { missing: missing @ 1.., .. } => Err(ExampleFault::TooFewDice(missing)),
            _ => played,
        };
        fault.map_err(|fault| Mishap { line, fault })?;
    }
    match dice.source.faces.len() {
        0 => Ok(second_order),
        left => Err(Mishap { line: last_dice, fault: ExampleFault::DiceLeft(left) }),
    }
}

/// Gives the unit and the phase, if it is that unit's second order there.
fn give<'s>(
    referee: &mut Referee<'_, '_>,
    order: &ScriptOrder,
    is_refused: bool,
    orders: &mut Orders,
) -> Result<Option<(UnitId, PhaseId)>, ExampleFault<'s>> {
    let rules = &referee.board.setup.rules;
    let phase = only_phase_for(rules, order);
    let wanted: Vec<_> = actors(order).iter().filter_map(|&unit| Some((unit, phase?))).collect();
    if is_refused && wanted.iter().any(|it| orders.spent.contains(it)) {
        return Ok(None);
    }
    // The same kind of order over again is plainly a further try, in some later turn.
    let had_another =
        |it| orders.given.iter().any(|&(given, kind)| given == it && kind != discriminant(order));
    let again = wanted.iter().copied().find(|&it| had_another(it) || orders.spent.contains(&it));
    match (carry_out(referee, order), is_refused) {
        (Err(refusal), false) => return Err(ExampleFault::Refused(refusal)),
        (Ok(()), true) => return Err(ExampleFault::Allowed { is_second_order: again.is_some() }),
        _ => referee.lapse(Lasts::Action),
    }
    if is_refused {
        return Ok(None);
    }
    orders.given.extend(wanted.into_iter().map(|it| (it, discriminant(order))));
    // The answers to a charge may belong to a later phase.
    let is_charge = matches!(order, ScriptOrder::Charge { .. });
    if let Some(phase) = phase.filter(|&it| !is_charge || rules.phases[it].drawn.is_some()) {
        let spent = referee.board.units.entries().filter(|(_, state)| state.spent);
        orders.spent.extend(spent.map(|(unit, _)| (unit, phase)));
    }
    Ok(again)
}

/// None where a turn has several chances to give it, or it is a free action.
fn only_phase_for(rules: &Rules, order: &ScriptOrder) -> Option<PhaseId> {
    let takes = |&phase: &PhaseId| match order {
        ScriptOrder::Fires { .. } => rules.phases[phase].fire,
        ScriptOrder::Charge { .. } | ScriptOrder::Contacts { .. } => rules.phases[phase].charge,
        ScriptOrder::Moves { .. } => rules.phases[phase].moves,
        ScriptOrder::Does { action, .. } => rules.phases[phase].act && !rules.actions[*action].free,
    };
    let mut phases = rules.phases.ids().filter(takes);
    let is_once = |&phase: &PhaseId| {
        rules.sequence.parts.iter().any(|part| matches!(part, Part::Phase(it) if *it == phase))
    };
    phases.next().filter(|_| phases.next().is_none()).filter(is_once)
}

fn actors(order: &ScriptOrder) -> &[UnitId] {
    match order {
        ScriptOrder::Charge { units, .. } => units,
        ScriptOrder::Fires { unit, .. }
        | ScriptOrder::Contacts { unit, .. }
        | ScriptOrder::Moves { unit, .. }
        | ScriptOrder::Does { unit, .. } => std::slice::from_ref(unit),
    }
}

fn play_line<'s>(referee: &mut Referee<'_, '_>, line: &'s ScriptLine) -> Result<(), ExampleFault<'s>> {
    match line {
        ScriptLine::Play(phase) => referee.play_phase(*phase),
        ScriptLine::NextTurn => {
            referee.end_turn();
            referee.board.turn += 1;
            referee.begin_turn();
        }
        ScriptLine::Expect(condition) => return expect(&referee.board, condition),
        _ => {}
    }
    Ok(())
}

fn expect<'s>(board: &Board<'_>, condition: &'s Expr) -> Result<(), ExampleFault<'s>> {
    let scene = board.scene();
    let reader = Reader::new(&scene, Scope::of_side(SideId::First));
    match condition {
        _ if reader.truth(condition) => Ok(()),
        Expr::All(parts) => parts.iter().try_for_each(|part| expect(board, part)),
        Expr::Compare(_, pair) => Err(ExampleFault::Untrue {
            part: condition,
            compared: Some(pair.each_ref().map(|it| reader.number(it))),
        }),
        _ => Err(ExampleFault::Untrue { part: condition, compared: None }),
    }
}

fn carry_out(referee: &mut Referee<'_, '_>, order: &ScriptOrder) -> Result<(), Refusal> {
    referee.ready_for_orders();
    if actors(order).first().is_some_and(|&unit| referee.board.phase_ended[referee.board.unit(unit).side]) {
        return Err(Refusal::PhaseEnded);
    }
    match order {
        ScriptOrder::Fires { unit, targets } => fire(referee, *unit, targets),
        ScriptOrder::Charge { units, target } => {
            let fight = referee.board.scene().manner_of_fight().ok_or(Refusal::NoMelee)?;
            units.iter().try_for_each(|&unit| referee.charge(unit, *target))?;
            referee.answer_charges();
            referee.fight_charges(fight);
            referee.end_melees();
            Ok(())
        }
        ScriptOrder::Contacts { unit, target } => {
            let scene = referee.board.scene();
            scene.may(*unit, Deed::Charge)?;
            let approach = scene.approach(*unit, *target)?;
            referee.charge_home(*unit, *target, &approach);
            Ok(())
        }
        ScriptOrder::Moves { unit, to } => {
            referee.board.scene().may(*unit, Deed::Move)?;
            if referee.goes_ahead(*unit, Deed::Move, None) {
                referee.march(*unit, Destination::Point(*to), None, 0.0);
            }
            Ok(())
        }
        ScriptOrder::Does { unit, action, partner } => referee.act(*unit, *action, *partner),
    }
}

fn fire(referee: &mut Referee<'_, '_>, unit: UnitId, targets: &[UnitId]) -> Result<(), Refusal> {
    let view = referee.board.view(referee.board.unit(unit).side);
    view.may(unit, Deed::Fire)?;
    let (&first, others) = targets.split_first().ok_or(Refusal::NotAnEnemy)?;
    let shot = view.aimed_shot(unit, first)?;
    let share = if referee.board.stage.fires_by_steps {
        1
    } else {
        view.volley(unit, &shot).dice / targets.len() as u32
    };
    let split: Vec<_> = others.iter().map(|&target| (target, share)).collect();
    let salvo = view.salvo(unit, shot, &split)?;
    if referee.goes_ahead(unit, Deed::Fire, Some(first)) {
        referee.fire(&[salvo]);
    }
    Ok(())
}
