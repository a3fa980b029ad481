//! `sandtable rules`.

use std::fs;

use crate::desk::{Desk, project};

#[test]
fn lists_the_standard_library() {
    let listing = Desk::new().ok(&["rules"]);
    for name in ["brom_geste", "lasalle", "generic", "wagons", "plundering", "terrain"] {
        assert!(listing.contains(&format!("\n  {name} ")), "{listing}");
    }
}

#[test]
fn prints_a_reference_sheet_with_its_credit() {
    let sheet = Desk::new().ok(&["rules", "lasalle"]).replace('\n', " ");
    for words in ["Sam Mustafa", "no substitute for the book", "or 2 a base within 8 BW"] {
        assert!(sheet.contains(words), "{sheet}");
    }
}

#[test]
fn takes_a_title_for_a_name() {
    let desk = Desk::new();
    assert_eq!(desk.ok(&["rules", "Brom Geste"]), desk.ok(&["rules", "brom_geste"]));
}

#[test]
fn prints_the_file_itself() {
    let file = fs::read_to_string(project("stdlib/options/wagons.sand")).unwrap();
    assert_eq!(Desk::new().ok(&["rules", "wagons", "--source"]), file);
}

#[test]
fn an_unknown_name_gets_the_nearest_or_else_the_list() {
    for (name, help) in
        [("lasale", "did you mean `lasalle`?"), ("brom", "`brom_geste`?"), ("xyz", "`generic`, ")]
    {
        let ran = Desk::new().run(&["rules", name]);
        assert!(ran.status == 2 && ran.stdout.is_empty() && ran.stderr.contains(help), "{ran:?}");
    }
}

#[test]
fn an_option_is_previewed_in_the_measure_that_it_uses() {
    for length in ["6in", "15cm", "4 BW"] {
        let text = format!(
            "option powder\nrule \"Short\", printed \"Within {{{length}}}.\" {{ amend range {{ {length} otherwise }} }}\n"
        );
        let sheet = Desk::with(text).ok(&["rules", "case.sand"]);
        assert!(sheet.contains(&format!("Within {length}.")), "{sheet}");
    }
}
