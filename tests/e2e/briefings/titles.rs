//! Titles are set as they were typed, with the squares where they lie.

use crate::desk::Desk;

fn sheet(top: &str, orders: &str) -> String {
    let desk = Desk::with(format!(
        "scenario \"Trial\"\nrules generic\ntable 6ft x 4ft\nmeasure in\nturns 12\n{top}\n\
         side blue {{\nhome west\n{orders}\nunit foot: skirmishers\n}}\n\
         side red {{\nhome east\nunit band: infantry, at (60, 24)\n}}\nvictory {{ draw otherwise }}\n"
    ));
    desk.ok(&["brief", "case.sand", "--format", "md", "--out", "out"]);
    desk.read("out/side-blue.md").replace('\\', "")
}

fn order(top: &str) -> String {
    let sheet = sheet(top, "deploy in z");
    sheet[sheet.find("Deploy ").unwrap()..].split(" |").next().unwrap().to_owned()
}

#[test]
fn any_title_fits_its_sentence() {
    let titles = [
        "The halt",
        "THE HALT",
        "British right",
        "Near bank",
        "Near Taghit",
        "Round the djebel",
        "Behind the ridge",
        "To Caen",
        "North of the river",
        "Hold the Line!",
        "Cemetery Ridge",
        "Little Round Top",
        "Peach Orchard",
        "Emmitsburg Road",
        "Stone Bridge",
        "North Wood",
        "Hill 203",
        "Zone B",
        "A Company's ground",
        "La Haye Sainte",
        "McPherson's Wood",
        "Your rear",
        "Road to Taghit",
        "Бородино",
        "B",
    ];
    let orders = titles.map(|title| order(&format!("zone z \"{title}\": rect (12, 12) (24, 24)")));
    insta::assert_snapshot!(orders.join("\n"));
}

#[test]
fn a_name_stands_in_for_a_title() {
    for (name, words) in
        [("near_bank", "on the near bank (B2)"), ("british_right", "on the British right (B2)")]
    {
        assert!(
            sheet(&format!("zone {name}: rect (12, 12) (24, 24)"), &format!("deploy in {name}"))
                .contains(words)
        );
    }
}

#[test]
fn the_squares_are_those_of_the_map() {
    let cases = [
        ("zone z: rect (0, 0) (30, 13)", "(A1–C1)"),
        ("zone z: edge north, depth 10in", "(A4–F4)"),
        ("grid 24in, letters from north, numbers from east\nzone z: rect (2, 2) (20, 20)", "(B3)"),
        ("grid 6in\nzone z: squares C2 to E4", "(C2–E4)"),
    ];
    for (top, squares) in cases {
        assert!(order(&top.replace("zone z", "zone z \"Camp\"")).ends_with(&format!("{squares}.")), "{top}");
    }
}

#[test]
fn no_straight_quote_is_printed_but_a_mark_of_inches() {
    let top = "zone z \"Ney's camp\": rect (12, 12) (24, 24)\nauthor \"O'Brien\"\nplace \"L'Isle\"\n\
               special \"The \\\"Old\\\" Guard\" \"\"\"They can't fire beyond 6\" at all.\"\"\"";
    let sheet = sheet(top, "deploy in z");
    assert!(
        ["Ney’s camp", "O’Brien", "L’Isle", "The “Old” Guard", "can’t fire beyond 6\" at"]
            .iter()
            .all(|it| sheet.contains(it)),
        "{sheet}"
    );
    assert!(!sheet.contains('\''), "{sheet}");
}

#[test]
fn a_sliver_at_the_edge_of_the_table_is_no_square_of_its_own() {
    let desk = Desk::with(
        "scenario \"Trial\"\nrules generic\ntable 183cm x 122cm\nmeasure cm\nturns 9\nzone way: edge north from 65cm to 85cm\n\
         side blue {\nexit by way\nunit a: infantry, at (70, 90)\n}\nside red { unit b: infantry, at (170, 20) }\n\
         victory {\nblue wins if exited(blue) >= 1\nred wins otherwise\n}\n",
    );
    desk.ok(&["brief", "case.sand", "--format", "md", "--out", "out"]);
    assert!(desk.read("out/side-blue.md").contains("the way (C4)"));
    assert!(desk.read("out/side-blue-map.svg").contains("Exit for Blue"));
}

#[test]
fn troops_named_for_their_commander_take_no_article() {
    for (title, leader, words) in [
        ("Picton", "General Picton", "of Picton"),
        ("Von Bülow", "Chief", "of Von Bülow"),
        ("Militia", "Chief", "of the Militia"),
    ] {
        let desk = Desk::with(format!(
            "scenario \"Trial\"\nrules generic\ntable 6ft x 4ft\nmeasure in\nturns 9\n\
             side blue {{\nunit own: infantry, at (9, 40)\ngroup corps \"{title}\" {{\nleader chief \"{leader}\": with a\n\
             unit a: infantry, at (9, 9)\nunit b: cavalry, at (9, 20)\n}}\n}}\nside red {{ unit c: infantry, at (60, 20) }}\n\
             victory {{\nred wins if lost(corps) >= 2\nblue wins otherwise\n}}\n"
        ));
        desk.ok(&["brief", "case.sand", "--format", "md", "--out", "out"]);
        let sheet = desk.read("out/umpire.md");
        assert!(sheet.contains(words), "{sheet}");
    }
}
