//! The requests that the web editor adds give what the commands give.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::editor::Editor;
use super::{CASE, LIBRARY, editing, with_library};
use crate::desk::{DESERT, Desk, edited};

fn ask(editor: &mut Editor, name: &str, mut params: Value) -> Result<Value, String> {
    params["uri"] = editor.url(CASE).into();
    editor.request(&format!("sandtable/{name}"), params)
}

#[test]
fn the_sheets_and_the_map_are_those_that_brief_writes() {
    let desk = Desk::with(DESERT);
    desk.ok(&["brief", "case.sand", "--format", "html", "--mono", "--out", "mono"]);
    desk.ok(&["brief", "case.sand", "--format", "md", "--out", "md"]);
    let mut editor = editing(DESERT);
    let printed =
        ask(&mut editor, "sheets", json!({"isPdf": false, "isLetter": false, "isMono": true})).unwrap();
    let files = printed["files"].as_array().unwrap();
    assert_eq!(files.iter().filter(|file| file["reader"].is_string()).count(), 3);
    for file in files {
        let content = BASE64_STANDARD.decode(file["base64"].as_str().unwrap()).unwrap();
        assert!(
            content == desk.read(&format!("mono/{}", file["name"].as_str().unwrap())).as_bytes(),
            "{}",
            file["name"]
        );
    }
    assert!(ask(&mut editor, "map", json!({})).unwrap()["svg"] == desk.read("md/umpire-map.svg"));
}

#[test]
fn a_sweep_played_in_parts_gives_the_commands_report() {
    let text = edited(DESERT, "turns 10", "param length = 10\nturns length");
    let wanted = Desk::with(&text).ok(&[
        "playtest",
        "case.sand",
        "--games",
        "3",
        "--sweep",
        "length=0,10..11",
        "--format",
        "html",
    ]);
    let mut editor = editing(&text);
    let values = ask(&mut editor, "sweep", json!({"param": "length", "values": "0,10..11"})).unwrap();
    let mut steps = Vec::new();
    for value in values.as_array().unwrap() {
        let mut asked = json!({"games": 3, "quick": false, "param": "length", "value": value, "state": null, "parts": []});
        while let Ok(next) = ask(&mut editor, "advance", asked.clone()) {
            asked["state"] = next["state"].clone();
            let games @ 1.. = next["games"].as_u64().unwrap() else { break };
            let parts = [(1, games), (0, 1)].map(|(from, to)| {
                (asked["from"], asked["to"]) = (json!(from), json!(to));
                ask(&mut editor, "play", asked.clone()).unwrap()
            });
            asked["parts"] = json!(parts);
        }
        steps.push(json!([value, asked["state"]]));
    }
    let asked = json!({"games": 3, "quick": false, "param": "length", "steps": steps});
    let report = ask(&mut editor, "report", asked).unwrap();
    let tables = |page: &str| page[page.find("<table").unwrap()..page.rfind("</table>").unwrap()].to_owned();
    assert_eq!(tables(report["html"].as_str().unwrap()), tables(&wanted));
}

#[test]
fn an_edit_counts_in_utf16_and_selects_what_it_adds() {
    let text = edited(DESERT, "\"Taghit track\"", "\"Piste 🐪 à Béchar\"");
    let change = json!({"kind": "draw", "subject": "marker", "stroke": "point", "points": [[5, 5]], "isFreehand": false, "step": 1});
    let answer = ask(&mut editing(&text), "edit", json!({"change": change})).unwrap();
    let (edit, mut units) = (&answer["edits"][0], text.encode_utf16().collect::<Vec<_>>());
    let offset = |value: &Value| value.as_u64().unwrap() as usize;
    units.splice(offset(&edit[0])..offset(&edit[1]), edit[2].as_str().unwrap().encode_utf16());
    let (above, below) = units.split_at(offset(&answer["cursor"]));
    assert_eq!(above.last(), Some(&u16::from(b'\n')));
    assert!(String::from_utf16(below).unwrap().starts_with("marker marker_1: at (5, 5)\n"));
}

#[test]
fn a_held_file_counts_until_it_is_let_go() {
    let mut editor = editing(&with_library());
    let uri = editor.url("army.sand");
    editor.notify("sandtable/hold", json!({"uri": uri, "base64": BASE64_STANDARD.encode(LIBRARY)}));
    assert_eq!(editor.diagnostics(CASE), [] as [Value; 0]);
    editor.notify("sandtable/hold", json!({"uri": uri, "base64": null}));
    assert!(ask(&mut editor, "map", json!({})).unwrap_err().contains("out of date"));
}
