//! The PDFs, as Poppler reads them.

use super::{MARKUP, briefed};
use crate::desk::{DESERT, Desk, contents, edited};
use crate::tools;

/// Two sides with no reference sheet, which keeps a test quick.
fn small(title: &str, count: u32) -> String {
    format!(
        "scenario \"{title}\"\nrules generic\nsystem \"Our own\"\ntable 12ft x 2ft\nturns 6\n\
         zone left: edge west, depth 5ft\nzone right: edge east, depth 5ft\n\
         side a {{\nhome west\ndeploy in left\nunit \"{title}\": infantry, size 2in x 1in, count {count}\n}}\n\
         side b {{\nhome east\ndeploy in right\nunit \"Foot\": infantry\n}}\nvictory {{ draw otherwise }}\n"
    )
}

fn poppler(desk: &Desk, program: &str, args: &[&str]) -> String {
    tools::poppler(&desk.path("out"), program, args)
}

fn text_of(desk: &Desk, file: &str) -> String {
    poppler(desk, "pdftotext", &["-raw", file, "-"])
}

/// This needs no reader, and covers the metadata and the choice of embedded letters too.
#[test]
fn an_enemys_secrets_change_no_byte_of_a_sides_pdf() {
    assert!(DESERT.contains("marksmen") && DESERT.contains("Zafrani"));
    let other_secrets = DESERT.replace("marksmen", "jezailchis").replace("Zafrani", "Qüxby");
    let [one, other] = [DESERT, &other_secrets].map(|text| contents(&briefed(text, "pdf").path("out")));
    assert!(
        one["side-french.pdf"].starts_with(b"%PDF-") && one["side-french.pdf"] == other["side-french.pdf"]
    );
    assert!(one["umpire.pdf"] != other["umpire.pdf"]);
}

#[test]
#[ignore = "needs Poppler"]
fn a_sides_pdf_is_short_and_keeps_secrets_in_its_metadata_too() {
    let desk = briefed(DESERT, "pdf");
    let text = text_of(&desk, "side-french.pdf");
    let about = poppler(&desk, "pdfinfo", &["side-french.pdf"]);
    assert!(about.contains("The Road to Taghit: French column") && about.contains("(A4)"), "{about}");
    assert!(about.lines().any(|line| line.starts_with("Tagged:") && line.ends_with("yes")), "{about}");
    assert!(text.split('\x0c').take(4).any(|page| page.starts_with("Reference sheet")));
    let all = text + &poppler(&desk, "pdfinfo", &["-meta", "side-french.pdf"]);
    assert!(all.contains("Susbielle") && !all.contains("marksmen") && !all.contains("Zafrani"));
}

#[test]
#[ignore = "needs Poppler"]
fn the_longest_standard_reference_sheet_takes_two_pages_which_are_numbered_with_the_rest() {
    assert!(DESERT.contains("brom_geste with wagons, plundering"));
    let text = text_of(&briefed(DESERT, "pdf"), "side-french.pdf");
    let pages = text.split_terminator('\x0c').skip_while(|page| !page.starts_with("Reference sheet"));
    assert_eq!(pages.count(), 2);
    for (index, page) in text.split_terminator('\x0c').enumerate() {
        assert!(page.contains(&format!("The Road to Taghit {} French column", index + 1)), "{page}");
    }
}

#[test]
#[ignore = "needs Poppler"]
fn markup_stays_text_and_the_bytes_never_vary() {
    let desk = briefed(&small(MARKUP, 1), "pdf");
    desk.ok(&["brief", "case.sand", "--out", "again"]);
    assert!(contents(&desk.path("out")) == contents(&desk.path("again")));
    let text = text_of(&desk, "side-a.pdf");
    assert!(text.replace(char::is_whitespace, "").contains(&MARKUP.replace(' ', "")), "{text}");
}

#[test]
#[ignore = "needs Poppler"]
fn a_long_roster_repeats_its_headings() {
    let desk = Desk::with(small("Line", 100));
    desk.ok(&["brief", "case.sand", "--out", "out", "--paper", "letter", "--mono"]);
    let text = text_of(&desk, "side-a.pdf");
    let pages: Vec<&str> = text.split('\x0c').filter(|page| page.contains('☐')).collect();
    assert!(pages.len() > 1 && pages.iter().all(|page| page.contains("Unit Type Figures")), "{text}");
    assert!(poppler(&desk, "pdfinfo", &["side-a.pdf"]).contains("612 x 792"));
}

