//! `victory-impossible`: a line can never hold. This file finds the reason.

use super::endings::Endings;
use super::gap::readings_in;
use super::solver::{Formula, TooMany, Work};
use super::{Line, in_words};
use crate::check::expression_text;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::english::{counted, number};
use crate::rules::Comparison::{self, AtLeast, AtMost, Equal, Greater, Less, NotEqual};
use crate::rules::{Constant, Expr, Figure, ForceId, Measure};
use crate::setup::{Setup, Turns};

/// Why, and what to do about it.
pub(in crate::lint) type Reason = (String, String);

pub(super) fn explain(endings: &mut Endings, line: &Line) -> Diagnostic {
    let condition = line.rule.condition.as_ref();
    let reason = condition.and_then(|it| reason(endings, it, &line.is_tried, line.rule.at_once).ok());
    let (why, help) = reason.unwrap_or_else(no_reason);
    let is_lenient = condition.is_some_and(|it| asks_of_one_unit(endings.setup, it));
    Diagnostic::new(Code::VictoryImpossible, line.span, format!("this line can never hold: {why}"))
        .severity(if is_lenient { Severity::Warning } else { Severity::Error })
        .help(help)
}

/// The first release could not judge a unit's words, and a file that it accepted must still compile.
fn asks_of_one_unit(setup: &Setup, condition: &Expr) -> bool {
    condition.has_part(|expr| match expr {
        Expr::Is(..) => true,
        Expr::Measure(Measure::Score(side)) => {
            let mut lines = setup.scores.iter().map(|line| &line.rule).filter(|line| line.side == *side);
            lines.any(|line| asks_of_one_unit(setup, line.rule.expr()))
        }
        _ => false,
    })
}

/// `condition` is known not to hold in any of the turns in which `when` does.
pub(super) fn reason(
    endings: &mut Endings,
    condition: &Expr,
    when: &Formula,
    is_at_once: bool,
) -> Work<Reason> {
    Inquiry { endings, when, is_at_once }.reason(condition)
}

pub(super) fn no_reason() -> Reason {
    ("no ending meets it".to_owned(), RETHINK.to_owned())
}

const RETHINK: &str = "check its numbers and its names, or take it out";

struct Inquiry<'a, 'e> {
    endings: &'a mut Endings<'e>,
    when: &'a Formula,
    is_at_once: bool,
}

impl Inquiry<'_, '_> {
    fn can_hold(&mut self, parts: &[&Expr]) -> Work<bool> {
        let goals = parts.iter().map(|part| self.endings.truth(part)).collect::<Work<Vec<_>>>()?;
        Ok(self.endings.find(goals.iter().chain([self.when]))?.is_some())
    }

    /// `condition` is known to be impossible.
    fn reason(&mut self, condition: &Expr) -> Work<Reason> {
        let setup = self.endings.setup;
        match condition {
            Expr::Any(parts) => return self.reason(parts.first().ok_or(TooMany)?),
            Expr::All(parts) => return self.clash(parts),
            _ => {}
        }
        let readings: Vec<_> = readings_in(condition).collect();
        if readings.is_empty() {
            return Ok(("its condition is false whatever happens".to_owned(), RETHINK.to_owned()));
        }
        for &reading in &readings {
            if let Some(reason) = never_moves(setup, reading)
                && !self.can_hold(&[&compared(reading, Greater, 0.0)])?
            {
                return Ok(reason);
            }
        }
        if let Expr::Compare(comparison, pair) = condition
            && let [Expr::Constant(limit), amount] | [amount, Expr::Constant(limit)] = &**pair
        {
            let comparison =
                if matches!(pair[0], Expr::Constant(_)) { comparison.mirrored() } else { *comparison };
            return self.out_of_range(amount, comparison, *limit);
        }
        Ok((format!("`{}` is false in every ending", expression_text(condition, setup)), RETHINK.to_owned()))
    }

