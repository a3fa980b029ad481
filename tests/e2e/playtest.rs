//! `playtest`: its figures, its forms and its sweeps.

use crate::desk::{DESERT, Desk, edited};

/// Nobody moves or fights, so the result rests on the dice for the relief alone, whatever the bots think.
const RELIEF: &str = r#"scenario "The <b>Relief</b>"
rules generic with wagons
table 6ft x 4ft
measure in
turns 6
param due = 4
fact dry "The well is dry" = false
special "Dust" """Nobody can see far."""
zone gate: edge west from 10in to 20in, depth 6in
side garrison "Garrison" {
  home west
  stay
  unit post "Picket": infantry, at (6, 40)
  unit cart "Pay cart": wagon, at (12, 40)
  group relief "Relief column" {
    arrive from turn due on 6+
    enter by gate
    unit riders "Dragoons": cavalry
  }
}
side rebels "Rebels" {
  home east
  stay
  unit band "War band": infantry, at (66, 6)
}
victory {
  rebels wins "=total" if captured(cart) == 1
  garrison wins major at once if inside(relief, gate) == 1
  rebels wins minor otherwise
}
"#;

fn playtest(flags: &str) -> String {
    Desk::with(RELIEF).ok(&[
        vec!["playtest", "case.sand", "--games", "200"],
        flags.split_whitespace().collect(),
    ]
    .concat())
}

#[test]
fn the_report_in_words() {
    insta::assert_snapshot!(playtest("--quick"));
}

/// Red need only keep away, and its plan is to attack.
const BOLT: &str = r#"scenario "The Bolt"
rules generic
table 4ft x 3ft
measure in
turns 4
param dragoons = 12
side blue "Dragoons" {
  home west
  unit foot "Dragoons on foot": infantry, dragoons figures, at (6, 18)
}
side red "Smugglers" {
  home east
  plan attack foot
  unit band "The band": infantry, 6 figures, at (26, 18)
}
victory {
  blue wins if losses(red) >= 30% or lost(red) == 1
  red wins otherwise
}
"#;

#[test]
fn an_exploit_is_named_and_its_games_can_be_read() {
    let desk = Desk::with(BOLT);
    let report = desk.ok(&["playtest", "case.sand", "--games", "100"]);
    assert!(
        report.replace("\n  ", " ").contains("An exploit for the Smugglers is to have the band keep away"),
        "{report}"
    );
    insta::assert_snapshot!(report);
    let flags = report.lines().find_map(|line| line.split_once("Smugglers: --")).unwrap().1;
    let flags = format!("--{flags}");
    let game = desk.ok(&[vec!["play", "case.sand"], flags.split(' ').collect()].concat());
    assert!(
        game.contains("The strategy of the Smugglers") && game.contains("Victory for the Smugglers"),
        "{game}"
    );
    let page = desk.ok(&["playtest", "case.sand", "--games", "10", "--format", "html"]);
    assert_eq!(page.matches("Where the side’s units started").count(), 2);
}

#[test]
fn a_strategy_that_is_not_on_offer_is_a_wrong_call() {
    let desk = Desk::with(BOLT);
    for flags in [
        &["--strategy", "red=99a"][..],
        &["--strategy", "green=plain"],
        &["--strategy", "red=plain", "--bot", "red=idle"],
    ] {
        assert_eq!(desk.run(&[&["play", "case.sand"], flags].concat()).status, 2, "{flags:?}");
    }
}

#[test]
fn a_result_names_only_the_clause_that_held() {
    let desk = Desk::with(edited(BOLT, "losses(red) >= 30% or", "turn >= 1 or captured(red) == 1 or"));
    let result =
        desk.json(&["play", "case.sand", "--bot", "blue=idle", "--bot", "red=idle"])["result"]["text"]
            .to_string();
    assert!(result.contains("turn") && !result.contains("captur") && !result.contains("band"), "{result}");
}

/// Two lines of foot, within range and unable to move.
fn firefight(top: &str, red_at: u32, victory: &str) -> String {
    let text = format!(
        "scenario \"Firefight\"\nrules generic\ntable 4ft x 3ft\nmeasure in\nturns 3\n{top}\n\
         side blue {{\nhome west\nstay\nunit guard: infantry, guards figures, at (10, 18)\n}}\n\
         side red {{\nhome east\nstay\nunit band: infantry, at ({red_at}, 18)\n}}\nvictory {{\n{victory}\n}}\n"
    );
    Desk::with(text).json(&["playtest", "case.sand", "--games", "160"])["findings"].to_string()
}

const BY_LOSSES: &str = "blue wins if losses(red) > losses(blue)\nred wins otherwise";

