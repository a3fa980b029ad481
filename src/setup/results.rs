//! Which results the victory lines could give, where each measure is known only to lie in a range.

use super::{ScoreRule, Setup};
use crate::rules::{Arithmetic, Comparison, Expr, Measure, Range, SideId, Truth};

/// Whether each side could win, and whether the game could be drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct PossibleResults {
    pub wins: [bool; 2],
    pub draw: bool,
}

impl PossibleResults {
    pub(crate) fn is_settled(self) -> bool {
        self.wins.into_iter().chain([self.draw]).filter(|&it| it).count() == 1
    }

    fn allow(&mut self, winner: Option<SideId>) {
        *winner.map_or(&mut self.draw, |side| &mut self.wins[side]) = true;
    }
}

/// The range of any measure but a score, or of an expression that has no parts. None if it could be anything.
type Known<'a> = &'a dyn Fn(&Expr) -> Option<Range>;

impl Setup {
    /// The ranges must cover every turn that is left, since a line marked `at once` may hold in any.
    pub(crate) fn possible_results(&self, known: Known<'_>) -> PossibleResults {
        let (mut results, mut is_covered) = (PossibleResults::default(), false);
        for line in self.victory.iter().map(|line| &line.rule) {
            let holds = line.condition.as_ref().map_or(Truth::Yes, |it| self.may_hold(it, known));
            if holds.is_possible() && (line.at_once || !is_covered) {
                results.allow(line.winner);
            }
            is_covered |= holds == Truth::Yes;
        }
        results.draw |= !is_covered;
        results
    }

    fn may_hold(&self, condition: &Expr, known: Known<'_>) -> Truth {
        self.range_of(condition, known).compare(Comparison::Greater, Range::exactly(0.5))
    }

    fn range_of(&self, expr: &Expr, known: Known<'_>) -> Range {
        let (range, holds) = (|part| self.range_of(part, known), |part| self.may_hold(part, known));
        match expr {
            Expr::Constant(constant) => Range::exactly(constant.number()),
            Expr::Judged(fact) => Range::of_truth(self.facts[*fact].value.into()),
            Expr::Measure(Measure::Score(side)) => self.range_of_score(*side, known),
            Expr::Not(part) => Range::of_truth(!holds(part)),
            Expr::All(parts) => Range::of_truth(Truth::all(parts.iter().map(holds))),
            Expr::Any(parts) => Range::of_truth(Truth::any(parts.iter().map(holds))),
            Expr::Compare(comparison, pair) => {
                Range::of_truth(range(&pair[0]).compare(*comparison, range(&pair[1])))
            }
            Expr::Arithmetic(operator, pair) => range(&pair[0]).arithmetic(*operator, range(&pair[1])),
            Expr::Negate(part) => Range::exactly(0.0).arithmetic(Arithmetic::Subtract, range(part)),
            Expr::Measure(measure) => known(expr).unwrap_or(match measure {
                Measure::Holds(..) | Measure::Controls(..) | Measure::Broken(_) | Measure::Removed(_) => {
                    Range::from_to(0, 1)
                }
                Measure::Losses(_) => Range::from_to(0, 100),
                _ => Range::NOT_NEGATIVE,
            }),
            _ => known(expr).unwrap_or(Range::ANY),
        }
    }

    fn range_of_score(&self, side: SideId, known: Known<'_>) -> Range {
        let lines = self.scores.iter().map(|line| &line.rule).filter(|line| line.side == side);
        lines.fold(Range::exactly(0.0), |score, line| {
            let times = match &line.rule {
                ScoreRule::Per(amount) => self.range_of(amount, known),
                ScoreRule::If(condition) => Range::of_truth(self.may_hold(condition, known)),
            };
            score.arithmetic(
                Arithmetic::Add,
                times.arithmetic(Arithmetic::Multiply, Range::exactly(line.points)),
            )
        })
    }
}
