//! The asks that are truths, and ground that is closed, as plain statements.

use super::words::Parts;
use super::writer::Lines;
use super::{ReferenceWriter, bullet};
use crate::document::{Block, Text};
use crate::english::{capitalised, listed};
use crate::geometry::Going;
use crate::rules::{Ask, Constant, Expr, Line, Who};

/// What an ask that is a truth says of a unit, when it holds and when it does not. One without `{}` is of the target.
pub(super) fn templates(ask: Ask) -> Option<[&'static str; 2]> {
    Some(match ask {
        Ask::LetsFriendsPass => ["friends may pass through {}", "friends may not pass through {}"],
        Ask::Attaches => ["{} may be attached to another unit", "{} may not be attached to another unit"],
        Ask::HitsOnlySeen => [
            "{} can hit only the part of a target that it sees",
            "{} can hit all of a target that it partly sees",
        ],
        Ask::BlocksSight => ["{} blocks sight and fire", "{} blocks neither sight nor fire"],
        Ask::Preferred => ["do not leave a target until last", "leave a target until last"],
        Ask::SplitFire => {
            ["dice may be split off to a further target", "no dice may be split off to a further target"]
        }
        Ask::PassingFire => [
            "{} may fire at troops that moved through its view",
            "{} may fire only at troops that it sees now",
        ],
        Ask::OverheadFire => [
            "{} may fire over an obstacle, from or at high ground, when the obstacle is nearer to it than to the target",
            "{} may not fire overhead",
        ],
        Ask::HasFlanks => ["{} can be taken in flank or rear", "{} has no flank or rear"],
        Ask::WinnerTurns => ["{} may turn to any facing when it wins", "{} keeps its facing when it wins"],
        Ask::StaysEngaged => {
            ["{} fights on next time if it is left in contact", "{} does not fight on after a melee"]
        }
        Ask::Fighting => [
            "{} fights back",
            "{} does not fight: when charged it is captured without dice, once any escort is beaten",
        ],
        Ask::Remains => ["{} stays on the table with nobody left", "{} is removed when it has nobody left"],
        Ask::ChargeNeedsReach => [
            "{} may charge only a target that its best roll would reach",
            "{} may charge a target at any distance",
        ],
        Ask::FreeTarget => {
            ["{} may pick any target in range, in arc and in sight", "{} must fire at the nearest target"]
        }
        Ask::ChangesHands => [
            "{} stays on the table when it is captured, as the captor’s, with nobody left",
            "{} is removed when it is captured",
        ],
        Ask::RegainsUpTo
        | Ask::Frontage
        | Ask::Depth
        | Ask::Pace
        | Ask::ChargePace
        | Ask::ChargeArc
        | Ask::Going
        | Ask::Spotting
        | Ask::CommandRange
        | Ask::Range
        | Ask::Arc
        | Ask::FireDice
        | Ask::FireHit
        | Ask::DuelDie
        | Ask::Duelists
        | Ask::MeleeBonus
        | Ask::DuelKills
        | Ask::MeleeDice
        | Ask::MeleeHit
        | Ask::TieRank
        | Ask::SupportRange
        | Ask::Worth => return None,
    })
}

impl ReferenceWriter<'_> {
    /// The general rule, and then each exception to what has been said so far.
    pub(super) fn statements(&self, ask: Ask, lines: &[(&Line, Expr)], parts: &Parts) -> Option<Block> {
        let [yes, no] = templates(ask)?;
        let mut so_far = if ask.default() == Expr::YES { Expr::YES } else { Expr::NO };
        let (mut text, mut last) = (Text::new(), None);
        for (line, when) in lines.iter().rev() {
            let answer = self.pruned(line.kind.amount()?);
            for truth in [true, false] {
                let case = if truth { answer.clone() } else { answer.clone().negated() };
                let case = Expr::joined(false, [when.clone(), case]);
                // That all is as usual goes without saying, unless the rule is printed apart from the rest.
                let is_apart = self.only.is_some()
                    || self.lines.get() != Lines::Unworded
                    || (ask == Ask::BlocksSight && last.is_none());
                if case == Expr::NO || !(is_apart || self.can_hold(&[(&case, true), (&so_far, !truth)])) {
                    continue;
                }
                let template = if truth { yes } else { no };
                let (subject, proviso) = match template.contains("{}") || case == Expr::YES {
                    true => self.subject_of(&case, parts),
                    false => (
                        String::new(),
                        format!(" {}", self.proviso(&case, &Parts::new("the firer", "the target"))),
                    ),
                };
                let but = if last == Some(!truth) { "but " } else { "" };
                let words = capitalised(&format!("{but}{}{proviso}.", template.replace("{}", &subject)));
                text = text.plain(if last.is_some() { " " } else { "" }).then(self.marked(
                    words,
                    &line.provenance,
                    None,
                ));
                last = Some(truth);
            }
            so_far = Expr::either(when, answer, so_far);
        }
        last.map(|_| bullet(text))
    }

    /// "A vehicle may not enter woods", if every line of `going` only closes some ground to some troops.
    pub(super) fn closed_ground(&self, lines: &[(&Line, Expr)], parts: &Parts) -> Option<Vec<Block>> {
        let is_ground = |it: &Expr| matches!(it, Expr::GroundIs { .. });
        let ban = |(line, when): &(&Line, Expr)| {
            (line.kind.amount()? == &Expr::Constant(Constant::Going(Going::Closed))).then_some(())?;
            let (ground, troops): (Vec<Expr>, Vec<Expr>) =
                when.terms().iter().cloned().partition(|it| it.has_part(is_ground));
            let [ground] = &ground[..] else { return None };
            let kinds = if let Expr::Any(kinds) = ground { &kinds[..] } else { std::slice::from_ref(ground) };
            let name = |it: &Expr| {
                Some(self.tag(it, parts).strip_prefix("in ").filter(|_| is_ground(it))?.to_owned())
            };
            let kinds = listed(kinds.iter().map(name).collect::<Option<Vec<_>>>()?, "or");
            let (subject, proviso) = self.subject_of(&Expr::joined(false, troops), parts);
            let words = capitalised(&format!("{subject} may not enter {kinds}{proviso}."));
            Some(bullet(self.marked(words, &line.provenance, None)))
        };
        lines.iter().map(ban).collect()
    }

    /// A unit that meets the condition, and whatever must be added at the end of the sentence.
    pub(super) fn subject_of(&self, condition: &Expr, parts: &Parts) -> (String, String) {
        if *condition == Expr::YES {
            return ("a unit".to_owned(), String::new());
        }
        if let [Expr::InForce(Who::Unit, force), rest @ ..] = condition.terms() {
            let subject = self.person(*force).unwrap_or_else(|| format!("a unit of {}", self.force(*force)));
            let rest = Some(Expr::joined(false, rest.iter().cloned())).filter(|rest| *rest != Expr::YES);
            return (
                subject,
                rest.map(|rest| format!(" {}", self.proviso(&rest, parts))).unwrap_or_default(),
            );
        }
        match self.claim(condition, parts).split_subject() {
            (subject, None) => (subject, String::new()),
            (subject, _) if subject == "a unit" => (subject, format!(" {}", self.proviso(condition, parts))),
            (subject, Some(rest)) => (subject, format!(" if {}", self.clause(&rest, parts))),
        }
    }
}
