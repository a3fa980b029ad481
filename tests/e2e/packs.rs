//! `check` on folders, with `.gitignore` and `sandtable.yaml`.

use insta::assert_snapshot;
use serde_json::Value;

use crate::desk::{DESERT, Desk, edited};

const SPARE_ZONE: &str = "zone spare: rect (40, 16) (50, 24)\n";

fn broken() -> String {
    edited(DESERT, "chasseurs, 12", "chaseurs, 12")
}

fn untidy() -> String {
    format!("{DESERT}{SPARE_ZONE}")
}

/// "file severity code", for each diagnostic.
fn findings(report: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let all = report["diagnostics"].as_array().unwrap();
    all.iter().map(|it| ["file", "severity", "code"].map(|key| text(&it[key])).join(" ")).collect()
}

#[test]
fn a_folder_is_checked_in_order_and_the_same_each_time() {
    let desk = Desk::new();
    for name in ["b/z.sand", "a.sand", "b/Été 1813, v2.SAND"] {
        desk.write(name, broken());
    }
    desk.write("c.sand", DESERT);
    desk.write("notes.txt", "not a scenario");
    let report = desk.json(&["check"]);
    assert_eq!(report["files"], 4);
    let expected =
        ["a.sand", "b/z.sand", "b/Été 1813, v2.SAND"].map(|file| format!("{file} error unknown-name"));
    assert_eq!(findings(&report), expected);
    assert_eq!(desk.json(&["check", "b", "./c.sand", ".", "b/../a.sand"]), report);

    let ran = desk.run(&["check", "--format", "short"]);
    assert_eq!(ran.status, 1);
    assert!(ran.stderr.starts_with("Checked 4 files: 3 errors.\n"), "{}", ran.stderr);
}

#[test]
fn ignored_hidden_and_excluded_files_are_passed_over_unless_named() {
    let desk = Desk::with(DESERT);
    desk.write(".gitignore", "build/\n");
    desk.write("sandtable.yaml", "exclude:\n  - drafts\n  - *.old.sand\n  - ./sub/one.sand\n");
    for name in [
        "build/a.sand",
        ".trash/a.sand",
        "._case.sand",
        "drafts/deep/a.sand",
        "sub/a.old.sand",
        "sub/one.sand",
    ] {
        desk.write(name, broken());
    }
    desk.write("sub/two.sand", DESERT);
    assert_eq!(desk.json(&["check"])["files"], 2);
    assert_eq!(desk.json(&["check", "sub"])["files"], 1);
    assert_eq!(desk.json(&["check", "drafts", "build/a.sand"])["files"], 2);
}

#[test]
fn an_exception_brings_back_neither_a_hidden_file_nor_one_in_an_excluded_folder() {
    let desk = Desk::new();
    desk.write(".gitignore", "*\n!*/\n!*.sand\n");
    desk.write(
        "sandtable.yaml",
        "title: Charge!\nexclude:\n  - old\n  - '!old/a.sand'\n  - drafts/*\n  - !drafts/a.sand\n  - !./drafts/b.sand\n",
    );
    for name in ["._a.sand", ".trash/a.sand", "old/a.sand", "drafts/a.sand", "drafts/b.sand", "drafts/c.sand"]
    {
        desk.write(name, "library a\n)\n");
    }
    assert_eq!(
        findings(&desk.json(&["check"])),
        ["drafts/a.sand error syntax", "drafts/b.sand error syntax"]
    );
}

#[test]
fn a_library_at_fault_is_reported_once() {
    let desk = Desk::new();
    desk.write("armies/french.sand", "library french\ntroop zouaves: like legion_infantry )\n");
    for name in ["one/a.sand", "one/b.sand", "two/c.sand"] {
        desk.write(name, format!("{DESERT}use \"../armies/french.sand\"\n"));
    }
    assert_eq!(findings(&desk.json(&["check"])), ["armies/french.sand error syntax"]);
    assert_eq!(findings(&desk.json(&["check", "one", "two"])), ["armies/french.sand error syntax"]);
}

#[test]
fn a_ring_of_libraries_is_reported_once() {
    let desk = Desk::with(format!("{DESERT}use \"b.sand\"\n"));
    desk.write("a.sand", "library a\nuse \"b.sand\"\n");
    desk.write("b.sand", "library b\nuse \"a.sand\"\n");
    assert_eq!(findings(&desk.json(&["check"])), ["b.sand error import-cycle"]);
}

