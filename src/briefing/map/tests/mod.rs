mod lettering;

use std::collections::BTreeSet;

use super::names::Lettering;
use super::notes::Notes;
use super::region::Region;
use super::{Fault, Map, Options, Spot, compose, contents, curve, draw, natural};
use crate::compile::Compiler;
use crate::geometry::{Bounds, INCH, Point};
use crate::rules::{Look, PlaceId, SideId, UnitId};
use crate::setup::{Setup, Viewer};

const DESERT: &str = include_str!("../../../../tests/fixtures/desert_convoy.sand");

/// Even if its units overlap or stand in a river.
fn drafted(text: &str) -> Setup {
    let compilation = Compiler::disk().text("map.sand", text);
    compilation.draft.unwrap_or_else(|| panic!("{text}\n{:?}", compilation.diagnostics))
}

/// A table of this size in inches, with whatever `ground` and `troops` add.
fn scenario((width, depth): (u32, u32), ground: &str, troops: &str) -> Setup {
    drafted(&format!(
        "scenario \"Test\"\nrules generic\ntable {width}in x {depth}in\nmeasure in\nturns 4\n{ground}\n\
         side blue {{\nhome west\nunit \"Left\": infantry, at (2, 7)\n{troops}\n}}\n\
         side red {{\nhome east\nunit \"Right\": cavalry, at ({}, 7)\n}}\nvictory {{ draw otherwise }}\n",
        width - 2
    ))
}

fn umpires(setup: &Setup) -> (Map, Lettering) {
    compose(setup, &Options::default())
}

