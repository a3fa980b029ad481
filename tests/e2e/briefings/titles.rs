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