#[test]
fn finding_nothing_is_a_failure() {
    let desk = Desk::new();
    let ran = desk.run(&["check"]);
    assert_eq!(ran.status, 2);
    assert!(ran.stderr.contains("no .sand files were found"), "{}", ran.stderr);
}

#[test]
fn a_missing_file_does_not_stop_the_rest() {
    let desk = Desk::with(broken());
    let ran = desk.run(&["check", "gone.sand", "case.sand"]);
    assert_eq!(ran.status, 2);
    assert!(ran.stdout.contains("unknown-name") && ran.stderr.contains("cannot read gone.sand"), "{ran:?}");
    let report = desk.json(&["check", "gone.sand", "case.sand"]);
    assert_eq!(report["failures"][0], "cannot read gone.sand: there is no such file or folder");
    assert_eq!(desk.json(&["check", "case.sand"]).get("failures"), None);
}

#[test]
fn a_setting_needs_a_scenario_but_passes_over_its_libraries() {
    let desk = Desk::with(DESERT);
    desk.write("lib.sand", "library lib\n");
    assert_eq!(desk.run(&["check", "--set", "raider_strength=12"]).status, 0);
    let ran = desk.run(&["check", "lib.sand", "--set", "raider_strength=12"]);
    assert!(ran.status == 2 && ran.stderr.contains("--set changes a scenario"), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn links_and_pipes_are_harmless() {
    use std::os::unix::fs::symlink;

    let desk = Desk::new();
    desk.write("pack/z.sand", DESERT);
    for (target, link) in [("..", "pack/up"), (".", "pack/here.sand"), ("z.sand", "pack/alias.sand")] {
        symlink(target, desk.path(link)).unwrap();
    }
    assert!(
        std::process::Command::new("mkfifo").arg(desk.path("pack/pipe.sand")).status().unwrap().success()
    );
    assert_eq!(desk.json(&["check", "pack"]), serde_json::json!({"files": 1, "diagnostics": []}));
    assert_eq!(desk.run(&["check", "pack/pipe.sand"]).status, 2);
    desk.write("user.sand", format!("{DESERT}use \"pack/pipe.sand\"\n"));
    assert_eq!(findings(&desk.json(&["check", "user.sand"])), ["user.sand error import-not-found"]);

    symlink("nowhere.sand", desk.path("pack/dangling.sand")).unwrap();
    let ran = desk.run(&["check", "pack"]);
    assert_eq!(ran.status, 2);
    assert!(ran.stderr.contains("Checked 1 file") && ran.stderr.contains("dangling.sand"), "{}", ran.stderr);
}

#[test]
fn warnings_pass_unless_denied() {
    let desk = Desk::with(untidy());
    assert_eq!(desk.run(&["check"]).status, 0);
    assert_eq!(desk.run(&["check", "--deny-warnings"]).status, 1);
}

#[test]
fn each_file_takes_the_levels_of_its_nearest_pack() {
    let desk = Desk::new();
    for name in ["strict/deep/a.sand", "strict/lax/b.sand", "c.sand"] {
        desk.write(name, untidy());
    }
    desk.write("strict/sandtable.yaml", "lints:\n  unused: deny\n");
    desk.write("strict/lax/sandtable.yaml", "lints:\n  allow: [unused]\n");
    assert_eq!(
        findings(&desk.json(&["check"])),
        ["c.sand warning unused", "strict/deep/a.sand error unused"]
    );
    let from_inside =
        desk.command(&["check", "a.sand"]).current_dir(desk.path("strict/deep")).output().unwrap();
    assert_eq!(from_inside.status.code(), Some(1));
}

#[test]
fn settings_are_read_as_people_save_them() {
    let clean = "title: Pack\nexclude:\n  - old/drafts\nlints:\n  unused: allow\n";
    let utf16 = format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = [
        format!("\u{FEFF}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace("  ", "\t"),
        clean.replace(' ', "\u{A0}"),
        clean.replace("lints", "Lints").replace("unused: allow", "Unused: ALLOW"),
        clean.replace("old/drafts", "“old\\drafts”"),
        clean.replace(":\n  - old/drafts", ": old/drafts/"),
        format!("---\n# A note\n{}", clean.replace("Pack", "1813").trim_end()),
    ];
    for saved in typed.map(String::into_bytes).into_iter().chain([utf16]) {
        let desk = Desk::with(untidy());
        desk.write("old/drafts/a.sand", broken());
        desk.write("sandtable.yaml", &saved);
        assert_eq!(findings(&desk.json(&["check"])), [""; 0], "{}", String::from_utf8_lossy(&saved));
    }
}

#[test]
fn settings_that_yaml_would_misread_are_questioned() {
    let found = |settings: &str| {
        let desk = Desk::with(DESERT);
        desk.write("old drafts/notes.txt", "");
        desk.write("sandtable.yaml", settings);
        findings(&desk.json(&["check"]))
    };
    for settings in [
        "exclude: drafts, *.old.sand",
        "exclude:\n  drafts/*\n  old",
        "exclude:\n  -drafts",
        "exclude:\n  • drafts\n  • old",
        "title: Volume #2",
    ] {
        assert_eq!(found(settings), ["sandtable.yaml warning bad-value"], "{settings}");
    }
    for settings in
        ["exclude: old drafts/*.sand", "exclude: [new drafts]", "title: 'Volume #2'", "title: A # b"]
    {
        assert_eq!(found(settings), [""; 0], "{settings}");
    }
}

#[test]
fn mistakes_in_settings_are_pointed_at() {
    let report = |settings: &str| {
        let desk = Desk::with(DESERT);
        desk.write("sandtable.yaml", settings);
        let ran = desk.run(&["check"]);
        assert_eq!(ran.status, 1, "{settings}");
        ran.stdout
    };
    let messages = [
        "exlude: [drafts]\nunused: allow\n",
        "lints:\n  unsued: allow\n  zones-overlap: off\n  syntax: allow\n",
        "lints:\n  unused:allow\n",
        "title: Danzig: the siege\n",
        "title: One\ntitle: Two\n",
        "exclude: &drafts [a, b]\nlints: *drafts\n",
        "My pack\n",
        "```yaml\ntitle: Pack\n```\n",
    ]
    .map(report);
    assert_snapshot!(messages.concat());
}

#[test]
fn a_stored_setup_is_checked_when_it_is_named() {
    let desk = Desk::with(DESERT);
    let setup = desk.ok(&["compile", "case.sand"]);
    desk.write("good.yaml", &setup);
    desk.write("newer.yaml", edited(&setup, "format: 2", "format: 99"));
    desk.write("cut.json", "{\n  \"format\": 1,\n  \"title\": ");
    assert_eq!(desk.json(&["check"])["files"], 1);
    let ran = desk.run(&["check", "good.yaml", "newer.yaml", "cut.json"]);
    assert_eq!(ran.status, 1);
    assert_snapshot!(ran.stdout);
}

#[test]
fn past_the_limit_no_more_missing_files_are_looked_for() {
    let uses: String = (0..1000).map(|number| format!("use \"gone{number}.sand\"\n")).collect();
    let found = findings(&Desk::with(format!("{DESERT}{uses}")).json(&["check"]));
    assert_eq!(found.len(), 258);
    assert_eq!(found[257], "case.sand error too-large");
}

#[test]
fn a_stored_setup_survives_an_editor() {
    let desk = Desk::with(DESERT);
    let (yaml, json) =
        (desk.ok(&["compile", "case.sand"]), desk.ok(&["compile", "case.sand", "--format", "json"]));
    for (name, resaved) in [
        ("tabs.yaml", yaml.replace("\n  ", "\r\n\t")),
        ("spaces.yaml", yaml.replace("title: ", "title:\u{A0}")),
        ("points.json", json.replace("\"strength\": 20,", "\"strength\": 20.0,")),
    ] {
        assert!(resaved != yaml && resaved != json);
        desk.write(name, resaved);
        assert_eq!(desk.ok(&["compile", name]), yaml, "{name}");
    }
}

#[test]
fn a_word_that_replaces_a_sign_keeps_apart_from_its_neighbours() {
    let facts = "fact day \"It is day\" = true\nfact dry \"It is dry\" = true\n";
    let desk = Desk::with(edited(DESERT, "  draw if", "  french wins if day&&dry\n  draw if") + facts);
    desk.run(&["check", "--fix"]);
    assert!(desk.read("case.sand").contains("if day and dry\n"));
}

#[test]
fn the_sheets_of_a_playtest_are_the_same_on_one_core() {
    let desk = Desk::new();
    desk.ok(&["new", "raid"]);
    let umpire = |out: &str, flags: &[&str]| {
        desk.ok(&[&["brief", "raid.sand", "--format", "md", "--playtest", "2", "--out", out], flags].concat());
        desk.read(&format!("{out}/umpire.md"))
    };
    assert_eq!(umpire("one", &["--jobs", "1"]), umpire("all", &[]));
}
