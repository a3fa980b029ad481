//! `no-route` and `too-far` never fire where some played game gets the unit there.

use proptest::collection::vec;
use proptest::prelude::Strategy;
use proptest::sample::select;
use proptest::{prop_assert, proptest};

use crate::check::deploy::skirmish::{SKIRMISH, Skirmish};
use crate::diagnostic::Code;
use crate::geometry::samples::seeded;
use crate::playtest::{Bot, Staff};
use crate::resolver::{
    Board, Destination, Event, Observer, Offer, Order, Player, Referee, RolledDice, Scene, SeededFaces, Stage,
};
use crate::rules::{SideId, UnitId, WordId};
use crate::setup::Setup;

/// Makes for the exit with every order.
struct Runner<'a>(&'a Setup);

impl Player for Runner<'_> {
    fn lay(&mut self, _: &Scene<'_>, _: UnitId, kinds: &[WordId], chips: &mut [WordId]) {
        chips.fill(kinds[0]);
    }

    fn order(&mut self, _: &Scene<'_>, unit: UnitId, _: Offer) -> Order {
        Order::Move { to: Destination::Place(self.0.exits_of(unit)[0]), facing: None }
    }
}

/// The turn of each exit.
#[derive(Default)]
struct Exits(Vec<u32>);

impl Observer for Exits {
    fn see(&mut self, board: &Board<'_>, event: &Event, _: &[u32]) {
        self.0.extend(matches!(event, Event::Exited { .. }).then_some(board.turn));
    }
}

/// The first turn by which all of red is out, in any of some games.
fn soonest_out(setup: &Setup) -> Option<u32> {
    let stage = Stage::new(setup);
    let (staff, count) =
        (Staff::new(&stage), setup.units.iter().filter(|it| it.side == SideId::First).count());
    let play = |seed| {
        let (mut dice, mut exits) = (RolledDice::new(SeededFaces::new(seed)), Exits::default());
        let mut enemy = Bot::Idle.player(&staff, SideId::Second, None, seed);
        Referee::new(Board::new(&stage), [&mut Runner(setup), &mut *enemy], &mut dice, &mut exits)
            .play()
            .ok()?;
        exits.0.get(count - 1).copied()
    };
    // If the first game does not get there, there is most likely no way.
    [play(0)?].into_iter().chain((1..6).filter_map(play)).min()
}

fn any_piece() -> impl Strategy<Value = (&'static str, String)> {
    let crossing = (16..56, 0..48, 1..4)
        .prop_map(|(x, y, width)| format!("path ({x}, 0) (36, {y}) ({x}, 48), width {width}in"));
    let lane = (20..28, 0..48, 0..48)
        .prop_map(|(west, y, east)| format!("path (0, {west}) (36, {y}) (72, {east}), width 2in"));
    let patch = (14..56, 0..44, 2..16, 2..30)
        .prop_map(|(x, y, wide, deep)| format!("rect ({x}, {y}) ({}, {})", x + wide, y + deep));
    let round =
        (22..50, 0..48, 2..10).prop_map(|(x, y, radius)| format!("circle ({x}, {y}) radius {radius}in"));
    proptest::prop_oneof![
        (select(vec!["river", "stream"]), crossing),
        (select(vec!["road"]), lane),
        (select(vec!["woods", "bridge", "cliff", "ford"]), patch),
        (select(vec!["lake", "marsh"]), round),
    ]
}

const FORCES: [(&str, &str, &str); 8] = [
    ("generic with wagons", "wagon", "infantry"),
    ("generic with wagons", "wagon, road_bound", "infantry"),
    ("generic", "cavalry", "infantry"),
    ("lasalle with wagons", "wagon, road_bound", "infantry"),
    ("lasalle", "infantry, 6 bases, march_column", "infantry"),
    ("lasalle", "foot_artillery, limbered", "infantry"),
    ("brom_geste with wagons", "wagon", "spahis"),
    ("brom_geste", "legion_infantry, column", "spahis"),
];

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_error_where_a_played_game_gets_there(
        (rules, troop, enemy) in select(&FORCES[..]),
        pieces in vec(any_piece(), 1..6),
        start in select(vec!["enter by camp", "enter by gate", "enter by gate\narrive from turn 2 on 3+", "deploy in camp"]),
        exit in select(vec!["edge east", "edge north from 50in to 60in", "circle (62, 24) radius 3in"]),
        rule in select(vec!["", "amend pace { halve if turn >= 5 }", "amend pace { add 1d6 in if turn < 4 }"]),
        count in select(vec![1, 2, 3, 12]),
    ) {
        let terrain: String = pieces.iter().enumerate().map(|(number, (kind, shape))| format!("{kind} piece{number}: {shape}\n")).collect();
        let rule = if rule.is_empty() { String::new() } else { format!("rule \"House rule\" {{ {rule} }}") };
        let skirmish = Skirmish {
            rules,
            turns: "50",
            terrain: &terrain,
            more: &format!("zone camp: rect (0, 12) (12, 36)\nzone gate: edge west from 18in to 30in\nzone out: {exit}\n{rule}"),
            red: &format!("{start}\nexit by out\nunit runners: {troop}, count {count}"),
            blue: &format!("unit picket: {enemy}, at (4, 4), size 1in x 1in"),
            ..SKIRMISH
        };
        let setup = skirmish.compile().draft.expect("names and types are sound");
        let is_placed = setup.units.ids().all(|it| setup.units[it].position.is_some() || setup.entry_of(it).is_some());
        if let Some(turn) = is_placed.then(|| soonest_out(&setup)).flatten() {
            let just_enough = Skirmish { turns: &turn.to_string(), ..skirmish };
            let is_wolf = |code| matches!(code, Code::NoRoute | Code::TooFar | Code::NeverArrives);
            prop_assert!(!just_enough.compile().diagnostics.iter().any(|it| is_wolf(it.code)), "{}{}", just_enough.text(), just_enough.report());
        }
    }
}
