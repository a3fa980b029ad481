//! `odds`, against chances worked out by hand.

use serde_json::Value;

use crate::desk::{DESERT, Desk};

fn face_off(rules: &str, a: &str, b: &str, rest: &str) -> Desk {
    let measure = if rules.starts_with("lasalle") { "BW" } else { "in" };
    Desk::with(format!(
        "scenario \"Odds\"\nrules {rules}\ntable 8ft x 5ft\nmeasure {measure}\nturns 8\n{rest}\n\
         side red {{\n  home west\n  unit a \"Attackers\": {a}\n}}\nside blue {{\n  home east\n  stay\n  unit b \"Defenders\": {b}\n}}\n\
         victory {{ draw otherwise }}\n"
    ))
}

fn melee() -> Desk {
    face_off("brom_geste", "bedouin_swordsmen, at (20, 30)", "legion_infantry, at (29, 30)", "")
}

fn raid() -> Desk {
    face_off("lasalle with wagons, plundering", "cavalry, at (10, 10)", "wagon, at (13, 10)", "")
}

fn chance(odds: &Value, counts: impl Fn(&Value) -> bool) -> f64 {
    odds["outcomes"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| counts(it))
        .map(|it| it["p"].as_f64().unwrap())
        .sum()
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, slack: f64) {
    assert!((found - wanted).abs() <= slack, "{found} is not {wanted}");
}

#[test]
fn the_text_answers_the_question_at_the_table() {
    insta::assert_snapshot!("melee", melee().ok(&["odds", "case.sand", "a", "charges", "b"]));
    let volley =
        face_off("brom_geste", "machine_gun, at (20, 30)", "bedouin_riflemen, prone, at (40, 30)", "");
    insta::assert_snapshot!("volley", volley.ok(&["odds", "case.sand", "a", "fires", "b"]));
    insta::assert_snapshot!(
        "raid",
        raid().ok(&["odds", "case.sand", "A", "charges", "b", "--react", "fall_back"])
    );
}

#[test]
fn one_duel_has_the_odds_of_its_two_dice() {
    let desk = face_off(
        "brom_geste",
        "legion_infantry, 1 figure, at (20, 30)",
        "legion_infantry, 1 figure, at (28, 30)",
        "",
    );
    let odds = desk.json(&["odds", "case.sand", "a", "charges", "b"]);
    // At +2 against +1, 21 of the 36 rolls win and 5 tie. Six of the wins show the loser a 1.
    assert_near(chance(&odds, |it| it["winner"] == "a"), 21.0 / 31.0, 1e-12);
    assert_near(chance(&odds, |it| it["units"]["b"]["state"] == "lost"), 6.0 / 31.0, 1e-12);
    // 7in on 3d6.
    assert_near(odds["contact"].as_f64().unwrap(), 196.0 / 216.0, 1e-12);
}

#[test]
fn rough_going_costs_a_charge_its_highest_die() {
    let rough = "terrain { rough scrub: rect (22, 20) (24, 40) }";
    let desk = face_off(
        "brom_geste",
        "legion_infantry, 1 figure, at (20, 30)",
        "legion_infantry, 1 figure, at (33, 30)",
        rough,
    );
    assert_near(
        desk.json(&["odds", "case.sand", "a", "charges", "b"])["contact"].as_f64().unwrap(),
        1.0 / 216.0,
        1e-12,
    );
}

#[test]
fn leaders_and_a_gun_duel_after_the_men() {
    let attackers = "bedouin_swordsmen, 3 figures, at (20, 30)\n  leader sheikh: with a";
    let defenders =
        "legion_infantry, 2 figures, at (29, 30)\n  leader captain: with b\n  unit gun: machine_gun, with b";
    let (desk, call) =
        (face_off("brom_geste", attackers, defenders, ""), ["odds", "case.sand", "a", "charges", "b"]);
    let (exact, sampled) = (desk.json(&call), desk.json(&[&call[..], &["--sample", "4000"]].concat()));
    assert_near(chance(&exact, |_| true), 1.0, 1e-12);
    for counts in [(|it| it["winner"] == "a") as fn(&Value) -> bool, |it| it["units"]["b"]["strength"] == 1] {
        assert_near(chance(&sampled, counts), chance(&exact, counts), 0.03);
    }
}

#[test]
fn a_house_rule_may_halve_a_diced_charge() {
    let mud = "rule \"Mud\" { amend charge_pace { halve if turn >= 1 } }";
    let desk = face_off(
        "brom_geste",
        "legion_infantry, 1 figure, at (20, 30)",
        "legion_infantry, 1 figure, at (30, 30)",
        mud,
    );
    // 9in on half of 3d6.
    assert_near(
        desk.json(&["odds", "case.sand", "a", "charges", "b"])["contact"].as_f64().unwrap(),
        1.0 / 216.0,
        1e-12,
    );
}

