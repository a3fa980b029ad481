//! What an author meets in writing a rulebook of his own: shared steps, fire that a step calls for, the log, and slips.

use crate::desk::{Desk, project};
use crate::mechanisms::{
    BY_DICE, BY_STEPS, FACE_TO_FACE, NO_COMBAT, NO_SHOT, assert_chance, game, odds, reds_share,
};

const DRAWN: &str = "phase orders: drawn by side, move, charge, act, fire by steps, react, fight by steps";

fn skirmish() -> Desk {
    let desk = Desk::with(
        "scenario \"Skirmish\"\nuse \"own.sand\"\nrules shared_steps\ntable 4ft x 4ft\nmeasure in\nturns 6\n\
         side red { unit a: foot, at (10, 24), facing east }\nside blue { unit b: foot, watchful, at (30, 24), facing west }\n\
         victory {\nred wins if lost(b) == 1\nblue wins otherwise\n}\n",
    );
    desk.write("own.sand", std::fs::read(project("tests/fixtures/mechanisms/shared_steps.sand")).unwrap());
    desk
}

#[test]
fn shared_steps_and_called_fire_pass_their_examples_and_are_printed_and_stored() {
    let desk = skirmish();
    let ran = desk.run(&["test", "own.sand"]);
    assert_eq!((&*ran.stdout, &*ran.stderr), ("8 passed, 0 failed\n", ""));
    let sheet = desk.ok(&["rules", "own.sand"]).split_whitespace().collect::<Vec<_>>().join(" ");
    for wanted in [
        "fires at the enemy at once, if it has a shot",
        "“Wound” to the firer, against the target",
        "distance moved",
    ] {
        assert!(sheet.contains(wanted), "{wanted} is not in {sheet}");
    }
    desk.ok(&["compile", "case.sand", "--out", "setup.yaml"]);
    assert_eq!(
        desk.ok(&["play", "case.sand"]).replace("case.sand", "setup.yaml"),
        desk.ok(&["play", "setup.yaml"])
    );
    let summary = desk.json(&["playtest", "case.sand", "--games", "2"]);
    assert!(summary["not_played"].to_string().contains("does not foresee"), "{summary}");
}

#[test]
fn exact_odds_follow_fire_in_answer_to_a_charge() {
    let rules = "value fire_dice = 2\non volley { lose(enemy, hits) }\nreaction closing to charge {\nshoot(unit, enemy)\n\
                 retire(enemy, 6in) if strength(enemy) == 8\n}";
    let found = game(BY_DICE, rules, FACE_TO_FACE, "lost(b) == 1").json(&[
        "odds",
        "case.sand",
        "a",
        "charges",
        "b",
        "--react",
        "closing",
    ]);
    assert_chance(&found, 0.5, |it| it["units"]["a"]["strength"] == 9);
    assert_chance(&found, 0.25, |it| it["winner"].is_null());
}

#[test]
fn fire_that_answers_fire_is_not_answered_in_turn() {
    let rules = format!("on shot {{ lose(enemy, 1) }}\non fire {{ shoot(enemy, unit) }}\n{NO_COMBAT}");
    assert_chance(&odds(BY_STEPS, &rules, "fires"), 1.0, |it| {
        it["units"]["a"]["strength"] == 9 && it["units"]["b"]["strength"] == 9
    });
}

#[test]
fn shared_steps_that_fall_at_once_are_fired_even_by_the_fallen() {
    let rules = "effect volley { lose(enemy, strength) }\non shot { volley(unit, enemy) }";
    let desk =
        game("phase shooting: fire by steps, at once", rules, FACE_TO_FACE, "lost(a) == 1 and lost(b) == 1");
    assert_eq!(desk.json(&["playtest", "case.sand", "--games", "2"])["sides"]["red"]["rate"], 1.0);
}

#[test]
fn the_general_fires_when_shared_steps_do_the_harm() {
    let rules = "value fire_dice = 1\neffect wound { lose(enemy, successes(strength, 4+)) }\non volley if hits > 0 { wound(unit, enemy) }";
    assert!(
        reds_share(&game(
            BY_DICE,
            rules,
            ["unit a: foot, at (20, 24)", "unit b: foot, at (40, 24)"],
            "strength(b) < 10"
        )) > 0.8
    );
}

#[test]
fn an_authors_own_shoot_and_distance_moved_hide_the_built_in_ones() {
    let rules = "counter distance_moved: 0 to 3\neffect shoot { change(unit, distance_moved, 1) }\non turn_end { shoot(unit) }";
    assert_eq!(reds_share(&game(BY_DICE, rules, FACE_TO_FACE, "distance_moved(a) == 3")), 1.0);
}

#[test]
fn a_question_far_too_large_is_refused_and_a_large_one_answered() {
    let rules = |rolls: usize| {
        format!("on shot {{ lose(enemy, {}) }}\n{NO_COMBAT}", vec!["successes(9, 6+)"; rolls].join(" + "))
    };
    let ran = game(BY_STEPS, &rules(9), FACE_TO_FACE, "lost(b) == 1").run(&[
        "odds",
        "case.sand",
        "a",
        "fires",
        "b",
    ]);
    assert!(ran.status == 1 && ran.stderr.contains("--sample"), "{ran:?}");
    let found = odds(BY_STEPS, &rules(4).replace("(9,", "(11,"), "fires");
    assert_chance(&found, (5.0_f64 / 6.0).powi(44), |it| it["units"]["b"]["strength"] == 10);
}

