//! The general against lesser players.

use super::rusher::Rusher;
use super::{FORCES, TRIED_FORCES, compiled, mirror, play, play_bots};
use crate::playtest::{Bot, Staff};
use crate::resolver::{Player, Stage};
use crate::rules::SideId;

/// The games that he won and lost, from each end and moving first and second.
fn record_against_rusher(forces: (&str, &str, &str), games_each: usize) -> [u32; 2] {
    let mut record = [0; 2];
    // Mirrored games on one seed tend to end alike, so each game has its own.
    let mut seeds = 0..;
    for first in SideId::BOTH {
        let setup = compiled(&mirror(forces, first));
        let stage = Stage::new(&setup);
        let staff = Staff::new(&stage);
        let sides = SideId::BOTH.into_iter().cycle().take(2 * games_each);
        for (side, seed) in sides.zip(&mut seeds) {
            let mut general = Bot::General.player(&staff, side, None, seed);
            let mut players: [&mut dyn Player; 2] = [&mut *general, &mut Rusher];
            players.rotate_left(side as usize);
            if let Some(winner) = play(&stage, players, seed, &mut ()).0.winner {
                record[usize::from(winner != side)] += 1;
            }
        }
    }
    record
}

#[test]
fn the_general_beats_a_player_who_only_advances_and_attacks() {
    assert_he_beats_the_rusher(FORCES);
}

#[test]
fn by_trying_the_rules_he_beats_a_player_who_only_advances() {
    assert_he_beats_the_rusher(TRIED_FORCES);
}

fn assert_he_beats_the_rusher(each: [(&str, &str, &str); 3]) {
    // Fewer games cannot tell the narrowest margin from chance.
    let games = std::env::var("SKILL_GAMES").map_or(600, |games| games.parse::<u32>().unwrap());
    for forces in each {
        let [won, lost] = record_against_rusher(forces, games as usize / 4);
        println!("{}: won {won} and lost {lost} of {games}", forces.0);
        assert!(2 * won >= games && 10 * won >= 7 * (won + lost), "{}: won {won}, lost {lost}", forces.0);
    }
}

#[test]
fn a_game_does_not_depend_on_those_played_before_it() {
    let setup = compiled(include_str!("../../../../tests/fixtures/desert_convoy.sand"));
    let last_of = |seeds: &[u64]| {
        let stage = Stage::new(&setup);
        let staff = Staff::new(&stage);
        let games: Vec<_> =
            seeds.iter().map(|&seed| play_bots(&staff, &stage, [Bot::General; 2], seed, &mut ())).collect();
        let (ending, board) = games.last().unwrap();
        (
            *ending,
            setup
                .units
                .ids()
                .map(|unit| (board.unit(unit).footprint, board.unit(unit).strength))
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!(last_of(&[7]), last_of(&[1, 2, 3, 4, 7]));
}