#[test]
fn real_dice_agree_with_exact_ones() {
    let call = ["odds", "case.sand", "a", "charges", "b", "--react", "fall_back"];
    let (exact, sampled) = (raid().json(&call), raid().json(&[&call[..], &["--sample", "4000"]].concat()));
    let plunders =
        |it: &Value| it["units"]["a"]["statuses"].as_array().unwrap().contains(&"plundering".into());
    assert_near(chance(&exact, |_| true), 1.0, 1e-12);
    assert_near(chance(&exact, plunders), 0.25, 1e-12);
    assert_near(chance(&sampled, plunders), 0.25, 0.03);
}

#[test]
fn what_cannot_be_answered_is_explained() {
    let said = |desk: &Desk, call: &str| {
        let ran = desk.run(&[vec!["odds", "case.sand"], call.split(' ').collect()].concat());
        format!("{call} ({}): {}", ran.status, ran.stderr)
    };
    let (desert, raid) = (Desk::with(DESERT), raid());
    let huge = face_off(
        "brom_geste",
        "bedouin_swordsmen, 1000 figures, size 9in x 4in, at (20, 30)",
        "legion_infantry, 1000 figures, size 9in x 4in, at (29, 30)",
        "",
    );
    let answers = [
        said(&desert, "gun fires riders"),
        said(&desert, "riders charges spears"),
        said(&desert, "gun charges spears"),
        said(&desert, "spears fires gun"),
        said(&desert, "spears charges camels"),
        said(&desert, "spear charges gun"),
        said(&melee(), "b fires a --react wreck"),
        said(&desert, "rifles fires gun"),
        said(&raid, "a charges b --react run"),
        said(&huge, "a charges b"),
    ];
    insta::assert_snapshot!(answers.concat());
}

#[test]
fn the_dice_shown_are_those_rolled_after_the_reaction() {
    let said = |desk: Desk, action, reaction| {
        let page = desk.ok(&["odds", "case.sand", "a", action, "b", "--react", reaction]);
        page[..page.find("\nDefenders afterwards").unwrap()].to_owned()
    };
    let lines = || face_off("lasalle", "cavalry, valiant, at (10, 10)", "infantry, disr 1, at (14, 10)", "");
    let volley = face_off("brom_geste", "legion_infantry, at (20, 30)", "bedouin_riflemen, at (40, 30)", "");
    let pages = [
        said(lines(), "charges", "form_square"),
        said(lines(), "Charges", "fall_back"),
        said(volley, "fires", "go_prone"),
    ];
    insta::assert_snapshot!(pages.join("\n"));
}

#[test]
fn an_escort_that_is_drawn_in_has_its_dice_and_its_chance() {
    let convoy = "wagon, at (13, 20)\n  unit guard \"Escort\": infantry, at (12.375, 22.5)";
    let desk = face_off("lasalle with wagons", "infantry, at (10, 20)", convoy, "");
    insta::assert_snapshot!(desk.ok(&["odds", "case.sand", "a", "charges", "b"]));
}

#[test]
fn a_refusal_gives_only_the_reason_that_applies() {
    let desk =
        face_off("brom_geste", "machine_gun, belts 0, at (20, 30)", "bedouin_riflemen, at (40, 30)", "");
    let said = desk.run(&["odds", "case.sand", "a", "fires", "b"]).stderr;
    assert!(said.contains("no belts") && !said.contains("wrecked"), "{said}");
}

#[test]
fn a_house_rules_counter_is_shown() {
    let rule = "rule \"Cartridges\" {\n counter volleys: 0 to 3\n on fire { change(unit, volleys, 1) }\n}";
    let desk = face_off("lasalle", "infantry, at (10, 10)", "infantry, at (13, 10)", rule);
    assert!(desk.ok(&["odds", "case.sand", "a", "fires", "b"]).contains("volleys +1  100%"));
}

#[test]
fn a_unit_may_be_named_by_its_title() {
    let desk = melee();
    let by = |unit, target| desk.ok(&["odds", "case.sand", unit, "charges", target]);
    assert_eq!(by("attackers", "Defenders"), by("a", "b"));
}

#[test]
fn a_side_that_pays_for_its_orders_can_afford_the_charge_that_is_asked_about() {
    let desk = face_off("shieldwall", "spearmen, at (20, 30)", "spearmen, at (24, 30)", "");
    assert_near(chance(&desk.json(&["odds", "case.sand", "a", "charges", "b"]), |_| true), 1.0, 1e-9);
}
