use insta::assert_snapshot;

use crate::check::deploy::skirmish::{SKIRMISH, Skirmish};

const RIVER: &str = "river aar: path (36, 0) (36, 48), width 2in";
const EDGES: &str = "zone way_in: edge west from 20in to 28in\nzone way_out: edge east";

/// Wagons with 72in to go, at 6in a turn.
const CONVOY: Skirmish<'static> = Skirmish {
    more: EDGES,
    turns: "20",
    red: "group train {\nenter by way_in\nexit by way_out\nunit cart: wagon, count 2\n}",
    ..SKIRMISH
};
const ON_ROADS: Skirmish<'static> =
    Skirmish { red: "enter by way_in\nexit by way_out\nunit cart: wagon, road_bound", ..CONVOY };

fn with_rule(rule: &str) -> String {
    format!("{EDGES}\nrule \"House rule\" {{\n{rule}\n}}")
}

#[test]
fn no_route_over_a_river() {
    assert_snapshot!(Skirmish { terrain: RIVER, ..CONVOY }.report());
    let codes = |more: &str| Skirmish { terrain: &format!("{RIVER}\n{more}"), ..CONVOY }.codes();
    assert_eq!(codes("ford shallows: circle (36, 40) radius 2in"), "");
    assert_eq!(codes("bridge span: rect (35, 4) (37, 6)"), "");
    assert_eq!(codes("bridge pier: rect (33, 4) (36.5, 6)"), "bad-bridge? no-route");
    assert_eq!(codes("road lane: path (0, 24) (72, 24), width 2in"), "no-route");
    Skirmish { terrain: "river aar: path (36, 2) (36, 48), width 2in", ..CONVOY }.assert_quiet();
}

#[test]
fn no_route_along_a_broken_road() {
    let roads = |x| {
        format!("road near: path (0, 24) (30, 24), width 2in\nroad far: path ({x}, 24) (72, 30), width 2in")
    };
    assert_snapshot!(Skirmish { terrain: &roads(35), ..ON_ROADS }.report());
    Skirmish { terrain: &roads(31), ..ON_ROADS }.assert_quiet();
}

#[test]
fn a_road_that_runs_into_a_river_is_told_where_to_put_its_bridge() {
    let terrain = &format!("{RIVER}\nroad lane: path (0, 24) (16, 26) (36, 36) (72, 40), width 2in");
    assert_snapshot!(Skirmish { terrain, ..ON_ROADS }.report());
}

#[test]
fn no_route_from_an_entry_without_a_road() {
    assert_snapshot!(
        Skirmish { terrain: "road lane: path (0, 40) (72, 40), width 2in", ..ON_ROADS }.report()
    );
}

#[test]
fn ground_that_may_change_is_taken_at_its_most_helpful() {
    let terrain = &format!("{RIVER}\nford shallows: circle (36, 24) radius 2in, hidden");
    assert_eq!(Skirmish { terrain, ..CONVOY }.codes(), "no-route");
    Skirmish { terrain, more: &with_rule("action search { discover(shallows) }"), ..CONVOY }.assert_quiet();
    let terrain = "cliff barricade: rect (35, 0) (37, 48)";
    Skirmish { terrain, more: &with_rule("action clear_it { remove(barricade) }"), ..CONVOY }.assert_quiet();
    let terrain = &format!("{RIVER}\nbridge span: rect (34, 22) (38, 26)");
    Skirmish { terrain, more: &with_rule("action blow_up { remove(span) }"), ..CONVOY }.assert_quiet();
}

#[test]
fn house_rules_on_going_are_felt_where_they_are_sure() {
    let codes = |when: &str| {
        let more = &with_rule(&format!("amend going {{ closed if ground is woods and {when} }}"));
        Skirmish { more, terrain: "woods forest: rect (30, 0) (34, 48)", ..CONVOY }.codes()
    };
    assert_eq!(codes("unit is wagon"), "no-route");
    assert_eq!(codes("unit is gun"), "");
    assert_eq!(codes("turn >= 15"), "");
}

#[test]
fn too_far() {
    assert_snapshot!(Skirmish { turns: "11", ..CONVOY }.report());
    Skirmish { turns: "12", ..CONVOY }.assert_quiet();
    assert_eq!(Skirmish { turns: "11, up to 12 on 4+", ..CONVOY }.codes(), "tight-schedule?");
    assert_eq!(
        Skirmish { turns: "11", more: &format!("{EDGES}\nsystem \"Black Powder\""), ..CONVOY }.codes(),
        "too-far?"
    );
}

#[test]
fn too_far_counts_the_going_the_arrival_and_the_hold() {
    let red = "enter by way_in\narrive turn 3\nheld until turn 5\nexit by way_out\nunit cart: wagon";
    let terrain = "marsh fen: rect (20, 0) (32, 48)";
    assert_snapshot!(Skirmish { red, terrain, turns: "16", ..CONVOY }.report());
    Skirmish { red, terrain, turns: "18", ..CONVOY }.assert_quiet();
}

