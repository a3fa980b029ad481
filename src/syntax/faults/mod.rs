//! Saying, in the author's words, why a line does not parse.

mod blocks;
mod expected;
mod names;
mod numbers;
mod phrases;
mod quotes;
mod repairs;
mod starts;
mod steps;

use std::ops::Range;

pub(super) use blocks::{after_brace, stray_brace, unclosed_block};
pub(super) use expected::words as words_of;
pub(super) use starts::{above_heading, misspelt_keyword};

use super::grammar::{self, Mismatch, Part, Rule};
use super::keywords::{Context, Form, Keyword};
use super::limits;
use super::line::{self, Extent};
use super::tokens::{Token, word_at};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{SourceFile, Span};

/// A longer line is not parsed again and again in search of a repair.
const LONGEST_TRIAL: usize = 2_000;

pub(super) struct Fault {
    pub(super) diagnostic: Diagnostic,
    /// The one that the line has, or was plainly meant to have.
    pub(super) keyword: Option<&'static Keyword>,
    /// Where reading can go on.
    pub(super) resume: usize,
}

/// Reads the line at `start`, which should have `form`.
pub(super) fn read(
    source: &SourceFile,
    start: usize,
    context: Context,
    form: Option<Form>,
) -> Result<Part<'_>, Box<Fault>> {
    let text = source.text();
    let fails_at = match form.map(|form| line::glance_or_fault(form.rule, text, start)) {
        Some(Ok(part)) if !numbers::may_hold_decimal_comma(part.text()) => return Ok(part),
        Some(glanced) => glanced.err().flatten(),
        None => Some(start),
    };
    let mut extent = Extent::failing_at(source, start, fails_at);
    let keyword = Keyword::find(word_at(text, start));
    let Some(form) = form else {
        return Err(Box::new(starts::wrong_start(source, &extent, context)));
    };
    let keyword = keyword.filter(|keyword| keyword.form.rule == form.rule);
    let fault = |diagnostic, resume| Err(Box::new(Fault { diagnostic, keyword, resume }));
    if let Some(diagnostic) = extent.past_limit.take() {
        return fault(diagnostic, extent.range.end);
    }
    let mismatch = match extent.parse(form.rule, text) {
        Ok(part) => {
            return match numbers::decimal_comma(source, &extent, form.rule, false) {
                Some(diagnostic) => fault(diagnostic, extent.range.end),
                None => Ok(part),
            };
        }
        Err(mismatch) => mismatch,
    };
    if mismatch.expected.is_empty() {
        // The parser stopped to spare its stack.
        return fault(limits::too_deep(source.span(extent.range.clone())), extent.range.end);
    }
    if keyword.is_none() && starts::is_keyword_astray(source, &extent, context) {
        return Err(Box::new(starts::wrong_start(source, &extent, context)));
    }
    if let Some(fault) = keyword.and_then(|typed| starts::other_keyword(source, &extent, context, typed)) {
        return Err(Box::new(fault));
    }
    if let Some(diagnostic) = cut_at_dangling_end(source, &mut extent, form, context, mismatch.at) {
        return fault(diagnostic, extent.range.end);
    }
    let mismatch = if mismatch.at > extent.range.end {
        extent.parse(form.rule, text).err().unwrap_or(mismatch)
    } else {
        mismatch
    };
    let failure = Failure::new(source, &extent, form, mismatch);
    match quotes::explain(&failure, context) {
        Some((diagnostic, resume)) => fault(diagnostic, resume),
        None => fault(failure.explain(), extent.range.end),
    }
}

/// A line that ends in a comma or an operator has swallowed the statement below it: gives that back.
fn cut_at_dangling_end(
    source: &SourceFile,
    extent: &mut Extent,
    form: Form,
    context: Context,
    fails_at: usize,
) -> Option<Diagnostic> {
    let text = source.text();
    let is_statement = |token: &Token| {
        let may_start = line::form_at(text, token.range.start, context).is_some();
        may_start && !line::is_set_in(text, token.range.start, extent.range.start)
    };
    let is_break = |pair: &[Token]| {
        pair[1].range.start <= fails_at && text[pair[0].range.end..pair[1].range.start].contains('\n')
    };
    let last_break = extent.tokens.windows(2).rposition(is_break);
    if let Some(index) = last_break.filter(|&index| is_statement(&extent.tokens[index + 1])) {
        extent.cut(index + 1);
    }
    let last = extent.tokens.last().filter(|last| last.leads_on())?;
    let sound = grammar::matches(form.rule, &text[extent.range.start..last.range.start]);
    let span = source.span(last.range.clone());
    let fault = syntax(span, format!("this line ends in `{}`, but nothing that fits follows", last.text))
        .help(format!(
            "a line that ends in a comma or an operator goes on: finish it, or take out the `{}`",
            last.text
        ));
    sound.then(|| if last.is(",") { fault.fix("Take out the comma", span, "") } else { fault })
}