    /// Finds as few of the parts as cannot hold together.
    fn clash(&mut self, parts: &[Expr]) -> Work<Reason> {
        let mut needed: Vec<_> = parts.iter().collect();
        for index in (0..needed.len()).rev() {
            let part = needed.remove(index);
            if self.can_hold(&needed)? {
                needed.insert(index, part);
            }
        }
        if let [only] = needed[..] {
            return self.reason(only);
        }
        let (setup, all) = (self.endings.setup, Expr::All(needed.into_iter().cloned().collect()));
        // A rule's `unit` and its dice have no wording outside the reference sheet.
        let is_plain = |it: &Expr| {
            matches!(
                it,
                Expr::Constant(_)
                    | Expr::Measure(_)
                    | Expr::Judged(_)
                    | Expr::PlaceIs(..)
                    | Expr::Decided(_)
                    | Expr::Figure(Figure::Turn, _)
            )
        };
        let is_of_rules = all.rolls_dice() || all.has_part(|it| it.parts().is_empty() && !is_plain(it));
        let together =
            if is_of_rules { format!("`{}`", expression_text(&all, setup)) } else { in_words(setup, &all) };
        Ok((
            format!("it cannot be that {together}"),
            "if any one of these should be enough, join them with `or`".into(),
        ))
    }

    fn out_of_range(&mut self, amount: &Expr, comparison: Comparison, limit: Constant) -> Work<Reason> {
        let setup = self.endings.setup;
        let text = expression_text(amount, setup);
        let is_percentage = matches!(limit, Constant::Percentage(_));
        let shown = |value: f64| number(value) + if is_percentage { "%" } else { "" };
        let (least, most, limit) =
            (self.extreme(amount, Less)?, self.extreme(amount, Greater)?, limit.number());
        let is_too_low =
            AtMost.holds(limit, least) && (least < most || comparison == Less) || Less.holds(limit, least);
        Ok(match amount {
            _ if comparison == Equal && least < limit && limit < most => (
                format!("`{text}` is never exactly {}", shown(limit)),
                "write `>=` for at least, or `<=` for at most".to_owned(),
            ),
            Expr::Figure(Figure::Turn, _) if comparison == NotEqual && !self.is_at_once => {
                turn_out_of_range(setup.turns.rule, true, false)
            }
            _ if comparison == NotEqual => {
                (format!("`{text}` is always {}", shown(limit)), RETHINK.to_owned())
            }
            Expr::Figure(Figure::Turn, _) => turn_out_of_range(setup.turns.rule, is_too_low, self.is_at_once),
            Expr::Measure(measure)
                if let Some(force) = measure.units_of()
                    && !is_too_low
                    && most == size_of(setup, force) =>
            {
                let has_leaders = setup.forces[force].members.len() as f64 > most;
                let leaders = if has_leaders { ", not counting leaders" } else { "" };
                (
                    format!("`{}` has only {}{leaders}", setup.forces[force].name, counted(most, "unit")),
                    format!("for all of them, write `{text} == {}`", shown(most)),
                )
            }
            _ if is_too_low => (format!("`{text}` is never less than {}", shown(least)), RETHINK.to_owned()),
            _ => (format!("`{text}` is never more than {}", shown(most)), RETHINK.to_owned()),
        })
    }

    /// The least or the greatest that the amount can be, as `beyond` is `Less` or `Greater`.
    fn extreme(&mut self, amount: &Expr, beyond: Comparison) -> Work<f64> {
        let (direction, reaching) = if beyond == Less { (-1.0, AtMost) } else { (1.0, AtLeast) };
        let mut best = self.reached(amount, Expr::YES)?.ok_or(TooMany)?;
        let mut stride = 1.0;
        while let Some(better) = self.reached(amount, compared(amount, beyond, best))? {
            let leap = self.reached(amount, compared(amount, reaching, better + direction * stride))?;
            (best, stride) = leap.map_or((better, stride / 2.0), |further| (further, stride * 2.0));
        }
        Ok(best)
    }