/// All its text, with a space between lines.
fn words(map: &Map) -> String {
    let lines = map.svg.lines().filter_map(|line| line.strip_suffix("</text>")?.split_once('>'));
    lines.map(|(_, words)| words).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_suggested_position_keeps_off_a_building_unless_it_is_to_be_held() {
    let ground = "terrain { building barn: rect (24, 18) (32, 30) }\nzone yard: rect (10, 12) (30, 36)";
    for (place, is_in_barn) in [("yard", false), ("barn", true)] {
        let troops = format!("group guard {{\ndeploy in {place}\nunit men: infantry, count 2\n}}");
        let setup = scenario((72, 48), ground, &troops);
        let shape = |name| &setup.places.iter().find(|it| it.name == name).unwrap().shape;
        let blocks = super::suggested::positions(&setup, &[]);
        assert_eq!(blocks.len(), 2);
        assert!(blocks[0].1.distance(&blocks[1].1) > 0.0);
        for (_, block) in blocks {
            assert!(shape(place).holds(&block) && shape("barn").overlaps(&block) == is_in_barn, "{block:?}");
        }
    }
}

#[test]
fn the_table_is_to_scale_with_north_at_the_top() {
    let (map, _) = umpires(&scenario((72, 48), "", ""));
    let at = |x, y| map.projection.point(Point::new(x, y) * INCH);
    let (east, north) = (at(12.0, 0.0) - at(0.0, 0.0), at(0.0, 12.0) - at(0.0, 0.0));
    assert!(east.x > 0.0 && east.y == 0.0 && north.x == 0.0 && (north.y + east.x).abs() < 1e-9);
    assert!(
        Bounds::between(Point::default(), Point::new(super::WIDTH, map.height))
            .holds(&map.projection.frame())
    );
}

#[test]
fn a_side_sees_no_secret_of_the_other() {
    let setup = drafted(DESERT);
    let seen = |viewer| words(&draw(&setup.known_to(viewer), &Options::default()));
    assert!(seen(Viewer::Umpire).contains("French column Troops Suggested position Deployment Entry Exit"));
    assert!(
        seen(Viewer::Side(SideId::First))
            .contains("Your side Troops Suggested position Deployment Entry Exit")
    );
    assert!(seen(Viewer::Side(SideId::Second)).contains("The enemy Troops Deployment Exit"));
    let ground = seen(Viewer::Ground);
    assert!(ground.contains("knoll") && !ground.contains("Hotchkiss") && !ground.contains("Deployment"));
}

#[test]
fn a_hidden_piece_leaves_no_trace_on_a_sides_map() {
    let wood = "terrain { woods wood: rect (10, 10) (40, 30) }";
    let with_ford = format!("{wood}\nterrain {{ ford old \"Old ford\": rect (20, 18) (26, 22), hidden }}");
    let [plain, secret] = [wood, &with_ford].map(|ground| scenario((72, 48), ground, ""));
    let players = |setup: &Setup| draw(&setup.known_to(Viewer::Side(SideId::First)), &Options::default()).svg;
    assert_eq!(players(&plain), players(&secret));
    assert!(words(&umpires(&secret).0).contains("Old ford"));
}

#[test]
fn the_legend_lists_only_what_is_shown() {
    let ground = "kind olives \"Olive grove\": like woods\nterrain { olives a: rect (10, 10) (30, 30) }";
    let shown = words(&umpires(&scenario((72, 48), ground, "")).0);
    assert!(["Olive grove", "Foot", "Horse"].iter().all(|entry| shown.contains(entry)), "{shown}");
    assert!(!["Woods", "Guns", "Objective", "Entry"].iter().any(|entry| shown.contains(entry)), "{shown}");
}

#[test]
fn the_grid_is_lettered_as_the_scenario_says() {
    let top_of = |grid: &str, name: &str| {
        let (map, _) = umpires(&scenario((72, 48), grid, ""));
        let line = map.svg.lines().find(|line| line.ends_with(&format!(">{name}</text>"))).unwrap();
        let number = |index| line.split('"').nth(index).unwrap().parse::<f64>().unwrap();
        Point::new(number(1), number(3))
    };
    assert!(top_of("grid 12in", "A").x < top_of("grid 12in", "F").x);
    assert!(top_of("grid 12in", "1").y > top_of("grid 12in", "4").y);
    let turned = "grid 12in, letters from north, numbers from east";
    assert!(top_of(turned, "A").y < top_of(turned, "D").y);
    assert!(top_of(turned, "1").x > top_of(turned, "6").x);
}

#[test]
fn every_look_differs_from_every_other_without_colour() {
    let drawn = |look: &Look| {
        let ground = format!(
            "kind it \"It\": drawn as {}\nterrain {{ it it: path (10, 10) (30, 30) (60, 30), width 5in }}",
            look.name()
        );
        let setup = scenario((72, 48), &ground, "");
        let svg = draw(&setup, &Options { mono: true, ..Options::default() }).svg;
        for colour in svg.split("\"#").skip(1).filter_map(|rest| rest.split('"').next()) {
            let (red, rest) = colour.split_at(colour.len() / 3);
            assert_eq!(rest, red.repeat(2), "{colour} is no grey");
        }
        svg
    };
    let maps: Vec<String> = Look::ALL.iter().map(drawn).collect();
    for (index, map) in maps.iter().enumerate() {
        assert!(!maps[..index].contains(map), "{:?} looks like another", Look::ALL[index]);
    }
}

#[test]
fn an_authors_text_stays_text() {
    let mut setup = scenario((72, 48), "terrain { hill a \"x\": circle (30, 30) radius 12in }", "");
    setup.places[PlaceId(0)].title = "<b>&amp;\u{0}\u{1b}\u{FFFF}]]>".to_owned();
    let svg = umpires(&setup).0.svg;
    assert!(svg.contains(">&lt;b&gt;&amp;amp;]]&gt;</text>"), "{svg}");
}

#[test]
fn a_name_too_long_for_the_map_is_keyed_beneath_it() {
    let title = "The long and winding ridge above the old customs house ".repeat(3);
    let ground = format!("terrain {{ hill a \"{title}\": circle (30, 30) radius 6in }}");
    let (map, lettering) = umpires(&scenario((72, 48), &ground, ""));
    assert_eq!(lettering.keys.len(), 1);
    assert!(words(&map).contains(title.trim()));
}

#[test]
fn a_fault_draws_a_unit_that_the_compiler_placed() {
    let troops = "group g {\ndeploy in start\nunit \"Pickets\": skirmishers\n}";
    let setup = scenario((72, 48), "zone start: rect (20, 20) (40, 40)", troops);
    assert!(!words(&umpires(&setup).0).contains("Pickets"));
    let faults = [Fault { number: 7, at: Spot::Unit(UnitId(1)) }];
    let marked = words(&draw(&setup, &Options { faults: &faults, ..Options::default() }));
    assert!(marked.contains("Pickets") && marked.contains("Fault") && marked.contains(" 7 "), "{marked}");
}

#[test]
fn a_heap_of_woods_is_drawn_thinly() {
    let woods: String =
        (0..60).map(|it| format!("woods w{it}: circle (36, 24) radius {}in\n", 20 + it % 5)).collect();
    let (map, _) = umpires(&scenario((72, 48), &format!("terrain {{\n{woods}}}"), ""));
    assert!(map.svg.len() < 600_000, "{} bytes", map.svg.len());
}

/// The colours in a piece of SVG.
fn colours(svg: &str) -> BTreeSet<&str> {
    let paths = svg.lines().filter(|line| line.starts_with("<path"));
    paths.flat_map(|path| path.split('"').filter(|part| part.starts_with('#'))).collect()
}

#[test]
fn the_legend_draws_each_look_as_the_map_does() {
    let bare = umpires(&scenario((72, 48), "", "")).0.svg;
    for look in Look::ALL {
        let ground = format!(
            "kind it \"Some ground\": drawn as {}\nterrain {{ it it: path (10, 20) (60, 30), width {}in }}",
            look.name(),
            if matches!(look, Look::Hedge | Look::Fence) { 1 } else { 4 }
        );
        let (map, _) = umpires(&scenario((72, 48), &ground, ""));
        let (drawn, legend) = map.svg.split_once("<g aria-label=\"Legend\">").unwrap();
        let added = |part| &colours(part) - &colours(&bare);
        assert!(!added(drawn).is_empty() && legend.contains(">Some ground<"), "{look:?}");
        assert_eq!(added(drawn), added(legend), "{look:?}");
    }
}

#[test]
fn the_legend_has_a_sign_if_and_only_if_the_map_has() {
    let signs = [
        ("Deployment", "zone z: rect (10, 20) (30, 40)", "deploy in z"),
        ("Suggested position", "zone z: rect (10, 20) (30, 40)", "deploy in z"),
        ("Entry", "zone z: edge north", "enter by z"),
        ("Appears", "zone z: rect (10, 20) (30, 40)", "appear in z"),
        ("Fire from off the table", "", "deploy off north"),
    ];
    for (_, ground, start) in signs {
        let shown = words(
            &umpires(&scenario((72, 48), ground, &format!("group g {{\n{start}\nunit u: infantry\n}}"))).0,
        );
        for (sign, _, cause) in signs {
            assert_eq!(shown.contains(sign), cause == start, "{sign}, with {start}");
        }
    }
}

#[test]
fn natural_ground_is_not_square_and_keeps_to_its_extent() {
    for (width, depth) in [(4, 4), (12, 8), (30, 5), (40, 30)] {
        let ground = format!("terrain {{ hill a: rect (10, 10) ({}, {}) }}", 10 + width, 10 + depth);
        let setup = scenario((72, 48), &ground, "");
        let projection = umpires(&setup).0.projection;
        let drawn = &contents::shown(contents::features(&setup, &Notes::default()), &projection)[0].region;
        let exact = Region::new(&setup.places[PlaceId(0)].shape, &projection);
        assert!(
            (drawn.area / exact.area - 1.0).abs() < 0.12,
            "{width} by {depth}: {} for {}",
            drawn.area,
            exact.area
        );
        assert!(exact.bounds.corners().iter().all(|&corner| !drawn.shape.contains(corner)));
        for &point in drawn.rims.iter().flatten() {
            assert!(curve::nearest(&exact.rims[0], point).unwrap().at.distance(point) <= natural::FURTHEST);
        }
    }
}

#[test]
fn the_map_says_who_stands_where_and_who_comes_when() {
    let troops = "group a \"Pickets\" {\ndeploy in z\nunit u: infantry\n}\ngroup b \"Relief\" {\narrive turn 3\nenter by y\nunit v: cavalry\n}";
    let setup =
        scenario((72, 48), "zone z: rect (10, 20) (30, 40)\nzone y: edge north from 40in to 50in", troops);
    let seen = |side| words(&draw(&setup.known_to(Viewer::Side(side)), &Options::default()));
    assert!(seen(SideId::First).contains("Pickets") && seen(SideId::First).contains("Relief, turn 3"));
    assert!(!seen(SideId::Second).contains("Relief") && !seen(SideId::Second).contains("Suggested"));
}

#[test]
fn suggested_positions_do_not_step_round_hidden_enemies() {
    let players = |at: &str| {
        let text = format!(
            "scenario \"Test\"\nrules generic\ntable 6ft x 4ft\nmeasure in\nturns 4\nzone z: rect (10, 10) (30, 40)\n\
             side blue {{\nhome west\ndeploy in z, 6in from enemy\nunit u: infantry, count 3\n}}\n\
             side red {{\nhome east\nhidden\nunit v: infantry, at {at}\n}}\nvictory {{ draw otherwise }}\n"
        );
        draw(&drafted(&text).known_to(Viewer::Side(SideId::First)), &Options::default()).svg
    };
    assert!(players("(28, 25)").contains("Suggested position"));
    assert_eq!(players("(28, 25)"), players("(60, 25)"));
}
