//! What a ruleset can do with steps of its own, and that whatever judges such a rule runs it.

use serde_json::Value;

use crate::desk::{Desk, project};

pub const BY_DICE: &str = "phase movement: move, charge\nphase answers: react\nphase shooting: fire\nphase fighting: fight by pools";
pub const BY_STEPS: &str =
    "phase movement: move, charge\nphase shooting: fire by steps\nphase fighting: fight by steps";
pub const NO_SHOT: &str = "on shot { lose(enemy, 0) }\n";
pub const NO_COMBAT: &str = "on combat { lose(enemy, 0) }\n";
pub const FACE_TO_FACE: [&str; 2] = ["unit a: foot, at (20, 24)", "unit b: foot, at (25, 24)"];

/// A scenario under its own rules, which red wins if `wanted` holds after six turns.
pub fn game(phases: &str, rules: &str, [red, blue]: [&str; 2], wanted: &str) -> Desk {
    let desk = Desk::with(format!(
        "scenario \"Trial\"\nuse \"own.sand\"\nrules own\ntable 6ft x 4ft\nmeasure in\nturns 6\n\
 marker goal: at (40, 10)\nzone away: edge east\nside red {{\nhome west\n{red}\n}}\nside blue {{\nhome east\n{blue}\n}}\n\
 victory {{\nred wins if {wanted}\nblue wins otherwise\n}}\n"
    ));
    let pace = if rules.contains("value pace") { "" } else { "value pace = 6in" };
    desk.write("own.sand", format!(
"ruleset own\nstrength man, men\nmeasure in\nbase_width 1in\ntroop foot: 10 men\ntroop officer: leader\n\
 sequence together {{\n{phases}\n}}\n{pace}\nvalue range = 24in\n{rules}\n"
));
    desk
}

pub fn odds(phases: &str, rules: &str, deed: &str) -> Value {
    game(phases, rules, FACE_TO_FACE, "lost(b) == 1").json(&["odds", "case.sand", "a", deed, "b"])
}

#[track_caller]
pub fn assert_chance(odds: &Value, wanted: f64, counts: impl Fn(&Value) -> bool) {
    let outcomes = odds["outcomes"].as_array().unwrap().iter();
    let found: f64 = outcomes.filter(|it| counts(it)).map(|it| it["p"].as_f64().unwrap()).sum();
    assert!((found - wanted).abs() < 1e-9, "{found} is not {wanted} in {odds}");
}

/// Red's general against an enemy who gives no orders.
pub fn reds_share(desk: &Desk) -> f64 {
    desk.json(&["playtest", "case.sand", "--games", "10", "--bot", "blue=idle"])["sides"]["red"]["rate"]
        .as_f64()
        .unwrap()
}

#[test]
fn the_examples_of_each_mechanism_pass_and_are_printed() {
    let file = project("tests/fixtures/mechanisms/by_steps.sand").display().to_string();
    assert_eq!(Desk::new().ok(&["test", &file]), "11 passed, 0 failed\n");
    let desk = under_the_fixture();
    desk.ok(&["brief", "case.sand", "--format", "md", "--out", "out"]);
    let sheet = desk.read("out/side-red.md");
    insta::assert_snapshot!(sheet[sheet.find("The sides take turns").unwrap()..]);
}

#[test]
fn exact_odds_follow_a_named_roll_its_faces_and_a_test_before_it() {
    let rules = "before fire { cancel() if not passes(3+) }\n\
 on shot {\nlet throw = total(2, d6)\nlose(enemy, 1) if throw >= 10\nlose(enemy, 2) if rolled(6) == 2\n}\n";
    let found = odds(BY_STEPS, &format!("{rules}{NO_COMBAT}"), "fires");
    assert_chance(&found, 2.0 / 3.0 * 5.0 / 36.0, |it| it["units"]["b"]["strength"] == 9);
    assert_chance(&found, 2.0 / 3.0 / 36.0, |it| it["units"]["b"]["strength"] == 7);

    let found = odds(BY_DICE, "value fire_dice = 2\non volley { lose(enemy, hits + rolled(6)) }", "fires");
    assert_chance(&found, 1.0 / 36.0, |it| it["units"]["b"]["strength"] == 6);
    assert_chance(&found, 4.0 / 36.0, |it| it["units"]["b"]["strength"] == 7);
}

