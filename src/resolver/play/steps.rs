//! Runs the steps of the rules.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use std::cell::RefCell;

use super::triggers::{Declared, Happening};
use super::{Referee, Tray, roll_terms};
use crate::resolver::dice::Handful;
use crate::resolver::{Board, Event, Presence, Scene};
use crate::rules::{
    self, Ask, Chance, Constant, Crowd, Cue, Dice, Expr, FaceSet, Local, Occasion, ParamId, Partner,
    ProcedureId, Reader, Roller, Scope, Step, StepKind, Type, UnitId, ValueId, Who,
};

/// What the steps now running can read.
#[derive(Clone, Copy)]
pub(super) struct Frame<'h> {
    pub scope: Scope,
    occasion: Occasion<'static>,
    captors: &'h [UnitId],
    loops: usize,
    /// Where its own start, among the referee's locals.
    first_local: usize,
    /// The faces that its `rolled` asks about.
    faces: FaceSet,
    pub declared: Option<&'h Declared>,
    /// The whole of the condition, or of the `let`, that is being read.
    reading: Option<&'h Expr>,
    /// The slot of that `let`, and the steps that follow it.
    kept: Option<(usize, &'h [Step])>,
}

impl Frame<'_> {
    /// The unit that a roll is told of: the subject of the innermost `for`, if there is one.
    fn subject(&self) -> Option<UnitId> {
        let each = self.loops.checked_sub(1).and_then(|innermost| self.occasion.each[innermost]);
        each.or(self.scope.unit)
    }

    /// The unit or the enemy, if the expression reads numbers of just the one.
    fn owner_of(&self, expr: &Expr) -> Option<UnitId> {
        let speaks_of = |whom: Who| {
            expr.has_part(|part| {
                matches!(part, Expr::Value { unit: who, .. } | Expr::Counter(_, who) if *who == whom)
                    || matches!(part, Expr::Figure(figure, who) if figure.is_of_unit() && *who == whom)
            })
        };
        match [Who::Unit, Who::Enemy].map(speaks_of) {
            [true, false] => self.scope.unit,
            [false, true] => self.scope.enemy,
            _ => None,
        }
    }

    /// Who makes a roll that no named chance ties to a unit: the enemy, if it is held against his numbers alone.
    fn roller(&self) -> Option<UnitId> {
        let enemy =
            self.scope.enemy.filter(|&enemy| self.reading.and_then(|it| self.owner_of(it)) == Some(enemy));
        enemy.or(self.subject())
    }
}

/// Rolls for a step, and tells of each roll.
struct StepDice<'a, 'r> {
    tray: &'a RefCell<Tray<'r>>,
    board: &'a Board<'a>,
    frame: &'a Frame<'a>,
    locals: &'a [Constant],
}

impl StepDice<'_, '_> {
    /// None unless the rule asks about the faces.
    fn counted(&self, tray: &mut Tray<'_>, rolls: u32, dice: Dice, chance: Option<Chance>) -> Option<u32> {
        let faces = Some(self.frame.faces).filter(|faces| !faces.is_empty())?;
        let shown = tray.dice.handful(&Handful { rolls, dice, chance, faces, counts_ones: false });
        tray.counts = shown.counts;
        Some(shown.sum)
    }
}

impl Roller for StepDice<'_, '_> {
    fn successes(
        &self,
        rolls: u32,
        pool: Option<&Expr>,
        chance: Chance,
        test: Option<(ValueId, Option<UnitId>)>,
    ) -> u32 {
        let (mut tray, frame) = (self.tray.borrow_mut(), self.frame);
        if rolls == 0 {
            tray.counts.clear();
            return 0;
        }
        let (unit, is_roller) = match (test, pool) {
            (None, _) => (frame.roller(), true),
            (Some((_, owner)), None) => (owner, true),
            // Saves are the target's to roll, and dice to wound him are not.
            (Some((_, owner)), Some(pool)) => {
                frame.owner_of(pool).map_or((owner, owner == frame.subject()), |roller| (Some(roller), true))
            }
        };
        let (side, test) = (frame.scope.side, test.map(|(value, _)| value));
        let counted = self.counted(&mut tray, rolls, chance.dice, Some(chance));
        let successes = counted.unwrap_or_else(|| tray.dice.successes(rolls, chance));
        tray.report(self.board, Event::Tested { unit, is_roller, side, test, chance, rolls, successes });
        successes
    }

