//! No play, however wild, on any ground, breaks the board.

use std::fmt::Write;

use super::{FORCES, TRIED_FORCES};
use crate::geometry::Going;
use crate::playtest::bots::BotDice;
use crate::playtest::{Bot, Staff, Strategy, play_game};
use crate::resolver::{Board, Event, Observer, Stage};
use crate::rules::SideId;

const EDGES: [&str; 4] = ["north", "east", "south", "west"];
const KINDS: [&str; 8] = ["hill", "woods", "rough", "town", "lake", "marsh", "cliff", "building"];
/// A gun and a leader for each ruleset.
const OTHERS: [(&str, &str); 6] = [
    ("machine_gun", "mounted_leader"),
    ("foot_artillery", "commander"),
    ("artillery", "commander"),
    ("archers", "chief"),
    ("artillery", "brigadier"),
    ("mortar", "officer"),
];

pub(in crate::playtest) fn generated(seed: u64) -> String {
    let mut bot_dice = BotDice::new(true, seed);
    let mut roll = |count: usize| bot_dice.below(count);
    let which = seed as usize % OTHERS.len();
    let ((rules, foot, horse), (gun, leader)) = ([FORCES, TRIED_FORCES].concat()[which], OTHERS[which]);
    let column = if ["shieldwall", "platoon"].contains(&rules) { "" } else { ", column" };
    let mut text = format!(
        "scenario \"Generated\"\nrules {rules} with wagons, plundering\ntable 60in x 48in\nmeasure in\nturns {}\nterrain {{\n",
        if rules == "lasalle" { 24 } else { 8 }
    );
    if roll(2) == 0 {
        let (y, crossing) = (8 + roll(30), ["bridge", "ford"][roll(2)]);
        writeln!(
            text,
            "river water: path (30, 0) (30, 48), width 2in\n{crossing} way: rect (28, {y}) (32, {})",
            y + 3
        )
        .unwrap();
    }
    for piece in 0..roll(6) {
        let (kind, x, y, radius) = (KINDS[roll(KINDS.len())], 20 + roll(20), 4 + roll(40), 2 + roll(3));
        writeln!(text, "{kind} piece{piece}: circle ({x}, {y}) radius {radius}in").unwrap();
    }
    text += "wall fence: path (18, 10) (22, 30), width 1in\n}\nmarker goal: at (38, 24)\n";
    for (side, home, away) in [("red", "west", "east"), ("blue", "east", "west")] {
        let (door, posture) = (EDGES[roll(4)], ["", "hidden", "held until turn 3", "stay"][roll(4)]);
        let haul = ["stay".to_owned(), format!("exit by {side}_out")][roll(2)].clone();
        writeln!(
            text,
            "zone {side}_ground: edge {home}, depth 16in\nzone {side}_door: edge {door} from 4in to 20in\n\
             zone {side}_out: edge {away}, depth 36in\nside {side} {{\nhome {home}\ndeploy in {side}_ground\n\
             leader {side}_chief: {leader}\nunit {side}_foot: {foot}, count {}\nunit {side}_gun: {gun}\n\
             group {side}_wing {{\n{posture}\nunit {side}_horse: {horse}\nleader {side}_captain: with {side}_horse\n}}\n\
             group {side}_train {{\n{haul}\nunit {side}_carts: wagon, count 2\n}}\n\
             group {side}_relief {{\narrive from turn 2 on 3+\nenter by {side}_door\nunit {side}_late: {foot}{column}, count 2\n}}\n}}",
            1 + roll(2)
        )
        .unwrap();
    }
    text + "score red: 1 per captured(blue_train)\nscore blue: 1 per captured(red_train)\nscore red: 2 if controls(red, goal)\n\
            victory {\nred wins if score(red) > score(blue)\nblue wins otherwise\n}\n"
}

/// Any answer to each question.
pub(in crate::playtest) fn any_strategies(staff: &Staff<'_>, seed: u64) -> [Strategy; 2] {
    let mut dice = BotDice::new(true, seed);
    SideId::BOTH.map(|side| {
        Strategy(
            staff
                .repertoire(side)
                .questions
                .iter()
                .map(|it| dice.below(it.instructions.len() + 1) as u8)
                .collect(),
        )
    })
}

struct Inspector<'a> {
    text: &'a str,
    seed: u64,
    /// Of each side, when last counted.
    strengths: [u32; 2],
}

impl Observer for Inspector<'_> {
    fn see(&mut self, board: &Board<'_>, event: &Event, _: &[u32]) {
        if !matches!(event, Event::PhaseBegan { .. } | Event::TurnBegan { .. }) {
            return;
        }
        let (scene, setup) = (board.scene(), board.setup);
        let require = |holds: bool, fault: &dyn Fn() -> String| {
            assert!(holds, "{} on turn {} with seed {} of\n{}", fault(), board.turn, self.seed, self.text);
        };
        let on_table: Vec<_> = SideId::BOTH.into_iter().flat_map(|side| scene.units_of(side)).collect();
        for &(id, state) in &on_table {
            let (name, footprint) = (&setup.units[id].name, &state.footprint);
            require(setup.table.holds(footprint), &|| format!("{name} is off the table"));
            require(scene.router(id).going_at(footprint.centre) != Going::Closed, &|| {
                format!("{name} is on closed ground")
            });
            require(state.strength <= setup.units[id].strength, &|| format!("{name} has grown"));
            for (other, its) in
                on_table.iter().filter(|(other, its)| *other < id && its.takes_room() && state.takes_room())
            {
                require(!its.footprint.overlaps(footprint), &|| {
                    format!("{name} overlaps {}", setup.units[*other].name)
                });
            }
        }
        let strengths = SideId::BOTH.map(|side| {
            let units = setup.units.ids().map(|unit| board.unit(unit));
            units
                .filter(|unit| unit.side == side && !unit.presence.is_lost())
                .map(|unit| unit.strength)
                .sum::<u32>()
        });
        require((0..2).all(|side| strengths[side] <= self.strengths[side]), &|| {
            "a side has grown".to_owned()
        });
        self.strengths = strengths;
    }
}

#[test]
fn any_legal_play_keeps_the_board_sound() {
    let (scenarios, mut played) = (24, 0);
    for number in 0..scenarios {
        let text = generated(number);
        let Some(setup) = crate::compile(&text).into_setup() else { continue };
        let stage = Stage::new(&setup);
        let staff = Staff::new(&stage);
        for (seed, bots) in
            (0..).zip([[Bot::Random; 2], [Bot::Random; 2], [Bot::General, Bot::Random], [Bot::General; 2]])
        {
            let mut inspector = Inspector { text: &text, seed, strengths: [u32::MAX; 2] };
            let strategies = any_strategies(&staff, number + seed);
            let strategies = strategies.each_ref().map(Some);
            let (ending, _) =
                play_game(&staff, Board::new(&stage), bots, strategies, seed, &mut inspector).unwrap();
            assert_eq!(ending.turn, setup.turns.rule.count);
        }
        played += 1;
    }
    assert!(3 * played >= 2 * scenarios, "only {played} of the scenarios compiled");
}
