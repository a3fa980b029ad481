//! The compiled game: plain data that the lints, the resolver and the briefings all read.

mod clock;
mod decision;
mod example;
mod forces;
mod heading;
mod known;
mod place;
mod rescaling;
mod results;
mod roster_world;
mod rules_source;
mod site;
mod typed_lengths;
mod victory;

pub(crate) use clock::Clock;
pub(crate) use decision::{Answer, Decider, Decision, Formula, Lots, Odds, Results, Settles};
pub(crate) use example::{Example, ScriptLine, ScriptOrder};
pub(crate) use forces::{
    Arrival, ArrivalStep, Deployment, Entry, EntryChoice, Force, Goal, Group, Near, Plan, Position, Side,
    Start, Timing, Unit, Worded,
};
pub(crate) use heading::{Grid, Heading, Measuring, NamedValue, Special, Turns, VariantName};
pub(crate) use known::{Knowledge, Mentions, Viewer};
pub(crate) use place::{Place, PlaceRole};
pub(crate) use rescaling::{Rescaling, with_fraction};
pub(crate) use roster_world::RosterWorld;
pub(crate) use rules_source::{RulesSource, RulesText};
pub(crate) use site::Site;
pub(crate) use victory::{ScoreLine, ScoreRule, UmpireFact, VictoryLine};

use crate::geometry::{Point, Table};
use crate::rules::{DecisionId, Expr, FactId, ForceId, GroupId, List, PlaceId, Rules, SideId, Type, UnitId};

/// A scenario that has been checked: everything needed to play it or print it.
#[derive(Debug, Clone)]
pub struct Setup {
    pub(crate) title: String,
    pub(crate) variant: Option<VariantName>,
    pub(crate) heading: Heading,
    pub(crate) table: Table,
    pub(crate) measuring: Measuring,
    pub(crate) base_width: f64,
    /// Only while it is printed for another table.
    pub(crate) rescaling: Option<Rescaling>,
    pub(crate) grid: Option<Grid>,
    pub(crate) turns: Worded<Turns>,
    pub(crate) first: SideId,
    /// The scenario's own params, as they were finally set.
    pub(crate) params: Vec<NamedValue>,
    pub(crate) facts: List<FactId, UmpireFact>,
    /// The umpire's, then each side's, and then those with no name: the order that they are made in.
    pub(crate) decisions: List<DecisionId, Decision>,
    pub(crate) specials: Vec<Special>,
    pub(crate) places: List<PlaceId, Place>,
    pub(crate) sides: [Side; 2],
    /// Each before those inside it. A side is a group too.
    pub(crate) groups: List<GroupId, Group>,
    /// In the order written, leaders included.
    pub(crate) units: List<UnitId, Unit>,
    /// Those that a plan, a condition or a house rule names.
    pub(crate) forces: List<ForceId, Force>,
    pub(crate) scores: Vec<Worded<ScoreLine>>,
    pub(crate) victory: Vec<Worded<VictoryLine>>,
    pub(crate) rules: Rules,
    pub(crate) rules_source: RulesSource,
    /// The umpire's, unless [`Self::known_to`] made it.
    pub(crate) knowledge: Knowledge,
}

impl Setup {
    /// The scenario's title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The side as a group, which has its name, title and briefing.
    pub(crate) fn side_group(&self, side: SideId) -> &Group {
        &self.groups[self.sides[side].group]
    }

    pub(crate) fn set_positions(&mut self, positions: &[Option<Position>]) {
        self.units.iter_mut().zip(positions).for_each(|(unit, &position)| unit.position = position);
    }

    /// Whether the side has a go in this turn, counting from 1.
    pub(crate) fn is_turn_of(&self, side: SideId, turn: u32) -> bool {
        !self.rules.sequence.alternating || (turn % 2 == 1) == (side == self.first)
    }

    /// Every expression of the scenario's own: in victory lines, scores, arrivals, holds and goals.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Expr> {
        let scores = self.scores.iter().map(|line| line.rule.rule.expr());
        let arrivals = self.groups.iter().filter_map(|group| match &group.arrival.as_ref()?.rule.timing {
            Timing::When(condition) => Some(condition),
            Timing::Steps(_) | Timing::From { .. } => None,
        });
        let holds = self.groups.iter().filter_map(|group| Some(&group.held_until.as_ref()?.rule));
        self.victory
            .iter()
            .filter_map(|line| line.rule.condition.as_ref())
            .chain(scores)
            .chain(arrivals)
            .chain(holds)
            .chain(self.goals().map(|(_, goal)| &goal.rule.condition))
    }

    /// Every text that a sheet sets as paragraphs.
    pub(crate) fn long_texts(&self) -> impl Iterator<Item = &str> {
        let heading = &self.heading;
        let stories = [&heading.background, &heading.aftermath, &heading.design_notes].into_iter().flatten();
        let briefings = self.groups.iter().flat_map(|group| &group.briefing);
        let specials = self.specials.iter().map(|special| &special.text);
        let wordings = self.rules.books.iter().flat_map(|book| &book.printed);
        stories.chain(briefings).chain(specials).chain(wordings).map(String::as_str)
    }

    /// See [`Expr::counted_conditions`].
    pub(crate) fn counted_conditions<'e>(&self, sum: &'e Expr) -> Option<Vec<&'e Expr>> {
        let is_truth = |expr: &Expr| match expr {
            Expr::Constant(constant) => constant.ty() == Type::Truth,
            Expr::Param(param) => self.rules.params[*param].common.ty() == Type::Truth,
            Expr::Value { value, .. } => self.rules.values[*value].ty == Type::Truth,
            Expr::Decided(id) => {
                self.decisions[*id].answers[0].value().is_some_and(|it| it.ty() == Type::Truth)
            }
            Expr::Measure(measure) => measure.ty() == Type::Truth,
            Expr::Judged(_) | Expr::Is(..) | Expr::PlaceIs(..) | Expr::InForce(..) | Expr::InPlace(..) => {
                true
            }
            _ => matches!(expr, Expr::Not(_) | Expr::All(_) | Expr::Any(_) | Expr::Compare(..)),
        };
        sum.counted_conditions(is_truth)
    }

    /// A length in the unit that briefings print: "12in", "4.5 BW".
    pub(crate) fn length_in_words(&self, length: f64) -> String {
        self.length_in(self.measuring, length)
    }

    /// Likewise, but up to the next tenth: for advice that must be enough.
    pub(crate) fn length_rounded_up(&self, length: f64) -> String {
        let tenth = self.unit() / 10.0;
        self.length_in_words((length / tenth - 1e-3).ceil() * tenth)
    }

    /// A point as an author would write it, in the unit that briefings print: "(12, 4.5)".
    pub(crate) fn point_in_words(&self, point: Point) -> String {
        let amount = |length: f64| (length / self.unit() * 10.0).round() / 10.0 + 0.0;
        format!("({}, {})", amount(point.x), amount(point.y))
    }

    /// For a diagnostic: "`north` or `south`".
    pub(crate) fn places_by_name(&self, places: &[PlaceId]) -> String {
        places.iter().map(|&place| format!("`{}`", self.places[place].name)).collect::<Vec<_>>().join(" or ")
    }

    /// "20 figures", in the unit's own word.
    pub(crate) fn strength_in_words(&self, unit: UnitId, strength: u32) -> String {
        let word = self.rules.strength_word(self.units[unit].words);
        word.map_or_else(|| strength.to_string(), |word| word.counted(strength))
    }
}
