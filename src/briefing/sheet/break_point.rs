//! How much an army may lose before its morale is in doubt.

use crate::document::{Block, Span, Text};
use crate::rules::{Ask, Cue, Effect, Event, Expr, Figure, Reader, Scope, SideId, Step, StepKind, Trigger};
use crate::setup::{Settles, Setup};

const MOST_WORTH: f64 = 2000.0;
const MOST_BOXES: u32 = 30;

/// Nothing where the rules have no such point, or dice are yet to say what the army is.
pub(super) fn block(setup: &Setup, side: SideId) -> Option<Block> {
    let is_open =
        setup.decisions.iter().any(|it| matches!(it.settles, Settles::Forces(_) | Settles::Strength(_)));
    let mut tests = setup.rules.triggers.iter().filter(|it| may_break(it));
    let (test, None) = (tests.next()?, tests.next()) else { return None };
    let condition = test
        .condition
        .as_ref()
        .filter(|it| it.has_part(|it| matches!(it, Expr::Figure(Figure::WorthLost, _))))?;
    let own = setup.units.ids().filter(|&unit| setup.units[unit].side == side);
    let whole: f64 = own.map(|unit| setup.roster_world().about(unit).ask_number(Ask::Worth)).sum();
    if is_open || setup.heading.system.is_some() || whole.fract() != 0.0 || whole > MOST_WORTH {
        return None;
    }
    let is_reached = |lost: &u32| {
        Reader::new(&setup.roster_world().with_worth(f64::from(*lost), whole), Scope::of_side(side))
            .truth(condition)
    };
    let point = (1..=whole as u32).find(is_reached)?;
    let is_sure = test.steps.iter().any(|step| matches!(step.kind, StepKind::Do(Effect::BreakSide)));
    let fate = if is_sure { "breaks" } else { "must test its morale" };
    let words = format!(" The army is worth {whole}, and {fate} once it has lost {point}. ");
    let text = Text::new().strong("Break point.").plain(words);
    let boxes = (point <= MOST_BOXES).then_some(Span::Boxes { count: point, ticked: 0, across: MOST_BOXES });
    Some(Block::Paragraph(boxes.into_iter().fold(text, Text::with)))
}

fn may_break(trigger: &Trigger) -> bool {
    let mut breaks = false;
    Step::walk(&trigger.steps, &mut |step| breaks |= matches!(step, StepKind::Do(Effect::BreakSide)));
    breaks && trigger.cue == Cue::Event(Event::SideEnd)
}
