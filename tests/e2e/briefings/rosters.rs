//! Stat lines, and the wording of the rules on a whole sheet.

use super::briefed;
use crate::desk::{DESERT, Desk};

const CLUB: &str = r#"ruleset club
strength man, men
measure cm
base_width 2cm
choice quality: good, poor
troop foot: good, 10 men
troop mob: poor, 6 men
sequence alternating { phase go: move, charge, fire, fight by pools }
value pace {
  15cm if unit is good
  10cm otherwise
}
value charge_pace = pace + 5cm
value range = 40cm
value fire_dice = share_of(strength, 2)
value fire_hit {
  3+ if distance(unit, enemy) <= 10cm
  5+ if distance(unit, enemy) <= 40cm and enemy is not in_cover
  6+ otherwise
}
value melee_dice = strength
value nerve {
  9 if unit is good
  6 otherwise
}
forbid fire if unit is poor
on volley { retire(enemy, 5cm) if total(2, d6) > nerve(enemy) }
"#;

#[test]
fn an_authors_own_rules_give_stat_lines_and_alike_units_share_one() {
    let desk = Desk::with(
        r#"scenario "Ours"
        use "club.sand"
        rules club
        table 120cm x 90cm
        turns 9
        zone left: edge west, depth 30cm
        zone right: edge east, depth 30cm
        side blue {
          home west
          deploy in left
          plan attack red
          unit "Company": foot, count 2
          group late "Townsmen" {
            enter by left
            arrive turn 3 on 5+, turn 5 on 3+
            unit "Rabble": mob
          }
        }
        side red {
          home east
          deploy in right
          unit "Pickets": foot
        }
        victory { draw otherwise }"#,
    );
    desk.write("club.sand", CLUB);
    desk.ok(&["brief", "case.sand", "--format", "md", "--out", "out"]);
    let sheet = desk.read("out/side-blue.md");
    let rows = sheet.split("Reference sheet").next().unwrap().lines().filter(|line| line.starts_with('|'));
    insta::assert_snapshot!(rows.collect::<Vec<_>>().join("\n"));
    assert!(!sheet.contains("To attack") && desk.read("out/umpire.md").contains("To attack"));
}

#[test]
fn a_stat_line_has_what_an_action_would_give_and_nothing_that_is_forbidden() {
    let cases = [
        ("lasalle", "unit it \"It\": foot_artillery, limbered", "| 20 BW<br>unlimbered | 4+<br>3 dice |"),
        ("lasalle", "unit it \"It\": foot_artillery", "| 4 BW<br>limbered | 20 BW<br>80cm |"),
        ("brigade", "unit it \"It\": dragoons", "| 14in | 12in<br>dismounted |"),
        ("brigade", "leader it \"It\": brigadier", "| 14in | – | – |"),
        ("shieldwall", "unit it \"It\": spearmen", "| 6in | – | – | 2 |"),
    ];
    for (rules, unit, cells) in cases {
        let shooters = if rules == "shieldwall" { "archers" } else { "infantry" };
        let scenario = format!(
            "scenario \"Trial\"\nrules {rules}\ntable 6ft x 4ft\nturns 6\n\
             side a {{\n{unit}, at (9in, 9in)\nunit own: {shooters}, at (9in, 30in)\n}}\n\
             side b {{ unit other: {shooters}, at (60in, 30in) }}\nvictory {{ draw otherwise }}\n"
        );
        let sheet = briefed(&scenario, "md").read("out/side-a.md").replace('\u{a0}', " ");
        let row = sheet.lines().find(|line| line.contains("*It*")).unwrap();
        assert!(row.contains(cells), "{row}");
    }
}

#[test]
fn the_break_point_is_worked_out_from_the_rules() {
    let cases = [
        ("lasalle", "infantry", "", Some("worth 10, and must test its morale once it has lost 3.")),
        ("lasalle", "infantry", "set break_point = 7", Some("once it has lost 7.")),
        ("shieldwall", "spearmen", "", Some("worth 10, and breaks once it has lost 6.")),
        ("generic", "infantry", "", None),
    ];
    for (rules, troop, setting, words) in cases {
        let scenario = format!(
            "scenario \"Trial\"\nrules {rules}\ntable 6ft x 4ft\nturns 6\nzone left: edge west, depth 2ft\n\
             side a {{\n{setting}\ndeploy in left\nunit own: {troop}, count 5\n}}\n\
             side b {{ unit other: {troop}, at (60in, 30in) }}\nvictory {{ draw otherwise }}\n"
        );
        let sheet = briefed(&scenario, "md").read("out/side-a.md");
        let line = sheet.lines().find(|line| line.starts_with("**Break point.**"));
        assert_eq!(line.map(|line| line.contains(words.unwrap_or("?"))), words.map(|_| true), "{line:?}");
    }
}