#[test]
fn advice_names_the_param_that_moves_the_result_most() {
    let findings = firefight("param idle = 5\nparam guards = 10", 20, BY_LOSSES);
    assert!(
        findings.contains("moves the result most is guards") && findings.contains("guards=10..15"),
        "{findings}"
    );
}

#[test]
fn no_remedy_is_offered_where_something_else_explains_the_result() {
    let both =
        "blue wins at once if losses(red) >= 5%\nred wins at once if losses(blue) >= 5%\ndraw otherwise";
    let special = "param guards = 10\nspecial \"Smoke\" \"\"\"Nobody can see.\"\"\"";
    for (findings, cause) in [
        (firefight("param guards = 12", 20, both), "settles a tie"),
        (firefight("param guards = 12", 44, BY_LOSSES), "never met"),
        (firefight(special, 20, BY_LOSSES), "special rules were not played"),
    ] {
        assert!(
            findings.contains(cause) && !findings.contains("more troops") && !findings.contains("--sweep"),
            "{findings}"
        );
    }
}

#[test]
fn a_bloodbath_and_troops_who_never_get_on_are_noticed() {
    let findings = |text: String| {
        Desk::with(text).json(&["playtest", "case.sand", "--games", "30", "--quick"])["findings"].to_string()
    };
    let jammed =
        findings(edited(RELIEF, "arrive from turn due on 6+", "unit foot \"Fusiliers\": infantry, count 9"));
    assert!(jammed.contains("never got on to the table"), "{jammed}");
    let deadly = "param dragoons = 6\nrule \"Fever\" { on turn_end { lose(unit, 2) } }";
    let bloody = findings(edited(BOLT, "param dragoons = 12", deadly));
    assert!(bloody.contains("all but wiped out"), "{bloody}");
}

#[test]
fn the_figures_match_the_dice() {
    let report = Desk::with(RELIEF).json(&["playtest", "case.sand", "--games", "1000", "--quick"]);
    let (side, exact) = (&report["sides"]["garrison"], 1.0 - (5.0_f64 / 6.0).powi(3));
    assert!(side["low"].as_f64().unwrap() < exact && exact < side["high"].as_f64().unwrap(), "{side}");
    assert_eq!(side["wins"].as_u64().unwrap() + report["sides"]["rebels"]["wins"].as_u64().unwrap(), 1000);
    assert_eq!((&report["draws"], &report["arrivals"][0]["rate"]), (&0.into(), &side["rate"]));
}

#[test]
fn the_results_do_not_depend_on_the_threads() {
    let desk = Desk::with(DESERT);
    let run = |jobs| {
        desk.ok(&["playtest", "case.sand", "--games", "6", "--seed", "5", "--jobs", jobs, "--format", "json"])
    };
    assert_eq!(run("1"), run("3"));
}

#[test]
fn a_typical_seed_gives_a_win_for_its_side() {
    let desk = Desk::with(RELIEF);
    let report = desk.json(&["playtest", "case.sand", "--games", "100", "--seed", "9"]);
    for side in ["garrison", "rebels"] {
        let seed = report["sides"][side]["typical_seed"].to_string();
        assert_eq!(desk.json(&["play", "case.sand", "--seed", &seed])["result"]["winner"], side);
    }
}

#[test]
fn a_sweep_names_the_fairest_value_and_goes_on_past_one_that_fails() {
    insta::assert_snapshot!(playtest("--quick --sweep due=1..7"));
}

#[test]
fn a_sweep_of_what_is_no_param_is_a_wrong_call() {
    let ran = Desk::with(RELIEF).run(&["playtest", "case.sand", "--sweep", "dew=1..3"]);
    assert!(ran.status == 2 && ran.stderr.contains("due"), "{ran:?}");
}

#[test]
fn the_authors_text_stays_text_in_a_spreadsheet_and_a_browser() {
    insta::assert_snapshot!(playtest("--quick --format csv --sweep due=3,9"));
    let page = playtest("--quick --format html");
    assert!(page.contains("&lt;b&gt;Relief") && !page.contains("<b>Relief"));
    assert_eq!(page.matches("<svg").count(), 3);
}

#[test]
fn csv_with_accents_has_the_mark_that_excel_needs() {
    let desk = Desk::with(RELIEF);
    let playtest = ["playtest", "case.sand", "--games", "2", "--format", "csv"];
    assert!(desk.ok(&playtest).starts_with("value,"));
    desk.write("case.sand", RELIEF.replace("rebels", "légion"));
    assert_eq!(desk.ok(&[&playtest[..], &["--out", "wins.csv"]].concat()), "");
    let sheet = desk.read("wins.csv");
    assert!(sheet.starts_with("\u{FEFF}value,") && sheet.contains(",légion,"), "{sheet}");
}