    /// What the amount comes to in some ending where the condition holds.
    fn reached(&mut self, amount: &Expr, condition: Expr) -> Work<Option<f64>> {
        let goal = self.endings.truth(&condition)?;
        self.endings.find([&goal, self.when])?.map(|ending| self.endings.value(amount, &ending)).transpose()
    }
}

fn compared(amount: &Expr, comparison: Comparison, limit: f64) -> Expr {
    Expr::Compare(comparison, Box::new([amount.clone(), Expr::Constant(Constant::Number(limit))]))
}

fn size_of(setup: &Setup, force: ForceId) -> f64 {
    setup.counted(force).count() as f64
}

fn turn_out_of_range(turns: Turns, is_too_low: bool, is_at_once: bool) -> Reason {
    match (is_too_low, is_at_once) {
        (false, _) => (
            format!("the last turn is turn {}", turns.last_possible()),
            "name an earlier turn, or allow more `turns`".into(),
        ),
        (true, true) => ("the first turn is turn 1".to_owned(), RETHINK.to_owned()),
        (true, false) => (
            format!("it is tried only when the game ends, which is not before turn {}", turns.count),
            "add `at once` to have it tried at the end of every turn".to_owned(),
        ),
    }
}

/// What to say of a measure if it proves to be 0 in every ending.
fn never_moves(setup: &Setup, reading: &Expr) -> Option<Reason> {
    if let Expr::Is(..) | Expr::PlaceIs(..) = reading {
        let why = format!("nothing in the rules in force makes `{}` true", expression_text(reading, setup));
        return Some((why, "check the word, or add a rule that marks it".to_owned()));
    }
    let Expr::Measure(measure) = *reading else { return None };
    let name = |force: ForceId| &setup.forces[force].name;
    let side_name = |side| &setup.side_group(side).name;
    let rules = setup.rules.ruleset().map_or("", |book| &book.title);
    Some(match measure {
        Measure::Removed(place) => (
            format!("no rule in force removes `{}`", setup.places[place].name),
            format!(
                "add a house rule with the step `remove({})`, or let the umpire judge a `fact`",
                setup.places[place].name
            ),
        ),
        Measure::Count(force, ..) => (
            format!("no unit of `{}` can be counted by `{}`", name(force), expression_text(reading, setup)),
            if measure.exits_of().is_some() {
                "check that it has an `exit by`, and the words"
            } else {
                "check the words, or add a rule that marks them"
            }
            .to_owned(),
        ),
        Measure::Exited(force) | Measure::ExitedStrength(force) => (
            format!("`{}` has no exit to leave by", name(force)),
            "give its group an `exit by`, or count it with `inside` or `standing`".to_owned(),
        ),
        Measure::Captured(force) => (
            format!("no rule in force can capture `{}`", name(force)),
            format!(
                "write `lost({})`, which counts units destroyed, routed, broken or captured",
                name(force)
            ),
        ),
        Measure::Broken(side) => (
            format!("nothing in {rules}, or in the other rules in force, breaks a side"),
            format!("use a share of its strength, as in `losses({}) >= 50%`", side_name(side)),
        ),
        Measure::Losses(force) => (
            format!("`losses` counts only fighting units, and `{}` has none", name(force)),
            format!("count its units with `lost({})`", name(force)),
        ),
        Measure::Holds(side, _) | Measure::Controls(side, _) => (
            format!("only a fighting unit can hold a place, and `{}` has none", side_name(side)),
            "count the units that are there with `inside`".to_owned(),
        ),
        Measure::Score(side) if setup.scores.iter().all(|line| line.rule.side != side) => (
            format!("`{}` has no way to score", side_name(side)),
            format!(
                "add a line such as `score {}: 1 per lost({})`",
                side_name(side),
                side_name(side.other())
            ),
        ),
        _ => return None,
    })
}
