//! Which of a scenario's params moves its result most.

use crate::english::number;
use crate::playtest::{Batch, Mix, Rate, Staff};
use crate::resolver::Stage;
use crate::rules::{Constant, SideId};
use crate::setup::{NamedValue, Setup};

/// Gives the scenario with the param of this name set to this value, if it then compiles.
pub(crate) type Recompile<'a> = &'a dyn Fn(&str, &str) -> Option<Setup>;

/// Only the first so many params are tried, each at these shares of its value.
const MOST_PARAMS: usize = 6;
const STEPS: [f64; 2] = [0.6, 1.5];
/// One game is played at each value for so many of the verdict's, within these numbers.
const GAMES_A_TRIAL: u64 = 8;
const GAMES: [u64; 2] = [20, 2000];

pub(super) struct Lever {
    pub name: String,
    /// As each is typed.
    pub from: String,
    pub to: String,
    /// The side's share of the decided games at that value.
    pub rate: Rate,
    /// Its share without the change, if that left a side's strategy meaningless, so that he played as written.
    pub before: Option<Rate>,
    /// For `--sweep`.
    pub values: String,
}

/// The change that helps the side most, with both keeping to their strategies if they can. None if there is no param to try.
pub(super) fn best_for(
    (side, now): (SideId, Rate),
    staff: &Staff<'_>,
    batch: &Batch,
    mixes: [Option<&Mix>; 2],
    recompile: Recompile<'_>,
) -> Option<Lever> {
    let (setup, games) = (staff.stage.setup, (batch.games / GAMES_A_TRIAL).clamp(GAMES[0], GAMES[1]));
    let trial = |param: &NamedValue, to: Constant| {
        let [from_typed, to_typed] = [param.value, to].map(|value| typed(setup, value));
        let changed = recompile(&param.name, to_typed.as_ref()?)?;
        let stage = Stage::new(&changed);
        let tried = Staff::new(&stage);
        let kept =
            SideId::BOTH.map(|it| mixes[it].filter(|_| tried.repertoire(it).is_like(staff.repertoire(it))));
        let is_whole = kept.iter().flatten().count() == mixes.iter().flatten().count();
        let rate = |staff: &Staff<'_>| {
            let wins = batch.tally(staff, kept, 0..games, &|| true).ok()?.wins(staff.stage.setup);
            Some(Rate::of(wins.by[side], wins.decided()))
        };
        let (before, rate) = (if is_whole { None } else { Some(rate(staff)?) }, rate(&tried)?);
        let (from, to_typed) = (from_typed?, to_typed?);
        let values = match (param.value, to) {
            (Constant::Number(one), Constant::Number(other))
                if one.fract() == 0.0 && (one - other).abs() <= 6.0 =>
            {
                format!("{}..{}", one.min(other), one.max(other))
            }
            _ => {
                let halfway = scaled(setup, param.value, (1.0 + to.number() / param.value.number()) / 2.0)
                    .and_then(|it| typed(setup, it));
                [Some(&from), halfway.as_ref(), Some(&to_typed)]
                    .into_iter()
                    .flatten()
                    .cloned()
                    .collect::<Vec<_>>()
                    .join(",")
            }
        };
        Some(Lever { name: param.name.clone(), from, to: to_typed, rate, before, values })
    };
    let params = setup.params.iter().filter(|param| typed(setup, param.value).is_some()).take(MOST_PARAMS);
    let changes =
        params.flat_map(|param| others(setup, param.value).into_iter().map(move |value| (param, value)));
    let gain = |it: &Lever| it.rate.low - it.before.unwrap_or(now).rate;
    changes.filter_map(|(param, value)| trial(param, value)).max_by(|a, b| gain(a).total_cmp(&gain(b)))
}

fn others(setup: &Setup, value: Constant) -> Vec<Constant> {
    match value {
        Constant::Truth(truth) => vec![Constant::Truth(!truth)],
        Constant::Number(small) if small.abs() < 3.0 => {
            vec![Constant::Number(small - 1.0), Constant::Number(small + 1.0)]
        }
        _ => STEPS.into_iter().filter_map(|step| scaled(setup, value, step)).collect(),
    }
}

/// To a whole number of its measure.
fn scaled(setup: &Setup, value: Constant, by: f64) -> Option<Constant> {
    match value {
        Constant::Number(number) => Some(Constant::Number((number * by).round())),
        Constant::Percentage(share) => Some(Constant::Percentage((share * by).round().min(100.0))),
        Constant::Length(length) => {
            Some(Constant::Length((length * by / setup.unit()).round() * setup.unit()))
        }
        _ => None,
    }
}

/// None for a kind of value that is not tried.
fn typed(setup: &Setup, value: Constant) -> Option<String> {
    match value {
        Constant::Truth(truth) => Some(truth.to_string()),
        Constant::Number(amount) => Some(amount.to_string()),
        Constant::Percentage(share) => Some(format!("{}%", number(share))),
        Constant::Length(length) => Some(setup.length_in_words(length).replace(' ', "")),
        _ => None,
    }
}
