//! `sandtable brief`.

mod booklet;
mod browser;
mod files;
#[cfg(feature = "pdf")]
mod pdf;
mod rosters;
mod scale;
mod secrets;
mod text;
mod titles;
mod unknown_changes;
mod watch;

use crate::desk::{DESERT, Desk, FORT, edited};

const RIVER: &str = include_str!("../../fixtures/river_line.sand");
const MARKUP: &str = "<b>&amp; #panic() $x$ [y](z) *w* | Łódź Бородино";

/// A desk with the briefing of `text` in `out`.
fn briefed(text: &str, format: &str) -> Desk {
    let desk = Desk::with(text);
    desk.ok(&["brief", "case.sand", "--out", "out", "--format", format]);
    desk
}

/// A sheet up to its reference sheet, which has tests of its own.
fn body(desk: &Desk, name: &str) -> String {
    desk.read(&format!("out/{name}.md")).split("\n---\n").next().unwrap().to_owned()
}

#[test]
fn a_sides_sheet() {
    insta::assert_snapshot!(body(&briefed(DESERT, "md"), "side-french"));
}

#[test]
fn a_sides_sheet_in_base_widths_and_alternate_turns() {
    insta::assert_snapshot!(body(&briefed(FORT, "md"), "side-allies"));
}

#[test]
fn a_players_sheet() {
    insta::assert_snapshot!(body(&briefed(RIVER, "md"), "player-guard"));
}

#[test]
fn the_umpires_sheet() {
    insta::assert_snapshot!(body(&briefed(RIVER, "md"), "umpire"));
}

#[test]
fn the_umpire_gets_a_label_for_each_unit_and_chips_where_the_rules_lay_them() {
    let cut_outs =
        |text| briefed(text, "md").read("out/umpire.md").split(" cut out").nth(1).unwrap().to_owned();
    let desert = cut_outs(DESERT);
    assert!(desert.contains("**Dune marksmen** Bedouin riflemen, 20 figures"));
    // Twelve units that are attached to no other, with two chips of each kind apiece.
    assert_eq!([desert.matches("**ACTION**").count(), desert.matches("**FIRE**").count()], [24, 24]);
    assert!(!cut_outs(FORT).contains("chips"));
}

#[test]
fn a_game_for_another_rulebook_names_it_and_has_no_reference_sheet() {
    let sheet = briefed(&format!("{RIVER}\nsystem \"Black Powder\"\n"), "md").read("out/side-blue.md");
    assert!(sheet.contains("For Black Powder") && !sheet.contains("Reference sheet"));
    assert!(briefed(RIVER, "md").read("out/side-blue.md").contains("Reference sheet"));
}

#[test]
fn a_param_that_is_set_reaches_the_sheets() {
    let desk = Desk::with(DESERT);
    desk.ok(&["brief", "case.sand", "--out", "out", "--format", "md", "--set", "raider_strength=7"]);
    assert!(desk.read("out/side-raiders.md").contains("| 7 | ☐☐☐☐☐ ☐☐ |"));
}

#[test]
fn conditions_read_as_each_side_would_say_them() {
    let conditions = [
        "exited(convoy) > 1",
        "2 <= exited(convoy) - 1",
        "exited(camels.1) == 0",
        "captured(camels.1) + captured(camels.2) >= 1",
        "exited(convoy) > captured(convoy) * 2",
        "losses(escort) > 50%",
        "losses(raiders) >= 30%",
        "lost(ambush) == 1",
        "lost(marksmen) == 1",
        "lost(relief) != 0",
        "lost(captain) == 1",
        "standing(block) < 2",
        "inside(french, knoll) >= 3",
        "holds(french, knoll) and holds(french, well)",
        "not (controls(raiders, dunes) or turn < 4)",
        "score(french) - score(raiders) <= -3",
        "score(french) == score(raiders)",
        "score(raiders) >= 2 * score(french)",
        "inside(raiders, knoll) == 0",
        "inside(convoy, knoll) > 0",
        "lost(raiders) > lost(french)",
        "losses(french) <= losses(raiders)",
        "losses(escort) == 0%",
        "lost(convoy) / (2 * turn) >= 1",
    ];
    let lines: String =
        conditions.iter().map(|condition| format!("score french: 1 if {condition}\n")).collect();
    let (scores, victory): (Vec<_>, Vec<_>) = lines.lines().partition(|line| !line.contains("score("));
    let victory = victory.join("\n").replace("score french: 1", "french wins");
    let text = edited(
        DESERT,
        "victory {",
        &format!("{}\nscore raiders: 1 per turn\nvictory {{\n{victory}", scores.join("\n")),
    );
    let desk = briefed(&text, "md");
    let victory =
        |name| body(&desk, name).split("## ").filter(|part| part.contains(" point")).collect::<String>();
    insta::assert_snapshot!(format!(
        "{}\n\n{}{}",
        conditions.join("\n"),
        victory("side-french"),
        victory("side-raiders")
    ));
}

