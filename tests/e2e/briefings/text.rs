//! Markdown, pasted lists and pictures.

use crate::desk::{Desk, contents};

fn png(side: u32, shade: u8) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, side, side).write_header().unwrap();
    writer.write_image_data(&vec![shade; (side * side) as usize]).unwrap();
    writer.finish().unwrap();
    file
}

const JPEG: &[u8] = include_bytes!("../../fixtures/squares.jpg");
const SVG: &str = r#"<svg viewBox="0 0 40 20"><script>alert(1)</script><rect width="40" height="20"/></svg>"#;

pub(super) fn scenario(top: &str, red: &str) -> Desk {
    let desk = Desk::with(format!(
        "scenario \"Ford\"\nrules generic\nsystem \"Our own\"\ntable 6ft x 4ft\nmeasure in\nturns 6\n{top}\n\
         side blue {{\nunit guard: infantry, at (20, 24)\n}}\nside red {{\n{red}\nunit band: infantry, at (50, 24)\n}}\n\
         victory {{ draw otherwise }}\n"
    ));
    desk.write("art/flag.png", png(8, 0));
    desk.write("art/old post.jpg", JPEG);
    desk.write("art/plan.svg", SVG);
    desk
}

fn situation(top: &str) -> String {
    let desk = scenario(top, "");
    desk.ok(&["brief", "case.sand", "--out", "out", "--format", "html"]);
    let page = desk.read("out/side-blue.html");
    let story = page.split_once("The situation</h2>").unwrap().1;
    story.split("<h2>").next().unwrap().split("<figure class=\"map\"").next().unwrap().to_owned()
}

pub(super) const STORY: &str = r#"text markdown
param days = 17
param reach = 18in
background """
  # The siege
  A **bold *and* brisk** start after {days} days, {reach} from \{home}.
  See [the _old_ map](https://example.org/a_b) and [this](javascript:alert(1)). <script>x</script>

  ## Weather
  | D6 | Sky |
  | --: | --- |
  | 1-3 | **Fine** |
  | 4-6 |

  3. Third
     • pasted
  4. Fourth

  > Hold on.

  ![The *colours*](art/flag.png) and then words.

  <div onclick="x">
  raw</div>
""""#;

#[test]
fn markdown_is_formatted_and_html_stays_text() {
    insta::assert_snapshot!(situation(STORY));
}

