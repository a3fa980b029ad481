//! Lines that start with the wrong word, or stand in the wrong place.

use std::ops::Range;

use super::{Failure, Fault, expected, parses_with, quoted, quotes, syntax};
use crate::diagnostic::{Code, Diagnostic, Edit, Fix, nearest};
use crate::source::SourceFile;
use crate::syntax::grammar::Rule;
use crate::syntax::keywords::{Context, Keyword};
use crate::syntax::line::{self, Extent};
use crate::syntax::tokens::{Token, word_at};

const GO_ON: &str = "to go on with the line above, end that line with the comma or the operator";

/// Words that people reach for, and the keyword that does the job.
const OTHER_WORDS: [(&str, &str); 16] = [
    ("import", "use"),
    ("include", "use"),
    ("army", "side"),
    ("force", "group"),
    ("brigade", "group"),
    ("commander", "leader"),
    ("general", "leader"),
    ("officer", "leader"),
    ("board", "table"),
    ("area", "zone"),
    ("objective", "marker"),
    ("location", "place"),
    ("setup", "deploy"),
    ("leave", "exit"),
    ("let", "param"),
    ("parameter", "param"),
];

/// Where lines need no keyword: whether this one, which failed as such a line, was meant to have one.
pub(super) fn is_keyword_astray(source: &SourceFile, extent: &Extent, context: Context) -> bool {
    let Some(first) = extent.tokens.first().filter(|_| context.plain_line().is_some()) else {
        return false;
    };
    let keyword = Keyword::find(first.text).or_else(|| meant(source, extent, context));
    keyword.is_some_and(|keyword| {
        parses_with(source, extent, keyword.form.rule, first.range.clone(), keyword.word)
    })
}

/// `rule` for `rules`: the line fails with its own keyword, and parses with one that is a letter longer or shorter.
pub(super) fn other_keyword(
    source: &SourceFile,
    extent: &Extent,
    context: Context,
    typed: &Keyword,
) -> Option<Fault> {
    let word = extent.tokens.first()?.range.clone();
    let is_plural = |one: &Keyword, many: &Keyword| many.word.strip_suffix('s') == Some(one.word);
    let meant = context
        .keywords()
        .find(|other| is_plural(other, typed) || is_plural(typed, other))
        .filter(|other| parses_with(source, extent, other.form.rule, word.clone(), other.word))?;
    let span = source.span(word);
    let diagnostic = syntax(span, format!("this is not how a `{}` line is written", typed.word))
        .did_you_mean(meant.word)
        .fix(format!("Write `{}`", meant.word), span, meant.word);
    Some(Fault { diagnostic, keyword: Some(meant), resume: extent.range.end })
}

pub(super) fn wrong_start(source: &SourceFile, extent: &Extent, context: Context) -> Fault {
    let word = word_at(source.text(), extent.range.start);
    let resume = quotes::end_of_open_text(source, extent, context).unwrap_or(extent.range.end);
    let fault = |diagnostic, keyword| Fault { diagnostic, keyword, resume };
    let span = source.span(extent.tokens.first().map_or(extent.range.clone(), |first| first.range.clone()));
    let near = meant(source, extent, context);
    let fits =
        |keyword: &&Keyword| parses_with(source, extent, keyword.form.rule, span.range(), keyword.word);

    if let Some(keyword) =
        Keyword::find(word).filter(|keyword| fits(keyword) || !near.as_ref().is_some_and(fits))
    {
        let diagnostic = if keyword.is_heading() {
            Diagnostic::new(Code::DuplicateName, span, "this file has a heading already")
                .help(format!("each {} needs a file of its own", keyword.word))
        } else {
            syntax(span, format!("`{}` cannot stand {}", keyword.word, context.phrase()))
                .help(where_it_goes(keyword, context))
        };
        return fault(diagnostic, Some(keyword));
    }
    if let Some(keyword) = near {
        return fault(misspelt_keyword(source, extent, keyword), near);
    }
    let shown = extent.tokens.first().map_or_else(|| quoted(source.slice(span)), expected::describe);
    let message = format!("no statement starts with {shown}");
    fault(syntax(span, message).help(what_it_might_be(source, extent, context)), None)
}

/// Of the keywords near the line's first word, one that fits the rest of it is preferred.
fn meant(source: &SourceFile, extent: &Extent, context: Context) -> Option<&'static Keyword> {
    let start = extent.range.start;
    let typed = word_at(source.text(), start);
    let word = typed.to_lowercase();
    let near: Vec<_> =
        context.keywords().filter(|keyword| nearest(&word, [keyword.word]).is_some()).collect();
    let fits = |keyword: &&&Keyword| {
        parses_with(source, extent, keyword.form.rule, start..start + typed.len(), keyword.word)
    };
    let other = OTHER_WORDS.iter().find(|(other, _)| *other == word).map(|(_, keyword)| *keyword);
    let meant = other
        .or_else(|| nearest(&word, near.iter().filter(fits).map(|keyword| keyword.word)))
        .or_else(|| nearest(&word, near.iter().map(|keyword| keyword.word)))?;
    Keyword::find(meant).filter(|keyword| keyword.stands_in(context))
}

