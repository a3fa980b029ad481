//! Answers the resolver's questions: what a value comes to, and what is offered or forbidden.

use super::eval::count;
use super::{
    ActionId, Ask, Chance, Chart, ChartRow, Constant, Deed, Dice, Expr, Line, LineKind, Occasion, Reader,
    Roll, Type, Value, ValueId, World,
};
use crate::geometry::{Going, Ground};

impl<'a, W: World> Reader<'a, W> {
    pub(crate) fn ask_truth(&self, ask: Ask) -> bool {
        self.truth_of(ask.id())
    }

    /// A number, a length or an angle.
    pub(crate) fn ask_number(&self, ask: Ask) -> f64 {
        self.number_of(ask.id())
    }

    /// A number of dice or of men: whole, and within the limit on one roll.
    pub(crate) fn ask_count(&self, ask: Ask) -> u32 {
        count(self.ask_number(ask))
    }

    pub(crate) fn ask_roll(&self, ask: Ask) -> Roll {
        self.roll_of(ask.id())
    }

    pub(crate) fn ask_chance(&self, ask: Ask) -> Chance {
        self.chance_of(ask.id())
    }

    pub(crate) fn ask_dice(&self, ask: Ask) -> Dice {
        self.base_of(ask.id()).map_or(Dice::D6, |(amount, _)| self.dice(amount))
    }

    pub(crate) fn going(&self, ground: Ground) -> Going {
        let occasion = Occasion { ground, ..*self.occasion };
        let reader = Reader { world: self.world, scope: self.scope, occasion: &occasion };
        match reader.constant_of(Ask::Going.id()) {
            Constant::Going(going) => going,
            _ => Going::Full,
        }
    }

    /// Whether the condition of an action or a reaction holds.
    pub(crate) fn offers(&self, action: ActionId) -> bool {
        match self.world.shortcuts() {
            Some(quick) => quick.passes(quick.actions[action], self),
            None => self.allows(self.world.rules().actions[action].condition.as_ref()),
        }
    }

    /// The first `forbid` line that bars the deed: with an enemy, of those that name one, and else of the others.
    pub(crate) fn barred_by(&self, deed: Deed) -> Option<usize> {
        let has_enemy = self.scope.enemy.is_some();
        if let Some(quick) = self.world.shortcuts() {
            return quick.first(quick.forbids(deed, has_enemy), self);
        }
        let mut forbids = self.world.rules().forbids.iter();
        forbids.position(|it| it.deed == deed && it.reads_enemy == has_enemy && self.truth(&it.condition))
    }

