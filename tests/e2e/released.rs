//! What the first release offered, and what it stored, still works. The samples are in `tests/released`.

#[rustfmt::skip]
#[path = "../released/program.rs"]
mod program;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde::Deserialize;
use serde_json::Value;

use crate::desk::{Desk, project};

#[derive(Deserialize)]
struct Surface {
    flags: BTreeMap<String, Vec<String>>,
    choices: BTreeMap<String, Vec<String>>,
    codes: Vec<String>,
    json: Vec<JsonOutput>,
}

#[derive(Deserialize)]
struct JsonOutput {
    call: String,
    keys: BTreeSet<String>,
}

fn surface() -> Surface {
    serde_yaml::from_str(include_str!("../released/surface.yaml")).unwrap()
}

fn sample(name: &str) -> String {
    project("tests/released").join(name).display().to_string()
}

/// Each number, text, truth and null, under its JSON pointer.
fn leaves(value: &Value, path: &str) -> Vec<(String, Value)> {
    let inside = |key: &str, inner: &Value| leaves(inner, &format!("{path}/{key}"));
    match value {
        Value::Object(entries) => entries.iter().flat_map(|(key, inner)| inside(key, inner)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(index, inner)| inside(&index.to_string(), inner)).collect()
        }
        _ => vec![(path.to_owned(), value.clone())],
    }
}

/// The pointers of the leaves, with `*` for every index.
fn keys(value: &Value) -> BTreeSet<String> {
    let general = |path: &str| {
        let steps = path.split('/').map(|step| if step.parse::<usize>().is_ok() { "*" } else { step });
        steps.collect::<Vec<_>>().join("/")
    };
    leaves(value, "").iter().map(|(path, _)| general(path)).collect()
}

#[test]
fn its_scenarios_check_with_no_error() {
    let report = Desk::new().ok(&["check", &sample("scenarios"), "--format", "json"]);
    assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["files"], 19);
}

#[test]
fn its_stored_setups_open_whole() {
    for name in ["every_statement.json", "own_names.yaml", "danzig_convoy.yaml", "el_moungar.yaml"] {
        let path = sample(&format!("stored/{name}"));
        let stored: Value = serde_yaml::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
        let opened = Desk::new().json(&["compile", &path]);
        let mut changed = leaves(&stored, "");
        changed.retain(|(path, value)| path != "/format" && opened.pointer(path) != Some(value));
        assert_eq!(changed, [], "{name}");
    }
}

#[test]
fn its_stored_setups_play_and_print() {
    for name in ["own_names.yaml", "danzig_convoy.yaml", "el_moungar.yaml"] {
        let (desk, path) = (Desk::new(), sample(&format!("stored/{name}")));
        let game = desk.json(&["play", &path]);
        assert!(game["result"]["turn"].as_u64() > Some(0), "{name}");
        desk.ok(&["brief", &path, "--format", "md", "--out", "out"]);
        assert!(desk.read("out/umpire.md").contains("Victory"), "{name}");
    }
}

#[test]
fn its_log_replays_to_the_same_result() {
    let path = sample("stored/own_names.log");
    let log: Value = serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
    assert!(Desk::new().ok(&["replay", &path]).contains(log["game"]["result"]["text"].as_str().unwrap()));
}

#[test]
fn its_plain_text_stays_plain() {
    let desk = Desk::new();
    desk.ok(&["brief", &sample("scenarios/own_names.sand"), "--format", "html", "--out", "out"]);
    let sheet = desk.read("out/side-blue.html");
    assert!(sheet.contains("Two **stars**, a {brace}, an_under_score and &lt;b&gt;a tag&lt;/b&gt; | a bar."));
}

#[test]
fn a_house_rule_may_still_use_the_helpers_of_its_rules() {
    let rule = "rule \"Snipers\" { on volley if strays(enemy) == 0 and ones > 2 { hit_gunner(enemy) } }";
    let text = format!("{}\n{rule}\n", include_str!("../fixtures/desert_convoy.sand"));
    assert!(Desk::with(&text).ok(&["rules", "case.sand"]).contains("Snipers"));
}

#[test]
fn its_flags_and_their_choices_are_still_offered() {
    let Surface { flags, choices, .. } = surface();
    for (command, wanted) in flags.iter().chain(&choices) {
        let help = Desk::new().ok(&[command, "--help"]);
        let help = help.split("\nExample").next().unwrap();
        let offered: BTreeSet<_> = help.split(|it: char| !it.is_alphanumeric() && it != '-').collect();
        for word in wanted {
            assert!(offered.contains(word.as_str()), "`{command}` has lost {word}");
        }
    }
}

#[test]
fn its_codes_are_still_explained() {
    let desk = Desk::new();
    for code in surface().codes {
        assert!(desk.ok(&["explain", &code]).contains(&code));
    }
}

#[test]
fn its_json_keys_are_still_given() {
    for output in surface().json {
        let mut args: Vec<_> = output.call.split(' ').map(str::to_owned).collect();
        args[1] = sample(&args[1]);
        let given = keys(&Desk::new().json(&args.iter().map(String::as_str).collect::<Vec<_>>()));
        assert_eq!(output.keys.difference(&given).collect::<Vec<_>>(), [""; 0], "{}", output.call);
    }
}

/// That it compiles is most of the test. It runs as far as the file that it asks for, which is not there.
#[test]
fn a_program_written_for_it_still_builds() {
    let error = program::main().unwrap_err();
    assert_eq!(error.downcast_ref::<std::io::Error>().unwrap().kind(), std::io::ErrorKind::NotFound);
}
