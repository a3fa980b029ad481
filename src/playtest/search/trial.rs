//! One game of the search, which is played only until its result is certain.

use serde::{Deserialize, Serialize};

use super::luck::{self, Luck, LuckModel};
use crate::playtest::{Bot, Staff, Strategy, play_game};
use crate::resolver::{Board, Event, Observer, Presence, Runaway};
use crate::rules::{Expr, Figure, ForceId, Measure, Range, SideId, World};

/// How much the margin counts beside the result. It varies less, so fewer games tell as much.
const MARGIN: f64 = 0.7;
/// The least that the whole span of margins is taken to be worth. It shows the way where one side wins every game.
const LEAST_SLOPE: f64 = 0.15;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Outcome {
    /// Its index in the round.
    pub game: u64,
    /// The first side's: 2 for a win and 1 for a draw.
    halves: u8,
    /// The same, in hundredths.
    margin: i8,
    luck: Luck,
}

impl Outcome {
    /// The first side's, from 0 to 1.
    pub(super) fn score(self) -> f64 {
        f64::from(self.halves) / 2.0
    }
}

/// The first side's score in each of a round's games, evened out by the score that its margin usually went with.
pub(super) fn rewards(outcomes: &[Outcome], luck: &mut LuckModel) -> Vec<f64> {
    let mean =
        |of: &dyn Fn(Outcome) -> f64| outcomes.iter().map(|&it| of(it)).sum::<f64>() / outcomes.len() as f64;
    let (score, middle) = (mean(&Outcome::score), mean(&|it| f64::from(it.margin) / 100.0));
    let lead = |it: Outcome| f64::from(it.margin) / 100.0 - middle;
    let slope =
        (mean(&|it| lead(it) * it.score()) / (mean(&|it| lead(it) * lead(it)) + 1e-3)).max(LEAST_SLOPE);
    let reward =
        |&it: &Outcome| (1.0 - MARGIN) * it.score() + MARGIN * (score.clamp(0.02, 0.98) + slope * lead(it));
    let mut rewards: Vec<f64> = outcomes.iter().map(reward).collect();
    luck.discount(&mut rewards, outcomes.iter().map(|it| it.luck));
    rewards
}

pub(super) fn play<'s>(
    staff: &Staff<'s>,
    board: Board<'s>,
    bots: [Bot; 2],
    strategies: [Option<&Strategy>; 2],
    seed: u64,
    game: u64,
) -> Result<Outcome, Runaway> {
    let mut watcher = LuckWatcher { staff, luck: Luck::default() };
    let (ending, board) = play_game(staff, board, bots, strategies, seed, &mut watcher)?;
    let halves = ending.winner.map_or(1, |winner| if winner == SideId::First { 2 } else { 0 });
    let margin = (100.0 * staff.margin(&board, ending.winner)).round() as i8;
    Ok(Outcome { game, halves, margin, luck: watcher.luck })
}

struct LuckWatcher<'a, 's> {
    staff: &'a Staff<'s>,
    luck: Luck,
}

impl Observer for LuckWatcher<'_, '_> {
    fn see(&mut self, board: &Board<'_>, event: &Event, _: &[u32]) {
        luck::note(&mut self.luck, self.staff, board, event);
    }

    fn has_seen_enough(&self, board: &Board<'_>) -> bool {
        UntilCertain.has_seen_enough(board)
    }
}

/// The moves and volleys of a trial game, which are what its cost goes by. The author's plans have no say in it.
pub(super) fn deeds_in_a_game(staff: &Staff<'_>, bots: [Bot; 2]) -> f64 {
    const GAMES: u64 = 6;
    // Where orders are drawn, the general takes stock again before each.
    const DRAWN: f64 = 2.2;
    let (mut deeds, plain) = (Deeds(0.0), Strategy::default());
    let mut play =
        |seed| play_game(staff, Board::new(staff.stage), bots, [Some(&plain); 2], seed, &mut deeds).is_ok();
    // Rules that run away will do so again in a game that can tell of it.
    let games = (0..GAMES).take_while(|&seed| play(seed)).count();
    let is_drawn = staff.stage.setup.rules.phases.iter().any(|phase| phase.drawn.is_some());
    deeds.0 / games.max(1) as f64 * if is_drawn { DRAWN } else { 1.0 }
}

