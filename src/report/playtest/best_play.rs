//! What the search for strategies found: as figures, and as part of the page.

use std::collections::BTreeMap;

use serde::Serialize;

use super::summary::share;
use super::{Summary, grouped, table, tracks};
use crate::document::{Block, Text};
use crate::english::{capitalised, listed, sentence};
use crate::playtest::{Batch, BestPlay, Instruction, Mission, Mix, Rate, Staff, Wins};
use crate::report::bar::percent;
use crate::report::strategy;
use crate::rules::SideId;
use crate::setup::Setup;
use crate::wording::Voice;

/// In log-odds: an instruction that gains less than this, or than this share of the best one, is no key idea.
const KEY_GAIN: [f64; 2] = [0.25, 0.4];
const MOST_KEY_IDEAS: usize = 2;
/// A smaller gain than this by a last answer could well be chance.
const SLIGHT: f64 = 0.08;
/// A side that scores less than this, in at least so many games, has only found ways to lose.
const HOPELESS: f64 = 0.03;
const FEW_GAMES: u64 = 100;
/// The games that are watched to see what the general does of his own accord.
const GAMES_WATCHED: u64 = 8;
/// An instruction other than the usual one is set out if it is given in this share of the games; but only so many.
const WORTH_TELLING: f64 = 0.25;
const MOST_VARIATIONS: usize = 4;
const GIVES_WAY: &str = "Troops break off such a task when they must, to reach an objective in time.";

