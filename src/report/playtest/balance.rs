//! The verdict on balance, any exploit behind it, and a remedy where the games give grounds for one.

use super::Summary;
use super::best_play::BestPlaySummary;
use super::levers::Lever;
use crate::english::listed;
use crate::playtest::{Bot, Rate, Wins};
use crate::report::bar::percent;
use crate::rules::SideId;
use crate::setup::Setup;

/// The share of decided games from which a side is favoured (60% as it is printed), a remedy is looked for, and the game is lopsided (75%).
const FAVOURED: f64 = 0.595;
const UNFAIR: f64 = 0.65;
const LOPSIDED: f64 = 0.745;
/// Nothing is concluded from fewer decided games than this.
const FEW_GAMES: u64 = 30;
/// In a smaller playtest, each param has too few games to show that it makes no difference.
const GAMES_FOR_PARAMS: u64 = 500;
/// A strategy is an exploit if it adds this much to a side's share of the games, and brings it to this much.
const EXPLOIT: [f64; 2] = [0.25, 0.7];
/// One that takes more instructions than this to tell is left to the part of the report that sets it out.
const MOST_IDEAS: usize = 3;
/// The search has not settled if the two sides' sharpest answers gain more than this between them, or
/// the plans do better by more than this.
const UNSETTLED: [f64; 2] = [0.3, 0.1];

/// The side that won more, and its share of the decided games.
fn leader(summary: &Summary) -> (SideId, Rate) {
    let wins = summary.wins();
    let ahead = if wins.by[0] >= wins.by[1] { SideId::First } else { SideId::Second };
    (ahead, Rate::of(wins.by[ahead], wins.decided()))
}

pub(super) fn verdict(summary: &Summary) -> String {
    let (ahead, Rate { rate, low, high }) = leader(summary);
    let lead = format!(
        "{} won {} of the games that were not drawn",
        summary.sides[ahead].in_sentence,
        percent(rate)
    );
    let Some(best) =
        summary.best_play.as_ref().filter(|_| summary.decided() > 0 && is_between_generals(summary))
    else {
        return match summary.decided() {
            0 => "every game was drawn, so look at what the victory lines ask for".to_owned(),
            _ if summary.sides[0].bot != summary.sides[1].bot => {
                format!("{lead}. The sides had different bots, so this is no measure of balance")
            }
            _ if !is_between_generals(summary) => {
                format!("{lead}. Neither bot plays to win, so this is no measure of balance")
            }
            _ => format!(
                "this is only a first look, with the plans as written: {lead}. A cunning player may do very differently"
            ),
        };
    };
    match rate {
        _ if summary.decided() < FEW_GAMES || (high >= LOPSIDED && low <= 0.5) => {
            format!(
                "{lead}, but with {} decided, these are too few games to be sure of the balance",
                summary.decided()
            )
        }
        ..FAVOURED => {
            match doubt(summary, best).or((high >= UNFAIR).then_some("it would take more games to be sure")) {
                None => format!("the game is well balanced: at best play {lead}"),
                Some(doubt) => format!("the game is about even at best play, where {lead}; but {doubt}"),
            }
        }
        ..LOPSIDED => format!("one side has the edge, though both can win: at best play {lead}"),
        _ => format!("the game is lopsided: at best play {lead}"),
    }
}

fn is_between_generals(summary: &Summary) -> bool {
    summary.sides.iter().all(|side| side.bot == Bot::General.name())
}

/// Why an even result is not to be leant on.
fn doubt(summary: &Summary, best: &BestPlaySummary) -> Option<&'static str> {
    let plans_do_better = |side: SideId| {
        let pairing = best.against_plans.get(&summary.sides[side.other()].name);
        pairing.is_some_and(|it| {
            rate_of(side, it.counts).low > rate_of(side, summary.wins()).rate + UNSETTLED[1]
        })
    };
    if best.range[1] - best.range[0] > UNSETTLED[0] || SideId::BOTH.into_iter().any(plans_do_better) {
        Some("the search had not settled, and more games might move it")
    } else if SideId::BOTH.into_iter().any(|side| exploit(summary, side).is_some()) {
        Some("that takes a player who knows the answer to the exploit below")
    } else {
        summary.has_unplayed_rules.then_some("rules that the bots did not play may tip it")
    }
}

fn rate_of(side: SideId, wins: Wins) -> Rate {
    Rate::of(wins.by[side], wins.games)
}

