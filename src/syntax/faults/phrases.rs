//! Plain English that is near the language: each is answered with the line as it should read.

use std::ops::Range;

use super::{Failure, quoted, syntax};
use crate::diagnostic::Diagnostic;
use crate::syntax::grammar::Rule;
use crate::syntax::tokens::Token;

/// A longer line is not repeated in the help.
const LONGEST_SHOWN: usize = 100;

/// In one kind of line: what people type, and ours for it.
const OTHER_WORDS: [(Rule, &str, &str); 10] = [
    (Rule::rules, ",", " with"),
    (Rule::deploy, ",", " or"),
    (Rule::exit, ",", " or"),
    (Rule::enter, ",", " or"),
    (Rule::enter, "from", "by"),
    (Rule::arrive, "if", "when"),
    (Rule::plan, "defend", "hold"),
    (Rule::victory_line, "when", "if"),
    (Rule::victory_line, "is", "=="),
    (Rule::zone, "-", " to "),
];

/// Words that read well, and that the language does without.
const FILLERS: [&str; 7] = ["the", "on", "at", "to", "from", "turns", "victory"];

const SHAPES: [&str; 11] = [
    "rect", "circle", "oval", "polygon", "path", "edge", "square", "squares", "within", "outside", "outline",
];

pub(super) fn explain(failure: &Failure) -> Option<Diagnostic> {
    other_word(failure)
        .or_else(|| misplaced_at_once(failure))
        .or_else(|| bare_turn(failure))
        .or_else(|| bare_argument(failure))
        .or_else(|| bare_amount(failure))
        .or_else(|| filler(failure))
}

/// The fault at `token`, if the line parses with `replacement` in place of `range`.
fn reworded(
    failure: &Failure,
    token: &Token,
    message: String,
    range: Range<usize>,
    replacement: &str,
) -> Option<Diagnostic> {
    failure.parses_with(range.clone(), replacement).then_some(())?;
    let (text, tokens) = (failure.source.text(), &failure.extent.tokens);
    let last = tokens.iter().rfind(|token| token.rule != Rule::comment)?;
    let after = text.get(range.end..last.range.end).unwrap_or_default();
    let line = [&text[failure.extent.range.start..range.start], replacement, after].concat();
    let help = if line.len() <= LONGEST_SHOWN && !line.contains('\n') {
        format!("write `{}`", line.split_whitespace().collect::<Vec<_>>().join(" "))
    } else {
        failure.example()
    };
    Some(syntax(failure.span(token), message).help(help).guess(failure.source.span(range), replacement))
}

/// For a rewording that has only one reading.
fn sure(mut fault: Diagnostic, title: &str) -> Diagnostic {
    let Some(edit) = fault.guess.take() else { return fault };
    fault.fix(title, edit.span, edit.text)
}

/// The token at fault and the one before it, which may have been taken for a name.
fn suspects<'a>(failure: &Failure<'a>) -> impl Iterator<Item = &'a Token<'a>> {
    let start = failure.extent.range.start;
    [failure.found(), failure.before(1)].into_iter().flatten().filter(move |token| token.range.start > start)
}

fn other_word(failure: &Failure) -> Option<Diagnostic> {
    let mut words = OTHER_WORDS.iter().filter(|(rule, ..)| *rule == failure.form.rule);
    words.find_map(|(_, typed, ours)| {
        suspects(failure).chain(failure.before(2)).filter(|token| token.is(typed)).find_map(|token| {
            let message = format!("expected `{}` here, but found {}", ours.trim(), quoted(token.text));
            let fault = reworded(failure, token, message, token.range.clone(), ours)?;
            Some(if token.is("from") { sure(fault, "Write `by`") } else { fault })
        })
    })
}

