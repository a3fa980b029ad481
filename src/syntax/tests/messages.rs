//! What is said about each kind of mistake.

use super::{DESERT, meaning, parsed, shown};

/// Each edit of a sound scenario must give one message, and its sure fix must give a sound file.
#[track_caller]
fn messages(edits: &[(&str, &str)]) -> String {
    let mut all = String::new();
    for (old, new) in edits {
        assert!(DESERT.contains(old), "{old:?} is not in the scenario");
        let mut text = DESERT.replacen(old, new, 1);
        let document = parsed(&text);
        assert_eq!(document.faults.len(), 1, "{new:?} gave:\n{}", shown(&document));
        all += shown(&document).trim_end();
        if let Some(fix) = &document.faults[0].fix {
            fix.edits.iter().rev().for_each(|edit| text.replace_range(edit.span.range(), &edit.text));
            meaning(&text);
            all += &format!("\n  (fix: {})", fix.title);
        }
        all += "\n\n";
    }
    all
}

#[test]
fn first_words() {
    insta::assert_snapshot!(messages(&[
        ("scenario \"The", "My first scenario\nby me\nscenario \"The"),
        ("scenario \"The", "Scenario 3: The Road\nscenario \"The"),
        ("scenario \"The", "turns 3\nscenario \"The"),
        ("scenario \"The", "senario \"The"),
        ("scenario \"The Road to Taghit\"", ""),
        ("first french", "scenario \"Again\""),
        ("turns 10", "turn 10"),
        ("rules brom", "ruls brom"),
        ("turns 10", "\u{1B}[1mturns\u{1B}[0m 10"),
        ("group relief", "gruop relief"),
        ("side raiders", "army raiders"),
        ("first french", "// the French go first"),
        ("first french", "The French go first."),
        ("first french", "deploy in halt"),
        ("first french", "forbid fire if turn < 2"),
        ("first french", "woods copse: circle (1, 1) radius 2in"),
        ("    hidden", "    home south"),
        ("machine_gun, at (30, 38)", "machine_gun\n      at (30, 38)"),
    ]));
}

#[test]
fn quotes() {
    insta::assert_snapshot!(messages(&[
        ("\"September 1903\"", "\"September 1903"),
        ("\"September 1903\"", "September 1903"),
        ("\"September 1903\"", "September 1903\""),
        ("\"The knoll\"", "‘The knoll’"),
        ("\"The knoll\"", "\"The 12\" knoll\""),
        ("\"The knoll\"", "\"The \"Old\" knoll\""),
        ("\"Mounted Company\"", "\"Mounted Company"),
        ("from the dunes.\n\"\"\"", "from the dunes."),
        ("moving.\"\"\"", "moving.\""),
        ("background \"", "background\n\""),
        ("\"The Zousfana valley\"", "\"The Zousfana valley,\n  first seen at dawn\n  from the north\""),
    ]));
}

#[test]
fn braces() {
    insta::assert_snapshot!(messages(&[
        ("(74, 42)\n}", "(74, 42)"),
        ("count 3\n  }", "count 3"),
        ("12 figures\n  }\n}", "12 figures\n  }"),
        ("== 0\n}", "== 0"),
        ("count 3\n  }", "count 3\n  }\n  }"),
        ("first french", "first french\n}"),
        ("\"Supply camels\" {", "\"Supply camels\""),
        ("\"Supply camels\" {", "\"Supply camels\":"),
        ("count 3\n  }", "count 3\n  },"),
        ("turns 10", "turns {10"),
        ("side french", " french"),
    ]));
}

#[test]
fn signs_and_words() {
    insta::assert_snapshot!(messages(&[
        ("\"Hotchkiss\":", "\"Hotchkiss\""),
        ("\"Hotchkiss\":", "\"Hotchkiss\" ="),
        ("chasseurs, 12", "chasseurs 12"),
        ("(30, 38), facing", "(30, 38) facing"),
        ("(30, 38), facing", "(30 38), facing"),
        ("(30, 38), facing", "(30, 38, facing"),
        ("count 3", "count 3,"),
        ("with première", "with première,"),
        ("home south", "home : south"),
        ("turns 10", "turns 10 )"),
        ("turns 10", "turns"),
        ("turns 10", "turns 10 first french"),
        ("turns 10", "turns 10 // at most"),
        ("radius 6in", "radius radius 6in"),
        ("rect (56, 46)", "rectangle (56, 46)"),
        ("polygon", "polygone"),
        ("width 3in", "widht 3in"),
        ("deploy in dunes", "deploy dunes"),
        ("exit by", "exit at"),
        ("plan escort", "plan guard"),
        ("arrive turn 3", "arrive 3"),
        ("facing southwest", "facing south-west"),
        ("facing southwest", "facing east, facing west"),
        ("convoy) == 2", "convoy) => 2"),
        ("convoy) == 2", "convoy) == 2 and"),
        ("french wins minor", "french win minor"),
        ("raider_strength = 20", "raider_strength: 20"),
        ("8ft x 5ft", "8ft 5ft"),
        ("(80, 56)", "80, 56)"),
        ("turns 10", "turns 10, cite \"Page 3\""),
        ("victory {", "victory, printed \"Ask\" {"),
        ("first french", "first french\u{7}"),
    ]));
}

