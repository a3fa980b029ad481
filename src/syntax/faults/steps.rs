//! What authors try among the steps and values of a ruleset, and how the language says it.

use super::{Failure, quoted, syntax};
use crate::diagnostic::Diagnostic;
use crate::syntax::grammar::Rule;

pub(super) fn explain(failure: &Failure) -> Option<Diagnostic> {
    sum_as_a_step(failure)
        .or_else(|| conditional_let(failure))
        .or_else(|| score_from_a_name(failure))
        .or_else(|| at_least(failure))
}

/// `volleys + 1`, `volleys = 2`
fn sum_as_a_step(failure: &Failure) -> Option<Diagnostic> {
    let sign = failure.found().filter(|_| failure.form.rule == Rule::step_call && failure.index == 1)?;
    let name = failure.before(1)?.text;
    let help = match sign.text {
        "+" => format!("to add to a counter, write `change(unit, {name}, 1)`"),
        "-" => format!("to take from a counter, write `change(unit, {name}, -1)`"),
        "=" => {
            format!("for a counter, write `set(unit, {name}, 1)`; to name a value, start the line with `let`")
        }
        _ => return None,
    };
    Some(syntax(failure.span(sign), "a sum is not a step").help(help))
}

/// `let bonus = 1 if unit is moved`
fn conditional_let(failure: &Failure) -> Option<Diagnostic> {
    let found = failure.found().filter(|it| it.is("if") && failure.form.rule == Rule::step_let)?;
    let name = failure.extent.tokens.get(1)?.text;
    Some(syntax(failure.span(found), "a `let` cannot take an `if`").help(format!(
        "for a choice, declare `value {name} {{ … }}`, with a line for each case and one marked `otherwise`"
    )))
}

/// `successes(6, needed+)`
fn score_from_a_name(failure: &Failure) -> Option<Diagnostic> {
    let (name, plus) = (failure.before(2)?, failure.before(1)?);
    let is_score = name.rule == Rule::any_word && plus.is("+") && name.touches(plus);
    (is_score && failure.parses_with(name.range.start..plus.range.end, "4+")).then(|| {
        let message = format!("a score such as `4+` takes a figure, and {} is a name", quoted(name.text));
        syntax(failure.source.span(name.range.start..plus.range.end), message)
            .help(from_a_number(name.text, "6"))
    })
}

/// `at least needed on d6`
fn at_least(failure: &Failure) -> Option<Diagnostic> {
    let tokens = &failure.extent.tokens;
    let at = tokens.windows(2).position(|pair| pair[0].is("at") && pair[1].is("least"))?;
    let [first, least, score, on, die, ..] = &tokens[at..] else { return None };
    let sides = die.text.strip_prefix(['d', 'D']).filter(|_| on.is("on"))?;
    failure.parses_with(least.range.clone(), "most").then(|| {
        let help = match score.rule {
            Rule::numeral => format!("write `{}+ on {}`", score.text, die.text),
            _ => from_a_number(score.text, sides),
        };
        syntax(failure.source.span(first.range.start..least.range.end), "a chance has no `at least`")
            .help(help)
    })
}

fn from_a_number(name: &str, sides: &str) -> String {
    let above = sides.parse::<u64>().map_or(7, |sides| sides.saturating_add(1));
    format!("`at most {above} - {name} on d{sides}` has the same chance as rolling `{name}` or more")
}