/// `deploy in squares C5`
pub(super) fn unnamed_place(failure: &Failure) -> Option<Diagnostic> {
    matches!(failure.form.rule, Rule::deploy | Rule::enter | Rule::appear | Rule::exit).then_some(())?;
    let [keyword, preposition, shape, rest @ ..] = &failure.extent.tokens[..] else { return None };
    let is_shape = SHAPES.iter().any(|word| shape.is(word)) && (preposition.is("in") || preposition.is("by"));
    rest.first().filter(|next| is_shape && !next.is(",") && !next.is("or") && next.rule != Rule::comment)?;
    let message = format!("{} takes the name of a place, and this is a shape", quoted(keyword.text));
    let help = format!(
        "name it on a line of its own, outside the side: `zone here \"Its title\": {} …`. Then write `{} {} here`",
        shape.text, keyword.text, preposition.text
    );
    Some(syntax(failure.span(shape), message).help(help))
}

/// `otherwise red wins`
pub(super) fn misplaced_otherwise(failure: &Failure) -> Option<Diagnostic> {
    let first = failure.extent.tokens.first().filter(|it| it.is("otherwise") || it.is("else"))?;
    (failure.form.rule == Rule::victory_line).then(|| {
        syntax(failure.span(first), "the result comes first, and `otherwise` after it")
            .help("write it as in `french wins minor otherwise`, or `draw otherwise`")
    })
}

/// `wins if … at once`
fn misplaced_at_once(failure: &Failure) -> Option<Diagnostic> {
    let tokens = &failure.extent.tokens;
    let at = tokens.windows(2).position(|pair| pair[0].is("at") && pair[1].is("once"))?;
    let condition = tokens[..at].iter().find(|token| token.is("if"))?;
    let end = tokens[..at].iter().rfind(|token| !token.is(","))?.range.end;
    let moved = format!("at once {}", &failure.source.text()[condition.range.start..end]);
    let range = condition.range.start..tokens[at + 1].range.end;
    reworded(failure, &tokens[at], "`at once` goes just before `if`".to_owned(), range, &moved)
}

/// `arrive 3`
fn bare_turn(failure: &Failure) -> Option<Diagnostic> {
    let found =
        failure.found().filter(|found| found.rule == Rule::numeral && failure.form.rule == Rule::arrive)?;
    let message = format!("expected `turn` before {}", quoted(found.text));
    reworded(failure, found, message, found.range.clone(), &format!("turn {}", found.text))
}

/// `if exited convoy >= 2`
fn bare_argument(failure: &Failure) -> Option<Diagnostic> {
    let (measure, name) = (failure.before(1)?, failure.found()?);
    let is_compared = failure.extent.tokens.get(failure.index + 1)?.rule == Rule::operator;
    let starts_test = ["if", "when", "until", "and", "or"]
        .iter()
        .any(|word| failure.before(2).is_some_and(|it| it.is(word)));
    (starts_test && is_compared && measure.rule == Rule::any_word && name.rule == Rule::any_word)
        .then_some(())?;
    let message = format!("expected brackets round {}", quoted(name.text));
    reworded(failure, name, message, measure.range.end..name.range.end, &format!("({})", name.text))
}

/// `unit guard: TROOP, 12`
fn bare_amount(failure: &Failure) -> Option<Diagnostic> {
    let number = failure.before(1).filter(|number| number.text.parse::<u32>().is_ok())?;
    let is_detail = matches!(failure.form.rule, Rule::unit | Rule::troop)
        && failure.before(2)?.is(",")
        && failure.found().is_none_or(|next| next.is(","));
    let figure = number.text;
    is_detail.then(|| {
        syntax(failure.span(number), format!("nothing says what `{figure}` counts")).help(format!(
            "add the rules' word, as in `{figure} figures` or `{figure} bases`; for so many units, write `count {figure}`"
        ))
    })
}

/// `arrive on turn 3`
fn filler(failure: &Failure) -> Option<Diagnostic> {
    // A line that stops short wants more words, not fewer.
    failure.found()?;
    suspects(failure).filter(|token| FILLERS.iter().any(|word| token.is(word))).find_map(|token| {
        let before = failure.source.text()[..token.range.start].trim_end_matches(' ').len();
        let message = format!("{} does not belong here", quoted(token.text));
        let fault = reworded(failure, token, message, before..token.range.end, "")?;
        let is_before_turn = failure.source.text()[token.range.end..].starts_with(" turn ");
        Some(if token.is("the") || token.is("on") && is_before_turn {
            sure(fault, "Take it out")
        } else {
            fault
        })
    })
}
