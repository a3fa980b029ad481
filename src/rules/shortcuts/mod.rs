//! The rules' conditions, compiled for play into chains of quick questions with their terms written out.

mod compiler;
#[cfg(test)]
mod tests;

use compiler::Compiler;

use super::{
    ActionId, Deed, Expr, Fact, LineKind, List, Reader, Rules, UnitId, ValueId, WordId, WordSet, World,
};

/// A link of a chain: a fork, a query, or the case that it ends in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Test(u32);

/// Forks are numbered from 0, and queries and cases from these.
const QUERIES: u32 = 1 << 30;
const CASES: u32 = 1 << 31;

/// The ends of a lone condition. `NO` is also where a search of cases ends when none holds.
const YES: Test = Test(CASES);
const NO: Test = Test(u32::MAX);

pub(crate) struct Shortcuts<'r> {
    forks: Vec<Fork>,
    queries: Vec<Query<'r>>,
    pub(super) values: List<ValueId, Lines<'r>>,
    /// By deed and by whether they read the enemy, each as its place among all the `forbid` lines.
    forbids: [[Cases<usize>; 2]; Deed::ALL.len()],
    pub(super) actions: List<ActionId, Test>,
}

/// Conditions that are tried in order, each with what it stands for and where the search goes on after it.
pub(super) struct Cases<T> {
    start: Test,
    cases: Vec<(T, Test)>,
}

pub(super) struct Lines<'r> {
    /// What the value may start from, and whether that is the whole answer.
    pub bases: Cases<(&'r Expr, bool)>,
    /// Its chart's rows, and the indices of its columns.
    pub chart: Option<(Cases<&'r [Expr]>, Cases<usize>)>,
    /// Its `add` and `halve` lines.
    pub changes: Cases<&'r LineKind>,
    /// The whole value, if it is a truth.
    pub truth: Option<Test>,
    /// The whole value, if each of its lines gives a plain number.
    pub numbers: Option<Cases<f64>>,
}

/// Whether the unit, or else its enemy, has any of some stored words.
#[derive(Clone, Copy)]
struct Fork {
    words: WordSet,
    about: Whose,
    yes: Test,
    no: Test,
}

/// Any other question.
#[derive(Clone, Copy)]
struct Query<'r> {
    question: Question<'r>,
    about: Whose,
    yes: Test,
    no: Test,
}

#[derive(Clone, Copy)]
enum Question<'r> {
    IsPresent,
    Fact(Fact),
    Word(WordId),
    /// Read in the condition's own scope.
    Plain(&'r Expr),
    /// Part of a term.
    Turned(&'r Expr),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Whose {
    Unit,
    Enemy,
}

impl Whose {
    fn other(self) -> Self {
        if self == Self::Unit { Self::Enemy } else { Self::Unit }
    }
}

impl<'r> Shortcuts<'r> {
    pub(crate) fn new(rules: &'r Rules) -> Self {
        let mut compiler = Compiler::new(rules);
        let values = rules.values.ids().map(|id| compiler.lines(id)).collect();
        let forbids =
            std::array::from_fn(|deed| [false, true].map(|it| compiler.forbids(Deed::ALL[deed], it)));
        let conditions = rules.actions.iter().map(|action| action.condition.as_ref());
        let actions = conditions.map(|condition| compiler.condition(condition, [YES, NO])).collect();
        Self { forks: compiler.forks, queries: compiler.queries, values, forbids, actions }
    }

    pub(super) fn forbids(&self, deed: Deed, has_enemy: bool) -> &Cases<usize> {
        &self.forbids[deed as usize][usize::from(has_enemy)]
    }

    pub(super) fn passes(&self, test: Test, reader: &Reader<'_, impl World>) -> bool {
        self.follow(test, reader) == YES
    }

    #[inline(always)]
    pub(super) fn first<T: Copy>(&self, cases: &Cases<T>, reader: &Reader<'_, impl World>) -> Option<T> {
        cases.cases.get((self.follow(cases.start, reader).0 - CASES) as usize).map(|&(case, _)| case)
    }

    /// The cases that hold, in order.
    #[inline(always)]
    pub(super) fn each<T: Copy>(
        &self,
        cases: &Cases<T>,
        reader: &Reader<'_, impl World>,
    ) -> impl Iterator<Item = T> {
        let mut next = cases.start;
        std::iter::from_fn(move || {
            let (case, rest) = *cases.cases.get((self.follow(next, reader).0 - CASES) as usize)?;
            next = rest;
            Some(case)
        })
    }

    /// The end that the chain leads to.
    #[inline(always)]
    fn follow(&self, mut test: Test, reader: &Reader<'_, impl World>) -> Test {
        if test.0 >= CASES {
            return test;
        }
        let words_of = |unit: Option<UnitId>| unit.map_or(WordSet::EMPTY, |unit| reader.world.words(unit));
        let words = [words_of(reader.scope.unit), words_of(reader.scope.enemy)];
        loop {
            while let Some(fork) = self.forks.get(test.0 as usize) {
                test = if words[fork.about as usize].meets(fork.words) { fork.yes } else { fork.no };
            }
            let Some(query) = self.queries.get((test.0 - QUERIES) as usize) else { return test };
            test = if query.holds(reader) { query.yes } else { query.no };
        }
    }
}

impl Query<'_> {
    #[inline(never)]
    fn holds(&self, reader: &Reader<'_, impl World>) -> bool {
        let (unit, enemy) = match self.about {
            Whose::Unit => (reader.scope.unit, reader.scope.enemy),
            Whose::Enemy => (reader.scope.enemy, reader.scope.unit),
        };
        match self.question {
            Question::IsPresent => unit.is_some(),
            Question::Fact(fact) => unit.is_some_and(|unit| reader.world.fact(fact, unit, enemy)),
            Question::Word(word) => unit.is_some_and(|it| reader.turned(unit, enemy).is(it, word)),
            Question::Plain(expr) => reader.truth(expr),
            Question::Turned(expr) => reader.turned(unit, enemy).truth(expr),
        }
    }
}
