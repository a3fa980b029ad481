//! `section` and `printed`: the passages of each book, and what they quote.

use std::collections::BTreeMap;
use std::sync::Mutex;

use unicode_normalization::UnicodeNormalization;

use super::{Item, Space, inherit};
use crate::check::{Context, NameKind};
use crate::diagnostic::{Code, Diagnostic};
use crate::load::stdlib;
use crate::rules::{BookId, BookKind, Origin, Passage, PassageKind, Provenance, Quote, ValueId};
use crate::source::{SourceFile, Span};
use crate::syntax::tree::{Expr, ExprKind, Formula, Line, Name, Phase, PhaseList, Statement, Text};
use crate::syntax::{self, canonical};

/// Some words whose quotes are yet to be looked up.
pub(super) struct Wording<'a> {
    text: &'a Text,
    line: &'a Line<Statement>,
    book: BookId,
    passage: Option<usize>,
}

impl<'a> Context<'a> {
    /// The provenance of a line of the rules, with the passage that words it.
    pub(super) fn provenance_of(&mut self, line: &'a Line<Statement>, outer: &Provenance) -> Provenance {
        let mut provenance = Provenance { label: None, ..inherit(&line.notes, outer) };
        let Some(book) = outer.book else { return provenance };
        let printed = line.notes.printed.as_ref();
        let (kind, title, text) = match &line.kind {
            Statement::Section { title, text } => (Some(PassageKind::Section), Some(title), Some(text)),
            Statement::Example(_) => (Some(PassageKind::Example), None, printed),
            Statement::Rule { title, .. } => (Some(PassageKind::Rule), Some(title), printed),
            // Theirs go on the roster and in the table of terrain.
            Statement::Troop(_) | Statement::Kind(_) => (None, None, printed),
            _ => (Some(PassageKind::Rule), None, printed),
        };
        let passages = &mut self.rulebook.rules.books[book].passages;
        let passage = kind.zip(text).map(|(kind, text)| {
            let title = title.map(|title| title.value.clone()).unwrap_or_default();
            passages.push(Passage { kind, title, text: text.value.clone(), is_assumed: false });
            passages.len() - 1
        });
        provenance.passage = passage.or(outer.passage);
        if let (Some(index), Some(Origin::Assumed(_))) = (provenance.passage, &provenance.origin) {
            passages[index].is_assumed |= kind != Some(PassageKind::Example);
        }
        text.into_iter().for_each(|text| self.rulebook.wordings.push(Wording { text, line, book, passage }));
        labels(&line.kind).into_iter().for_each(|text| self.note_wording(text, line, book));
        provenance
    }

    /// Words that are no passage of their own.
    pub(super) fn note_wording(&mut self, text: &'a Text, line: &'a Line<Statement>, book: BookId) {
        self.rulebook.wordings.push(Wording { text, line, book, passage: None });
    }

    /// Only a ruleset or an option has a reference sheet to print an example on.
    pub(super) fn refuse_printed_example(&mut self, line: &Line<Statement>) {
        if let (Statement::Example(_), Some(printed)) = (&line.kind, &line.notes.printed) {
            let fault =
                Diagnostic::new(Code::Syntax, printed.span, "`printed` would have no effect on this line");
            self.report(fault.help("only the examples of a ruleset or an option are printed"));
        }
    }

    pub(super) fn check_wordings(&mut self) {
        for wording in std::mem::take(&mut self.rulebook.wordings) {
            let (written, whole) = (self.text(wording.text.span), wording.text.span);
            for range in Quote::all_in(written) {
                let start = whole.range().start;
                let span = Span::new(whole.file, start + range.start..start + range.end);
                let spelling: String = written[range].trim().nfc().collect();
                let quote = match !spelling.starts_with(|letter: char| letter.is_ascii_digit())
                    && syntax::is_name(&spelling)
                {
                    true => self.named_quote(&Name::new(&spelling, span), &wording),
                    false => self.figure_quote(&Quote::key(&spelling), span, &wording),
                };
                self.rulebook.rules.books[wording.book]
                    .quotes
                    .extend(quote.map(|it| (Quote::key(&spelling), it)));
            }
        }
    }

    fn named_quote(&mut self, name: &Name, wording: &Wording) -> Option<Quote> {
        let book = Some(wording.book);
        let is_quotable = |item| matches!(item, Item::Value(_) | Item::Param(_));
        match self.rule_item(Space::Words, name, book) {
            Some(Item::Lost) => None,
            Some(Item::Param(param)) => Some(Quote::Param(param)),
            Some(Item::Value(value)) => {
                self.cover(value, wording);
                Some(Quote::Value(value))
            }
            _ if self.rulebook.sees_scenario(book)
                && self.names.get(&name.key).is_some_and(|it| it.kind == Some(NameKind::Param)) =>
            {
                let expr = Expr { kind: ExprKind::Name(name.clone()), span: name.span };
                self.any_constant(&expr, None, book).map(Quote::Figure)
            }
            _ if self.rulebook.partial || !self.complete => None,
            item => {
                let message = format!("`{{{}}}` names no value or param of the rules", name.text);
                let help = "quote a value, a chart or a param, or write `\\{` for a brace";
                // These lines could be `printed`, braces and all, before anything could be quoted.
                let was_allowed = matches!(
                    wording.line.kind,
                    Statement::Rule { .. }
                        | Statement::Troop(_)
                        | Statement::Kind(_)
                        | Statement::Param(..)
                        | Statement::Measure(_)
                        | Statement::BaseWidth(_)
                );
                if was_allowed || item.is_some() {
                    let rules = self.rules();
                    let names = rules
                        .values
                        .iter()
                        .map(|it| &*it.name)
                        .chain(rules.params.iter().map(|it| &*it.name));
                    let near = self.nearest(&name.key, names).map(|near| format!("did you mean `{near}`?"));
                    let fault = Diagnostic::new(Code::BadWording, name.span, message);
                    return self.refuse(fault.help(near.unwrap_or_else(|| help.to_owned())));
                }
                self.unknown_rule(
                    Space::Words,
                    name,
                    "value or param",
                    book,
                    is_quotable,
                    Err(help.to_owned()),
                )
            }
        }
    }