/// What the side gains by its best strategy against an enemy who plays as written, where that decides the game.
pub(super) fn exploit(summary: &Summary, side: SideId) -> Option<String> {
    let (best, own) =
        (summary.best_play.as_ref().filter(|_| is_between_generals(summary))?, &summary.sides[side]);
    let [planned, cunning] =
        [&best.as_planned, best.against_plans.get(&own.name)?].map(|it| rate_of(side, it.counts));
    (cunning.low > planned.high && cunning.rate >= EXPLOIT[1].max(planned.rate + EXPLOIT[0])).then_some(())?;
    let key_ideas = |side: SideId| {
        let strategy = best.strategies.get(&summary.sides[side].name)?;
        let ideas = [&strategy.key_ideas, &strategy.conduct]
            .into_iter()
            .find(|it| (1..=MOST_IDEAS).contains(&it.len()));
        ideas.map(|ideas| listed(ideas, "and"))
    };
    let idea = key_ideas(side).unwrap_or_else(|| "play as set out below, and not as written".to_owned());
    let (enemy, answered) = (&summary.sides[side.other()].in_sentence, rate_of(side, summary.wins()));
    let answer = match key_ideas(side.other()) {
        _ if answered.rate > cunning.rate - EXPLOIT[0] / 2.0 => {
            format!("No good answer was found for {enemy}")
        }
        Some(idea) => format!(
            "The best answer for {enemy} is to {idea}, which holds {} to {}",
            own.in_sentence,
            percent(answered.rate)
        ),
        None => format!("Best play by {enemy} holds {} to {}", own.in_sentence, percent(answered.rate)),
    };
    Some(format!(
        "an exploit for {} is to {idea}. Against an enemy who plays as written, that wins {} of the games rather than {}. {answer}",
        own.in_sentence,
        percent(cunning.rate),
        percent(planned.rate)
    ))
}

/// Where no exploit tells of it already.
pub(super) fn as_planned(summary: &Summary) -> Option<String> {
    let best = summary.best_play.as_ref().filter(|_| is_between_generals(summary))?;
    let ([planned, at_best], side) = ([best.as_planned.counts, summary.wins()], leader(summary).0);
    let [planned, at_best] = [planned, at_best].map(|wins| Rate::of(wins.by[side], wins.decided()));
    let differs = (planned.high < at_best.low || planned.low > at_best.high)
        && (planned.rate - at_best.rate).abs() >= UNSETTLED[1];
    (differs && SideId::BOTH.into_iter().all(|side| exploit(summary, side).is_none())).then(|| {
        format!(
            "played as written, it comes out differently: {} then won {} of the games that were not drawn",
            summary.sides[side].in_sentence,
            percent(planned.rate)
        )
    })
}

/// The side that needs help, if the games show that plainly.
pub(super) fn weaker_side(summary: &Summary) -> Option<SideId> {
    let (ahead, Rate { rate, low, .. }) = leader(summary);
    let is_plain = summary.decided() >= FEW_GAMES && rate >= UNFAIR && low > 0.5;
    (is_plain && is_between_generals(summary) && summary.best_play.is_some() && !summary.interrupted)
        .then_some(ahead.other())
}

/// `lever` tries the params, and gives none if there are none to try.
pub(super) fn remedy(
    setup: &Setup,
    summary: &Summary,
    behind: SideId,
    lever: impl FnOnce() -> Option<Lever>,
) -> String {
    if summary.has_unplayed_rules {
        let unplayed =
            if setup.specials.is_empty() { "The rules that it is meant for" } else { "Its special rules" };
        return format!(
            "{unplayed} were not played, and may decide the game, so try it on the table before you change it"
        );
    }
    let (side, now) =
        (&summary.sides[behind].in_sentence, Rate::of(summary.wins().by[behind], summary.decided()));
    if now.rate == 0.0 && !setup.facts.is_empty() {
        let facts = listed(setup.facts.iter().map(|it| format!("“{}”", it.title)), "and");
        return format!(
            "the result may hang on what the umpire is to judge ({facts}), which the bots took as written"
        );
    }
    match lever() {
        Some(Lever { name, from, to, rate, before, values }) if rate.low > before.unwrap_or(now).high => {
            format!(
                "the param that moves the result most is {name}. At {to} rather than {from}{}, {side} won {} of the decided games, up from {}. \
             To find its fairest value, sweep it: --sweep {name}={values}",
                before.map_or("", |_| ", with the side that it changes playing as written"),
                percent(rate.rate),
                percent(before.unwrap_or(now).rate)
            )
        }
        Some(_) if summary.games < GAMES_FOR_PARAMS => {
            format!(
                "{side} may need more troops, more time or an easier task. With more games, the report would say which param helps most"
            )
        }
        Some(_) => format!(
            "no param that was tried did much for {side}, so give that side more troops, more time or an easier task"
        ),
        None => format!(
            "give {side} more troops, more time or an easier task. Make a strength or a turn into a `param`, and --sweep will find its fairest value"
        ),
    }
}
