//! Reads values for every game at once: each line that may hold adds to what the answer may be.

use smallvec::{SmallVec, smallvec};

use super::{Outlook, Range, Truth};
use crate::geometry::Going;
use crate::rules::{
    Arithmetic, Ask, Constant, Deed, Expr, LineKind, Roll, Type, UNLIMITED, ValueId, Who, World,
};

/// Past this many, the rolls that a move may be are taken as unknown.
const MOST_ROLLS: usize = 64;

/// The rolls that a move may be. Where it may be any length in a range, the two ends.
pub(crate) type Rolls = SmallVec<[Roll; 4]>;

/// What is known of an answer of some type.
trait Answer: Clone {
    /// The answer where no line holds.
    fn nothing() -> Self;
    fn unknown() -> Self;
    fn read<W: World>(outlook: &Outlook<'_, W>, expr: &Expr) -> Self;
    fn or(self, other: Self) -> Self;

    fn plus(self, _: Self) -> Self {
        self
    }

    fn halved(self) -> Self {
        self
    }
}

impl Answer for Truth {
    fn nothing() -> Self {
        Self::No
    }

    fn unknown() -> Self {
        Self::Maybe
    }

    fn read<W: World>(outlook: &Outlook<'_, W>, expr: &Expr) -> Self {
        outlook.truth(expr)
    }

    fn or(self, other: Self) -> Self {
        self.either(other)
    }
}

impl Answer for Range {
    fn nothing() -> Self {
        Self::exactly(0.0)
    }

    fn unknown() -> Self {
        Self::ANY
    }

    fn read<W: World>(outlook: &Outlook<'_, W>, expr: &Expr) -> Self {
        outlook.range(expr)
    }

    fn or(self, other: Self) -> Self {
        self.either(other)
    }

    fn plus(self, other: Self) -> Self {
        self.arithmetic(Arithmetic::Add, other)
    }

    fn halved(self) -> Self {
        Self::from_to((self.low / 2.0).ceil(), (self.high / 2.0).ceil())
    }
}

/// The best that it may be.
impl Answer for Going {
    fn nothing() -> Self {
        Self::Full
    }

    fn unknown() -> Self {
        Self::Full
    }

    fn read<W: World>(outlook: &Outlook<'_, W>, expr: &Expr) -> Self {
        if let Expr::Value { value, unit, enemy } = expr
            && outlook.rules().values[*value].ty == Type::Going
        {
            return outlook.turned(unit, enemy.as_ref()).answer(*value);
        }
        match outlook.constants(expr) {
            [Constant::Going(first), Constant::Going(second)] => first.best(second),
            [Constant::Going(going), share] | [share, Constant::Going(going)] => {
                going.best(Self::of_percent(share.number()))
            }
            _ => Self::of_percent(outlook.range(expr).high),
        }
    }

    fn or(self, other: Self) -> Self {
        self.best(other)
    }
}

impl Answer for Rolls {
    fn nothing() -> Self {
        smallvec![Roll::fixed(0.0)]
    }

    fn unknown() -> Self {
        smallvec![Roll::fixed(-UNLIMITED), Roll::fixed(UNLIMITED)]
    }

    fn read<W: World>(outlook: &Outlook<'_, W>, expr: &Expr) -> Self {
        outlook.rolls(expr)
    }

    fn or(self, other: Self) -> Self {
        distinct(self.into_iter().chain(other))
    }

    fn plus(self, other: Self) -> Self {
        combined(Arithmetic::Add, &self, &other)
    }

    fn halved(self) -> Self {
        self.into_iter().map(|roll| roll.times(0.5)).collect()
    }
}

fn distinct(rolls: impl IntoIterator<Item = Roll>) -> Rolls {
    let mut kept = Rolls::new();
    for roll in rolls {
        if kept.len() == MOST_ROLLS {
            return Rolls::unknown();
        } else if !kept.contains(&roll) {
            kept.push(roll);
        }
    }
    kept
}

fn combined(operator: Arithmetic, left: &Rolls, right: &Rolls) -> Rolls {
    distinct(left.iter().flat_map(|&left| right.iter().map(move |&right| left.with(operator, right))))
}

impl<W: World> Outlook<'_, W> {
    pub(crate) fn truth_of(&self, value: ValueId) -> Truth {
        self.answer(value)
    }

    pub(crate) fn range_of(&self, value: ValueId) -> Range {
        match self.rules().values[value].ty {
            Type::Number | Type::Length | Type::Angle | Type::Percentage => self.answer(value),
            Type::Truth => Range::of_truth(self.answer(value)),
            Type::Move | Type::Chance | Type::Dice | Type::Going | Type::Point => Range::ANY,
        }
    }

