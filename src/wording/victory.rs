//! Victory lines, scores and the length of the game.

use super::Voice;
use crate::english::{capitalised, counted, sentence};
use crate::rules::{Arithmetic, Expr, Figure, SideId};
use crate::setup::Settles;
use crate::setup::{ScoreLine, ScoreRule, Turns, VictoryLine};

/// Levels that tell how great a win is, and so suit a defeat too, as "heroic" or "pyrrhic" would not.
const DEGREES: &[&str] = &[
    "major",
    "minor",
    "decisive",
    "marginal",
    "narrow",
    "clear",
    "total",
    "complete",
    "crushing",
    "great",
    "substantial",
    "partial",
    "tactical",
    "strategic",
];

impl Voice<'_> {
    /// "Major victory" or "Minor defeat" to a player; "The raiders win a major victory" to the umpire.
    pub(crate) fn result(&self, line: &VictoryLine) -> String {
        let level = line.level.as_deref();
        // One word qualifies "victory"; a longer level is the author's whole name for the result.
        let grade = level.filter(|level| {
            !level.contains(' ') && !["victory", "draw", "win"].contains(&&*level.to_lowercase())
        });
        let Some(winner) = line.winner else {
            return capitalised(&match (grade, level) {
                (Some(grade), _) => format!("{grade} draw"),
                (None, Some(level)) => format!("draw: {level}"),
                (None, None) => "draw".to_owned(),
            });
        };
        let is_own = self.setup.own_side() == Some(winner);
        let outcome = if is_own { "victory" } else { "defeat" };
        capitalised(&match (self.setup.own_side(), grade, level) {
            (Some(_), Some(grade), _) if is_own || DEGREES.contains(&&*grade.to_lowercase()) => {
                format!("{grade} {outcome}")
            }
            (Some(_), None, None) => outcome.to_owned(),
            (_, Some(grade), _) => format!("{grade} victory for {}", self.side(winner)),
            (None, None, None) => format!("victory for {}", self.side(winner)),
            (_, None, Some(level)) => self.side_does(winner, "win", &format!("({level})")),
        })
    }

    /// What brings the result about: an order where the reader wins by it, and else a statement.
    pub(crate) fn requirement(&self, line: &VictoryLine) -> String {
        let Some(condition) = &line.condition else { return "Any other ending.".to_owned() };
        let voice = self.for_side(line.winner.unwrap_or(SideId::First));
        let condition = &voice.evaluator().condition(condition);
        let clause = |voice: &Self| {
            let by_a_turn = voice.with_deadline(condition).filter(|_| line.at_once);
            by_a_turn.unwrap_or_else(|| voice.clause(condition, false))
        };
        sentence(&match line.winner {
            Some(winner) if self.setup.own_side() == Some(winner) => clause(&voice).goal(),
            // The result has just named the winner.
            Some(winner) if self.setup.is_umpires() => voice.said_after(winner, clause),
            _ => clause(&voice).statement(),
        })
    }

    /// "2 points for each camel string captured." It stands under the name of its side.
    pub(crate) fn score(&self, line: &ScoreLine) -> String {
        let (voice, points) = (self.for_side(line.side), counted(line.points, "point"));
        sentence(&match &line.rule {
            ScoreRule::If(condition) if self.setup.is_umpires() => {
                let condition = &voice.evaluator().condition(condition);
                format!("{points} if {}", voice.said_after(line.side, |it| it.clause(condition, false)))
            }
            ScoreRule::If(condition) => format!("{points} if {}", voice.condition(condition)),
            ScoreRule::Per(amount) => match self.each(amount) {
                Some(each) => format!("{points} for {each}"),
                None => format!("{points} times {}", voice.operand(amount)),
            },
        })
    }

    /// What an amount counts, one at a time.
    fn each(&self, amount: &Expr) -> Option<String> {
        if let Expr::Measure(measure) = amount {
            self.each_of(*measure)
        } else if let Some(conditions) = self.setup.counted_conditions(amount) {
            Some(format!("each of these that is true {}", self.these(&conditions)))
        } else if let Expr::Arithmetic(Arithmetic::Add, pair) = amount {
            Some(format!("{}, and for {}", self.each(&pair[0])?, self.each(&pair[1])?))
        } else {
            matches!(amount, Expr::Figure(Figure::Turn, _)).then(|| "each turn played".to_owned())
        }
    }

    pub(crate) fn game_length(&self, turns: &Turns) -> String {
        let [count, last] = [Settles::Turns, Settles::LastTurn].map(|it| self.setup.decision_of(&it));
        let lasts = |open: Option<_>, fixed| match open {
            Some(id) => format!("The game lasts to the end of {}.", self.open_turn(id)),
            None => format!("The game lasts {}.", counted(fixed, "turn")),
        };
        let length = lasts(count, turns.count);
        match turns.up_to {
            Some((fixed, chance)) if chance.is_certain() => lasts(last, fixed),
            Some((fixed, chance)) if fixed > turns.count || last.is_some() => format!(
                "{length} After that, each further turn needs a roll of {}, and {} is the last.",
                chance.in_words(),
                last.map_or(format!("turn {fixed}"), |id| self.open_turn(id))
            ),
            _ => length,
        }
    }
}
