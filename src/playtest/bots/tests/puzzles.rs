//! The general reads what wins from the victory lines, with no plan and no search to tell him.

use super::{compiled, play_bots};
use crate::playtest::{Bot, Staff};
use crate::resolver::{Board, Event, Observer, Stage};
use crate::rules::SideId;

const GAMES: u64 = 30;

/// Blue, who is written first, must win so many of the games against a general.
#[track_caller]
fn solves(text: &str, least: usize) {
    let setup = compiled(text);
    let stage = Stage::new(&setup);
    let staff = Staff::new(&stage);
    let is_won = |&seed: &u64| {
        play_bots(&staff, &stage, [Bot::General; 2], seed, &mut ()).0.winner == Some(SideId::First)
    };
    let won = (0..GAMES).filter(is_won).count();
    assert!(won >= least, "Blue won {won} of {GAMES}");
}

macro_rules! puzzle {
    ($name:literal) => {
        include_str!(concat!("../../../../tests/fixtures/puzzles/", $name, ".sand"))
    };
}

#[test]
fn he_stays_away_when_time_is_on_his_side() {
    solves(puzzle!("keep_away"), 27);
}

#[test]
fn he_takes_one_place_when_one_is_enough() {
    solves(puzzle!("one_of_two"), 22);
}

#[test]
fn he_gives_up_the_wagon_that_he_does_not_need() {
    solves(puzzle!("third_wagon"), 22);
}

#[test]
fn he_takes_the_long_way_round_an_enemy() {
    solves(puzzle!("long_way"), 27);
}

#[test]
fn he_gets_to_the_bridge_before_a_faster_enemy() {
    solves(puzzle!("bridge"), 27);
}

#[test]
fn his_horsemen_dismount_to_take_a_house() {
    solves(puzzle!("house"), 24);
}

#[test]
fn he_holds_off_from_a_stronger_enemy_until_his_reinforcements_come() {
    struct FirstShot(Option<u32>);
    impl Observer for FirstShot {
        fn see(&mut self, board: &Board<'_>, event: &Event, _: &[u32]) {
            self.0 =
                self.0.or(matches!(event, Event::Fired { .. } | Event::Charged { .. }).then_some(board.turn));
        }
    }
    let first_shot = |text: &str| {
        let (setup, mut seen) = (compiled(text), FirstShot(None));
        let stage = Stage::new(&setup);
        play_bots(&Staff::new(&stage), &stage, [Bot::General; 2], 1, &mut seen);
        seen.0.unwrap()
    };
    // Reinforcements that would come too late are not waited for.
    let [waiting, alone] =
        ["turn 9", "turn 15"].map(|turn| first_shot(&puzzle!("relief").replace("turn 5", turn)));
    assert!(waiting > alone + 1, "turns {waiting} and {alone}");
    solves(puzzle!("relief"), 20);
}

#[test]
fn he_sends_somebody_to_each_place_that_he_cannot_do_without() {
    let text = "scenario \"Beacons\"\nrules generic\ntable 6ft x 4ft\nmeasure in\nturns 6\n\
        marker near: at (10, 6), radius 4in\nmarker far: at (44, 44), radius 4in\n\
        side blue {\nunit one: cavalry, at (8, 14)\nunit two: cavalry, at (8, 20)\n}\n\
        side red {\nstay\nunit post: infantry, at (38, 4), facing east\nunit more: infantry, at (41, 4), facing east\n}\n\
        victory {\nblue wins if holds(blue, near) and holds(blue, far)\nred wins otherwise\n}\n";
    solves(text, 27);
}