#[test]
fn a_briefing_tells_only_the_umpire_how_it_plays() {
    let desk = Desk::with(edited(RELIEF, "turns 6", "turns 6\nsystem \"Black Powder\""));
    desk.ok(&["brief", "case.sand", "--out", "out", "--format", "md", "--playtest", "20"]);
    let umpire = desk.read("out/umpire.md");
    assert!(umpire.contains("20 games between bots") && umpire.contains("only a guide"), "{umpire}");
    assert!(!desk.read("out/side-rebels.md").contains("bots"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_playtest_gives_its_results_so_far() {
    use std::process::{Command, Stdio};

    let desk = Desk::with(RELIEF);
    let mut command = desk.command(&["playtest", "case.sand", "--games", "1000000000", "--format", "json"]);
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    // The signal must wait until the program has asked for it.
    let is_listening = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & 2 != 0
    };
    while !is_listening() {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    assert!(
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success()
    );
    let report: serde_json::Value =
        serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert!(report["interrupted"] == true && report["games"].as_u64().unwrap() < 1_000_000_000);
}

#[test]
fn balance_is_not_judged_from_a_few_games_or_unlike_bots() {
    let desk = Desk::with(edited(&edited(RELIEF, "on 6+", "on 20%"), "special \"Dust\"", "# "));
    let finding =
        |flags: &[&str]| desk.json(&[&["playtest", "case.sand"], flags].concat())["findings"][0].to_string();
    assert!(finding(&["--games", "400"]).contains("well balanced"));
    assert!(finding(&["--games", "400", "--quick"]).contains("only a first look"));
    for seed in ["1", "2", "3", "4"] {
        assert!(finding(&["--games", "2", "--seed", seed]).contains("too few games"));
    }
    assert!(finding(&["--games", "400", "--bot", "rebels=idle"]).contains("no measure of balance"));
}

#[test]
fn a_sweep_that_steps_over_the_fair_value_says_where_it_lies() {
    let report = playtest("--quick --sweep due=1,6").replace('\n', " ");
    assert!(report.contains("changes sides between 1 and 6."), "{report}");
}

#[test]
fn troops_who_are_shot_down_before_they_can_fight_are_no_bystanders() {
    let rebels = "unit band \"War band\": cavalry, 1 figure, at (14, 46)";
    let desk = Desk::with(edited(RELIEF, "unit band \"War band\": infantry, at (66, 6)", rebels));
    let report = desk.json(&["playtest", "case.sand", "--games", "50"]);
    let band = report["units"].as_array().unwrap().last().unwrap();
    assert!(band["fought"] == 0.0 && band["lost"].as_f64().unwrap() > 0.5, "{band}");
    assert!(!report["findings"].to_string().to_lowercase().contains("war band"), "{}", report["findings"]);
}

#[test]
fn no_troops_are_advised_for_a_side_that_waits_on_the_umpire() {
    let top = "param guards = 12\nfact relieved \"The town is relieved\" = false";
    let findings = firefight(top, 20, "blue wins if relieved\nred wins otherwise");
    assert!(findings.contains("umpire is to judge") && !findings.contains("more troops"), "{findings}");
}

#[test]
fn a_param_that_changes_the_number_of_units_is_tried_too() {
    let text = "scenario \"Odds\"\nrules generic\ntable 4ft x 3ft\nmeasure in\nturns 2\nparam bands = 2\n\
        zone camp: rect (30, 0) (48, 36)\nside blue { unit guard: infantry, at (20, 18) }\n\
        side red {\ndeploy in camp\nunit band: infantry, count bands\n}\n\
        victory {\nblue wins if standing(red) <= 1\nred wins otherwise\n}\n";
    let findings = Desk::with(text).json(&["playtest", "case.sand", "--games", "40"])["findings"].to_string();
    assert!(findings.contains("most is bands. At 1 rather than 2"), "{findings}");
}

#[test]
fn troops_whose_entry_is_blocked_are_not_taken_for_latecomers() {
    let text = edited(RELIEF, "arrive from turn due on 6+", "arrive turn 2");
    let text = edited(&text, "at (66, 6)", "size 14in x 8in, at (4, 15), facing east");
    let findings =
        Desk::with(text).json(&["playtest", "case.sand", "--games", "30", "--quick"])["findings"].to_string();
    assert!(
        findings.contains("never got on to the table") && !findings.contains("saw the arrival"),
        "{findings}"
    );
}
