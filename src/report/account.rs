//! One game from start to verdict: played, recorded and set out as text.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{Chronicle, harmless, side_in_sentence, strategy, wrapped};
use crate::english::{capitalised, is_plural, listed, number, sentence};
use crate::playtest::{Bot, Staff, Strategy, play_game};
use crate::resolver::{Board, Ending, Runaway};
use crate::rules::{Expr, Measure, Reader, Scope, SideId, World};
use crate::setup::{Setup, VictoryLine};
use crate::store::record::{GameRecord, LoggedEvent, State, UnitFrame, Verdict};
use crate::wording::Voice;

/// Plays the game that this seed gives. A general with no strategy follows the author's plans.
pub(crate) fn record(
    staff: &Staff<'_>,
    bots: [Bot; 2],
    strategies: [Option<&Strategy>; 2],
    seed: u64,
) -> Result<GameRecord, Runaway> {
    let setup = staff.stage.setup;
    let (board, voice) = (Board::new(staff.stage), Voice::new(setup));
    let mut chronicle = Chronicle::new(&voice, &board);
    let (ending, board) = play_game(staff, board, bots, strategies, seed, &mut chronicle)?;
    let told = SideId::BOTH.into_iter().filter_map(|side| {
        let orders = strategy::in_sentences(&voice, staff.repertoire(side), strategies[side]?);
        let orders =
            if orders.is_empty() { "All is left to the general.".to_owned() } else { orders.join(" ") };
        let text = format!("The strategy of {}. {orders}", voice.side(side));
        Some(LoggedEvent { kind: LoggedEvent::DECISION.to_owned(), text, ..LoggedEvent::default() })
    });
    let mut events = chronicle.into_entries();
    events.splice(1..1, told);
    let bot_of = |side| (setup.side_group(side).name.clone(), bots[side].name().to_owned());
    Ok(GameRecord {
        seed,
        bots: SideId::BOTH.map(bot_of).into(),
        result: verdict(&voice, ending, &board),
        events,
    })
}

/// The line with only those of its alternatives that hold.
fn as_it_held(line: &VictoryLine, board: &Board<'_>) -> VictoryLine {
    fn held(condition: &Expr, holds: &dyn Fn(&Expr) -> bool) -> Expr {
        let parts = condition.parts().iter().filter(|part| holds(part)).map(|part| held(part, holds));
        match condition {
            Expr::Any(_) | Expr::All(_) => match <[Expr; 1]>::try_from(parts.collect::<Vec<_>>()) {
                Ok([only]) => only,
                Err(parts) => Expr::All(parts),
            },
            _ => condition.clone(),
        }
    }
    let scene = board.scene();
    let reader = Reader::new(&scene, Scope::of_side(line.winner.unwrap_or(SideId::First)));
    // An `otherwise` holds because the enemy's easiest line does not, and that is the last of them.
    let lines = board.setup.victory.iter().map(|it| &it.rule).filter(|it| it.winner != line.winner);
    let missed = || Some(Expr::Not(lines.filter_map(|it| it.condition.clone()).next_back()?.into()));
    let condition = line.condition.as_ref().map(|it| held(it, &|part| reader.truth(part))).or_else(missed);
    VictoryLine { condition, ..line.clone() }
}

fn verdict(voice: &Voice<'_>, Ending { turn, line, winner }: Ending, board: &Board<'_>) -> Verdict {
    let line = line.map(|line| as_it_held(&voice.setup.victory[line].rule, board));
    let text = (line.as_ref())
        .map_or("no victory line holds, so the game is drawn".to_owned(), |line| line_in_words(voice, line));
    Verdict {
        winner: winner.map(|side| voice.setup.side_group(side).name.clone()),
        level: line.and_then(|line| line.level),
        turn,
        text: sentence(&text) + &final_score(voice, board),
    }
}

/// Empty if the scenario keeps no score.
fn final_score(voice: &Voice<'_>, board: &Board<'_>) -> String {
    if voice.setup.scores.is_empty() {
        return String::new();
    }
    let of_side =
        |side| format!("{} to {}", number(board.scene().measure(Measure::Score(side))), voice.side(side));
    format!(" The score was {}.", listed(SideId::BOTH.map(of_side), "and"))
}

/// "The raiders win: they capture the convoy".
pub(crate) fn line_in_words(voice: &Voice<'_>, line: &VictoryLine) -> String {
    let reason = line.condition.as_ref().map_or("no other result holds".to_owned(), |it| voice.condition(it));
    // The winner has just been named.
    let winner = line.winner.map(|side| (voice.side(side), is_plural(&voice.setup.side_group(side).title)));
    let shortened = winner.and_then(|(name, is_plural)| {
        Some(format!(
            "{} {}",
            if is_plural { "they" } else { "it" },
            reason.strip_prefix(&name)?.strip_prefix(' ')?
        ))
    });
    format!("{}: {}", voice.result(line), shortened.unwrap_or(reason))
}