/// The French sheet, once each `old` text of the desert scenario is made `new`.
fn french_sheet(edits: &[(&str, &str)]) -> String {
    let text = edits.iter().fold(DESERT.to_owned(), |text, (old, new)| edited(&text, old, new));
    body(&briefed(&text, "md"), "side-french")
}

#[test]
fn victory_lines_and_scores_are_put_as_an_author_would_put_them() {
    let sheet = french_sheet(&[(
        "victory {",
        "score french: 2 per exited(convoy) + lost(block)\nscore french: 1 per lost(block) - turn\n\
         victory {\nfrench wins at once if holds(french, well) and turn < 6\n\
         raiders wins pyrrhic if lost(captain) == 1",
    )]);
    for words in [
        "Hold the well (F4–G4) by turn 5.",
        "Pyrrhic victory for the enemy",
        "2 points for each camel string brought off by the Road to Taghit, and for each unit of",
        "1 point times (the number of",
    ] {
        assert!(sheet.contains(words), "{words}\n{sheet}");
    }
}

#[test]
fn titles_that_are_not_nouns_or_have_commas_still_read_in_a_sentence() {
    let sheet = french_sheet(&[
        ("\"The halt\"", "\"Behind the ridge\""),
        ("\"Road to Taghit\"", "\"To Taghit\""),
        ("unit spears \"Spearmen\"", "leader \"Ali, the younger\": with spears\nunit spears \"The spears\""),
    ]);
    for words in [
        "Deploy in A2–C4 (“Behind the ridge”), facing east.",
        "Leave the table by H2–H4 (“To Taghit”).",
        "Ali, the younger; the spears (20 figures); and Riflemen (12 figures).",
    ] {
        assert!(sheet.contains(words), "{words}\n{sheet}");
    }
}

#[test]
fn a_road_is_a_refuge_to_those_who_exit_by_it_and_has_an_edge_for_those_who_enter() {
    let text = edited(DESERT, "exit by taghit_road", "exit by track");
    let desk = briefed(&edited(&text, "taghit_road 80%, north_track 20%", "track"), "md");
    let (sheet, map) = (body(&desk, "side-french"), desk.read("out/side-french-map.svg"));
    assert!(sheet.contains("on reaching the Taghit track") && !sheet.contains("off by"), "{sheet}");
    assert!(sheet.contains("Enter by the Taghit track at the "), "{sheet}");
    assert!(map.contains(">Safety<") && !map.contains(">Exit<"));
}

#[test]
fn a_side_that_is_called_red_is_not_printed_in_blue() {
    let is_red =
        |text: &str| briefed(text, "html").read("out/side-french.html").contains("data-livery=\"red\">");
    assert!(!is_red(DESERT));
    assert!(is_red(&edited(DESERT, "French column", "The Red Army")));
    assert!(is_red(&edited(DESERT, "Desert raiders", "The Blues")));
}

#[test]
fn text_stays_text() {
    let mut text = DESERT.to_owned();
    for title in
        ["The Road to Taghit", "The knoll", "Hotchkiss", "Mounted Company", "French column", "No water"]
    {
        text = edited(&text, &format!("\"{title}\""), &format!("\"{MARKUP}\""));
    }
    let text = edited(&text, "The well is dry", "Dry.\n\n1903. Not a list\n\n# Nor a heading\n\n+ nor this");
    let markdown = briefed(&text, "md").read("out/umpire.md");
    let escaped = r"&lt;b&gt;&amp;amp; \#panic() \$x\$ \[y\](z) \*w\* \| Łódź Бородино";
    assert_eq!(markdown.matches("panic").count(), markdown.matches(escaped).count());
    for line in [r"1903\. Not a list", r"\# Nor a heading", r"\+ nor this"] {
        assert!(markdown.contains(&format!("\n{line}")), "{line}");
    }
    let html = briefed(&text, "html").read("out/umpire.html");
    assert!(html.contains("&lt;b&gt;&amp;amp; #panic()") && !html.contains("<b>&amp;"));
}
