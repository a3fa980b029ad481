//! The script of an example: dice, orders and expectations.

use crate::check::{Context, some_of};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{ActionId, Type, UnitId};
use crate::setup::{ScriptLine, ScriptOrder};
use crate::source::Span;
use crate::syntax::tree::{Act, Line, Name, Reference, Roll, Script};

const MOST_FACES: u64 = 10_000;

/// An example's script, which is checked once its units and rules are known.
pub(in crate::check) struct ExampleScript<'a> {
    written: &'a [Line<Script>],
    pub(super) script: Vec<ScriptLine>,
}

impl<'a> ExampleScript<'a> {
    pub(super) fn of(written: &'a [Line<Script>]) -> Self {
        Self { written, script: Vec::new() }
    }
}

impl Context<'_> {
    pub(in crate::check) fn check_script(&mut self) {
        let Some(ExampleScript { written, .. }) = self.example else { return };
        let script = written.iter().filter_map(|line| self.script_line(&line.kind, line.span)).collect();
        self.example = Some(ExampleScript { written, script });
    }

    fn script_line(&mut self, line: &Script, span: Span) -> Option<ScriptLine> {
        match line {
            Script::Dice(rolls) => self.faces(rolls, span).map(ScriptLine::Dice),
            Script::Play(phase) => self.phase_named(phase).map(ScriptLine::Play),
            Script::NextTurn => Some(ScriptLine::NextTurn),
            Script::Expect(condition) => self.formula(condition, Type::Truth).map(ScriptLine::Expect),
            Script::Order { refused, actors, act } => self.order(*refused, actors, act),
        }
    }

    fn faces(&mut self, rolls: &[Roll], span: Span) -> Option<Vec<u32>> {
        if rolls.iter().map(|roll| u64::from(roll.times)).sum::<u64>() > MOST_FACES {
            let message = format!("one line gives at most {MOST_FACES} dice");
            return self.refuse(Diagnostic::new(Code::TooLarge, span, message).help("use smaller units"));
        }
        Some(rolls.iter().flat_map(|roll| std::iter::repeat_n(roll.face, roll.times as usize)).collect())
    }

    fn each_unit(&mut self, names: &[Reference]) -> Option<Vec<UnitId>> {
        let units: Vec<_> = names.iter().filter_map(|name| self.unit_at(name)).collect();
        (units.len() == names.len()).then_some(units)
    }

    fn order(&mut self, refused: bool, actors: &[Reference], act: &Act) -> Option<ScriptLine> {
        let units = self.each_unit(actors)?;
        let unit = *units.first()?;
        let order = match act {
            Act::Fires(targets) => ScriptOrder::Fires { unit, targets: self.each_unit(targets)? },
            Act::Charges(target) => ScriptOrder::Charge { units, target: self.unit_at(target)? },
            Act::Contacts(target) => ScriptOrder::Contacts { unit, target: self.unit_at(target)? },
            Act::MovesTo(point) => ScriptOrder::Moves { unit, to: self.point(point)? },
            Act::Does { action, with } => {
                let partner = with.as_ref().map_or(Some(None), |partner| self.unit_at(partner).map(Some));
                ScriptOrder::Does { unit, action: self.action_named(action, false)?, partner: partner? }
            }
            Act::Reacts(reaction) => {
                return Some(ScriptLine::Reacts(unit, self.action_named(reaction, true)?));
            }
            Act::Supports => return Some(ScriptLine::Supports(unit)),
            Act::Faces(bearing) => return Some(ScriptLine::Faces(unit, self.bearing(bearing)?)),
            Act::Lays(chips) => return Some(ScriptLine::Lays(unit, self.words(chips, None)?)),
        };
        Some(ScriptLine::Order { order, refused })
    }

    fn action_named(&mut self, name: &Name, is_reaction: bool) -> Option<ActionId> {
        let actions = &self.rules().actions;
        let of_its_kind = || actions.entries().filter(|(_, action)| action.prompt.is_some() == is_reaction);
        if let Some((id, _)) = of_its_kind().find(|(_, action)| action.name == name.key) {
            return Some(id);
        }
        let noun = if is_reaction { "reaction" } else { "action" };
        let names = || of_its_kind().map(|(_, action)| action.name.as_str());
        let left_out = "a house rule is left out of an example that lacks the units or places it names";
        let help = match self.nearest(&name.key, names()) {
            Some(near) => format!("did you mean `{near}`?"),
            None if names().next().is_none() => format!("these rules have none; {left_out}"),
            None => format!("name one of {}; {left_out}", some_of(names())),
        };
        let message = format!("there is no {noun} called `{}`", name.text);
        self.refuse(Diagnostic::new(Code::UnknownName, name.span, message).help(help))
    }
}