    fn total(&self, dice: Dice, count: Option<ParamId>) -> u32 {
        let (mut tray, unit, side) = (self.tray.borrow_mut(), self.frame.roller(), self.frame.scope.side);
        let total = self.counted(&mut tray, 1, dice, None).unwrap_or_else(|| tray.dice.total(dice));
        let (scene, occasion) = (self.board.scene(), Occasion { locals: self.locals, ..self.frame.occasion });
        let reader = Reader { world: &scene, scope: self.frame.scope, occasion: &occasion };
        let reading = self.frame.reading.filter(|_| tray.observer.explains_rolls());
        let terms = reading.map(|it| roll_terms::of(&reader, it, self.frame.kept)).unwrap_or_default();
        tray.report(self.board, Event::Totalled { unit, side, count, dice, total, terms });
        total
    }

    fn rolled(&self, face: u32) -> u32 {
        self.frame
            .faces
            .position(face)
            .and_then(|slot| self.tray.borrow().counts.get(slot).copied())
            .unwrap_or(0)
    }
}

impl Referee<'_, '_> {
    /// For a rule that is about to be run, and has rolled nothing yet.
    #[inline]
    pub(super) fn frame(&mut self, scope: Scope, condition: Option<&Expr>, steps: &[Step]) -> Frame<'static> {
        let mut faces = FaceSet::default();
        if self.board.stage.counts_faces {
            faces = faces.with_those_of(condition, steps);
            self.tray.get_mut().counts.clear();
        }
        let first_local = self.locals.len();
        Frame {
            scope,
            occasion: Occasion::NONE,
            captors: &[],
            loops: 0,
            first_local,
            faces,
            declared: None,
            reading: None,
            kept: None,
        }
    }

    #[inline]
    pub(super) fn told_of<'h>(&mut self, happening: &'h Happening, mut frame: Frame<'h>) -> Frame<'h> {
        let Happening { hits, hits_against, ones, .. } = *happening;
        if !frame.faces.is_empty() && happening.cue == Cue::Event(rules::Event::Volley) {
            frame.faces = self.board.stage.volley_faces;
            self.tray.get_mut().counts.clone_from(&happening.counts);
        }
        let occasion = Occasion { hits, hits_against, ones, ..Occasion::NONE };
        Frame { occasion, captors: &happening.captors, declared: happening.declared.as_deref(), ..frame }
    }

    pub(super) fn read<T>(&self, frame: &Frame<'_>, read: impl FnOnce(&Reader<'_, Scene<'_>>) -> T) -> T {
        let locals = &self.locals[frame.first_local..];
        let dice = StepDice { tray: &self.tray, board: &self.board, frame, locals };
        let (scene, declared) = (self.board.scene(), frame.scope.unit.zip(frame.declared));
        let occasion = Occasion {
            roller: Some(&dice),
            locals,
            counters: declared.map(|(unit, it)| (unit, &it.counters[..])),
            ..frame.occasion
        };
        let world = declared.map_or(scene, |(unit, it)| scene.supposing(unit, &it.state));
        read(&Reader { world: &world, scope: frame.scope, occasion: &occasion })
    }

    pub(super) fn holds(&self, condition: &Expr, frame: &Frame<'_>) -> bool {
        self.read(&Frame { reading: Some(condition), ..*frame }, |reader| reader.truth(condition))
    }

    pub(super) fn run_steps(&mut self, steps: &[Step], frame: &Frame<'_>) {
        let outer_locals = self.locals.len();
        for (index, step) in steps.iter().enumerate() {
            if !self.chain.spend() {
                break;
            }
            match &step.kind {
                StepKind::Do(effect) => self.apply(effect, frame),
                StepKind::If { .. } if self.falls_on_the_gone(step, frame) => {}
                StepKind::If { condition, then, otherwise } => {
                    self.run_steps(if self.holds(condition, frame) { then } else { otherwise }, frame);
                }
                StepKind::For { crowd, body, .. } => self.run_for_each(crowd, body, frame),
                StepKind::Let(local, value) => {
                    let named = self.work_out(
                        local,
                        value,
                        &Frame { kept: Some((local.slot, &steps[index + 1..])), ..*frame },
                    );
                    self.locals.push(named);
                }
            }
        }
        self.locals.truncate(outer_locals);
    }

    fn work_out(&self, local: &Local, value: &Expr, frame: &Frame<'_>) -> Constant {
        self.read(&Frame { reading: Some(value), ..*frame }, |reader| match local.ty {
            Type::Truth => Constant::Truth(reader.truth(value)),
            Type::Chance => Constant::Chance(reader.chance(value)),
            Type::Length => {
                let roll = reader.roll(value);
                let pips =
                    reader.occasion.roller.filter(|_| roll.is_diced()).map(|it| it.total(roll.dice, None));
                Constant::Length(pips.map_or(roll.flat, |pips| roll.length(pips.into())))
            }
            Type::Number
            | Type::Percentage
            | Type::Angle
            | Type::Move
            | Type::Dice
            | Type::Going
            | Type::Point => Constant::amount(local.ty, reader.number(value)),
        })
    }

    /// Whether all that a step could do would fall on units that are out of play, so that no test is taken.
    fn falls_on_the_gone(&self, step: &Step, frame: &Frame<'_>) -> bool {
        let scene = self.board.scene();
        // Those wiped out in a melee are still on the table while its steps run.
        let is_gone = |unit: UnitId| {
            let state = scene.unit(unit);
            state.presence != Presence::Waiting && !state.is_on_table()
                || state.strength == 0 && !scene.about(unit, None).ask_truth(Ask::Remains)
        };
        if ![frame.subject(), frame.scope.unit, frame.scope.enemy].into_iter().flatten().any(is_gone) {
            return false;
        }
        let (mut any_gone, mut any_other) = (false, false);
        let mut rolls = step.kind.expression().is_some_and(Expr::rolls_dice);
        Step::walk(std::slice::from_ref(step), &mut |step| match step {
            StepKind::Do(effect) if self.side_counter_of(effect).is_some() || effect.opponent().is_some() => {
                any_other = true
            }
            StepKind::Do(effect) => match effect.target().map(|who| self.read(frame, |it| it.who(who))) {
                Some(Some(unit)) if is_gone(unit) => any_gone = true,
                Some(None) => {}
                Some(Some(_)) | None => any_other = true,
            },
            StepKind::Let(_, value) => rolls |= value.rolls_dice(),
            StepKind::If { .. } => {}
            StepKind::For { .. } => any_other = true,
        });
        rolls && any_gone && !any_other
    }

    fn run_for_each(&mut self, crowd: &Crowd, body: &[Step], frame: &Frame<'_>) {
        let neighbours;
        let members = match crowd {
            Crowd::Near(near) => {
                neighbours = self.read(frame, |reader| reader.neighbours(near));
                &neighbours[..]
            }
            Crowd::Captors => frame.captors,
            Crowd::Force(force) => &self.board.setup.forces[*force].members,
        };
        for &member in members {
            if self.chain.spend() && self.board.unit(member).is_on_table() {
                let mut inner = Frame { loops: frame.loops + 1, ..*frame };
                inner.occasion.each[frame.loops] = Some(member);
                if matches!(crowd, Crowd::Near(near) if near.kind == Partner::Enemy) {
                    inner.occasion.near_enemy = Some(member);
                }
                self.run_steps(body, &inner);
            }
        }
    }

    pub(super) fn run_effect(
        &mut self,
        effect: ProcedureId,
        unit: UnitId,
        enemy: Option<UnitId>,
        declared: Option<&Declared>,
    ) {
        let (scope, steps) =
            (self.board.scene().about(unit, enemy).scope, &self.board.setup.rules.procedures[effect].steps);
        let counts = std::mem::take(&mut self.tray.get_mut().counts);
        let frame = Frame { declared, ..self.frame(scope, None, steps) };
        self.run_steps(steps, &frame);
        self.tray.get_mut().counts = counts;
    }
}