#[test]
fn too_far_counts_the_way_round_by_the_bridge() {
    let terrain = &format!("{RIVER}\nbridge span: rect (34, 0) (38, 2)");
    let more = "zone way_in: edge west from 40in to 48in\nzone way_out: edge east from 40in to 48in";
    assert_eq!(Skirmish { terrain, more, turns: "16", ..CONVOY }.codes(), "too-far");
    Skirmish { terrain, more, turns: "18", ..CONVOY }.assert_quiet();
}

#[test]
fn under_alternate_turns_a_side_moves_every_other_turn() {
    let codes = |turns| Skirmish { rules: "lasalle with wagons", turns, ..CONVOY }.codes();
    assert_eq!([codes("22"), codes("23")], ["too-far", ""]);
}

#[test]
fn troops_may_take_their_fastest_formation() {
    let red = "enter by way_in\nexit by way_out\nunit men: infantry, line";
    let codes = |turns| Skirmish { rules: "lasalle", red, turns, ..CONVOY }.codes();
    assert_eq!([codes("12"), codes("17")], ["too-far", ""]);
}

#[test]
fn a_player_may_deploy_anywhere_in_the_zone() {
    let more = &format!("{EDGES}\nzone camp: edge west, depth 40in");
    let red = "deploy in camp, facing west\nexit by way_out\nunit cart: wagon";
    let codes = |turns| Skirmish { more, red, turns, ..CONVOY }.codes();
    assert_eq!([codes("4"), codes("5")], ["too-far", ""]);
}

#[test]
fn house_rules_on_pace_are_felt_where_they_are_sure() {
    let codes = |rule| Skirmish { more: &with_rule(rule), turns: "14", ..CONVOY }.codes();
    assert_eq!(codes("amend pace { halve if turn >= 5 }"), "too-far");
    assert_eq!(codes("amend pace { halve if turn >= 13 }"), "");
    assert_eq!(codes("amend pace { halve if nearest_enemy < 6in }"), "");
    assert_eq!(codes("forbid move if turn < 5"), "too-far");
    let codes = |rule| Skirmish { more: &with_rule(rule), turns: "8", ..CONVOY }.codes();
    assert_eq!(codes("on turn_end if unit is wagon { advance(unit, 6in) }"), "");
    assert_eq!(codes("on turn_end if unit is mounted { advance(unit, 6in) }"), "too-far");
    assert_eq!(
        codes(
            "status whipped\naction whip { mark(unit, whipped) }\namend pace { add 6in if unit is whipped }"
        ),
        ""
    );
}

#[test]
fn troops_that_stay_never_get_there() {
    assert_snapshot!(
        Skirmish { red: "stay\nexit by way_out\nunit men: infantry, at (10, 10)", ..CONVOY }.report()
    );
    let red = "exit by way_out\nunit men: infantry, at (10, 10)\ngroup watch {\nstay\nunit guard: infantry, at (10, 30)\n}";
    Skirmish { red, ..CONVOY }.assert_quiet();
}

#[test]
fn tight_schedule() {
    let diced = |turns| Skirmish {
        rules: "brom_geste with wagons",
        blue: "unit foe: spahis, at (60, 8)",
        turns,
        ..CONVOY
    };
    assert_snapshot!(diced("4").report());
    assert_eq!([diced("2").codes(), diced("5").codes()], ["too-far", ""]);
}

#[test]
fn a_long_column_waits_at_its_entry() {
    let red = "enter by way_in\nexit by way_out\nunit cart: wagon, road_bound, count 8";
    let queue =
        |turns| Skirmish { red, turns, terrain: "road lane: path (0, 24) (72, 24), width 1in", ..CONVOY };
    assert_snapshot!(queue("13").report());
    assert_eq!(queue("14").codes(), "tight-schedule?");
    queue("15").assert_quiet();
}

#[test]
fn out_of_reach() {
    let (terrain, victory) = ("hill crest: circle (66, 40) radius 4in", "red wins if holds(red, crest)");
    assert_snapshot!(Skirmish { terrain, victory, turns: "8", ..SKIRMISH }.report());
    Skirmish { terrain, victory, turns: "10", ..SKIRMISH }.assert_quiet();
    Skirmish { terrain, victory: "blue wins if not holds(red, crest)", turns: "8", ..SKIRMISH }
        .assert_quiet();
    assert_eq!(
        Skirmish { terrain: &format!("{terrain}\n{RIVER}"), victory, ..SKIRMISH }.codes(),
        "out-of-reach?"
    );
}

#[test]
fn the_briefings_get_the_same_reckoning() {
    let setup = CONVOY.setup();
    let found = crate::estimate::crossings(&setup, setup.units.ids());
    let figures: Vec<_> = found.iter().map(|it| it.as_ref().map(|it| (it.moves, it.turn_out))).collect();
    assert_eq!(figures, [Some((12, 12)), Some((12, 12)), None]);
}

#[test]
fn a_long_chain_of_values_through_leaders_is_read_at_once() {
    let link = |at: u32| format!("value v{at} = v{}(leader_of(unit))\n", at + 1);
    let chain: String = (0..50).map(link).collect();
    let more = format!(
        "zone out: edge west\nrule \"Chain\" {{\n{chain}value v50 = 2in\namend pace {{ add v0 }}\namend depth {{ add v0 }}\n}}"
    );
    Skirmish { more: &more, red: "exit by out\nunit guard: infantry, at (20, 24)", ..SKIRMISH }
        .assert_quiet();
}