#[test]
fn plain_text_keeps_its_lists_and_its_stars() {
    insta::assert_snapshot!(situation(
        r#"background """
        It was **late** in {days}, in the year
        1903. They left on day
        1. Nobody came
        – not one.
        Orders:
        1. Hold the ridge
           until dark.
           • with the guns
        2) Keep the road open.

        Then, if it rains:
        3. Go home by
        a) the ford, or
        b) the bridge.

        •	Water
        * Powder
        """"#
    ));
}

#[test]
fn a_picture_or_a_param_in_a_briefing_is_that_sides_secret() {
    for format in ["html", "md"] {
        let [one, other] = [1, 2].map(|shade| {
            let top = format!("text markdown\nparam day = {shade}\nlogo \"art/plan.svg\"\ndesign_notes \"![Why](art/why.png)\"");
            let desk = scenario(&top, "briefing \"Come on day {day}. ![Our way](art/way.png)\"");
            desk.write("art/way.png", png(4, shade));
            desk.write("art/why.png", png(5, shade));
            desk.ok(&["brief", "case.sand", "--out", "out", "--format", format]);
            contents(&desk.path("out"))
        });
        let of = |files: &std::collections::BTreeMap<String, Vec<u8>>, reader: &str| {
            files.clone().into_iter().filter(|(name, _)| name.starts_with(reader)).collect::<Vec<_>>()
        };
        assert!(
            of(&one, "side-blue") == of(&other, "side-blue")
                && of(&one, "side-red") != of(&other, "side-red")
        );
        let counts = ["side-blue", "side-red", "umpire"].map(|reader| of(&one, reader).len());
        assert_eq!(counts, if format == "md" { [3, 4, 5] } else { [1; 3] });
        assert!(!one.values().any(|file| String::from_utf8_lossy(file).contains("alert")));
    }
}

#[test]
fn a_stored_setup_prints_alike_once_its_pictures_are_gone() {
    let desk = scenario(&format!("{STORY}\nlogo \"art/plan.svg\"\nuse \"lib/extra.sand\""), "");
    desk.write("lib/extra.sand", "library extra\nspecial \"Post\" \"![The post](../art/old%20post.jpg)\"\n");
    desk.ok(&["brief", "case.sand", "--out", "out", "--format", "html"]);
    desk.ok(&["compile", "case.sand", "--out", "game.yaml"]);
    std::fs::remove_dir_all(desk.path("art")).unwrap();
    desk.ok(&["brief", "game.yaml", "--out", "again", "--format", "html"]);
    assert!(contents(&desk.path("out")) == contents(&desk.path("again")));
    assert!(
        ["png", "jpeg", "svg+xml"]
            .iter()
            .all(|it| desk.read("out/umpire.html").contains(&format!("data:image/{it}")))
    );

    desk.write("game.yaml", desk.read("game.yaml").replace("iVBORw0KGgoAAAAN", "iVBORw0KGgoAAAAO"));
    assert!(desk.run(&["brief", "game.yaml", "--format", "html"]).stderr.contains("it is damaged"));
}

#[test]
fn a_fault_is_told_at_its_line_and_leaves_a_draft() {
    let paths = [
        "art/flg.png",
        "Art/flag.png",
        "art\\flag.png",
        "/flag.png",
        "https://example.org/a.png",
        "art/old post.jpg",
        "cut.png",
        "cut.jpg",
        "words.png",
        "heavy.png",
        "vast.png",
        "linked.svg",
        "art",
    ];
    let lines: String = paths.iter().map(|path| format!("![x]({path})\n\n")).collect();
    let desk = scenario(
        &format!("text markdown\nparam days = 1\nbackground \"\"\"\n{lines}{{dayz}} {{days}} {{blue}}\"\"\""),
        "",
    );
    desk.write("cut.png", &png(64, 9)[..60]);
    desk.write("cut.jpg", &JPEG[..JPEG.len() - 200]);
    desk.write("words.png", "GIF89a");
    desk.write("heavy.png", [png(1, 0), vec![0; 6 << 20]].concat());
    let mut vast = Vec::new();
    drop(png::Encoder::new(&mut vast, 50_000, 50_000).write_header());
    desk.write("vast.png", vast);
    desk.write("linked.svg", r#"<svg viewBox="0 0 1 1"><image href="art/flag.png"/></svg>"#);
    let report = desk.json(&["check", "case.sand"]);
    let told = report["diagnostics"].as_array().unwrap().iter().map(|it| {
        let message = it["message"].as_str().unwrap().split("read: ").next().unwrap();
        format!(
            "{} {}: {message} | {}\n",
            it["line"],
            it["code"].as_str().unwrap(),
            it["help"].as_str().unwrap()
        )
    });
    insta::assert_snapshot!(told.collect::<String>());
    desk.ok(&["brief", "case.sand", "--draft", "--out", "out", "--format", "md"]);
    assert!(desk.read("out/side-red.md").contains("Missing picture: x"));
}

#[test]
fn deep_nesting_keeps_its_words() {
    let deep =
        format!("{} floor\n\n{}core{}", ">".repeat(50_000), "**a *".repeat(5_000), "* b**".repeat(5_000));
    let story = situation(&format!("text markdown\nbackground \"\"\"\n{deep}\n\"\"\""));
    assert!(story.contains("floor") && story.contains("core"));
}

#[test]
fn a_param_is_quoted_as_it_was_meant_and_a_picture_in_a_table_keeps_its_row() {
    let top = "text markdown\nparam wind = north\nparam fire_arc = 45deg\nparam left = 9\nbackground \"\"\"\n\
               From the {wind}, within {fire_arc}.\n\n{left}. No more came back.\n\n\
               | Unit | Flag |\n| --- | --- |\n| Guards | ![](art/flag.png) |\n\"\"\"";
    let desk = scenario(top, "");
    desk.ok(&["brief", "case.sand", "--format", "html", "--out", "out"]);
    let sheet = desk.read("out/side-blue.html");
    for words in ["From the north, within 45°.", ">9. No more came back.", "See below", "Guards</figcaption>"]
    {
        assert!(sheet.contains(words), "{words}");
    }
}
