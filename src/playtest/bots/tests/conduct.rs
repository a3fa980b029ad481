//! What a wargamer would expect the general to do.

use super::{FORCES, compiled, play_bots, unit};
use crate::geometry::INCH;
use crate::playtest::{Bot, Staff};
use crate::resolver::{Board, Event, Observer, Stage};
use crate::rules::SideId;
use crate::setup::Setup;

const SEEDS: u64 = 4;

/// Each event, with its turn.
#[derive(Default)]
struct Events(Vec<(u32, Event)>);

impl Observer for Events {
    fn see(&mut self, board: &Board<'_>, event: &Event, _: &[u32]) {
        self.0.push((board.turn, *event));
    }
}

impl Events {
    /// When the named unit first took an action or a reaction of this name.
    fn first_took(&self, setup: &Setup, name: &str, deed: &str) -> Option<usize> {
        self.0.iter().position(|(_, event)| {
            matches!(*event, Event::Acted { unit, action, .. }
                if setup.units[unit].name == name && setup.rules.actions[action].name == deed)
        })
    }
}

/// Red's general plays `enemy`, and must win every game, in which `check` must also hold.
#[track_caller]
fn always_wins(text: &str, enemy: Bot, check: impl Fn(&Setup, &Events) -> bool) {
    let setup = compiled(text);
    let stage = Stage::new(&setup);
    let staff = Staff::new(&stage);
    for seed in 0..SEEDS {
        let mut events = Events::default();
        let (ending, _) = play_bots(&staff, &stage, [Bot::General, enemy], seed, &mut events);
        assert_eq!(ending.winner, Some(SideId::First), "seed {seed} of\n{text}");
        assert!(check(&setup, &events), "seed {seed} of\n{text}");
    }
}

fn scenario(rules: &str, turns: u32, body: &str, red_wins_if: &str) -> String {
    format!(
        "scenario \"Conduct\"\nrules {rules} with wagons\ntable 48in x 48in\nmeasure in\nturns {turns}\n{body}\n\
         victory {{\nred wins if {red_wins_if}\nblue wins otherwise\n}}\n"
    )
}

#[test]
fn a_convoy_and_its_escort_find_the_bridge_from_any_edge() {
    let (up, across) = ("path (24, 0) (24, 48)", "path (0, 24) (48, 24)");
    let crossings = [
        ("west", "east", up, "(22, 34) (26, 37)"),
        ("east", "west", up, "(22, 11) (26, 14)"),
        ("south", "north", across, "(11, 22) (14, 26)"),
        ("north", "south", across, "(34, 22) (37, 26)"),
    ];
    for ((rules, foot, horse), (from, to, river, bridge)) in
        FORCES.into_iter().flat_map(|it| crossings.map(|way| (it, way)))
    {
        let body = format!(
            "terrain {{\nriver water: {river}, width 2in\nbridge span: rect {bridge}\n}}\n\
             zone way_in: edge {from} from 14in to 34in\nzone way_out: edge {to} from 18in to 30in\n\
             side red {{\nhome {from}\nenter by way_in\nunit van: {horse}\n\
             group train {{\nexit by way_out\nunit carts: wagon, count 3\n}}\nunit rear: {foot}, column, count 2\n}}\n\
             side blue {{\nhome {to}\nunit picket: {foot}, column, at (6, 6)\n}}"
        );
        let turns = match rules {
            "lasalle" => 32,
            "generic" => 16,
            _ => 10,
        };
        always_wins(&scenario(rules, turns, &body, "exited(train) == 3"), Bot::Idle, |_, _| true);
    }
}

#[test]
fn troops_spread_to_every_place_that_scores() {
    for (rules, foot, horse) in FORCES {
        let body = format!(
            "marker mill: at (24, 8)\nmarker cross: at (24, 40), controlled by blue\n\
             side red {{\nhome west\nunit a: {foot}, at (6, 18)\nunit b: {horse}, at (6, 30)\n}}\n\
             side blue {{\nhome east\nunit c: {foot}, at (44, 24)\n}}\n\
             score red: 1 if holds(red, mill)\nscore red: 1 if controls(red, cross)"
        );
        always_wins(&scenario(rules, 16, &body, "score(red) == 2"), Bot::Idle, |_, _| true);
    }
}

#[test]
fn a_column_deploys_and_guns_unlimber_before_they_fight() {
    let body = "side red {\nhome west\nunit foot: infantry, 6 bases, march_column, at (6, 20)\n\
                unit guns: foot_artillery, limbered, at (3, 30)\n}\nside blue {\nhome east\nunit c: infantry, at (44, 24)\n}";
    always_wins(&scenario("lasalle", 40, body, "lost(blue) == 1"), Bot::Idle, |setup, events| {
        let first_blow = events.0.iter().position(|(_, event)| {
            matches!(*event, Event::Fired { unit: it, .. } | Event::Charged { unit: it, .. } if it == unit(setup, "foot"))
        });
        let deployed =
            events.first_took(setup, "foot", "form_line").or(events.first_took(setup, "foot", "form_column"));
        events.first_took(setup, "guns", "unlimber").is_some()
            && first_blow.is_none_or(|blow| deployed.is_some_and(|it| it < blow))
    });
}

#[test]
fn raiders_wait_in_ambush_and_then_take_the_wagons() {
    let body = "terrain { woods copse: circle (38, 34) radius 5in }\nzone way_out: edge east from 20in to 28in\n\
                side red {\nhome north\nhidden\nunit riders: cavalry, at (38, 34), facing south\n}\n\
                side blue {\nhome west\nexit by way_out\nunit cart: wagon, at (3, 24), facing east\n}";
    always_wins(&scenario("generic", 12, body, "captured(cart) == 1"), Bot::General, |_, events| {
        events.0.iter().all(|(turn, event)| *turn > 2 || !matches!(event, Event::Spotted { .. }))
    });
}

#[test]
fn foot_form_square_when_horse_charge_them() {
    let body = "side red {\nhome west\nunit foot: infantry, at (10, 24)\n}\nside blue {\nhome east\nunit horse: cavalry, at (34, 24)\n}";
    let setup = compiled(&scenario("lasalle", 8, body, "lost(red) == 0"));
    let stage = Stage::new(&setup);
    let (staff, mut events) = (Staff::new(&stage), Events::default());
    let mut general = Bot::General.player(&staff, SideId::First, None, 1);
    super::play(&stage, [&mut *general, &mut super::rusher::Rusher], 1, &mut events);
    let melee = events.0.iter().position(|(_, event)| matches!(event, Event::Fought(_))).unwrap();
    assert!(events.first_took(&setup, "foot", "form_square").is_some_and(|formed| formed < melee));
}

#[test]
fn baggage_keeps_to_its_way_past_an_enemy_who_is_out_of_reach() {
    let body = "zone way_out: edge east from 8in to 16in\n\
         side red {\nhome west\ngroup train {\nexit by way_out\nunit carts: wagon, at (4, 12), facing east\n}\n}\n\
         side blue {\nhome north\nunit lurkers: infantry, at (24, 23), facing south\n}";
    let marched = |events: &Events| -> f64 {
        let moves = events.0.iter().map(|(_, event)| match event {
            Event::Moved { distance, .. } => *distance,
            _ => 0.0,
        });
        moves.sum()
    };
    let text = scenario("generic", 20, body, "exited(train) == 1");
    always_wins(&text, Bot::Idle, |_, events| marched(events) < 43.0 * INCH);
}