    /// A value that its own ruleset or option quotes needs no other words.
    fn cover(&mut self, id: ValueId, wording: &Wording) {
        let rules = &mut self.rulebook.rules;
        let value = &mut rules.values[id];
        let is_public = matches!(rules.books[wording.book].kind, BookKind::Ruleset | BookKind::Option);
        let is_example = matches!(wording.line.kind, Statement::Example(_));
        if is_public && !is_example && value.provenance.book == Some(wording.book) && value.chart.is_none() {
            let lines = value.lines.iter_mut().map(|line| &mut line.provenance);
            for own in lines.chain([&mut value.provenance]).filter(|it| it.book == Some(wording.book)) {
                own.passage = own.passage.or(wording.passage);
            }
        }
    }

    /// A figure in braces, such as `{6in}`, which the rule that is being worded must have.
    fn figure_quote(&mut self, spelling: &str, span: Span, wording: &Wording) -> Option<Quote> {
        let is_own = stdlib::source(span.file).is_none();
        let mut expr = if is_own { parsed(spelling) } else { parsed_once(spelling) }?;
        let is_figure = matches!(
            expr.kind,
            ExprKind::Number(_)
                | ExprKind::Length(..)
                | ExprKind::Percent(_)
                | ExprKind::Degrees(_)
                | ExprKind::Dice { .. }
                | ExprKind::AtLeast { .. }
                | ExprKind::AtMost { .. }
        );
        expr.span = span;
        let faults = self.diagnostics.len();
        let figure = is_figure.then(|| self.any_constant(&expr, None, Some(wording.book)))?;
        // What is no figure is only text in braces.
        self.diagnostics.truncate(faults);
        let has_figures = !matches!(wording.line.kind, Statement::Section { .. } | Statement::Example(_));
        // A test checks the standard files, so that every scenario need not.
        if has_figures
            && is_own
            && figure.is_some()
            && !has_figure(wording.line, &canonical::expression(&expr))
        {
            let message = format!("these words say `{spelling}`, and their rule has no such figure");
            let help = "change the words to agree with the rule, or take away the braces";
            self.report(Diagnostic::new(Code::BadWording, span, message).help(help));
        }
        figure.map(Quote::Figure)
    }
}

fn parsed(spelling: &str) -> Option<Expr> {
    syntax::parse_expression(&SourceFile::new("", spelling)).ok()
}

/// For the few figures of the standard files, which every scenario meets again.
fn parsed_once(spelling: &str) -> Option<Expr> {
    static KNOWN: Mutex<BTreeMap<String, Option<Expr>>> = Mutex::new(BTreeMap::new());
    KNOWN.lock().ok()?.entry(spelling.to_owned()).or_insert_with(|| parsed(spelling)).clone()
}

/// Whether the figure stands in the line or its block, outside any quoted text.
fn has_figure(line: &Line<Statement>, figure: &str) -> bool {
    let spelt = canonical::statement(line).replace("\\\"", "");
    let is_apart = |letter: char| !letter.is_alphanumeric() && !"_.+%".contains(letter);
    spelt.split('"').step_by(2).any(|code| {
        code.match_indices(figure).any(|(at, _)| {
            let (before, after) = (code[..at].chars().next_back(), code[at + figure.len()..].chars().next());
            before.is_none_or(is_apart) && after.is_none_or(is_apart)
        })
    })
}

/// The `printed` words of a value's lines or a sequence's phases.
fn labels(statement: &Statement) -> Vec<&Text> {
    fn of_phases(phases: &PhaseList) -> Vec<&Text> {
        let each = phases.lines.iter().flat_map(|line| match &line.kind {
            Phase::Repeat { phases, .. } => of_phases(phases),
            Phase::Single { .. } => Vec::from_iter(&line.notes.printed),
        });
        each.collect()
    }
    match statement {
        Statement::Sequence(sequence) => of_phases(&sequence.phases),
        Statement::Value(value) | Statement::Amend(value) => match &value.formula {
            Formula::Lines(block) => block.lines.iter().flat_map(|line| &line.notes.printed).collect(),
            Formula::Single(_) => Vec::new(),
        },
        _ => Vec::new(),
    }
}