/// An event and its consequences, as they are told together.
pub(super) struct Passage<'a> {
    pub turn: &'a str,
    /// Empty before the turn's first phase.
    pub phase: &'a str,
    /// The first may have no text, where what it changed is not worth telling.
    pub entries: &'a [LoggedEvent],
}

/// The entries in runs, each of which begins with something worth telling.
pub(super) fn passages(entries: &[LoggedEvent]) -> Vec<Passage<'_>> {
    let (mut turn, mut phase) = ("", "");
    let runs = entries.chunk_by(|_, next| next.follows || next.text.is_empty());
    runs.map(|entries| {
        match entries[0].kind.as_str() {
            LoggedEvent::TURN => (turn, phase) = (entries[0].text.as_str(), ""),
            LoggedEvent::PHASE => phase = &entries[0].text,
            _ => {}
        }
        Passage { turn, phase, entries }
    })
    .collect()
}

impl Passage<'_> {
    /// Those of its entries that have a sentence.
    pub(super) fn sentences(&self) -> impl Iterator<Item = &LoggedEvent> {
        self.entries.iter().filter(|entry| {
            !entry.text.is_empty() && entry.kind != LoggedEvent::TURN && entry.kind != LoggedEvent::PHASE
        })
    }

    fn text(&self) -> String {
        let with_dice = |entry: &LoggedEvent| match entry.dice_in_words() {
            dice if dice.is_empty() => entry.text.clone(),
            dice => format!("{} [{dice}].", entry.text.trim_end_matches('.')),
        };
        self.sentences().map(with_dice).collect::<Vec<_>>().join(" ")
    }
}

/// The events under the headings of their turns and phases, leaving out phases in which nothing happened.
pub(super) fn events_in_words(entries: &[LoggedEvent]) -> String {
    let mut page = String::new();
    let mut is_phase_headed = false;
    let mut opening = entries.iter().take_while(|entry| entry.kind != LoggedEvent::TURN);
    if opening.any(|entry| entry.kind == LoggedEvent::DECISION && !entry.text.is_empty()) {
        page += "\nBefore the first turn\n";
    }
    for passage in passages(entries) {
        match passage.entries[0].kind.as_str() {
            LoggedEvent::TURN => _ = writeln!(page, "\n{}", passage.turn),
            LoggedEvent::PHASE => is_phase_headed = false,
            _ => {}
        }
        let text = passage.text();
        if text.is_empty() {
        } else if passage.phase.is_empty() {
            page += &wrapped(&text, "  ", "    ");
        } else {
            if !std::mem::replace(&mut is_phase_headed, true) {
                let _ = writeln!(page, "  {}", passage.phase);
            }
            page += &wrapped(&text, "    ", "      ");
        }
    }
    page
}

pub(crate) fn in_words(setup: &Setup, record: &GameRecord) -> String {
    let players = SideId::BOTH.map(|side| {
        let bot = record.bots.get(&setup.side_group(side).name).map_or("", String::as_str);
        format!("{} ({bot} bot)", side_in_sentence(setup, side))
    });
    let mut page = format!("{}\n", setup.title());
    page += &wrapped(
        &format!(
            "{}, seed {}. Dice are in square brackets.",
            capitalised(&listed(players, "against")),
            record.seed
        ),
        "",
        "",
    );
    page += &events_in_words(&record.events);
    page += "\nAt the end\n";
    let frames = record.events.iter().flat_map(|entry| &entry.changes);
    let last: BTreeMap<&str, &UnitFrame> = frames.map(|frame| (frame.unit.as_str(), frame)).collect();
    for side in SideId::BOTH {
        let _ = writeln!(page, "  {}", setup.side_group(side).title);
        for (id, unit) in setup.units.entries().filter(|(_, unit)| unit.side == side) {
            let Some(frame) = last.get(unit.name.as_str()) else { continue };
            let began =
                record.events[0].changes.get(id.index()).map_or(unit.strength, |first| first.strength);
            let state = match frame.state {
                State::Waiting => "never arrived".to_owned(),
                State::Absent => "took no part".to_owned(),
                State::Exited => "got away".to_owned(),
                State::Lost => "lost".to_owned(),
                State::Captured => "captured".to_owned(),
                State::Standing if frame.strength == began => "on the table".to_owned(),
                State::Standing => {
                    format!("{} of {} left", frame.strength, setup.strength_in_words(id, began))
                }
            };
            let _ = writeln!(page, "    {}: {state}", unit.title);
        }
    }
    page += &format!("\nResult, after turn {}\n", record.result.turn);
    harmless(&(page + &wrapped(&record.result.text, "  ", "  ")))
}