pub(in crate::syntax) fn misspelt_keyword(
    source: &SourceFile,
    extent: &Extent,
    meant: &Keyword,
) -> Diagnostic {
    let start = extent.range.start;
    let span = source.span(start..start + word_at(source.text(), start).len());
    let fault = syntax(span, format!("no statement starts with {}", quoted(source.slice(span))));
    if parses_with(source, extent, meant.form.rule, span.range(), meant.word) {
        return fault.help(format!("did you mean `{}`?", meant.word)).fix(
            format!("Write `{}`", meant.word),
            span,
            meant.word,
        );
    }
    fault.help(format!("did you mean `{}`? It is written like this: `{}`", meant.word, meant.form.example))
}

fn where_it_goes(keyword: &Keyword, context: Context) -> String {
    let is_top = |context| matches!(context, Context::Scenario | Context::Library);
    if context == Context::Steps && keyword.word == "repeat" {
        return "steps cannot be repeated: roll several dice at once with `successes`, or put the steps in an `effect` and run it once for each time".to_owned();
    }
    if is_top(context) && keyword.homes.first() == Some(&Context::HouseRule) {
        return "put it in a house rule: `rule \"Title\" { … }`".to_owned();
    }
    let homes = keyword.homes.iter().filter(|&&home| home != Context::Example || keyword.homes.len() == 1);
    // Whoever is inside a block is most likely in a scenario, and a library is no help to them.
    let in_block =
        !matches!(context, Context::Ruleset | Context::Option) && keyword.homes.contains(&Context::Scenario);
    let homes = homes.filter(|&&home| !(in_block && home == Context::Library));
    let mut phrases: Vec<_> = homes.map(|home| home.phrase()).collect();
    phrases.truncate(2);
    format!("move it: it belongs {}", phrases.join(" or "))
}

fn what_it_might_be(source: &SourceFile, extent: &Extent, context: Context) -> String {
    let as_line_of = |context| line::is_sound(source.text(), extent.range.start, context);
    let first = extent.tokens.first();
    let starts_with = |signs: &[&str]| first.is_some_and(|first| signs.iter().any(|sign| first.is(sign)));
    if starts_with(&["//", ";", "/", "%"]) {
        "a comment starts with `#`".to_owned()
    } else if as_line_of(Context::Terrain) {
        "a piece of terrain goes inside `terrain { … }`".to_owned()
    } else if as_line_of(Context::Victory) {
        "a victory line goes inside `victory { … }`".to_owned()
    } else if first.is_some_and(|first| first.rule == Rule::text) {
        "text starts on the same line as its keyword".to_owned()
    } else if starts_with(&["at", "facing", "width", "count", "with"]) || first.is_some_and(goes_on) {
        GO_ON.to_owned()
    } else {
        let mut words: Vec<_> = context.keywords().map(|keyword| format!("`{}`", keyword.word)).collect();
        words.truncate(8);
        format!("a line here starts with a word such as {}; put `#` before a comment", words.join(", "))
    }
}

/// Where lines need no keyword: one that starts with `and` or `or`.
pub(super) fn carried_on(failure: &Failure) -> Option<Diagnostic> {
    let first = failure.found().filter(|first| first.is("and") || first.is("or"))?;
    (failure.index == 0 && failure.form.rule != Rule::lone_expr).then(|| {
        syntax(failure.span(first), format!("no line starts with {}", quoted(first.text))).help(GO_ON)
    })
}

fn goes_on(first: &Token) -> bool {
    first.leads_on() || first.rule == Rule::numeral
}

pub(in crate::syntax) fn above_heading(
    source: &SourceFile,
    lines: &[Range<usize>],
    heading: &str,
) -> Diagnostic {
    let span = source.span(lines[0].clone());
    let fault = syntax(span, format!("only comments may stand above `{heading}`"));
    if lines.iter().any(|line| line::is_sound(source.text(), line.start, Context::Headless)) {
        return fault.help(format!(
            "move the `{heading}` line to the top, or put `#` before these lines to make them comments"
        ));
    }
    let edits =
        lines.iter().map(|line| Edit { span: source.span(line.start..line.start), text: "# ".to_owned() });
    let fix = Fix { title: "Make it a comment".to_owned(), edits: edits.collect() };
    Diagnostic { fix: Some(fix), ..fault.help("put `#` at the start of the line to make it a comment") }
}
