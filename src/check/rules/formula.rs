//! The lines of a value and the cells of a chart, and the type that they give it.

use super::inherit;
use super::value::ask_of;
use crate::check::Context;
use crate::check::expr::{Reach, types};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::rules::{
    Ask, Band, BookId, Chart, ChartRow, Constant, Expr, Line, LineKind, Provenance, Type, UNLIMITED, ValueId,
};
use crate::source::Span;
use crate::syntax::tree::{self, Formula, ValueLineKind};

fn reach_of(value: ValueId, book: Option<BookId>) -> Reach<'static> {
    let ask = ask_of(value);
    Reach {
        ground: ask == Some(Ask::Going),
        friend: ask == Some(Ask::LetsFriendsPass),
        ..Reach::rule(book, ask.is_none_or(Ask::has_enemy))
    }
}

impl Context<'_> {
    /// A value must have an answer for every unit.
    pub(super) fn ends_plainly(&mut self, id: ValueId, formula: &Formula) {
        let (Formula::Lines(block), Some(span)) = (formula, self.rulebook.values[id].span) else { return };
        if block.broken.is_empty() && !block.lines.iter().any(|line| always_answers(&line.kind)) {
            let message = format!("`{}` has no answer when none of its lines holds", self.text(span));
            let help = "add a line with a plain value and `otherwise`, as in `0 otherwise`";
            self.report(Diagnostic::new(Code::MissingField, span, message).help(help));
        }
    }

    pub(super) fn single(
        &mut self,
        id: ValueId,
        expr: &tree::Expr,
        ty: &mut Option<Type>,
        provenance: Provenance,
    ) -> Option<Vec<(Line, Span)>> {
        let amount = self.whole_answer(id, expr, ty, provenance.book)?;
        Some(vec![(Line { kind: LineKind::Plain(amount), condition: None, provenance }, expr.span)])
    }

    /// A line with no `add`. Where the answer cannot be less than nothing, a minus was meant for a penalty.
    fn whole_answer(
        &mut self,
        id: ValueId,
        expr: &tree::Expr,
        ty: &mut Option<Type>,
        book: Option<BookId>,
    ) -> Option<Expr> {
        let amount = self.answer(id, expr, ty, book)?;
        if let Some(ask) =
            ask_of(id).filter(|ask| !matches!(ask, Ask::MeleeBonus | Ask::TieRank | Ask::Worth))
            && matches!(amount, Expr::Constant(it) if it.number() < 0.0)
            && matches!(expr.kind, tree::ExprKind::Unary(..))
        {
            let (name, written) = (ask.name(), self.text(expr.span));
            let message = format!("this makes the whole of `{name}` less than nothing");
            let help = format!(
                "to take that much off the usual figure, write `{{ add {written} }}` after `amend {name}`"
            );
            self.report(
                Diagnostic::new(Code::BadValue, expr.span, message).severity(Severity::Warning).help(help),
            );
        }
        Some(amount)
    }

    /// One possible answer of a value. Unless the value's type is fixed, `ty` widens to take it in.
    fn answer(
        &mut self,
        id: ValueId,
        expr: &tree::Expr,
        ty: &mut Option<Type>,
        book: Option<BookId>,
    ) -> Option<Expr> {
        let typed = self.typed(expr, *ty, reach_of(id, book))?;
        if self.rulebook.values[id].ty.is_none() {
            *ty = ty.map_or(Some(typed.ty), |so_far| types::common(so_far, typed.ty).or(*ty));
        }
        if let (Some(Type::Going), &Expr::Constant(Constant::Percentage(share))) = (*ty, &typed.expr)
            && !(0.0..=100.0).contains(&share)
        {
            let fault = Diagnostic::new(
                Code::BadValue,
                expr.span,
                "a going is a share of full speed, from 0% to 100%",
            );
            return self
                .refuse(fault.help("for a faster move, `amend pace`, as in `add 3in if unit is on_road`"));
        }
        self.fitted(typed, (*ty)?, expr.span)
    }

    pub(super) fn lines(
        &mut self,
        id: ValueId,
        formula: &Formula,
        ty: &mut Option<Type>,
        provenance: Provenance,
    ) -> Option<Vec<(Line, Span)>> {
        let block = match formula {
            Formula::Single(expr) => return self.single(id, expr, ty, provenance),
            Formula::Lines(block) => block,
        };
        let reach = reach_of(id, provenance.book);
        // The answers settle the type, which says what may be added.
        let answers: Vec<_> = (block.lines.iter().map(|line| &line.kind.kind))
            .map(|kind| match kind {
                ValueLineKind::Plain(expr) => {
                    self.whole_answer(id, expr, ty, reach.book).map(LineKind::Plain)
                }
                ValueLineKind::Exactly(expr) => {
                    self.whole_answer(id, expr, ty, reach.book).map(LineKind::Exactly)
                }
                ValueLineKind::Add(_) | ValueLineKind::Halve => None,
            })
            .collect();
        let mut lines = Vec::with_capacity(answers.len());
        let mut last = None;
        for (line, answer) in block.lines.iter().zip(answers) {
            let kind = match &line.kind.kind {
                ValueLineKind::Add(expr) => self.adjustment(id, Some(expr), ty, line.span, reach),
                ValueLineKind::Halve => self.adjustment(id, None, ty, line.span, reach),
                _ => answer,
            };
            let condition = line
                .kind
                .condition
                .as_ref()
                .map_or(Some(None), |it| self.rule_condition(it, reach).map(Some));
            if let Some(last) = last.take_if(|_| matches!(line.kind.kind, ValueLineKind::Plain(_))) {
                let fault = Diagnostic::new(Code::BadValue, line.span, "this line can never be reached");
                self.report(
                    fault.also(last, "this one always holds").help("put the line that always holds last"),
                );
            } else if always_answers(&line.kind) {
                last = Some(line.span);
            }
            if let (Some(kind), Some(condition)) = (kind, condition) {
                lines.push((
                    Line { kind, condition, provenance: inherit(&line.notes, &provenance) },
                    line.span,
                ));
            }
        }
        (lines.len() == block.lines.len() && block.broken.is_empty()).then_some(lines)
    }

    /// An `add` of something, or a `halve`.
    fn adjustment(
        &mut self,
        id: ValueId,
        added: Option<&tree::Expr>,
        ty: &mut Option<Type>,
        span: Span,
        reach: Reach,
    ) -> Option<LineKind> {
        let own = (*ty)?;
        let (verb, help) = match added {
            Some(expr) if own == Type::Chance => {
                return self.checked(expr, Type::Number, reach).map(LineKind::Add);
            }
            Some(expr) if own == Type::Length || own == Type::Move => {
                return self.answer(id, expr, ty, reach.book).map(LineKind::Add);
            }
            Some(expr) if types::is_amount(own) => return self.checked(expr, own, reach).map(LineKind::Add),
            None if matches!(own, Type::Number | Type::Length | Type::Move) => return Some(LineKind::Halve),
            None if own == Type::Chance => ("halved", "make it harder with `add -1`"),
            None => ("halved", "give the whole answer instead"),
            Some(_) => ("added to", "give the whole answer instead"),
        };
        let message = format!(
            "`{}` is {}, which cannot be {verb}",
            self.rules().values[id].name,
            types::described(own)
        );
        self.refuse(Diagnostic::new(Code::TypeMismatch, span, message).help(help))
    }

    /// `read_by` is the type of the bands so far.
    fn band(
        &mut self,
        band: &tree::Band,
        read_by: &mut Option<Type>,
        span: Span,
        book: Option<BookId>,
    ) -> Option<Band> {
        let mut end = |written: &tree::Expr| {
            let amount = self.any_constant(written, *read_by, book)?;
            if types::is_amount(amount.ty()) && *read_by.get_or_insert(amount.ty()) == amount.ty() {
                return Some(amount.number());
            }
            let fault = self.mismatch(amount.ty(), read_by.unwrap_or(Type::Number), written.span);
            self.refuse(fault.help("write the bands alike, as in `up to 4`, `5 to 6` and `7 or more`"))
        };
        let (least, most) = match band {
            tree::Band::UpTo(most) => (-UNLIMITED, end(most)?),
            tree::Band::Between(least, most) => (end(least)?, end(most)?),
            // `7+`
            tree::Band::Only(only) if let tree::ExprKind::AtLeast { target, on: None } = only.kind => (
                end(&tree::Expr { kind: tree::ExprKind::Number(target.into()), span: only.span })?,
                UNLIMITED,
            ),
            tree::Band::Only(only) => end(only).map(|only| (only, only))?,
            tree::Band::OrMore(least) => (end(least)?, UNLIMITED),
        };
        if least > most {
            let fault = Diagnostic::new(Code::BadValue, span, "this band runs from high to low");
            return self.refuse(fault.help("put the lower end first"));
        }
        Some(Band { least, most })
    }

    pub(super) fn chart(
        &mut self,
        id: ValueId,
        chart: &tree::Chart,
        ty: &mut Option<Type>,
        book: Option<BookId>,
    ) -> Option<()> {
        let columns: Vec<_> =
            chart.columns.iter().filter_map(|column| self.words(&column.kind, book)).collect();
        let mut rows = Vec::new();
        let (is_banded, mut read_by) = (self.is_banded(id), None);
        if is_banded && ask_of(id).is_some() {
            let name = &chart.id.name;
            let message =
                format!("Sandtable asks for `{}` itself, and has no number to read it by", name.text);
            let help =
                format!("give the chart another name, and write `value {} = CHART(NUMBER)`", name.text);
            return self.refuse(Diagnostic::new(Code::TypeMismatch, name.span, message).help(help));
        }
        for line in &chart.rows.lines {
            let words = self.words(&line.kind.words, book);
            let band = line
                .kind
                .band
                .as_ref()
                .map_or(Some(None), |band| self.band(band, &mut read_by, line.span, book).map(Some));
            if is_banded && !line.kind.words.is_empty() {
                let fault = Diagnostic::new(
                    Code::TypeMismatch,
                    line.span,
                    "this row has words, and the chart's other rows have numbers",
                );
                self.report(fault.help(
                    "start it with a band, such as `up to 4`, `5 to 6` or `7 or more`, or with `otherwise`",
                ));
            }
            let earlier = || rows.iter().filter_map(|row: &ChartRow| row.band);
            if band.flatten().is_some_and(|own| earlier().any(|it| it.holds(own.least) && it.holds(own.most)))
            {
                let fault = Diagnostic::new(Code::BadValue, line.span, "this row can never be reached");
                self.report(fault.help("the first row that holds is taken, so put the narrower band first"));
            }
            let cells: Vec<_> =
                line.kind.cells.iter().filter_map(|cell| self.answer(id, cell, ty, book)).collect();
            let (given, wanted) = (line.kind.cells.len(), chart.columns.len());
            if given != wanted && wanted > 0 {
                let message = format!("this row has {given} cells, and the chart has {wanted} columns");
                self.report(
                    Diagnostic::new(Code::BadValue, line.span, message)
                        .help("give one value for each column"),
                );
            } else if let Some((words, band)) = words.zip(band).filter(|_| cells.len() == wanted) {
                rows.push(ChartRow { words, band, cells });
            }
        }
        if chart.rows.lines.is_empty() && chart.rows.broken.is_empty() {
            let fault = Diagnostic::new(Code::MissingField, chart.id.name.span, "this chart has no rows");
            return self
                .refuse(fault.help("add one: words of the unit, a colon, and a value for each column"));
        }
        let is_sound = columns.len() == chart.columns.len() && rows.len() == chart.rows.lines.len();
        let checked =
            Some(Chart { columns, rows, read_by }).filter(|_| is_sound && chart.rows.broken.is_empty())?;
        self.note_chart(id, chart.id.name.span, book, &checked);
        self.rulebook.rules.values[id].chart = Some(checked);
        Some(())
    }
}

fn always_answers(line: &tree::ValueLine) -> bool {
    line.condition.is_none() && matches!(line.kind, ValueLineKind::Plain(_) | ValueLineKind::Exactly(_))
}