#[test]
fn a_stored_setup_keeps_the_wording_of_its_rules() {
    let desk = briefed(DESERT, "md");
    desk.ok(&["compile", "case.sand", "--out", "case.yaml"]);
    desk.ok(&["brief", "case.yaml", "--format", "md", "--out", "again"]);
    let sheet = desk.read("again/side-french.md");
    assert!(sheet.contains("horse holder") && sheet.contains("Six legionnaires"));
    assert_eq!(sheet, desk.read("out/side-french.md"));
}

/// Blue's sheet, where he has these units.
fn sheet_of(rules: &str, top: &str, units: &str) -> String {
    let foot = if rules == "platoon" { "section" } else { "infantry" };
    let scenario = format!(
        "scenario \"Trial\"\nrules {rules}\ntable 6ft x 4ft\nmeasure in\nturns 8\n\
         zone camp \"The camp\": rect (0, 0) (24, 48)\n{top}\nside blue {{\ndeploy in camp\n{units}\n}}\n\
         side red {{ unit other: {foot}, at (60, 30) }}\nvictory {{ draw otherwise }}\n"
    );
    briefed(&scenario, "md").read("out/side-blue.md").replace('\u{a0}', " ")
}

fn row<'a>(sheet: &'a str, words: &str) -> &'a str {
    sheet.lines().find(|line| line.starts_with('|') && line.contains(words)).expect(sheet)
}

#[test]
fn a_stat_line_is_not_that_of_a_morning_mist_or_an_evening_storm() {
    let unit = "unit it \"It\": infantry";
    let misty = sheet_of(
        "generic",
        "rule \"Mist\" { amend range { 3in if turn <= 2 } }\nrule \"Storm\" { amend pace { halve if turn >= 4 } }",
        unit,
    );
    assert_eq!(row(&misty, "*It*"), row(&sheet_of("generic", "", unit), "*It*"));
}

#[test]
fn only_vehicles_have_a_figure_for_armour() {
    let sheet = sheet_of("platoon", "", "unit men \"Men\": section\nunit it \"Tank\": tank");
    let column = row(&sheet, "Armour").split('|').position(|it| it.contains("Armour")).unwrap();
    let armour = |title| row(&sheet, title).split('|').nth(column).unwrap().trim();
    assert!(armour("*Men*") == "–" && armour("*Tank*").parse::<u32>().is_ok(), "{sheet}");
}

#[test]
fn the_turn_track_says_when_a_house_rule_starts_unless_its_wording_keeps_that_back() {
    for (wording, is_told) in
        [("", true), (", printed \"From turn 5.\"", true), (", printed \"Soon.\"", false)]
    {
        let rule = format!("rule \"Rain\"{wording} {{ amend pace {{ halve if turn >= 5 }} }}");
        let sheet = sheet_of("generic", &rule, "unit it: infantry");
        assert_eq!(sheet.contains("**Rain**: the house rule takes effect"), is_told, "{sheet}");
    }
}

#[test]
fn troops_that_are_all_placed_are_not_told_to_deploy() {
    let placed = "unit a: infantry, at (9, 9)";
    assert!(sheet_of("generic", "", placed).contains("Start in the camp (A1–B4), as shown on the map."));
    assert!(sheet_of("generic", "", &format!("{placed}\nunit b: infantry")).contains("Deploy in the camp"));
}

#[test]
fn closed_ground_and_a_solid_wall_are_said_plainly() {
    let top = "terrain {\nwall yard \"The yard\": rect (30, 10) (40, 20)\nwoods pines: rect (30, 30) (40, 40)\n}\n\
               rule \"Thick woods\" { amend going { closed if unit is mounted and ground is woods } }";
    let sheet = sheet_of("generic", top, "unit it: cavalry");
    assert!(
        sheet.contains("may not enter woods.") && sheet.contains("All the ground inside counts as wall"),
        "{sheet}"
    );
}
