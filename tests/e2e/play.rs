//! `play`: the scenario's statements, as they are played and told.

use serde_json::Value;

use crate::desk::{DESERT, Desk, FORT, edited};

/// Two units that stand still, with room for more statements in the red side and in the scenario.
fn quiet(in_red: &str, rest: &str) -> String {
    format!(
        "scenario \"Quiet\"\nrules generic\ntable 6ft x 4ft\nmeasure in\nturns 6\n\
         zone lane: edge west from 10in to 20in\nzone track: edge north from 10in to 20in\n\
         marker well: at (30, 24)\n\
         side red {{\n  home west\n  unit post: infantry, at (6, 40)\n{in_red}\n}}\n\
         side blue {{\n  home east\n  stay\n  unit guard: infantry, at (66, 6)\n}}\n{rest}\n"
    )
}

const DRAWN: &str = "victory { draw otherwise }";

fn game(text: &str, flags: &[&str]) -> Value {
    Desk::with(text).json(&[&["play", "case.sand"], flags].concat())
}

/// The turns on which an event of this type befell the unit.
fn turns_of(game: &Value, kind: &str, unit: &str) -> Vec<u64> {
    let events = game["events"].as_array().unwrap().iter();
    events
        .filter(|it| it["type"] == kind && it["unit"] == unit)
        .map(|it| it["turn"].as_u64().unwrap())
        .collect()
}

#[test]
fn a_game_is_told_with_its_dice() {
    let text = "scenario \"The Picket\"\nrules brom_geste\ntable 4ft x 3ft\nmeasure in\nturns 2\n\
        side french \"The Legion\" {\n  home west\n  stay\n  unit picket \"Picket\": legion_infantry, 6 figures, at (10, 18)\n}\n\
        side raiders \"Raiders\" {\n  home east\n  stay\n  unit rifles \"Riflemen\": bedouin_riflemen, 8 figures, at (30, 18)\n}\n\
        victory {\n  french wins if losses(raiders) > losses(french)\n  raiders wins otherwise\n}\n";
    insta::assert_snapshot!(Desk::with(text).ok(&["play", "case.sand", "--seed", "4"]));
}

#[test]
fn a_seed_is_one_game_and_a_stored_setup_plays_it_too() {
    for text in [DESERT, FORT] {
        let desk = Desk::with(text);
        desk.ok(&["compile", "case.sand", "--out", "setup.yaml"]);
        let play = |file, seed| desk.ok(&["play", file, "--seed", seed]);
        assert_eq!(play("case.sand", "3"), play("setup.yaml", "3"));
        assert_ne!(play("case.sand", "3"), play("case.sand", "4"));
    }
}

#[test]
fn a_group_enters_on_its_turn_or_when_its_condition_holds() {
    let groups = "group early {\n arrive turn 3\n enter by lane\n unit first: cavalry\n}\n\
        group late {\n arrive when turn >= 5\n enter by track\n unit second: cavalry\n}";
    let game = game(&quiet(groups, DRAWN), &["--bot", "red=idle"]);
    assert_eq!(
        (turns_of(&game, "entered", "first"), turns_of(&game, "entered", "second")),
        (vec![3], vec![5])
    );
}

#[test]
fn a_side_that_takes_turns_about_arrives_on_its_own_turn() {
    let text = quiet("group late {\n arrive turn 2\n enter by lane\n unit riders: cavalry\n}", DRAWN);
    assert_eq!(turns_of(&game(&edited(&text, "generic", "lasalle"), &[]), "entered", "riders"), [3]);
}

#[test]
fn one_roll_serves_a_group_unless_each_rolls_for_itself() {
    let differ = |each: &str| {
        let groups = format!(
            "group relief {{\n arrive from turn 1 on 5+{each}\n enter by lane\n\
             group a {{ unit first: artillery }}\n group b {{ unit second: artillery }}\n}}"
        );
        let desk = Desk::with(quiet(&groups, DRAWN));
        ["1", "2", "3", "4", "5", "6"].into_iter().any(|seed| {
            let game = desk.json(&["play", "case.sand", "--seed", seed, "--bot", "red=idle"]);
            turns_of(&game, "entered", "first") != turns_of(&game, "entered", "second")
        })
    };
    assert!(!differ("") && differ(", each"));
}