#[test]
fn the_odds_of_a_charge_allow_for_a_wasted_order_and_a_draw() {
    let rules = "before charge { cancel() if passes(5+) }\n\
 on combat {\nlet lead = total(1, d6) - total(1, d6)\nwins(unit) if lead > 0\nwins(enemy) if lead < 0\n}\n";
    let found = odds(BY_STEPS, &format!("{rules}{NO_SHOT}"), "charges");
    assert!((found["contact"].as_f64().unwrap() - 2.0 / 3.0).abs() < 1e-9);
    assert_chance(&found, 15.0 / 36.0, |it| it["winner"] == "a");
    assert_chance(&found, 6.0 / 36.0, |it| it["drawn"] == true);
}

#[test]
fn odds_name_the_winner_whom_the_steps_leave_standing() {
    let rules = "value melee_dice = 0\nvalue tie_rank {\n1 if unit is charging\n0 otherwise\n}\n\
 on melee {\nif passes(3+) { destroy(unit) } else { destroy(enemy) }\n}";
    assert_chance(&odds(BY_DICE, rules, "charges"), 2.0 / 3.0, |it| it["winner"] == "b");
}

#[test]
fn each_kind_of_draw_mixes_the_sides_and_gives_every_unit_one_order() {
    let red = "group one {\nleader chief: at (5, 20)\nunit a: foot, at (20, 20)\nunit b: foot, at (20, 24)\n}\nunit c: foot, at (20, 28)";
    let blue = "unit x: foot, at (30, 20)\nunit y: foot, at (30, 24)\nunit z: foot, at (30, 28)";
    for draw in ["unit", "side", "leader"] {
        let rules = format!("{NO_SHOT}value arc = 180deg\nforbid fire if unit is leader or enemy is leader");
        let desk =
            game(&format!("phase go: fire by steps, drawn by {draw}"), &rules, [red, blue], "lost(x) == 1");
        desk.ok(&["play", "case.sand", "--seed", "3", "--log", "log.json"]);
        let log: Value = serde_json::from_str(&desk.read("log.json")).unwrap();
        let shots = log["game"]["events"].as_array().unwrap().iter().filter(|it| it["type"] == "fire");
        let firers: String = shots.map(|it| it["unit"].as_str().unwrap()).collect();
        let turns: Vec<&str> = (0..6).map(|turn| &firers[6 * turn..][..6]).collect();
        assert!(
            firers.len() == 36 && turns.iter().all(|turn| "abcxyz".chars().all(|it| turn.contains(it))),
            "{firers}"
        );
        assert!(
            turns.iter().any(|it| it.starts_with(['a', 'b', 'c']))
                && turns.iter().any(|it| it.starts_with(['x', 'y', 'z'])),
            "{firers}"
        );
        let are_together = turns.iter().all(|turn| turn.contains("ab") && turn.contains("xyz"));
        assert_eq!(are_together, draw == "leader", "{firers}");
    }
}

#[test]
fn fire_by_steps_that_falls_at_once_is_fired_at_full_strength() {
    let desk = game(
        "phase shooting: fire by steps, at once",
        "on shot { lose(enemy, strength) }",
        FACE_TO_FACE,
        "lost(a) + lost(b) == 2",
    );
    assert_eq!(desk.json(&["playtest", "case.sand", "--games", "2"])["sides"]["red"]["rate"], 1.0);
}