    pub(crate) fn rolls_of(&self, ask: Ask) -> Rolls {
        self.answer(ask.id())
    }

    pub(crate) fn rolls(&self, expr: &Expr) -> Rolls {
        #[expect(clippy::wildcard_enum_match_arm, reason = "`range` reads every other expression")]
        match expr {
            Expr::Constant(_) | Expr::Param(_) => distinct(self.constants(expr).map(Constant::roll)),
            Expr::Value { value, unit, enemy } if self.rules().values[*value].ty == Type::Move => {
                self.turned(unit, enemy.as_ref()).answer(*value)
            }
            Expr::LookUp(value, _) if self.rules().values[*value].ty == Type::Move => self.answer(*value),
            Expr::Arithmetic(operator, pair) => {
                let divisor = (*operator == Arithmetic::Divide).then(|| self.range(&pair[1]));
                if divisor.is_some_and(|it| it.low <= 0.0 && it.high >= 0.0) {
                    return Rolls::unknown();
                }
                combined(*operator, &self.rolls(&pair[0]), &self.rolls(&pair[1]))
            }
            _ => {
                let Range { low, high } = self.range(expr);
                distinct([low, high].map(Roll::fixed))
            }
        }
    }

    /// Whether some `forbid` bars the deed, whoever the enemy is.
    pub(crate) fn forbids(&self, deed: Deed) -> Truth {
        let lines = self.rules().forbids.iter().filter(|forbid| forbid.deed == deed);
        Truth::any(lines.map(|forbid| {
            let holds = self.truth(&forbid.condition);
            if forbid.reads_enemy && self.cast.enemy.is_none() { holds.min(Truth::Maybe) } else { holds }
        }))
    }

    pub(super) fn best_going(&self) -> Going {
        self.answer(Ask::Going.id())
    }

    fn answer<T: Answer>(&self, id: ValueId) -> T {
        let Some(fuel) = self.fuel.get().checked_sub(1) else { return T::unknown() };
        self.fuel.set(fuel);
        let lines = &self.rules().values[id].lines;
        let exact = lines.iter().filter_map(|line| match &line.kind {
            LineKind::Exactly(amount) => Some((self.allows(line.condition.as_ref()), amount)),
            LineKind::Plain(_) | LineKind::Add(_) | LineKind::Halve => None,
        });
        self.first_that_holds(exact, || {
            let plain = lines.iter().filter_map(|line| match &line.kind {
                LineKind::Plain(amount) => Some((self.allows(line.condition.as_ref()), amount)),
                LineKind::Exactly(_) | LineKind::Add(_) | LineKind::Halve => None,
            });
            let mut answer: T = self.first_that_holds(plain, || self.charted(id));
            let adds = lines.iter().filter(|line| matches!(line.kind, LineKind::Add(_)));
            for line in adds.chain(lines.iter().filter(|line| matches!(line.kind, LineKind::Halve))) {
                let changed = |answer: T| match line.kind.amount() {
                    Some(amount) => answer.plus(T::read(self, amount)),
                    None => answer.halved(),
                };
                answer = match self.allows(line.condition.as_ref()) {
                    Truth::No => answer,
                    Truth::Maybe => changed(answer.clone()).or(answer),
                    Truth::Yes => changed(answer),
                };
            }
            answer
        })
    }

    fn charted<T: Answer>(&self, id: ValueId) -> T {
        let Some(chart) = &self.rules().values[id].chart else { return T::nothing() };
        let mut cells = Vec::new();
        for row in &chart.rows {
            let is_row = if row.band.is_some() { Truth::Maybe } else { self.is_all(&Who::Unit, &row.words) };
            let columns = chart.columns.iter().map(|words| is_row.min(self.is_all(&Who::Enemy, words)));
            cells.extend(columns.zip(&row.cells));
        }
        self.first_that_holds(cells.into_iter(), T::nothing)
    }

    fn first_that_holds<'e, T: Answer>(
        &self,
        lines: impl Iterator<Item = (Truth, &'e Expr)>,
        otherwise: impl FnOnce() -> T,
    ) -> T {
        let mut so_far: Option<T> = None;
        let with = |so_far: Option<T>, answer: T| match so_far {
            Some(so_far) => so_far.or(answer),
            None => answer,
        };
        for (holds, amount) in lines {
            match holds {
                Truth::No => {}
                Truth::Maybe => so_far = Some(with(so_far, T::read(self, amount))),
                Truth::Yes => return with(so_far, T::read(self, amount)),
            }
        }
        with(so_far, otherwise())
    }
}