#[derive(Debug, Clone, Serialize)]
pub(crate) struct BestPlaySummary {
    pub search_games: u64,
    /// By side, for each that has a general.
    pub strategies: BTreeMap<String, StrategySummary>,
    /// With both sides following the author's plans.
    pub as_planned: Pairing,
    /// By the side that plays its best, while the other follows the plans.
    pub against_plans: BTreeMap<String, Pairing>,
    /// The first side's score against the second's sharpest answer, and with its own. A draw is a half.
    pub range: [f64; 2],
    /// For each side that won any, a typical win.
    pub games_to_read: BTreeMap<String, GameToRead>,
    /// Where each side's units went in a game of its commonest strategy.
    #[serde(skip)]
    pub tracks: [Option<tracks::Tracks>; 2],
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct StrategySummary {
    /// Of the commonest instructions, for `play --strategy`.
    pub code: String,
    pub orders: Vec<String>,
    /// What the general mostly did with the groups that had no task, as clauses.
    pub conduct: Vec<String>,
    /// The instructions that seemed to matter most, as clauses.
    pub key_ideas: Vec<String>,
    /// Other instructions that are often given, the commonest first.
    pub variations: Vec<Variation>,
    /// Whether it gives a task that the troops will leave for an objective.
    #[serde(skip)]
    gives_way: bool,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Variation {
    pub order: String,
    pub share: f64,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Pairing {
    pub games: u64,
    /// Each side's share of them.
    pub wins: BTreeMap<String, f64>,
    #[serde(skip)]
    pub counts: Wins,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct GameToRead {
    pub seed: u64,
    /// By side.
    pub strategies: BTreeMap<String, String>,
}

fn by_side<T>(setup: &Setup, of: impl Fn(SideId) -> Option<T>) -> BTreeMap<String, T> {
    SideId::BOTH
        .into_iter()
        .filter_map(|side| Some((setup.side_group(side).name.clone(), of(side)?)))
        .collect()
}

impl BestPlaySummary {
    /// `typical` has the seed of a typical win for each side.
    pub(super) fn new(
        voice: &Voice<'_>,
        staff: &Staff<'_>,
        batch: &Batch,
        best: &BestPlay,
        typical: [Option<u64>; 2],
    ) -> Self {
        let (setup, mixes) = (voice.setup, best.mixes.each_ref().map(Option::as_ref));
        let pairing = |counts: Wins| Pairing {
            games: counts.games,
            wins: by_side(setup, |side| Some(share(counts.by[side], counts.games))),
            counts,
        };
        let game = |seed: u64| GameToRead {
            seed,
            strategies: by_side(setup, |side| {
                Some(Mix::draw(mixes, setup.first, seed)[side].as_ref()?.code())
            }),
        };
        Self {
            search_games: best.search_games,
            strategies: by_side(setup, |side| strategy_summary(voice, staff, batch, side, mixes)),
            as_planned: pairing(best.as_planned.wins(setup)),
            against_plans: by_side(setup, |side| mixes[side].map(|_| pairing(best.one_at_best[side]))),
            range: best.range,
            games_to_read: by_side(setup, |side| typical[side].map(game)),
            tracks: SideId::BOTH.map(|side| tracks::Tracks::of_best_play(staff, batch, mixes, side)),
        }
    }
}

fn strategy_summary(
    voice: &Voice<'_>,
    staff: &Staff<'_>,
    batch: &Batch,
    side: SideId,
    mixes: [Option<&Mix>; 2],
) -> Option<StrategySummary> {
    let (repertoire, mix) = (staff.repertoire(side), mixes[side]?);
    let (usual, seeds) = (
        repertoire.in_effect(staff, &mix.usual()),
        (0..GAMES_WATCHED.min(batch.games)).map(|index| batch.game_seed(index)),
    );
    let games = seeds.map(|seed| (seed, Mix::draw(mixes, voice.setup.first, seed)[side.other()].take()));
    let conduct = staff.conduct(side, &usual, batch.bots[side.other()], games);
    let clause = |question: usize, answer: usize| {
        let (body, instruction) = repertoire.instruction(question, answer)?;
        Some(strategy::in_a_clause(voice, body, instruction))
    };
    let given = usual.0.iter().map(|&answer| usize::from(answer)).enumerate();
    let mut gains: Vec<_> =
        given.map(|(question, answer)| (mix.gain(question, answer), question, answer)).collect();
    gains.sort_by(|a, b| b.0.total_cmp(&a.0));
    let least = gains.first().map_or(0.0, |best| KEY_GAIN[0].max(KEY_GAIN[1] * best.0));
    let key = gains.iter().take(MOST_KEY_IDEAS).filter(|(gain, ..)| *gain >= least);
    let commonest = mix.usual();
    let others = mix.shares().filter(|&(question, answer, share)| {
        answer != usize::from(commonest.0[question]) && share >= WORTH_TELLING
    });
    let mut variations: Vec<_> = others
        .filter_map(|(question, answer, share)| Some(Variation { order: clause(question, answer)?, share }))
        .collect();
    variations.sort_by(|a, b| b.share.total_cmp(&a.share));
    Some(StrategySummary {
        conduct: conduct.iter().map(|(body, it)| strategy::in_a_clause(voice, body, it)).collect(),
        code: usual.code(),
        orders: strategy::in_sentences(voice, repertoire, &usual),
        key_ideas: key.filter_map(|&(_, question, answer)| clause(question, answer)).collect(),
        variations,
        gives_way: staff.has_objectives(side)
            && repertoire.read(&usual).any(|(_, it)| {
                matches!(it, Instruction::Mission(Mission::Stand | Mission::Withdraw | Mission::Fight))
            }),
    })
}

pub(super) fn blocks(setup: &Setup, summary: &Summary, has_maps: bool) -> Vec<Block> {
    let Some(best) = &summary.best_play else { return Vec::new() };
    let mut blocks = Vec::new();
    for side in SideId::BOTH {
        let own = &summary.sides[side];
        let Some(usual) = best.strategies.get(&own.name) else { continue };
        blocks.push(Block::heading(format!("The best play found for {}", own.in_sentence)));
        if summary.games >= FEW_GAMES
            && share(2 * summary.wins().by[side] + summary.draws, 2 * summary.games) < HOPELESS
        {
            let text = format!(
                "Nothing that was tried gave {} a real chance, so no play is set out.",
                own.in_sentence
            );
            blocks.push(Block::paragraph(text));
            continue;
        }
        let has_key = !usual.key_ideas.is_empty() && usual.orders.len() > 1;
        let key = sentence(&format!("what matters most is to {}", listed(&usual.key_ideas, "and")));
        blocks.extend(has_key.then(|| Block::paragraph(key)));
        blocks.extend(
            (!usual.orders.is_empty()).then(|| Block::bullets(usual.orders.iter().map(String::as_str))),
        );
        blocks.extend(usual.gives_way.then(|| Block::paragraph(GIVES_WAY)));
        let conduct = listed(&usual.conduct, "and");
        blocks.extend(match (usual.orders.is_empty(), conduct.is_empty()) {
            (true, true) => {
                Some(Block::paragraph("No instruction did better than the general’s own judgement."))
            }
            (true, false) => Some(Block::paragraph(format!(
                "No instruction did better than the general’s own judgement, which was mostly to {conduct}."
            ))),
            (false, false) => {
                Some(Block::paragraph(format!("Beyond that, the general mostly chose to {conduct}.")))
            }
            (false, true) => None,
        });
        let variations = usual
            .variations
            .iter()
            .take(MOST_VARIATIONS)
            .map(|it| format!("{} (in {} of the games)", it.order, percent(it.share)));
        let variations = variations.collect::<Vec<_>>().join("; ");
        blocks.extend(
            (!variations.is_empty())
                .then(|| Block::note(format!("About as good, and sometimes played instead: {variations}."))),
        );
        blocks.extend(best.tracks[side].as_ref().filter(|_| has_maps).map(|it| it.map(setup, side)));
    }
    blocks.extend([Block::heading("How much the strategy matters"), pairings(summary, best)]);
    blocks
}

fn pairings(summary: &Summary, best: &BestPlaySummary) -> Block {
    let row = |label: String, wins: Wins| {
        let rates = wins.by.map(|won| Text::from(percent(share(won, wins.games))));
        [capitalised(&label).into(), grouped(wins.games).into()].into_iter().chain(rates).collect()
    };
    let both = best.against_plans.len() == 2;
    let one_sided = summary.sides.iter().filter(|_| both).filter_map(|side| {
        Some(row(format!("only {} at best", side.in_sentence), best.against_plans.get(&side.name)?.counts))
    });
    let rows = [row("as written".to_owned(), best.as_planned.counts)].into_iter().chain(one_sided);
    let winners = summary.sides.each_ref().map(|side| format!("{} won", capitalised(&side.title)));
    let at_best = row(if both { "both at best" } else { "at best" }.to_owned(), summary.wins());
    let is_worse = |side: SideId| {
        let rate = |wins: Wins| Rate::of(wins.by[side], wins.games);
        let alone = best.against_plans.get(&summary.sides[side].name);
        alone.is_some_and(|it| rate(it.counts).high < rate(best.as_planned.counts).low)
    };
    let caution = if SideId::BOTH.into_iter().any(is_worse) {
        " Best play is an answer to the enemy’s best, so against one who plays as written it can do worse than the plans."
    } else {
        ""
    };
    Block::Together(vec![
        table(&["Play", "Games", &winners[0], &winners[1]], rows.chain([at_best])),
        Block::paragraph(sharpest(summary, best) + caution),
        Block::note(
            "A side that plays as written follows its plan lines, if it has any, from the positions on the umpire’s map.",
        ),
    ])
}

/// What each side could still gain, by the last answer that the search had to the other's best play.
fn sharpest(summary: &Summary, best: &BestPlaySummary) -> String {
    let score = share(2 * summary.wins().by[0] + summary.draws, 2 * summary.games);
    let gains = summary
        .sides
        .iter()
        .zip([best.range[1] - score, score - best.range[0]])
        .filter(|(_, gain)| *gain > SLIGHT);
    let gains: Vec<String> = gains
        .map(|(side, gain)| format!("about {:.0} points for {}", 100.0 * gain, side.in_sentence))
        .collect();
    if gains.is_empty() {
        "A last answer to the enemy’s best play gained little or nothing for either side.".to_owned()
    } else {
        format!("A last answer to the enemy’s best play still gained {}.", listed(gains, "and"))
    }
}