#[test]
fn a_held_group_waits_and_one_that_stays_never_moves() {
    let groups = "group reserve {\n held until turn 4\n plan hold well\n unit riders: cavalry, at (6, 10)\n}";
    let game = game(&quiet(groups, DRAWN), &["--bot", "blue=random"]);
    let places = |unit: &str, before: u64| {
        let early =
            game["events"].as_array().unwrap().iter().filter(|it| it["turn"].as_u64().unwrap() < before);
        let frames =
            early.filter_map(|it| it["changes"].as_array()).flatten().filter(|it| it["unit"] == unit);
        let mut centres: Vec<_> = frames
            .filter_map(|it| Some((it["footprint"]["x_mm"].as_f64()?, it["footprint"]["y_mm"].as_f64()?)))
            .collect();
        centres.dedup();
        centres.len()
    };
    assert_eq!((places("riders", 4), places("guard", 99)), (1, 1));
    assert!(places("riders", 5) > 1);
}

#[test]
fn hidden_troops_are_no_target_until_they_are_found() {
    let ambush = "group ambush {\n hidden\n unit lurkers: cavalry, at (54, 6)\n}";
    let fired = |text: &str| !turns_of(&game(text, &["--bot", "red=idle"]), "fire", "guard").is_empty();
    let text = quiet(ambush, DRAWN);
    assert!(!fired(&text));
    assert!(fired(&edited(&text, " hidden\n", "")) && fired(&edited(&text, "(54, 6)", "(59, 6)")));
}

