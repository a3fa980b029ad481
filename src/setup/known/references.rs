//! Every id in a statement or a rule, to be noted or renumbered.

use crate::rules::{
    Action, Advice, BookId, Chart, Counter, CounterId, Crowd, DecisionId, Effect, Expr, FactId, Forbid,
    ForceId, GroundWord, GroupId, KindId, Line, LineKind, Measure, ParamId, PlaceId, Procedure, ProcedureId,
    Provenance, SideId, Step, StepKind, Thing, Trigger, UnitId, Value, ValueId, Who, WordId,
};
use crate::setup::{
    Arrival, Goal, Group, Plan, ScoreLine, ScoreRule, Setup, Start, Timing, VictoryLine, Worded,
};

/// Those that are lent may be renumbered. The others keep their ids in every setup.
pub(crate) enum Reference<'a> {
    Unit(&'a mut UnitId),
    Force(&'a mut ForceId),
    Place(&'a mut PlaceId),
    Fact(&'a mut FactId),
    Decision(&'a mut DecisionId),
    Group(&'a mut GroupId),
    Kind(&'a mut KindId),
    /// A set of kinds that follows from something else.
    Kinds(&'a mut u64),
    Book(&'a mut Option<BookId>),
    Word(WordId),
    Counter(CounterId),
    Param(ParamId),
    Value(ValueId),
    Procedure(ProcedureId),
    Score(SideId),
    /// Comes with a `Force`, where it is the force's exits that are counted.
    ExitOf(ForceId),
}

pub(crate) type Visit<'v> = &'v mut dyn FnMut(Reference<'_>);

pub(crate) trait Refers: Clone {
    fn references(&mut self, visit: Visit);
}

impl<T: Refers> Refers for Option<T> {
    fn references(&mut self, visit: Visit) {
        self.iter_mut().for_each(|it| it.references(visit));
    }
}

impl<T: Refers> Refers for Vec<T> {
    fn references(&mut self, visit: Visit) {
        self.iter_mut().for_each(|it| it.references(visit));
    }
}

impl<T: Refers> Refers for Worded<T> {
    fn references(&mut self, visit: Visit) {
        self.rule.references(visit);
    }
}

impl Refers for PlaceId {
    fn references(&mut self, visit: Visit) {
        visit(Reference::Place(self));
    }
}

impl Refers for UnitId {
    fn references(&mut self, visit: Visit) {
        visit(Reference::Unit(self));
    }
}

impl Refers for WordId {
    fn references(&mut self, visit: Visit) {
        visit(Reference::Word(*self));
    }
}

impl Refers for Provenance {
    fn references(&mut self, visit: Visit) {
        visit(Reference::Book(&mut self.book));
    }
}

impl Refers for Expr {
    fn references(&mut self, visit: Visit) {
        match self {
            Self::Constant(_) | Self::Rolled(_) | Self::Local(_) => {}
            Self::Count(near) => near.references(visit),
            Self::LookUp(value, key) => {
                visit(Reference::Value(*value));
                key.references(visit);
            }
            Self::Param(param) => visit(Reference::Param(*param)),
            Self::Judged(fact) => visit(Reference::Fact(fact)),
            Self::Decided(decision) => visit(Reference::Decision(decision)),
            Self::Is(who, words) => {
                who.references(visit);
                words.references(visit);
            }
            Self::GroundIs { word, kinds } => {
                if let GroundWord::Kind(kind) = word {
                    visit(Reference::Kind(kind));
                }
                if let GroundWord::Status(status) = word {
                    status.references(visit);
                }
                visit(Reference::Kinds(kinds));
            }
            Self::PlaceIs(place, status) => {
                place.references(visit);
                status.references(visit);
            }
            Self::InForce(who, force) => {
                who.references(visit);
                visit(Reference::Force(force));
            }
            Self::InPlace(who, place) => {
                who.references(visit);
                place.references(visit);
            }
            Self::Value { value, unit, enemy } => {
                visit(Reference::Value(*value));
                unit.references(visit);
                enemy.references(visit);
            }
            Self::Counter(counter, who) => {
                visit(Reference::Counter(*counter));
                who.references(visit);
            }
            Self::Figure(_, who) => who.references(visit),
            Self::Distance(from, to) => [from, to].into_iter().for_each(|thing| thing.references(visit)),
            Self::Measure(measure) => measure.references(visit),
            Self::Not(part) | Self::Negate(part) | Self::AtMost(part, _) | Self::Passes(part) => {
                part.references(visit);
            }
            Self::All(parts) | Self::Any(parts) | Self::Call(_, parts) => parts.references(visit),
            Self::Compare(_, pair)
            | Self::Arithmetic(_, pair)
            | Self::Successes(pair)
            | Self::Total(pair) => {
                pair.iter_mut().for_each(|part| part.references(visit));
            }
        }
    }
}

impl Refers for crate::rules::Neighbours {
    fn references(&mut self, visit: Visit) {
        let Self { kind: _, within, words } = self;
        within.references(visit);
        words.references(visit);
    }
}

impl Refers for Who {
    fn references(&mut self, visit: Visit) {
        match self {
            Self::Named(unit) => unit.references(visit),
            Self::Related(_, other) => other.references(visit),
            Self::Unit | Self::Enemy | Self::Friend | Self::Side(_) | Self::Each(_) => {}
        }
    }
}

impl Refers for Thing {
    fn references(&mut self, visit: Visit) {
        match self {
            Self::Unit(who) => who.references(visit),
            Self::Force(force) => visit(Reference::Force(force)),
            Self::Place(place) => place.references(visit),
        }
    }
}

impl Refers for Measure {
    fn references(&mut self, visit: Visit) {
        match self {
            Self::Exited(force) | Self::ExitedStrength(force) => {
                visit(Reference::ExitOf(*force));
                visit(Reference::Force(force));
            }
            Self::Captured(force)
            | Self::Lost(force)
            | Self::Standing(force)
            | Self::Losses(force)
            | Self::Strength(force) => {
                visit(Reference::Force(force));
            }
            Self::Inside(force, place) => {
                visit(Reference::Force(force));
                place.references(visit);
            }
            Self::Count(force, description, place) => {
                if description.has_exited {
                    visit(Reference::ExitOf(*force));
                }
                visit(Reference::Force(force));
                description.words().iter().for_each(|&word| visit(Reference::Word(word)));
                place.references(visit);
            }
            Self::Holds(_, place) | Self::Controls(_, place) | Self::Removed(place) => {
                place.references(visit)
            }
            Self::Score(side) => visit(Reference::Score(*side)),
            Self::Broken(_) => {}
        }
    }
}

impl Refers for Step {
    fn references(&mut self, visit: Visit) {
        let Self { kind, provenance } = self;
        provenance.references(visit);
        match kind {
            StepKind::Do(effect) => effect.references(visit),
            StepKind::Let(_, value) => value.references(visit),
            StepKind::If { condition, then, otherwise } => {
                condition.references(visit);
                then.references(visit);
                otherwise.references(visit);
            }
            StepKind::For { name: _, crowd, body } => {
                match crowd {
                    Crowd::Force(force) => visit(Reference::Force(force)),
                    Crowd::Captors => {}
                    Crowd::Near(near) => near.references(visit),
                }
                body.references(visit);
            }
        }
    }
}

impl Refers for Effect {
    fn references(&mut self, visit: Visit) {
        match self {
            Self::Mark(who, word) | Self::Clear(who, word) => {
                who.references(visit);
                word.references(visit);
            }
            Self::Change(who, counter, amount) | Self::Set(who, counter, amount) => {
                who.references(visit);
                visit(Reference::Counter(*counter));
                amount.references(visit);
            }
            Self::Lose(who, amount)
            | Self::Gain(who, amount)
            | Self::Advance(who, amount)
            | Self::Retire(who, amount) => {
                who.references(visit);
                amount.references(visit);
            }
            Self::Destroy(who)
            | Self::Capture(who)
            | Self::Flee(who)
            | Self::TurnAbout(who)
            | Self::Spend(who)
            | Self::Wins(who) => {
                who.references(visit);
            }
            Self::Cancel | Self::EndPhase | Self::BreakSide => {}
            Self::Remove(place) | Self::Discover(place) => place.references(visit),
            Self::MarkPlace(place, status) | Self::ClearPlace(place, status) => {
                place.references(visit);
                status.references(visit);
            }
            Self::Shoot(who, other) => [who, other].into_iter().for_each(|it| it.references(visit)),
            Self::RunAgainst(procedure, who, other) => {
                visit(Reference::Procedure(*procedure));
                [who, other].into_iter().for_each(|it| it.references(visit));
            }
            Self::Run(procedure, who) => {
                visit(Reference::Procedure(*procedure));
                who.references(visit);
            }
        }
    }
}

impl Refers for Line {
    fn references(&mut self, visit: Visit) {
        let Self { kind, condition, provenance } = self;
        match kind {
            LineKind::Exactly(amount) | LineKind::Plain(amount) | LineKind::Add(amount) => {
                amount.references(visit)
            }
            LineKind::Halve => {}
        }
        condition.references(visit);
        provenance.references(visit);
    }
}

impl Refers for Chart {
    fn references(&mut self, visit: Visit) {
        let Self { columns, rows, read_by: _ } = self;
        columns.references(visit);
        for row in rows {
            row.words.references(visit);
            row.cells.references(visit);
        }
    }
}

impl Refers for Value {
    fn references(&mut self, visit: Visit) {
        let Self { name: _, title: _, ty: _, lines, chart, provenance } = self;
        lines.references(visit);
        chart.references(visit);
        provenance.references(visit);
    }
}

impl Refers for Counter {
    fn references(&mut self, visit: Visit) {
        let Self { name: _, title: _, least: _, most: _, boxes, for_side: _, provenance } = self;
        boxes.references(visit);
        provenance.references(visit);
    }
}

impl Refers for Forbid {
    fn references(&mut self, visit: Visit) {
        let Self { deed: _, condition, reads_enemy: _, provenance } = self;
        condition.references(visit);
        provenance.references(visit);
    }
}

impl Refers for Action {
    fn references(&mut self, visit: Visit) {
        let Self { name: _, title: _, prompt: _, condition, partner: _, free: _, advice, steps, provenance } =
            self;
        condition.references(visit);
        match advice {
            Advice::If(hint) => hint.references(visit),
            Advice::None | Advice::Always => {}
        }
        steps.references(visit);
        provenance.references(visit);
    }
}

impl Refers for Procedure {
    fn references(&mut self, visit: Visit) {
        let Self { name: _, title: _, steps, provenance } = self;
        steps.references(visit);
        provenance.references(visit);
    }
}

impl Refers for Trigger {
    fn references(&mut self, visit: Visit) {
        let Self { cue: _, condition, steps, provenance } = self;
        condition.references(visit);
        steps.references(visit);
        provenance.references(visit);
    }
}

/// Its orders.
impl Refers for Group {
    fn references(&mut self, visit: Visit) {
        self.start.references(visit);
        self.arrival.references(visit);
        self.exit.references(visit);
        self.held_until.references(visit);
        self.plan.references(visit);
        self.goals.references(visit);
    }
}

impl Refers for Start {
    fn references(&mut self, visit: Visit) {
        match self {
            Self::Deploy(deployment) => {
                deployment.places.references(visit);
                deployment.near.iter_mut().for_each(|near| visit(Reference::Force(&mut near.force)));
            }
            Self::Enter(entry) => entry.choices.iter_mut().for_each(|choice| choice.place.references(visit)),
        }
    }
}

impl Refers for Arrival {
    fn references(&mut self, visit: Visit) {
        match &mut self.timing {
            Timing::When(condition) => condition.references(visit),
            Timing::Steps(_) | Timing::From { .. } => {}
        }
    }
}

impl Refers for Plan {
    fn references(&mut self, visit: Visit) {
        match self {
            Self::Hold(place) | Self::Take(place) => place.references(visit),
            Self::Attack(force) | Self::Escort(force) => visit(Reference::Force(force)),
            Self::Exit => {}
        }
    }
}

impl Refers for Goal {
    fn references(&mut self, visit: Visit) {
        self.condition.references(visit);
    }
}

impl Refers for VictoryLine {
    fn references(&mut self, visit: Visit) {
        self.condition.references(visit);
    }
}

impl Refers for ScoreLine {
    fn references(&mut self, visit: Visit) {
        let (ScoreRule::Per(expr) | ScoreRule::If(expr)) = &mut self.rule;
        expr.references(visit);
    }
}

impl Setup {
    /// In every order, objective and rule.
    pub(in crate::setup) fn replace_places(&mut self, replacement: impl Fn(PlaceId) -> PlaceId) {
        let visit: Visit = &mut |reference| {
            if let Reference::Place(place) = reference {
                *place = replacement(*place);
            }
        };
        self.groups.iter_mut().for_each(|group| group.references(visit));
        self.scores.references(visit);
        self.victory.references(visit);
        super::compacting::renumber_rules(&mut self.rules, visit);
    }
}
