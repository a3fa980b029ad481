//! Tests of saving and loading setups.

use std::fmt::Write;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::{load, yaml};
use crate::setup::Setup;

static SETUP: LazyLock<Setup> = LazyLock::new(|| {
    let source = include_str!("../../tests/fixtures/every_statement.sand");
    let compiled = crate::compile(&source.replace("system \"Some other book\"", ""));
    compiled.setup().unwrap_or_else(|| panic!("{:#?}", compiled.diagnostics())).clone()
});

fn stored() -> Value {
    serde_json::from_str(&SETUP.to_json()).unwrap()
}

#[test]
fn a_loaded_setup_is_the_same_in_every_field() {
    for text in [SETUP.to_yaml(), SETUP.to_json()] {
        let loaded = load(&text).unwrap();
        assert_eq!(loaded.to_yaml(), SETUP.to_yaml());
        // The text of the rules has just been compared. A standard file's is spelt out in one and not the other.
        let [before, after] = [SETUP.clone(), loaded]
            .map(|setup| format!("{:#?}", Setup { rules_source: Default::default(), ..setup }));
        assert_eq!(before.lines().zip(after.lines()).enumerate().find(|(_, (a, b))| a != b), None);
    }
}

#[test]
fn yaml_and_json_hold_the_same() {
    assert_eq!(serde_yaml::from_str::<Value>(&SETUP.to_yaml()).unwrap(), stored());
}

#[test]
fn text_that_a_reader_could_mistake_is_quoted() {
    let written = |text: &str| yaml::write(json!({ "key": text }).as_object().unwrap());
    for text in [
        "no",
        "On",
        "NULL",
        "~",
        "12:30",
        "1e3",
        "0x1F",
        "2001-12-14",
        "",
        "=",
        "<<",
        "a: b",
        "a #b",
        "- a",
        "*a",
    ] {
        assert_eq!(written(text), format!("key: \"{text}\"\n"));
    }
    let brackets = "[".repeat(300);
    for text in [
        "a\n",
        "a\n\n",
        " a\nb",
        "a \nb",
        "a\n  b\n\nc",
        "\t\u{85}\u{2028}\u{7F}\r",
        "\\\"",
        "&a *a",
        &brackets,
    ] {
        assert_eq!(yaml::read::<Value>(&written(text)), Ok(json!({ "key": text })));
    }
}

#[test]
fn a_stored_setup_keeps_its_own_rules() {
    let edited =
        SETUP.to_yaml().replace("\"Rough ground\"", "\"Broken ground\"").replace("\"Spahis\"", "\"Goums\"");
    let rules = load(&edited).unwrap().rules;
    assert!(rules.kinds.iter().any(|kind| kind.title == "Broken ground"));
    assert!(rules.troops.iter().any(|troop| troop.title == "Goums"));
}

#[test]
fn a_found_position_may_be_moved_to_another_legal_spot_and_stays_there() {
    let mut stored = stored();
    let position = json!({ "x_mm": 150, "y_mm": 1400, "facing_deg": 90, "fixed": false });
    stored["units"][3]["position"] = position.clone();
    let again: Value = serde_json::from_str(&load(&stored.to_string()).unwrap().to_json()).unwrap();
    assert_eq!(again["units"][3]["position"], position);
}

#[test]
fn each_kind_of_edit_is_named() {
    let edits = [
        ("/format", json!(3)),
        ("/format", json!("one")),
        ("/table/width_mm", json!(-5)),
        ("/table/width_mm", json!(1e300)),
        ("/table", json!([])),
        ("/turns/count", json!(2.5)),
        ("/turns", json!({ "count": 12, "extra": 1 })),
        ("/first", json!("Green side")),
        ("/terrain/0/kind", json!("lava")),
        ("/terrain/0/shape", json!({ "form": "star" })),
        ("/groups/1/parent", json!("guns")),
        ("/groups/3/exit/places", json!([])),
        ("/sides/0/id", json!("escort")),
        ("/units/0/position/x_mm", json!(1)),
        ("/units/1/position", Value::Null),
        ("/units/1/strength", json!(0)),
        ("/units/1/side", json!("raiders")),
        ("/units/1/words", json!([])),
        ("/units/3/position/x_mm", json!(99_000)),
        ("/units/6/strength", json!(2)),
        ("/units/6/id", json!("camels.7")),
        ("/victory/0/condition", json!("captured(convoy) ==")),
        ("/victory/0/condition", json!("captured(convoy) == 4")),
        ("/rules/files", json!([])),
        ("/rules/declarations/0", json!("turns 3")),
    ];
    let mut shown = String::new();
    for (pointer, value) in edits {
        let mut stored = stored();
        *stored.pointer_mut(pointer).unwrap() = value.clone();
        let damage =
            load(&yaml::write(stored.as_object().unwrap())).map(|_| pointer).unwrap_err().to_string();
        let lines = damage.lines().filter(|line| !line.contains("help:") && !line.starts_with("is damaged"));
        writeln!(shown, "{pointer} = {value}\n{}", lines.collect::<Vec<_>>().join("\n")).unwrap();
    }
    insta::assert_snapshot!(shown);
}

#[test]
fn other_files_and_broken_ones_are_told_apart() {
    let json = SETUP.to_json();
    let texts = [
        String::new(),
        "title: My pack\n".to_owned(),
        "format: 7\nsomething: new\n".to_owned(),
        "format: 1\ntitle: &a x\nplace: *a\n".to_owned(),
        format!("format: {}", "[".repeat(100_000)),
        json[..200].to_owned(),
        " ".repeat(9_000_000),
    ];
    insta::assert_snapshot!(
        texts.map(|text| format!("it {}\n", load(&text).map(drop).unwrap_err())).concat()
    );
}

#[test]
fn a_file_that_has_lost_its_last_lines_is_refused() {
    let yaml = SETUP.to_yaml();
    for (end, _) in yaml.rmatch_indices('\n').skip(1).take(4) {
        assert!(load(&yaml[..end]).is_err());
    }
}

#[test]
fn no_value_is_ignored_and_none_panics() {
    fn leaves(value: &Value, pointer: String, found: &mut Vec<String>) {
        match value {
            Value::Object(keys) => {
                keys.iter().for_each(|(key, it)| leaves(it, format!("{pointer}/{key}"), found))
            }
            Value::Array(items) => {
                items.iter().enumerate().for_each(|(n, it)| leaves(it, format!("{pointer}/{n}"), found))
            }
            _ => found.push(pointer),
        }
    }
    let (sound, mut pointers) = (stored(), Vec::new());
    leaves(&sound, String::new(), &mut pointers);
    // One of each key is enough.
    let mut seen = std::collections::BTreeSet::new();
    pointers.retain(|pointer| seen.insert(pointer.replace(|it: char| it.is_ascii_digit(), "")));
    for pointer in pointers {
        let mut edited = sound.clone();
        let value = edited.pointer_mut(&pointer).unwrap();
        *value = match &*value {
            Value::Bool(truth) => json!(!truth),
            Value::Number(number) => json!(number.as_f64().unwrap() as i64 + 1),
            _ => json!("raiders"),
        };
        if let Ok(setup) = load(&edited.to_string()) {
            let again: Value = serde_json::from_str(&setup.to_json()).unwrap();
            let kept = again.pointer(&pointer).unwrap_or(&Value::Bool(false));
            assert_eq!(Some(kept), edited.pointer(&pointer), "{pointer} was ignored");
        }
    }
}