struct Deeds(f64);

impl Observer for Deeds {
    fn see(&mut self, board: &Board<'_>, event: &Event, _: &[u32]) {
        // A unit that does nothing still has to be thought about.
        self.0 += match event {
            Event::Moved { .. } | Event::Fired { .. } | Event::Shot { .. } => 1.0,
            Event::TurnBegan { .. } => 1.0 + board.setup.units.len() as f64 / 16.0,
            _ => 0.0,
        };
    }

    fn has_seen_enough(&self, board: &Board<'_>) -> bool {
        UntilCertain.has_seen_enough(board)
    }
}

pub(in crate::playtest) struct UntilCertain;

impl Observer for UntilCertain {
    fn see(&mut self, _: &Board<'_>, _: &Event, _: &[u32]) {}

    fn has_seen_enough(&self, board: &Board<'_>) -> bool {
        let results = board.setup.possible_results(&|expr| match *expr {
            Expr::Measure(measure) => range_to_come(board, measure),
            Expr::Figure(Figure::Turn, _) => Some(Range::from_to(board.turn, u32::MAX)),
            _ => None,
        });
        results.is_settled()
    }
}

/// All that the measure is now, or could become.
fn range_to_come(board: &Board<'_>, measure: Measure) -> Option<Range> {
    let setup = board.setup;
    // A unit that has changed hands and is still in play may be taken back.
    let count = |force: ForceId, counts: fn(Presence) -> bool| {
        let states = setup.counted(force).map(|unit| board.unit(unit));
        let (gone, in_play) = states.fold((0, 0), |(gone, in_play), it| match it.presence.is_standing() {
            true => (gone, in_play + 1),
            false => (gone + u32::from(counts(it.fate())), in_play),
        });
        Some(Range::from_to(gone, gone + in_play))
    };
    let is_gone = |side: SideId| {
        setup.units.ids().map(|it| board.unit(it)).all(|it| it.side != side || !it.presence.is_standing())
    };
    let now = || board.scene().measure(measure);
    match measure {
        Measure::Exited(force) => count(force, |fate| fate == Presence::Exited),
        Measure::Captured(force) => count(force, |fate| fate == Presence::Captured),
        Measure::Lost(force) => count(force, Presence::is_lost),
        Measure::Standing(force) | Measure::Inside(force, _) => count(force, |_| false),
        Measure::Broken(_) | Measure::Removed(_) => Some(Range::from_to(now(), 1)),
        Measure::Losses(force) => {
            let units = setup
                .counted(force)
                .filter(|&it| board.stage.roles[it].fighting || setup.units[it].is_leader);
            let states = units.map(|unit| board.unit(unit)).filter(|it| it.presence != Presence::Absent);
            let (lost, began) = states.fold((0, 0), |(lost, began), it| {
                (
                    lost + it.first_strength * u32::from(it.presence.is_lost() && it.fate().is_lost()),
                    began + it.first_strength,
                )
            });
            Some(Range::from_to(100.0 * f64::from(lost) / f64::from(began.max(1)), 100))
        }
        Measure::Holds(side, _) => is_gone(side).then(|| Range::exactly(0.0)),
        Measure::Controls(side, _) if now() == 1.0 => is_gone(side.other()).then(|| Range::exactly(1.0)),
        Measure::Controls(side, _) => is_gone(side).then(|| Range::exactly(0.0)),
        Measure::Score(_) | Measure::Strength(_) | Measure::ExitedStrength(_) | Measure::Count(..) => None,
    }
}
