//! One game between bots.

use super::{Bot, Staff, Strategy};
use crate::resolver::{Board, Ending, Observer, Referee, RolledDice, Runaway, SeededFaces};
use crate::rules::SideId;

/// Plays from `board` to the end, and gives the board as it was left.
pub(crate) fn play_game<'s>(
    staff: &Staff<'s>,
    board: Board<'s>,
    bots: [Bot; 2],
    strategies: [Option<&Strategy>; 2],
    seed: u64,
    observer: &mut dyn Observer,
) -> Result<(Ending, Board<'s>), Runaway> {
    let [mut first, mut second] =
        SideId::BOTH.map(|side| bots[side].player(staff, side, strategies[side], seed));
    let mut dice = RolledDice::new(SeededFaces::new(seed));
    let mut referee = Referee::new(board, [&mut *first, &mut *second], &mut dice, observer);
    Ok((referee.play()?, referee.board))
}