    fn value(&self, id: ValueId) -> &'a Value {
        &self.world.rules().values[id]
    }

    /// What the value starts from, and whether that is the whole answer.
    pub(crate) fn base(&self, value: &'a Value) -> Option<(&'a Expr, bool)> {
        let mut plain = None;
        for line in &value.lines {
            match &line.kind {
                LineKind::Exactly(amount) if self.holds(line) => return Some((amount, true)),
                LineKind::Plain(amount) if plain.is_none() && self.holds(line) => plain = Some(amount),
                _ => {}
            }
        }
        plain.or_else(|| self.cell(value)).map(|amount| (amount, false))
    }

    /// The same, by the shortest way.
    #[inline(always)]
    fn base_of(&self, id: ValueId) -> Option<(&'a Expr, bool)> {
        let Some(quick) = self.world.shortcuts() else { return self.base(self.value(id)) };
        let lines = &quick.values[id];
        quick.first(&lines.bases, self).or_else(|| {
            let Some((rows, columns)) = &lines.chart else {
                return Some((self.cell(self.value(id))?, false));
            };
            Some((quick.first(rows, self)?.get(quick.first(columns, self)?)?, false))
        })
    }

    fn cell(&self, value: &'a Value) -> Option<&'a Expr> {
        let (row, column) = self.cell_of(value.chart.as_ref()?)?;
        row.cells.get(column)
    }

    /// The first row, and the index of the first column, that hold.
    pub(crate) fn cell_of(&self, chart: &'a Chart) -> Option<(&'a ChartRow, usize)> {
        let mut in_band =
            chart.rows.iter().filter(|row| row.band.is_none_or(|band| band.holds(self.occasion.key)));
        let row = in_band.find(|row| self.is_all(self.scope.unit, &row.words))?;
        Some((row, chart.columns.iter().position(|words| self.is_all(self.scope.enemy, words))?))
    }

    pub(crate) fn holds(&self, line: &Line) -> bool {
        self.allows(line.condition.as_ref())
    }

    /// The base, then each `add`, then each `halve`.
    #[inline(always)]
    fn work_out<T>(
        &self,
        id: ValueId,
        read: impl Fn(&Expr) -> T,
        add: impl Fn(T, &Expr) -> T,
        halve: impl Fn(T) -> T,
    ) -> Option<T> {
        let (base, whole) = self.base_of(id)?;
        let mut answer = read(base);
        if whole {
            return Some(answer);
        }
        let mut halvings = 0;
        let mut change = |answer, kind: &LineKind| match kind {
            LineKind::Add(amount) => add(answer, amount),
            _ => {
                halvings += 1;
                answer
            }
        };
        if let Some(quick) = self.world.shortcuts() {
            for kind in quick.each(&quick.values[id].changes, self) {
                answer = change(answer, kind);
            }
        } else {
            let changes = self
                .value(id)
                .lines
                .iter()
                .filter(|line| matches!(line.kind, LineKind::Add(_) | LineKind::Halve));
            answer = changes
                .filter(|line| self.holds(line))
                .fold(answer, |answer, line| change(answer, &line.kind));
        }
        Some((0..halvings).fold(answer, |answer, _| halve(answer)))
    }

    pub(super) fn truth_of(&self, id: ValueId) -> bool {
        match self.world.shortcuts().and_then(|quick| Some((quick, quick.values[id].truth?))) {
            Some((quick, test)) => quick.passes(test, self),
            None => self.base(self.value(id)).is_some_and(|(amount, _)| self.truth(amount)),
        }
    }

    pub(super) fn number_of(&self, id: ValueId) -> f64 {
        match self.world.shortcuts().and_then(|quick| Some((quick, quick.values[id].numbers.as_ref()?))) {
            Some((quick, numbers)) => quick.first(numbers, self).unwrap_or(0.0),
            None => self.worked_number_of(id),
        }
    }

    #[inline(never)]
    fn worked_number_of(&self, id: ValueId) -> f64 {
        if !self.value(id).ty.is_summed() {
            return self.constant_of(id).number();
        }
        let add = |sum: f64, amount: &Expr| sum + self.number(amount);
        self.work_out(id, |base| self.number(base), add, |sum| (sum / 2.0).ceil()).unwrap_or(0.0)
    }

    fn roll_of(&self, id: ValueId) -> Roll {
        let add = |sum: Roll, amount: &Expr| sum.plus(self.roll(amount));
        self.work_out(id, |base| self.roll(base), add, |sum| sum.times(0.5)).unwrap_or(Roll::fixed(0.0))
    }

    fn chance_of(&self, id: ValueId) -> Chance {
        let add = |chance: Chance, bonus: &Expr| chance.helped(self.number(bonus) as i32);
        self.work_out(id, |base| self.chance(base), add, |chance| chance).unwrap_or(Chance::NEVER)
    }

    /// A value of any type.
    pub(crate) fn constant_of(&self, id: ValueId) -> Constant {
        let value = self.value(id);
        match value.ty {
            Type::Number => Constant::Number(self.number_of(id)),
            Type::Length => Constant::Length(self.number_of(id)),
            Type::Angle => Constant::Angle(self.number_of(id)),
            Type::Percentage => Constant::Percentage(self.number_of(id)),
            Type::Move => Constant::Move(self.roll_of(id)),
            Type::Chance => Constant::Chance(self.chance_of(id)),
            Type::Truth => Constant::Truth(self.truth_of(id)),
            Type::Going => Constant::Going(match self.base(value).map(|(amount, _)| self.constant(amount)) {
                Some(Constant::Going(going)) => going,
                Some(share) => Going::of_percent(share.number()),
                None => Going::Full,
            }),
            Type::Dice | Type::Point => {
                self.base(value).map_or(Constant::Number(0.0), |(amount, _)| self.constant(amount))
            }
        }
    }
}
