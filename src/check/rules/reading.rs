//! What each line of the rules reads, and at what cost.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use smallvec::SmallVec;

use crate::check::Context;
use crate::rules::{
    Ask, BookId, Chart, Crowd, Effect, Expr, Fact, Figure, ForceId, Meaning, Measure, Neighbours,
    ProcedureId, Rules, Step, StepKind, Thing, ValueId, Who, WordId,
};
use crate::setup::Force;
use crate::source::Span;

/// How many units are reckoned to take part in a capture.
const CAPTORS: u64 = 4;

/// The neighbours of a unit are reckoned at this, or at this share of the largest force if that is more.
const NEIGHBOURS: u64 = 8;

/// Something that other rules can read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Node {
    Value(ValueId),
    Procedure(ProcedureId),
    /// All the `forbid fire` lines.
    FireForbids,
    /// All the `forbid charge` lines.
    ChargeForbids,
    /// All the score lines.
    Score,
    /// Anything that only the resolver reads.
    Root,
}

/// One line, as a part of a node.
pub(super) struct Site {
    pub(super) node: Node,
    /// None for the default of an ask.
    pub(super) span: Option<Span>,
    pub(super) book: Option<BookId>,
    pub(super) reading: Reading,
}

/// What some expressions or steps read directly.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) edges: SmallVec<[Edge; 4]>,
    pub(super) cost: u64,
    pub(super) depth: u32,
    pub(super) unit: bool,
    pub(super) enemy: bool,
    /// Whether it says `enemy` in so many words, and else what it asks that needs one.
    pub(super) names_enemy: bool,
    pub(super) pair: Option<Fact>,
    pub(super) friend: bool,
    /// The first thing in it that two units with the same stored words may differ in.
    pub(super) shifting: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) to: Node,
    pub(super) times: u64,
    pub(super) depth: u32,
    /// Whether the node is read about this rule's unit, and against this rule's enemy.
    pub(super) keeps_unit: bool,
    pub(super) keeps_enemy: bool,
}

struct Walk<'a> {
    rules: &'a Rules,
    forces: &'a [Force],
    reading: Reading,
    times: u64,
    depth: u32,
}

impl Context<'_> {
    fn walk(&self, go: impl FnOnce(&mut Walk)) -> Reading {
        let mut walk = Walk {
            rules: self.rules(),
            forces: &self.names.forces,
            reading: Reading::default(),
            times: 1,
            depth: 0,
        };
        go(&mut walk);
        walk.reading
    }

    pub(super) fn reading<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> Reading {
        self.walk(|walk| exprs.into_iter().for_each(|expr| walk.expr(expr)))
    }

    pub(super) fn note<'e>(
        &mut self,
        node: Node,
        span: Span,
        book: Option<BookId>,
        exprs: impl IntoIterator<Item = &'e Expr>,
    ) {
        let reading = self.reading(exprs);
        self.rulebook.sites.push(Site { node, span: Some(span), book, reading });
    }

    /// A condition of the scenario.
    pub(in crate::check) fn note_formula(&mut self, formula: &Expr, span: Span) {
        self.note(Node::Root, span, None, [formula]);
    }

    pub(super) fn note_default(&mut self, value: ValueId, default: &Expr) {
        let reading = self.reading([default]);
        self.rulebook.sites.push(Site { node: Node::Value(value), span: None, book: None, reading });
    }

    pub(super) fn note_chart(&mut self, value: ValueId, span: Span, book: Option<BookId>, chart: &Chart) {
        let reading = self.walk(|walk| {
            chart
                .columns
                .iter()
                .filter(|words| !words.is_empty())
                .for_each(|words| walk.words(&Who::Enemy, words));
            for row in &chart.rows {
                if chart.read_by.is_none() {
                    walk.words(&Who::Unit, &row.words);
                }
                row.cells.iter().for_each(|cell| walk.expr(cell));
            }
        });
        self.rulebook.sites.push(Site { node: Node::Value(value), span: Some(span), book, reading });
    }

    pub(super) fn note_steps(
        &mut self,
        node: Node,
        span: Span,
        book: Option<BookId>,
        condition: Option<&Expr>,
        steps: &[Step],
    ) {
        let reading = self.walk(|walk| {
            condition.into_iter().for_each(|condition| walk.expr(condition));
            walk.steps(steps);
        });
        self.rulebook.sites.push(Site { node, span: Some(span), book, reading });
    }
}