#[test]
#[ignore = "needs Poppler"]
fn a_few_rows_too_many_do_not_get_a_page_of_their_own() {
    let rows_by_page = |count| {
        let text = text_of(&briefed(&small("Line", count), "pdf"), "side-a.pdf");
        let pages = text.split_terminator('\x0c');
        pages.map(|page| page.lines().filter(|line| line.contains('☐')).count()).collect::<Vec<_>>()
    };
    let long = rows_by_page(60);
    assert_eq!(rows_by_page(long[0] as u32 + 2), [long[0] + 2]);
}

#[test]
fn only_a_character_that_no_font_has_gives_a_warning() {
    let remarks = |title| Desk::with(small(title, 1)).run(&["brief", "case.sand"]).stderr;
    assert!(!remarks("Łódź Бородино تاغيت").contains("warning"));
    assert!(remarks("関 road").starts_with(
        "warning: no font has these characters, so the PDF shows empty boxes for them: 関 (U+95A2)\n"
    ));
}

#[test]
#[ignore = "needs Poppler"]
fn a_booklets_contents_give_each_scenarios_page() {
    let desk = Desk::new();
    desk.write("pack/a.sand", small("First", 1));
    desk.write("pack/b.sand", edited(&small("Second", 1), "turns 6", "turns 7"));
    desk.ok(&["brief", "pack", "--out", "out"]);
    let text = text_of(&desk, "booklet.pdf");
    let pages: Vec<&str> = text.split('\x0c').collect();
    let entry = pages[1].lines().find(|line| line.contains("Second")).unwrap();
    let page: usize = entry.rsplit(['.', ' ']).next().unwrap().parse().unwrap();
    assert!(pages[page - 1].contains("7 turns") && !pages[page - 2].contains("7 turns"));
    assert!(page.is_multiple_of(2), "the map is on a left-hand page");
    assert!((pages[page - 1].to_owned() + pages[page]).contains("Unit Type"));
}

#[test]
#[ignore = "needs Poppler"]
fn formatted_text_and_each_kind_of_picture_reach_the_pdf() {
    let top = format!("{}\nlogo \"art/plan.svg\"", super::text::STORY);
    let desk = super::text::scenario(&top, "briefing \"![The post](<art/old post.jpg>)\"");
    desk.ok(&["brief", "case.sand", "--out", "out"]);
    let text = text_of(&desk, "side-red.pdf");
    assert!(
        ["after 17 days", "example.org/a_b", "3. Third", "The colours", "<script>"]
            .iter()
            .all(|it| text.contains(it)),
        "{text}"
    );
    let jpegs = |file| poppler(&desk, "pdfimages", &["-list", file]).matches(" jpeg ").count();
    assert_eq!([jpegs("side-red.pdf"), jpegs("side-blue.pdf")], [1, 0]);
}

#[test]
#[ignore = "needs Poppler"]
fn a_page_in_mono_has_no_colour_even_in_its_pictures() {
    let desk = Desk::with(format!("{}logo \"arms.svg\"\n", small("Line", 1)));
    desk.write("arms.svg", r#"<svg viewBox="0 0 60 60"><circle cx="30" cy="30" r="28" fill="red"/></svg>"#);
    let has_colour = |flags: &[&str]| {
        desk.ok(&[&["brief", "case.sand", "--out", "out"], flags].concat());
        poppler(&desk, "pdftoppm", &["-r", "30", "-singlefile", "side-a.pdf", "../page"]);
        let picture = std::fs::read(desk.path("page.ppm")).unwrap();
        picture[20..].rchunks_exact(3).any(|pixel| pixel[0].abs_diff(pixel[1]) > 8)
    };
    assert!(has_colour(&[]) && !has_colour(&["--mono"]));
}

#[test]
#[ignore = "needs Poppler"]
fn victory_stays_with_its_scores_however_long_the_story() {
    for sentences in [20, 45, 130] {
        let story = "The column marched on through the heat of the day. ".repeat(sentences);
        let text = format!(
            "{}background \"{story}\"\nscore a: 7 per lost(b)\nscore b: 9 per lost(a)\n",
            small("Line", 9)
        );
        let lines =
            "victory {\na wins if score(a) > score(b)\nb wins if score(b) > score(a)\ndraw otherwise\n}";
        let text =
            text_of(&briefed(&edited(&text, "victory { draw otherwise }", lines), "pdf"), "side-a.pdf");
        let page_of = |words: &str| text.split('\x0c').position(|page| page.contains(words)).unwrap();
        assert_eq!([page_of("7 points"), page_of("A unit is lost")], [page_of("When the last turn ends"); 2]);
    }
}
