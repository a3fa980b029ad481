//! Runs an example, and says why it failed.

use super::account::events_in_words;
use super::{Chronicle, harmless, why_refused};
use crate::english::{counted, number};
use crate::resolver::{Board, ExampleFault, Stage, run_example};
use crate::rules::{Expr, Type, UNLIMITED};
use crate::setup::{Example, Setup};
use crate::wording::Voice;

/// How an example failed.
pub(crate) struct Failure {
    /// The index of a line of its script.
    pub line: usize,
    pub message: String,
    /// What happened up to there; empty if nothing did.
    pub account: String,
}

/// A line of an example that passes, which play would not allow.
pub(crate) struct Caveat {
    pub line: usize,
    pub message: String,
}

pub(crate) fn run(example: &Example) -> Result<Option<Caveat>, Failure> {
    let setup = &example.setup;
    let stage = Stage::new(setup);
    // Most examples pass, so the words are written only on a second run.
    let mishap = match run_example(example, Board::new(&stage), &mut ()) {
        Ok(second_order) => {
            return Ok(second_order.map(|it| {
                let (unit, phase) = (&setup.units[it.unit].name, &setup.rules.phases[it.phase].title);
                let message = format!("in play `{unit}` would have used its one order of the phase “{phase}”; put `next turn` before this");
                Caveat { line: it.line, message }
            }));
        }
        Err(mishap) => mishap,
    };
    let board = Board::new(&stage);
    let voice = Voice::new(setup);
    let mut chronicle = Chronicle::new(&voice, &board);
    let mishap = run_example(example, board, &mut chronicle).err().unwrap_or(mishap);
    let dice = |count: usize| if count == 1 { "1 die".to_owned() } else { format!("{count} dice") };
    let message = match mishap.fault {
        ExampleFault::Untrue { part: Expr::Compare(_, pair), compared: Some(found) } => {
            let [left, right] = found.map(|amount| amount_in_words(setup, pair, amount));
            format!("this is not so: it compares {left} with {right}")
        }
        ExampleFault::Untrue { part, .. } => format!("it is not so that {}", voice.condition(part)),
        ExampleFault::Refused(refusal) => {
            format!("this order is refused, because {}", why_refused(&voice, refusal, None))
        }
        ExampleFault::Allowed { is_second_order: true } => {
"this order should be refused, but no rule bars it; in play the unit would have had its one order of the phase, which needs no example".to_owned()
}
ExampleFault::Allowed { .. } => "this order should be refused, but the rules allow it".to_owned(),
        ExampleFault::TooFewDice(missing) => {
            format!("the `dice` ran out: this rolled {} more", dice(missing as usize))
        }
        ExampleFault::NoSuchFace { face, sides } => {
            format!("the `dice` give a {face} here, but the die has {}", counted(sides, "side"))
        }
        ExampleFault::DiceLeft(left) => format!("the example ended with {} never rolled", dice(left)),
        ExampleFault::Runaway(runaway) => runaway.to_string(),
    };
    let account = harmless(events_in_words(&chronicle.into_entries()).trim_matches('\n'));
    Err(Failure { line: mishap.line, message, account })
}

/// In the measure of whichever side of the comparison is written out.
fn amount_in_words(setup: &Setup, pair: &[Expr; 2], amount: f64) -> String {
    let written =
        pair.iter().find_map(|side| if let Expr::Constant(it) = side { Some(it.ty()) } else { None });
    match written {
        Some(Type::Length) if amount >= UNLIMITED / 2.0 => {
            "`unlimited` (the distance to what is not there)".to_owned()
        }
        Some(Type::Length) => setup.length_in_words(amount),
        Some(Type::Move) => format!("an average of {}", setup.length_in_words(amount)),
        Some(Type::Percentage | Type::Chance) => format!("{}%", number(amount)),
        _ => number(amount),
    }
}
