mod conduct;
pub(in crate::playtest) mod invariants;
mod margin;
mod puzzles;
mod rusher;
mod secrets;
mod skill;

use super::{Bot, Staff};
use crate::resolver::{Board, Ending, Observer, Player, Referee, RolledDice, SeededFaces, Stage};
use crate::rules::{SideId, UnitId};
use crate::setup::Setup;

/// Each ruleset, with its foot and its horse.
const FORCES: [(&str, &str, &str); 3] = [
    ("brom_geste", "legion_infantry", "spahis"),
    ("lasalle", "infantry", "cavalry"),
    ("generic", "infantry", "cavalry"),
];

/// The same for those whose rules are judged by trying them.
const TRIED_FORCES: [(&str, &str, &str); 3] = [
    ("shieldwall", "spearmen", "cavalry"),
    ("brigade", "infantry", "cavalry"),
    ("platoon", "section", "light_tank"),
];
#[track_caller]
pub(in crate::playtest) fn compiled(text: &str) -> Setup {
    let compiled = crate::compile(text);
    let errors: Vec<String> = compiled.diagnostics().iter().map(|it| it.message().to_owned()).collect();
    compiled.into_setup().unwrap_or_else(|| panic!("{errors:?} in\n{text}"))
}

fn unit(setup: &Setup, name: &str) -> UnitId {
    setup.units.find(|unit| unit.name == name).unwrap()
}

fn play<'s>(
    stage: &'s Stage<'s>,
    players: [&mut dyn Player; 2],
    seed: u64,
    observer: &mut dyn Observer,
) -> (Ending, Board<'s>) {
    let ([first, second], mut dice) = (players, RolledDice::new(SeededFaces::new(seed)));
    let mut referee = Referee::new(Board::new(stage), [first, second], &mut dice, observer);
    (referee.play().unwrap(), referee.board)
}

fn play_bots<'s>(
    staff: &Staff<'s>,
    stage: &'s Stage<'s>,
    bots: [Bot; 2],
    seed: u64,
    observer: &mut dyn Observer,
) -> (Ending, Board<'s>) {
    crate::playtest::play_game(staff, Board::new(stage), bots, [None; 2], seed, observer).unwrap()
}

/// Two equal forces, on ground that looks the same from either end.
fn mirror((rules, foot, horse): (&str, &str, &str), first: SideId) -> String {
    let side = |name: &str, home: &str, x: u32, [a, b, c]: [u32; 3]| {
        format!(
            "side {name} {{\n home {home}\n unit {name}1: {foot}, at ({x}, {a})\n unit {name}2: {foot}, at ({x}, {b})\n\
             unit {name}3: {horse}, at ({x}, {c})\n}}\n"
        )
    };
    format!(
        "scenario \"Mirror\"\nrules {rules}\ntable 60in x 48in\nmeasure in\nturns 24\nfirst {}\n\
         terrain {{\n hill crest: circle (30, 24) radius 6in\n woods copse: circle (22, 8) radius 4in\n\
         woods grove: circle (38, 40) radius 4in\n}}\n{}{}\
         victory {{\n red wins if holds(red, crest)\n blue wins if holds(blue, crest)\n\
         red wins if losses(red) < losses(blue)\n blue wins if losses(blue) < losses(red)\n draw otherwise\n}}\n",
        ["red", "blue"][first],
        side("red", "west", 8, [12, 24, 36]),
        side("blue", "east", 52, [36, 24, 12]),
    )
}
