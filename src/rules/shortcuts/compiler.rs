//! Builds the chains, from their ends backward: each method is given where to go on to, and gives where to begin.

use super::{CASES, Cases, Fork, Lines, NO, QUERIES, Query, Question, Test, Whose, YES};
use crate::rules::{Constant, Deed, Expr, LineKind, Meaning, Rules, Type, ValueId, Who, WordId, WordSet};

/// How many terms one condition may write out; any more are read as they stand.
const MOST_TERMS: u32 = 32;

pub(super) struct Compiler<'r> {
    rules: &'r Rules,
    pub forks: Vec<Fork>,
    pub queries: Vec<Query<'r>>,
    terms_left: u32,
}

impl<'r> Compiler<'r> {
    pub(super) fn new(rules: &'r Rules) -> Self {
        Self { rules, forks: Vec::new(), queries: Vec::new(), terms_left: 0 }
    }

    pub(super) fn lines(&mut self, id: ValueId) -> Lines<'r> {
        let value = &self.rules.values[id];
        let bases = self.bases(id);
        let changes: Vec<_> = (value.lines.iter())
            .filter(|line| matches!(line.kind, LineKind::Add(_) | LineKind::Halve))
            .map(|line| (line.condition.as_ref(), &line.kind))
            .collect();
        let is_plain = changes.is_empty() && value.chart.is_none() && value.ty.is_summed();
        let numbers = bases.iter().map(|&(condition, (amount, _))| match amount {
            Expr::Constant(constant) if is_plain => Some((condition, constant.number())),
            _ => None,
        });
        let numbers = numbers.collect::<Option<Vec<_>>>().filter(|_| is_plain);
        let numbers = numbers.map(|numbers| self.cases(numbers, Self::condition));
        let chart = value.chart.as_ref().filter(|chart| chart.read_by.is_none()).map(|chart| {
            let rows = chart.rows.iter().map(|row| (&row.words[..], &row.cells[..])).collect();
            let columns = chart.columns.iter().map(Vec::as_slice).zip(0..).collect();
            (
                self.cases(rows, |it, words, then| it.words(words, Whose::Unit, then)),
                self.cases(columns, |it, words, then| it.words(words, Whose::Enemy, then)),
            )
        });
        self.terms_left = MOST_TERMS;
        let truth =
            (value.ty == Type::Truth && value.chart.is_none()).then(|| self.truth(id, None, [YES, NO]));
        let (bases, changes) = (self.cases(bases, Self::condition), self.cases(changes, Self::condition));
        Lines { bases, chart, changes, truth, numbers }
    }

    pub(super) fn forbids(&mut self, deed: Deed, reads_enemy: bool) -> Cases<usize> {
        let lines = self.rules.forbids.iter().zip(0..);
        let lines = lines.filter(|(it, _)| it.deed == deed && it.reads_enemy == reads_enemy);
        self.cases(lines.map(|(it, index)| (Some(&it.condition), index)).collect(), Self::condition)
    }

    pub(super) fn condition(&mut self, condition: Option<&'r Expr>, then: [Test; 2]) -> Test {
        self.terms_left = MOST_TERMS;
        condition.map_or(then[0], |condition| self.expr(condition, None, then))
    }

    fn cases<C, T>(&mut self, all: Vec<(C, T)>, test: impl Fn(&mut Self, C, [Test; 2]) -> Test) -> Cases<T> {
        let (mut start, mut cases) = (NO, Vec::new());
        for (condition, case) in all.into_iter().rev() {
            let end = Test(CASES + cases.len() as u32);
            cases.push((case, start));
            self.terms_left = MOST_TERMS;
            start = test(self, condition, [end, start]);
        }
        Cases { start, cases }
    }

    /// In the order tried.
    fn bases(&self, id: ValueId) -> Vec<(Option<&'r Expr>, (&'r Expr, bool))> {
        let bases = self.rules.values[id].lines.iter().filter_map(|line| match &line.kind {
            LineKind::Exactly(amount) => Some((line.condition.as_ref(), (amount, true))),
            LineKind::Plain(amount) => Some((line.condition.as_ref(), (amount, false))),
            LineKind::Add(_) | LineKind::Halve => None,
        });
        let mut bases: Vec<_> = bases.collect();
        bases.sort_by_key(|&(_, (_, whole))| !whole);
        bases
    }

    /// `term` is whom the term being written out is about, if there is one.
    fn truth(&mut self, id: ValueId, term: Option<Whose>, then: [Test; 2]) -> Test {
        self.bases(id).into_iter().rev().fold(then[1], |otherwise, (condition, (amount, _))| {
            let amount = self.expr(amount, term, then);
            condition.map_or(amount, |condition| self.expr(condition, term, [amount, otherwise]))
        })
    }

    fn expr(&mut self, expr: &'r Expr, term: Option<Whose>, [yes, no]: [Test; 2]) -> Test {
        let subject = term.unwrap_or(Whose::Unit);
        match expr {
            Expr::Constant(Constant::Truth(true)) => yes,
            Expr::Constant(Constant::Truth(false)) => no,
            Expr::Not(part) => self.expr(part, term, [no, yes]),
            Expr::All(parts) => parts.iter().rev().fold(yes, |rest, part| self.expr(part, term, [rest, no])),
            Expr::Any(parts) => parts.iter().rev().fold(no, |rest, part| self.expr(part, term, [yes, rest])),
            Expr::Is(Who::Unit, words) => self.words(words, subject, [yes, no]),
            Expr::Is(Who::Enemy, words) => self.words(words, subject.other(), [yes, no]),
            _ if term.is_some() => self.query(Question::Turned(expr), subject, [yes, no]),
            _ => self.query(Question::Plain(expr), subject, [yes, no]),
        }
    }

    fn words(&mut self, words: &[WordId], about: Whose, [yes, no]: [Test; 2]) -> Test {
        words.iter().rev().fold(yes, |rest, &word| self.word(word, about, [rest, no]))
    }

    fn word(&mut self, id: WordId, about: Whose, [yes, no]: [Test; 2]) -> Test {
        let word = &self.rules.words[id];
        let worked = match word.condition() {
            None => no,
            Some(value) if self.terms_left == 0 || self.rules.values[value].chart.is_some() => {
                return self.query(Question::Word(id), about, [yes, no]);
            }
            Some(value) => {
                self.terms_left -= 1;
                let term = self.truth(value, Some(about), [yes, no]);
                match self.fails_if_absent(about, term, no) {
                    true => term,
                    false => self.query(Question::IsPresent, about, [term, no]),
                }
            }
        };
        match word.meaning {
            Meaning::Stored(stored) => self.fork(stored.shown_by, about, [yes, worked]),
            Meaning::Worked(_) => worked,
            Meaning::Fact(fact) => self.query(Question::Fact(fact), about, [yes, no]),
        }
    }

    /// Whether the chain plainly leads to `no` when the whose is absent, and so has no words.
    fn fails_if_absent(&self, whose: Whose, mut test: Test, no: Test) -> bool {
        while test != no {
            let query = test.0.checked_sub(QUERIES).and_then(|index| self.queries.get(index as usize));
            test = match (self.forks.get(test.0 as usize), query) {
                (Some(fork), _) if fork.about == whose => fork.no,
                (_, Some(Query { question: Question::Fact(_), about, no, .. })) if *about == whose => *no,
                _ => return false,
            };
        }
        true
    }

    /// Two forks that give the same answer for any of their words become one.
    fn fork(&mut self, words: WordSet, about: Whose, [yes, no]: [Test; 2]) -> Test {
        self.forks.push(match self.forks.get(no.0 as usize) {
            Some(next) if next.about == about && next.yes == yes => {
                Fork { words: words.with(next.words), ..*next }
            }
            _ => Fork { words, about, yes, no },
        });
        Test(self.forks.len() as u32 - 1)
    }

    fn query(&mut self, question: Question<'r>, about: Whose, [yes, no]: [Test; 2]) -> Test {
        self.queries.push(Query { question, about, yes, no });
        Test(QUERIES + self.queries.len() as u32 - 1)
    }
}