#[test]
fn only_a_line_marked_at_once_ends_a_game_early() {
    let result = |line: &str| {
        let result = &game(
            &quiet("", &format!("victory {{\n {line}\n draw otherwise\n}}")),
            &["--bot", "red=idle"],
        )["result"];
        format!("{} {} {}", result["winner"], result["level"], result["turn"])
    };
    assert_eq!(result("red wins major at once if turn >= 2"), r#""red" "major" 2"#);
    assert_eq!(result("red wins if turn >= 2"), r#""red" null 6"#);
    assert_eq!(result("red wins if holds(red, well)"), "null null 6");
}

#[test]
fn scores_facts_and_control_decide_a_game() {
    let rest = "zone farm: rect (40, 30) (50, 40), controlled by blue\nfact dry \"The well is dry\" = true\n\
        score red: 2 per standing(red)\nscore blue: 3 if controls(blue, farm) and dry\n\
        victory {\n blue wins if score(blue) - score(red) == 1\n red wins otherwise\n}";
    let winner = |text: &str| game(text, &["--bot", "red=idle"])["result"]["winner"].clone();
    assert_eq!(winner(&quiet("", rest)), "blue");
    assert_eq!(winner(&quiet("", &edited(rest, "= true", "= false"))), "red");
}

#[test]
fn further_turns_are_diced_for() {
    let desk = Desk::with(edited(&quiet("", DRAWN), "turns 6", "turns 2, up to 4 on 4+"));
    let ends =
        desk.json(&["playtest", "case.sand", "--games", "400", "--bot", "red=idle"])["last_turn"].clone();
    let share = |turn: &str| ends[turn].as_f64().unwrap() / 400.0;
    assert!(
        (share("2") - 0.5).abs() < 0.1 && (share("3") - 0.25).abs() < 0.1 && (share("4") - 0.25).abs() < 0.1,
        "{ends}"
    );
}

#[test]
fn a_wrong_bot_or_side_is_a_wrong_call() {
    let desk = Desk::with(DESERT);
    let ran = desk.run(&["play", "case.sand", "--bot", "prussians=idle"]);
    assert_eq!(
        (ran.status, ran.stderr.as_str()),
        (2, "error: the scenario has no side named `prussians`; its sides are french and raiders\n")
    );
    assert!(
        desk.run(&["play", "case.sand", "--bot", "french=clever"])
            .stderr
            .contains("general, random and idle")
    );
}

#[test]
fn a_log_is_never_written_over_the_scenario() {
    let desk = Desk::with(DESERT);
    assert_eq!(desk.run(&["play", "case.sand", "--log", "case.sand"]).status, 2);
    assert_eq!(desk.read("case.sand"), DESERT);
}

#[test]
fn nobody_searches_for_what_has_been_found() {
    let rest = "terrain { ford old_ford: rect (8, 38) (10, 42), hidden }\n\
        rule \"The old ford\" {\n  action search if distance(unit, old_ford) <= 2in, advised { discover(old_ford) }\n}";
    let game = game(&quiet("  stay", &format!("{rest}\n{DRAWN}")), &[]);
    let events = game["events"].as_array().unwrap().iter();
    assert_eq!(
        events.filter(|it| it["text"].as_str().is_some_and(|text| text.contains("to search"))).count(),
        1
    );
}

#[test]
fn a_capture_that_a_rule_forbids_is_told() {
    let text = "scenario \"Safe conduct\"\nrules generic with wagons\ntable 4ft x 3ft\nmeasure in\nturns 6\n\
        side red {\n  home west\n  plan attack cart\n  unit riders: cavalry, at (10, 18)\n}\n\
        side blue {\n  home east\n  stay\n  unit cart: wagon, at (18, 18)\n}\n\
        rule \"Flag of truce\" { forbid capture if unit is engaged }\n\
        victory {\n  red wins if captured(cart) == 1\n  blue wins otherwise\n}\n";
    let game = game(text, &["--bot", "blue=idle"]);
    assert_eq!(game["result"]["winner"], "blue");
    assert!(!turns_of(&game, "capture_barred", "riders").is_empty());
}

#[test]
fn a_result_gives_the_score_if_one_is_kept() {
    let result =
        |rest: &str| game(&quiet("  stay", &format!("{rest}\n{DRAWN}")), &[])["result"]["text"].clone();
    assert_eq!(result(""), "Draw: no other result holds.");
    assert_eq!(
        result("score red: 2 per turn\nscore blue: 5 if standing(blue) == 1"),
        "Draw: no other result holds. The score was 12 to Red and 5 to Blue."
    );
}

#[test]
fn a_side_rolls_for_its_morale_by_name_until_it_breaks() {
    let rout = "set morale_dice = 1\nrule \"Rout\" { on turn_start if unit in post { destroy(unit) } }";
    let text = edited(&quiet("", &format!("{rout}\n{DRAWN}")), "generic", "lasalle");
    let game = game(&edited(&text, "turns 6", "turns 20"), &[]);
    let events = game["events"].as_array().unwrap();
    let last = |kind: &str| events.iter().rfind(|it| it["type"] == kind).unwrap();
    assert_eq!(last("roll")["turn"], last("broken")["turn"]);
    assert!(last("roll")["text"].as_str().unwrap().ends_with("(army morale dice)."), "{}", last("roll"));
}

#[test]
fn a_file_named_without_its_ending_is_suggested() {
    let ran = Desk::with(DESERT).run(&["play", "case"]);
    assert!(ran.status == 2 && ran.stderr.contains("did you mean case.sand?"), "{ran:?}");
}

#[test]
fn a_roll_is_told_with_what_it_was_held_against() {
    let text = edited(&quiet("unit more: infantry, at (6, 20)", DRAWN), "generic", "brigade");
    let story = Desk::with(text).ok(&["play", "case.sand"]);
    assert!(
        story.lines().any(|line| line.contains("on 2D6") && line.contains(", against command")),
        "{story}"
    );
}

#[test]
fn a_win_otherwise_names_what_the_enemy_failed_to_do() {
    let text = quiet("", "victory {\nblue wins if holds(blue, well)\nred wins otherwise\n}");
    let result = game(&text, &["--bot", "red=idle"])["result"]["text"].to_string();
    assert!(result.contains("not hold the well"), "{result}");
}