#[test]
fn the_general_moves_when_his_commanders_counter_lets_him() {
    let rules = "counter pips: 0 to 6\non turn_start if unit is leader { set(unit, pips, total(1, d6)) }\n\
 forbid move if unit is not leader and pips(commander_of(unit)) == 0";
    let red = "leader chief: with a\nunit a: foot, at (20, 10)";
    assert_eq!(
        reds_share(&game(BY_DICE, rules, [red, "unit b: foot, at (70, 44)"], "holds(red, goal)")),
        1.0
    );
}

#[test]
fn the_general_fires_when_the_steps_make_the_hits_and_dice_that_they_ignore_change_nothing() {
    let phases = "phase orders: lay 1 of moving, shooting\nphase chips: reveal\nphase movement: moving may move\nphase volleys: shooting may fire";
    let stands = |dice: &str| {
        let rules = format!("status moving\nstatus shooting\n{dice}\non volley {{ lose(enemy, 4) }}");
        let desk =
            game(phases, &rules, ["unit a: foot, at (20, 24)", "unit b: foot, at (50, 24)"], "lost(b) == 1");
        let summary = desk.json(&["playtest", "case.sand", "--games", "10", "--bot", "blue=idle"]);
        (summary["sides"]["red"]["rate"].clone(), summary["units"].clone(), summary["first_contact"].clone())
    };
    let feeble = stands("value fire_dice = 1\nvalue fire_hit = 1%");
    assert_eq!(feeble.0, 1.0);
    assert_eq!(feeble, stands("value fire_dice = 30"));
}

#[test]
fn the_general_charges_only_when_the_steps_favour_him() {
    let charges = |winner: &str| {
        let rules =
            format!("forbid fire\n{NO_SHOT}on combat {{ wins({winner}) }}\non melee {{ destroy(enemy) }}");
        game(BY_STEPS, &rules, FACE_TO_FACE, "lost(b) == 1")
            .ok(&["play", "case.sand", "--bot", "blue=idle"])
            .contains("charged")
    };
    assert_eq!([charges("unit"), charges("enemy")], [true, false]);
}

#[test]
fn the_general_takes_an_advised_reaction_that_only_marks() {
    let rules = "status braced\nvalue melee_dice {\n20 if unit is charging\n1 otherwise\n}\n\
 reaction brace to charge, advised { mark(unit, braced) }\non melee { destroy(enemy) if enemy is not braced }";
    let desk = game(BY_DICE, rules, [FACE_TO_FACE[0], "stay\nunit b: foot, at (25, 24)"], "lost(b) == 1");
    let told = desk.ok(&["play", "case.sand"]);
    assert!(told.contains("chose to brace") && !told.contains("left the field"), "{told}");
}

#[test]
fn an_average_march_is_found_by_running_the_steps() {
    let codes = |rules: &str| {
        game(
            BY_DICE,
            rules,
            ["exit by away\nunit a: foot, at (44, 24)", "unit b: foot, at (70, 44)"],
            "exited(a) == 1",
        )
        .codes(&[])
    };
    assert_eq!(
        codes("counter pips: 0 to 6\non turn_start { set(unit, pips, 6) }\nvalue pace = pips * 2in"),
        [""; 0]
    );
    assert_eq!(
        codes(
            "counter pips: 0 to 6\non turn_start { set(unit, pips, total(1, d3)) }\nvalue pace = pips * 2in"
        ),
        ["tight-schedule"]
    );
    assert_eq!(codes("before move { cancel() if passes(3+) }\nvalue pace = 12in"), ["tight-schedule"]);
}

#[test]
fn a_playtest_says_what_the_general_cannot_judge() {
    let rules = "value fire_dice = 1 + count(friends_within(3in))\non volley { lose(enemy, hits) }\naction rest \"Rest\" { gain(unit, 1) }";
    let summary =
        game(BY_DICE, rules, FACE_TO_FACE, "lost(b) == 1").json(&["playtest", "case.sand", "--games", "2"]);
    insta::assert_snapshot!(format!("{:#}", summary["not_played"]));
}

