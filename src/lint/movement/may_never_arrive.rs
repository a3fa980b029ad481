//! `may-never-arrive`: in more than one game in ten, every roll to arrive fails.

use super::Arrivals;
use crate::diagnostic::{Code, Diagnostic};
use crate::english::{counted, number};
use crate::estimate::arrival::{chance_of_absence, rolls};
use crate::estimate::reckoner::Reckoner;
use crate::setup::Timing;

const TOLERATED: f64 = 0.1 + 1e-9;

pub(super) fn check(reckoner: &Reckoner<'_>, arrivals: &Arrivals<'_>) -> Option<Diagnostic> {
    let (setup, unit) = (reckoner.setup, *arrivals.units.first()?);
    let (turns, side) = (setup.turns.rule, setup.units[unit].side);
    let (_, arrival) = setup.arrival_of(unit).filter(|(_, it)| !matches!(it.timing, Timing::When(_)))?;
    let rolls = || rolls(setup, side, &arrival.timing);
    let absent = Some(chance_of_absence(turns, rolls())).filter(|&it| it > TOLERATED)?;
    let name = &setup.groups[arrivals.group].name;
    let subject = if arrival.each { format!("each part of `{name}`") } else { format!("`{name}`") };
    let percent = number((absent * 1000.0).round() / 10.0);
    let made = rolls().take_while(|&(turn, _)| turn <= turns.count).count() as u32;
    let label = if made == 0 {
        "only if the game is extended".to_owned()
    } else {
        format!("{} by turn {}", counted(made, "roll"), turns.count)
    };
    let help = match &arrival.timing {
        Timing::Steps(steps) if steps.len() == 1 => {
            "for a roll in every turn from then on, write `arrive from turn`"
        }
        Timing::From { .. } => "start the rolls sooner, or make them easier",
        _ => {
            "end with a turn that needs no roll, as in `arrive turn 3 on 50%, turn 5`, before the game is over"
        }
    };
    let help = format!("{help}; if that is meant, write `# allow: may-never-arrive` on the line");
    let message = format!("{subject} fails to arrive in {percent}% of games");
    Some(Diagnostic::new(Code::MayNeverArrive, arrivals.span, message).label(label).help(help))
}