/// A line that has the right first word, and goes wrong after it.
struct Failure<'a> {
    source: &'a SourceFile,
    extent: &'a Extent<'a>,
    form: Form,
    expected: Vec<Rule>,
    /// The token at which it goes wrong: one past the last if the line ends too soon.
    index: usize,
    at: usize,
}

impl<'a> Failure<'a> {
    fn new(source: &'a SourceFile, extent: &'a Extent<'a>, form: Form, mismatch: Mismatch) -> Self {
        let index = extent.tokens.partition_point(|token| token.range.end <= mismatch.at);
        Self { source, extent, form, expected: mismatch.expected, index, at: mismatch.at }
    }

    fn explain(&self) -> Diagnostic {
        numbers::decimal_comma(self.source, self.extent, self.form.rule, true)
            .or_else(|| starts::carried_on(self))
            .or_else(|| phrases::unnamed_place(self))
            .or_else(|| phrases::misplaced_otherwise(self))
            .or_else(|| steps::explain(self))
            .or_else(|| names::explain(self))
            .or_else(|| repairs::respelling(self))
            .or_else(|| numbers::explain(self))
            .or_else(|| quotes::unquoted(self))
            .or_else(|| phrases::explain(self))
            .or_else(|| repairs::explain(self))
            .unwrap_or_else(|| expected::explain(self))
    }

    fn found(&self) -> Option<&'a Token<'a>> {
        self.extent.tokens.get(self.index)
    }

    fn before(&self, steps: usize) -> Option<&'a Token<'a>> {
        self.extent.tokens.get(self.index.checked_sub(steps)?)
    }

    fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    fn span(&self, token: &Token) -> Span {
        self.source.span(token.range.clone())
    }

    /// The token at fault, or the last one if the line ends too soon.
    fn place(&self) -> Span {
        let token = self.found().or(self.before(1));
        self.source.span(token.map_or(self.extent.range.clone(), |token| token.range.clone()))
    }

    fn parses_with(&self, range: Range<usize>, replacement: &str) -> bool {
        parses_with(self.source, self.extent, self.form.rule, range, replacement)
    }

    fn parses_without_rest(&self, from: usize) -> bool {
        self.parses_with(from..self.extent.range.end, "")
    }

    fn example(&self) -> String {
        format!("such a line looks like this: `{}`", self.form.example)
    }
}

/// Whether the line would parse with `replacement` in place of `range`.
fn parses_with(
    source: &SourceFile,
    extent: &Extent,
    rule: Rule,
    range: Range<usize>,
    replacement: &str,
) -> bool {
    let text = source.text();
    let line = &extent.range;
    line.len() <= LONGEST_TRIAL
        && grammar::matches(
            rule,
            &[&text[line.start..range.start], replacement, &text[range.end..line.end]].concat(),
        )
}

fn syntax(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Syntax, span, message)
}

/// The author's text in backticks, cut short if it is long.
pub(super) fn quoted(text: &str) -> String {
    const MOST: usize = 40;
    let shown: String = text.chars().take_while(|&letter| letter != '\n').take(MOST).collect();
    format!("`{shown}{}`", if shown.len() < text.len() { "…" } else { "" })
}

/// Text copied from a terminal may hold its colour codes, which are then the cause of any fault beside them.
pub(super) fn blame_colour_codes(source: &SourceFile, faults: &mut [Diagnostic]) {
    if faults.is_empty() || !source.text().contains("\u{1B}[") {
        return;
    }
    for fault in faults {
        let line = source.line_range(source.line_index(fault.span().range().start));
        if line.len() <= LONGEST_TRIAL
            && let Some(at) = source.text()[line.clone()].find("\u{1B}[")
        {
            *fault = syntax(
                source.span(line.start + at..line.start + at + 2),
                "this line holds a terminal's colour codes",
            )
            .help("take them out, or copy the text from the file itself rather than from a terminal");
        }
    }
}

/// Reads text that should be one expression.
pub(super) fn read_expression(source: &SourceFile) -> Result<Part<'_>, Box<Diagnostic>> {
    let text = source.text();
    let form = Form { rule: Rule::lone_expr, example: "12in", opens: None };
    let start = text.len() - text.trim_start().len();
    let part = read(source, start, Context::Unknown, Some(form)).map_err(|fault| fault.diagnostic)?;
    let rest = text[part.range().end..].trim_start();
    if rest.is_empty() {
        return Ok(part.the(Rule::expr));
    }
    let span = source.span(text.len() - rest.len()..text.len());
    Err(Box::new(syntax(span, format!("expected one value, but {} follows it", quoted(rest)))))
}