#[test]
fn an_authors_own_names_hide_the_new_ones() {
    let rules = "counter height: 0 to 3\nstatus on_hill\nvalue first_strength = 2\nvalue rolled = 1\nvalue count = 3\n\
 effect set { lose(unit, first_strength + rolled(unit) + count(unit) + height) }\neffect let { set(unit) }\n\
 effect cancel { let(unit) }\non combat if turn == 1 { cancel(unit) }\non shot { mark(unit, on_hill) }";
    let desk = game(
        "phase combat: fight by pools\nphase shot",
        rules,
        FACE_TO_FACE,
        "strength(a) == 4 and a is on_hill",
    );
    assert_eq!(reds_share(&desk), 1.0);
}

fn under_the_fixture() -> Desk {
    let desk = Desk::with(
        "scenario \"Stored\"\nuse \"own.sand\"\nrules by_steps\ntable 4ft x 4ft\nmeasure in\nturns 8\n\
 side red { unit a: foot, tested, sticky, at (20, 24) }\nside blue { unit b: foot, at (28, 24) }\n\
 victory {\nred wins if orders(red) > orders(blue) and results(turn) > 0\nblue wins otherwise\n}\n",
    );
    desk.write("own.sand", std::fs::read(project("tests/fixtures/mechanisms/by_steps.sand")).unwrap());
    desk
}

#[test]
fn a_stored_setup_plays_the_same_game() {
    let desk = under_the_fixture();
    desk.ok(&["compile", "case.sand", "--out", "setup.yaml"]);
    let told = desk.ok(&["play", "case.sand"]);
    assert_eq!(told.replace("case.sand", "setup.yaml"), desk.ok(&["play", "setup.yaml"]));
}

#[test]
fn a_mechanism_out_of_its_place_is_explained() {
    let said = |(phases, rules): (&str, &str)| {
        let found = game(phases, rules, FACE_TO_FACE, "lost(b) == 1").run(&[
            "check",
            "case.sand",
            "--format",
            "json",
        ]);
        let found: Value = serde_json::from_str(&found.stdout).unwrap();
        let lines = found["diagnostics"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| format!("  {}: {}\n", it["message"], it["help"]));
        format!(
            "{}\n{}",
            if rules.is_empty() { phases } else { rules }.replace('\n', "; "),
            lines.collect::<String>()
        )
    };
    let by_dice = [
        "on move { cancel() }",
        "on melee { wins(unit) }",
        "on shot { lose(enemy, 1) }",
        "on move { lose(unit, rolled(6)) }",
        "on move {\nif moved { let x = 1 }\nlose(unit, x)\n}",
        "on move {\nlet x = 1\nlet x = 2\n}",
        "on move {\nlet x = nothing\nlose(unit, x)\n}",
        "on move {\nlet x 3\nlose(unit, x)\n}",
        "before capture { cancel() }",
        "before move, charge { lose(enemy, 1) }",
        "counter pips: 0 to 6\non move { set(side, pips, 1) }",
        "counter pips: 0 to 6, for side\ntroop guard: 3 men, pips 2",
        "value near = friends_within(3in)",
        "term steady if count(friends_within(3in) is steady) > 0",
        "chart table { up to 3: 1 }\nvalue harm = table",
        "chart table {\nup to 6: 1\n4 to 5: 2\n9 to 8: 3\n10in or more: 4\nfoot: 5\n}",
        "chart table {\nup to 4: 1\n5-6: 2\n7+: 3\n}",
        "chart fire_dice { up to 3: 1 }",
    ];
    let phases = [BY_STEPS, "phase go: fire, at once, drawn by unit", "phase go: drawn by side"];
    let cases = by_dice.map(|rules| (BY_DICE, rules)).into_iter().chain(phases.map(|phases| (phases, "")));
    insta::assert_snapshot!(cases.map(said).collect::<String>());
}