impl Walk<'_> {
    fn pay(&mut self, work: u64) {
        self.reading.cost = self.reading.cost.saturating_add(work.saturating_mul(self.times));
        self.reading.depth = self.reading.depth.max(self.depth);
    }

    fn edge(&mut self, to: Node, keeps_unit: bool, keeps_enemy: bool) {
        self.reading.edges.push(Edge { to, times: self.times, depth: self.depth, keeps_unit, keeps_enemy });
    }

    fn asks(&mut self, asks: &[Ask]) {
        asks.iter().for_each(|ask| self.edge(Node::Value(ask.id()), false, false));
    }

    fn shifts(&mut self, what: &'static str) {
        self.reading.shifting.get_or_insert(what);
    }

    fn size(&self, force: ForceId) -> u64 {
        self.forces[force.0 as usize].members.len() as u64
    }

    /// Gives how many they are reckoned to be.
    fn neighbours(&mut self, near: &Neighbours) -> u64 {
        self.who(&Who::Unit);
        self.shifts("another unit");
        let largest = self.forces.iter().map(|force| force.members.len() as u64).max().unwrap_or(0);
        let (outer, count) = (self.times, NEIGHBOURS.max(largest / NEIGHBOURS));
        self.times = outer.saturating_mul(count);
        self.words(&Who::Each(0), &near.words);
        self.times = outer;
        count
    }

    fn steps(&mut self, steps: &[Step]) {
        self.depth += 4;
        for step in steps {
            self.pay(1);
            step.kind.expression().into_iter().for_each(|expr| self.expr(expr));
            match &step.kind {
                StepKind::Do(effect) => {
                    effect.target().into_iter().chain(effect.opponent()).for_each(|who| self.who(who));
                    if let Effect::Shoot(..) = effect {
                        self.pay(Step::COST_OF_A_SHOT.into());
                    }
                    if let Some(procedure) = effect.consequences().runs {
                        self.edge(Node::Procedure(procedure), false, false);
                    }
                }
                StepKind::Let(..) => {}
                StepKind::If { then, otherwise, .. } => {
                    self.steps(then);
                    self.steps(otherwise);
                }
                StepKind::For { crowd, body, .. } => {
                    let rounds = match crowd {
                        Crowd::Force(force) => self.size(*force),
                        Crowd::Captors => CAPTORS,
                        Crowd::Near(near) => self.neighbours(near),
                    };
                    let outer = self.times;
                    self.times = outer.saturating_mul(rounds.max(1));
                    self.pay(1);
                    self.steps(body);
                    self.times = outer;
                }
            }
        }
        self.depth -= 4;
    }

    fn expr(&mut self, expr: &Expr) {
        let top = self.depth;
        let mut waiting: SmallVec<[(&Expr, u32); 16]> = smallvec::smallvec![(expr, top + 1)];
        while let Some((expr, depth)) = waiting.pop() {
            self.depth = depth;
            self.pay(1);
            self.leaf(expr);
            let step = if matches!(expr, Expr::Arithmetic(..)) { 1 } else { 2 };
            waiting.extend(expr.parts().iter().rev().map(|part| (part, depth + step)));
        }
        self.depth = top;
    }

    fn leaf(&mut self, expr: &Expr) {
        match expr {
            Expr::Is(who, words) => self.words(who, words),
            Expr::InForce(who, _) | Expr::InPlace(who, _) => {
                self.who(who);
                self.shifts("in");
            }
            Expr::Value { value, unit, enemy } => {
                if *unit != Who::Unit {
                    self.who(unit);
                }
                enemy.iter().for_each(|enemy| self.who(enemy));
                self.edge(Node::Value(*value), *unit == Who::Unit, enemy.is_none());
            }
            Expr::Counter(_, who) => {
                self.who(who);
                self.shifts("counter");
            }
            Expr::Figure(Figure::Turn, _) => {}
            Expr::Count(near) => _ = self.neighbours(near),
            Expr::LookUp(value, _) => self.edge(Node::Value(*value), true, true),
            Expr::Figure(figure, who) => {
                self.shifts(figure.name());
                match figure {
                    Figure::WorthLost | Figure::WorthTotal => self.asks(&[Ask::Worth]),
                    Figure::FirstStrength
                    | Figure::Height
                    | Figure::Strength
                    | Figure::NearestEnemy
                    | Figure::DistanceMoved
                    | Figure::RoomBehind
                    | Figure::ChargeLeft => self.who(who),
                    Figure::Turn | Figure::Hits | Figure::HitsAgainst | Figure::Ones | Figure::WinChance => {}
                }
            }
            Expr::Distance(from, to) => {
                self.shifts("distance");
                for end in [from, to] {
                    match end {
                        Thing::Unit(who) => self.who(who),
                        Thing::Force(force) => self.pay(self.size(*force)),
                        Thing::Place(_) => {}
                    }
                }
            }
            Expr::Measure(measure) => {
                self.shifts("victory measure");
                match measure {
                    Measure::Holds(..) | Measure::Controls(..) | Measure::Losses(_) => {
                        self.asks(&[Ask::Fighting])
                    }
                    Measure::Score(_) => self.edge(Node::Score, false, false),
                    Measure::Count(force, description, _) => {
                        let outer = self.times;
                        self.times = outer.saturating_mul(self.size(*force).max(1));
                        self.expr(&description.test());
                        self.times = outer;
                    }
                    Measure::Exited(_)
                    | Measure::Captured(_)
                    | Measure::Lost(_)
                    | Measure::Standing(_)
                    | Measure::Inside(..)
                    | Measure::Broken(_)
                    | Measure::Strength(_)
                    | Measure::ExitedStrength(_)
                    | Measure::Removed(_) => {}
                }
            }
            Expr::Constant(_)
            | Expr::Param(_)
            | Expr::Judged(_)
            | Expr::PlaceIs(..)
            | Expr::Decided(_)
            | Expr::GroundIs { .. }
            | Expr::Not(_)
            | Expr::All(_)
            | Expr::Any(_)
            | Expr::Compare(..)
            | Expr::Arithmetic(..)
            | Expr::Negate(_)
            | Expr::Call(..)
            | Expr::AtMost(..)
            | Expr::Passes(_)
            | Expr::Successes(_)
            | Expr::Rolled(_)
            | Expr::Local(_)
            | Expr::Total(_) => {}
        }
    }

    fn who(&mut self, who: &Who) {
        match who {
            Who::Unit => return self.reading.unit = true,
            Who::Enemy => (self.reading.enemy, self.reading.names_enemy) = (true, true),
            Who::Friend => self.reading.friend = true,
            Who::Side(_) => return,
            Who::Each(_) | Who::Named(_) => {}
            Who::Related(relation, other) => {
                self.asks(relation.reads());
                self.who(other);
            }
        }
        self.shifts("another unit");
    }

    fn words(&mut self, who: &Who, words: &[WordId]) {
        self.who(who);
        self.pay(words.len() as u64);
        for &word in words {
            let word = &self.rules.words[word];
            if let Some(value) = word.condition() {
                self.edge(Node::Value(value), false, true);
            }
            if let Meaning::Fact(fact) = word.meaning {
                self.shifts(fact.name());
                self.asks(fact.reads());
                self.reading.enemy |= fact.is_of_a_pair();
                if fact.is_of_a_pair() && !matches!(who, Who::Each(_)) {
                    self.reading.pair = Some(fact);
                }
                if fact.reads_fire_forbids() {
                    self.edge(Node::FireForbids, false, false);
                } else if fact.reads_charge_forbids() {
                    self.edge(Node::ChargeForbids, false, false);
                }
            }
        }
    }
}