#[test]
fn plain_english() {
    insta::assert_snapshot!(messages(&[
        ("geste with", "geste,"),
        ("deploy in dunes", "deploy in dunes, gully"),
        ("deploy in dunes", "deploy in the dunes"),
        ("exit by taghit_road", "exit by taghit_road, north_track"),
        ("enter by north_track", "enter from north_track"),
        ("taghit_road 80%, north_track 20%", "taghit_road on 1, 2, north_track on 3 to 6"),
        ("arrive turn 3", "arrive on turn 3"),
        ("first french", "first french\nrule \"R\" {\non fire { volleys + 1 }\n}"),
        ("victory {", "victory {\notherwise french win minor"),
        ("    hidden", "    general ney \"Ney\""),
        ("    hidden", "    plan defend knoll"),
        ("arrive from turn 2 on 4+", "arrive if lost(block) > 0"),
        ("circle (44", "circle at (44"),
        ("(56, 46) (80", "(56, 46) to (80"),
        ("rect (2, 16) (34, 44)", "squares A2-C4"),
        ("at (30, 38)", "at 30, 38"),
        ("chasseurs, 12 figures", "chasseurs, 12"),
        ("wins minor if", "wins minor victory if"),
        ("wins minor if", "wins when"),
        ("(convoy) == 2", "(convoy) is 2"),
        ("(convoy) == 2", " convoy == 2"),
        ("(convoy) == 2", "(convoy) == 2, at once  # early"),
        ("(convoy) == 2", "(convoy) == 2\n    and lost(gun) == 0"),
        ("8ft x 5ft", "3yd x 2yd"),
        ("    hidden", "    special \"Dust\" \"Nobody sees them.\""),
        ("first french", "\u{1A}"),
    ]));
}

#[test]
fn names_and_numbers() {
    insta::assert_snapshot!(messages(&[
        ("unit seconde", "unit 2nd"),
        ("unit seconde", "unit d6"),
        ("unit seconde", "unit turn"),
        ("unit seconde", "unit second-section"),
        ("unit seconde", "unit second section"),
        ("zone halt ", "zone "),
        ("width 3in", "width 2,5in"),
        ("(30, 38)", "(30,5, 38)"),
        ("= 20", "= 1,000"),
        ("count 3", "count 3,12 figures"),
        ("width 3in", "width 3yd"),
    ]));
}

#[test]
fn rules() {
    let rule = |body: &str| format!("rule \"R\" {{\n{body}\n}}");
    let bodies = [
        "  amend pace {\n    halve when turn > 3\n  }",
        "  on volley {\n    else { lose(unit, 1) }\n  }",
        "  on volley {\n    lose unit\n  }",
        "  chart odds { }",
        "  status tired: lasts forever",
        "  term weak = strength < 2",
        "  sequence together {\n    phase one: shoot\n  }",
    ];
    let rules = bodies.map(rule);
    insta::assert_snapshot!(messages(&rules.each_ref().map(|rule| ("first french", rule.as_str()))));
}

#[test]
fn all_the_faults_of_a_file_come_out_in_one_run() {
    let text = DESERT
        .replace("turns 10", "turns 10 )")
        .replace("side french", "sdie french")
        .replace("count 3", "count 3 3");
    let document = parsed(&text);
    let lines: Vec<_> = document
        .faults
        .iter()
        .map(|fault| document.source.position(fault.span().range().start).line)
        .collect();
    assert_eq!(lines, [15, 32, 48]);
}

#[test]
fn a_file_of_some_other_kind_gets_one_message() {
    let texts = ["", "# Only a comment\n", "Dear Sir,\n\nThe wagons left at dawn.\nYours,\nA. N. Other\n"];
    insta::assert_snapshot!(texts.map(|text| shown(&parsed(text))).concat());
}
