//! A pack as one book.

use crate::desk::{DESERT, Desk, FORT, edited};

fn pack(settings: &str) -> Desk {
    let desk = Desk::new();
    desk.write("pack/sandtable.yaml", settings);
    desk.write("pack/art/flag.jpg", include_bytes!("../../fixtures/squares.jpg"));
    desk.write("pack/a.sand", DESERT);
    let house_rule = "rule \"Mud\" { amend pace { add 17in } }";
    desk.write("pack/b.sand", format!("{}\n{house_rule}\n", edited(DESERT, "The Road to Taghit", "Again")));
    desk.write("pack/more/c.sand", FORT);
    desk
}

#[test]
fn the_settings_give_the_cover_the_introduction_and_the_order() {
    let desk = pack(
        "title: Convoys\nsubtitle: Three games\nauthor: The club\ncover: art/flag.jpg\norder: [more/c, b.sand]\n\
         introduction: |\n  # Welcome!\n  Read *this* first.\n\n  ![A flag](art/flag.jpg)\n",
    );
    desk.ok(&["brief", "pack", "--out", "out", "--format", "md"]);
    let booklet = desk.read("out/booklet.md");
    insta::assert_snapshot!(booklet.split("<a id").next().unwrap());

    let (chapters, rules) = booklet.split_once("<a id=\"sheet-10\">").unwrap();
    assert!(chapters.contains("17in") && !rules.contains("17in"), "a house rule stays with its scenario");
    assert!(!chapters.contains("Reference sheet") && rules.contains("## Terrain"));
    let handout = booklet.split("<a id").find(|sheet| sheet.starts_with("=\"sheet-8\"")).unwrap();
    assert!(handout.contains("Susbielle") && !handout.contains("Zafrani"));
}

#[test]
fn a_ruleset_is_printed_once_unless_an_option_changes_its_own_pages() {
    let scenario = |rules: &str, ground: &str| {
        format!(
            "scenario \"Trial\"\n{rules}\ntable 6ft x 4ft\nmeasure in\nturns 6\nkind dunes \"Dunes\": like rough\n\
             terrain {{ {ground} piece: rect (30, 30) (40, 40) }}\n\
             side a {{ unit own: infantry, at (9, 30) }}\nside b {{ unit other: infantry, at (60, 30) }}\n\
             victory {{ draw otherwise }}\n"
        )
    };
    let desk = Desk::new();
    desk.write("pack/a.sand", scenario("rules generic", "dunes"));
    desk.write("pack/b.sand", scenario("rules generic with wagons", "marsh"));
    desk.write("pack/c.sand", scenario("use \"haste.sand\"\nrules generic with haste", "marsh"));
    desk.write("pack/haste.sand", "option haste \"Haste\"\namend pace { add 17in }\n");
    desk.ok(&["brief", "pack", "--out", "out", "--format", "md"]);
    let booklet = desk.read("out/booklet.md");
    let sheets: Vec<&str> = booklet.split("<a id").filter(|it| it.contains("## The turn")).collect();
    let [shared, own] = sheets[..] else { panic!("{booklet}") };
    assert!(shared.contains("For scenarios 1 and 2") && shared.contains("Use Wagons only in scenario 2."));
    assert!(own.contains("with Haste") && own.contains("17in") && !shared.contains("17in"));
    assert!(booklet.contains("Count dunes as rough ground."));
    assert!(
        shared.contains("**Rough ground**") && shared.contains("**Marsh**") && !shared.contains("**Woods**")
    );
}

#[test]
fn a_fault_in_them_is_told_at_its_line() {
    let desk =
        pack("cover: art/flog.jpg\norder:\n  - a\n  - c\nintroduction: |\n  Hello.\n\n  ![Map](map.png)\n");
    let report = desk.json(&["check", "pack"]);
    let faults = report["diagnostics"].as_array().unwrap().iter().filter(|it| it["severity"] == "error");
    let faults: Vec<_> =
        faults.map(|it| format!("{} {}", it["line"], it["code"].as_str().unwrap())).collect();
    assert_eq!(faults, ["1 bad-picture", "4 import-not-found", "8 bad-picture"]);
    assert_eq!(desk.run(&["brief", "pack", "--format", "md"]).status, 1);
}
