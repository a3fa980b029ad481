//! Near misses of a new author, and what each is told.

use super::{changed, compiled};

/// The help of the first message, and the text of its sure fix.
#[track_caller]
fn advice(old: &str, new: &str) -> (String, Option<String>) {
    let found = compiled(&changed(old, new)).diagnostics.into_iter().next().expect("there is a message");
    (found.help.unwrap_or_default(), found.fix.map(|fix| fix.edits[0].text.clone()))
}

#[test]
fn the_help_gives_what_was_meant() {
    let bridge =
        "terrain {\nriver flow: path (60, 0) (60, 48), width 2in\nbridge span: rect (58, 23) (62, 25)";
    for (old, new, wanted) in [
        ("", "rule \"R\" { amend move { add 1in } }", "`pace`"),
        ("", "rule \"R\" { amend zeal { add 1 } }", "`worth`"),
        ("hill knoll", "swamp knoll", "did you mean `marsh`"),
        ("holds(red, knoll)", "killed(guard) > 0", "did you mean `lost`"),
        ("horse: cavalry", "horse: cavalry, raw x2", "`, count 2`"),
        ("terrain {", bridge, "the side of `span`"),
        ("enter by lane", "enter by lane\narrive turn 2 on 4+", "`arrive from turn`"),
        ("", "variant long: turns = 20", "`param my_turns = 20`"),
    ] {
        let (help, fix) = advice(old, new);
        assert!(help.contains(wanted) && fix.is_none(), "{new}: {help}");
    }
}

#[test]
fn a_singular_for_a_plural_is_mended() {
    assert_eq!(advice("hill knoll", "wood knoll").1.as_deref(), Some("woods"));
    assert_eq!(advice("horse: cavalry", "horse: cavalry, elites").1.as_deref(), Some("elite"));
}

#[test]
fn a_penalty_with_no_add_gets_a_warning() {
    let messages = |rule: &str| compiled(&changed("", &format!("rule \"R\" {{ amend {rule} }}"))).diagnostics;
    for rule in ["pace { -2in if turn > 8 }", "range { exactly -3in }", "fire_dice = -1"] {
        let found = messages(rule);
        assert!(
            matches!(&found[..], [only] if !only.is_error() && only.with_help().contains("add -")),
            "{rule}"
        );
    }
    for rule in ["pace { add -2in if turn > 8 }", "melee_bonus { -1 if turn > 8 }"] {
        assert_eq!(messages(rule), [], "{rule}");
    }
}

#[test]
fn a_road_that_brings_troops_on_at_the_far_edge_gets_a_warning() {
    let codes = |home: &str| {
        let text = changed("edge north", "path (36, 0) (36, 48), width 8in").replace("home east", home);
        compiled(&text).diagnostics.iter().map(|it| (it.code.name(), it.is_error())).collect::<Vec<_>>()
    };
    assert_eq!(codes("home south"), [("bad-entry", false)]);
    assert_eq!(codes("home north"), []);
}