#[test]
fn an_example_heeds_spend_and_tells_of_a_second_order() {
    let rules = "on shot { lose(enemy, 1) }\non combat { }\nreaction duck to fire { spend(unit) }\n\
        example \"Spent\" {\nunit a: foot\nunit b: foot\nb reacts duck\na fires b\nrefused b fires a\nnext turn\nb fires a\n}\n\
        example \"Twice\" {\nunit a: foot\nunit b: foot\na moves to (41, 30)\na fires b\n}\n\
        example \"No rule\" {\nunit a: foot\nunit b: foot\na moves to (41, 30)\nrefused a fires b\n}";
    let ran = game(DRAWN, rules, FACE_TO_FACE, "lost(b) == 1").run(&["test", "own.sand"]);
    insta::assert_snapshot!(ran.stderr + &ran.stdout);
    let apart = game(BY_STEPS, rules, FACE_TO_FACE, "lost(b) == 1").run(&["test", "own.sand"]);
    assert_eq!(apart.stderr, "");
}

#[test]
fn the_log_says_whose_roll_it_is_and_leaves_out_what_nobody_needs() {
    let rules = "counter casualties: 0 to 9, boxes 9\nstatus failed \"Has failed an order\"\nstatus ordered: lasts turn, printed \"\"\n\
        value damage = 4+\nvalue morale = 9\nreaction closing_fire to charge { change(unit, casualties, 1) }\n\
        on shot {\nlet hits = successes(2, 4+)\nlet none = successes(0, 6+)\nlose(enemy, none + successes(hits, damage(enemy)))\n\
        mark(enemy, failed) if total(2, d6) > morale(enemy)\nmark(unit, ordered)\n}\n\
        on combat {\nlose(enemy, successes(strength, damage(enemy)))\nlose(unit, successes(strength(enemy), damage))\n}\n\
        example \"Told\" {\nunit a: foot, 2 men\nunit b: foot\ndice 4, 4, 4, 1, 6, 6\na fires b\nb reacts closing_fire\n\
        a contacts b\ndice 11 times 1\nplay answers\nplay again\nplay fighting\nplay idling\nexpect distance(a, commander_of(a)) < 1in\n}";
    let phases = "phase go: charge, fire by steps\nphase answers: react\nphase again: react\nphase fighting: fight by steps\n\
        phase idling: move, drawn by unit";
    insta::assert_snapshot!(
        game(phases, rules, FACE_TO_FACE, "lost(b) == 1").run(&["test", "own.sand"]).stdout
    );
}

#[test]
fn a_side_that_needs_a_leader_to_move_and_has_none_is_warned_of() {
    let rules = "before move { cancel() if total(2, d6) > 9 - distance(unit, commander_of(unit)) / 12in }";
    let led = ["unit a: foot, at (20, 24)\nleader chief: with a", FACE_TO_FACE[1]];
    let warnings = |rules| {
        game(BY_DICE, rules, led, "turn > 1 and lost(b) == 0")
            .codes(&[])
            .iter()
            .filter(|it| *it == "no-leader")
            .count()
    };
    assert_eq!([rules, "before move { cancel() if total(2, d6) > 4 }"].map(warnings), [1, 0]);
}

#[test]
fn an_authors_slips_are_explained() {
    let said = |rules: &str| {
        let whole = format!("{rules}\n{NO_SHOT}{}", if rules.is_empty() { "" } else { NO_COMBAT });
        let desk = game(BY_STEPS, &whole, FACE_TO_FACE, "turn > 1");
        let (found, text) = (desk.json(&["check", "own.sand"]), desk.read("own.sand"));
        let lines = found["diagnostics"].as_array().unwrap().iter().map(|it| {
            let line = text.lines().nth(it["line"].as_u64().unwrap() as usize - 1).unwrap();
            format!(
                "{line}\n  {} at column {}: {}\n  {}\n",
                it["severity"], it["column"], it["message"], it["help"]
            )
        });
        lines.collect::<String>()
    };
    let slips = [
        "",
        "on move { let bonus = 1 if unit is moved }",
        "value needed = 3\non move { lose(unit, successes(1, needed+)) }",
        "value needed = 3\non move { lose(unit, successes(1, at least needed on d10)) }",
        "on move { lose(unit, successes(1, at least 3 on d10)) }",
        "on move { lose(unit, 1) if how_far > 6in }",
        "on move { repeat 3 { lose(unit, 1) } }",
        "on fire { lose(enemy, 1) if sees(unit, enemy) }",
        "on fire { lose(enemy, zork(unit)) }",
        "on move { lose(unit, 1) if unit is threatening }",
        "on move { for f in friends_within(6in) { lose(unit, 1) if f is able_to_charge } }",
        "effect wound { lose(enemy, 1) }\non move { wound(unit) }",
        "effect aim { lose(unit, 1) if unit is threatening }\non move { aim(unit) }",
        "effect wound { lose(enemy, 1) }\non fire { wound(unit, enemy, 2) }",
        "on move { shoot(unit, unit) }",
        "on move { shoot(unit) }",
    ];
    insta::assert_snapshot!(slips.map(said).concat());
}
