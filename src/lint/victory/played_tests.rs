//! The checker's laws against the resolver: no game that is played may end in a way that they rule out.

use super::endings::Endings;
use super::fates::Fates;
use super::gap::{reading_is, readings_in};
use crate::playtest::{Bot, Staff, play_game};
use crate::resolver::{Board, Stage};
use crate::rules::{Reader, Scope, SideId};

const SKIRMISH: &str = r#"
table 36in x 24in
measure in
turns 6, up to 8 on 4+
zone east_road: edge east
zone west_half: rect (0, 0) (16, 24)
zone east_half: rect (20, 0) (36, 24)
zone middle: within 6in of knoll
terrain { hill knoll: circle (18, 12) radius 4in }
side blue {
  home west
  deploy in west_half
  leader colonel: with guard
  unit guard: FOOT
  unit support: SUPPORT
  group convoy {
    exit by east_road
    unit carts: wagon, count 2
  }
}
side red {
  home east
  deploy in east_half
  leader chief
  unit bands: FOOT, count 2
}
score red: 1.5 per captured(convoy)
score red: 4 if lost(guard) == 1 or holds(red, knoll)
"#;

/// A line that holds in no game, but makes the checker and the resolver keep track of every measure.
fn line_that_reads_all() -> String {
    let mut sums = vec!["turn".to_owned(), "score(red)".to_owned()];
    let mut truths = Vec::new();
    for force in ["blue", "red", "convoy", "carts.1", "guard", "support", "colonel", "chief"] {
        sums.extend(["exited", "captured", "lost", "standing"].map(|measure| format!("{measure}({force})")));
        sums.push(format!("inside({force}, middle)"));
        truths.push(format!("losses({force}) > 10%"));
    }
    for side in ["blue", "red"] {
        truths.push(format!("broken({side})"));
        for place in ["knoll", "middle", "east_half"] {
            truths.extend(["holds", "controls"].map(|measure| format!("{measure}({side}, {place})")));
        }
    }
    format!("draw if false and {} < 0 and {}", sums.join(" + "), truths.join(" and "))
}

#[test]
fn every_played_ending_is_one_that_the_checker_allows() {
    for (ruleset, foot, support) in [
        ("brom_geste", "legion_infantry, 8 figures", "machine_gun, with guard"),
        ("lasalle", "infantry", "foot_artillery"),
        ("generic", "infantry, 6 figures", "artillery"),
    ] {
        let forces = SKIRMISH.replace("FOOT", foot).replace("SUPPORT", support);
        let victory = format!("victory {{\n{}\nred wins otherwise\n}}", line_that_reads_all());
        let compiled =
            crate::compile(&format!("scenario \"Skirmish\"\nrules {ruleset} with wagons\n{forces}{victory}"));
        let setup = compiled.setup().unwrap_or_else(|| panic!("{:#?}", compiled.diagnostics()));
        let (roster_world, stage) = (setup.roster_world(), Stage::new(setup));
        let (fates, staff) = (Fates::new(setup, &roster_world), Staff::new(&stage));
        let condition = setup.victory[0].rule.condition.as_ref().unwrap();
        let mut endings = Endings::new(&fates, [condition]).unwrap();

        for seed in 0..20 {
            let bots = [[Bot::General; 2], [Bot::Random, Bot::General]][seed as usize % 2];
            let (_, board) = play_game(&staff, Board::new(&stage), bots, [None; 2], seed, &mut ()).unwrap();
            let scene = board.scene();
            let rules = Reader::new(&scene, Scope::of_side(SideId::First));
            endings.solver.budget.refill();
            let facts: Vec<_> = readings_in(condition).map(|it| reading_is(it, rules.number(it))).collect();
            let goals: Vec<_> = facts.iter().map(|fact| endings.truth(fact).unwrap()).collect();
            let said = || {
                facts.iter().map(|it| crate::check::expression_text(it, setup)).collect::<Vec<_>>().join(", ")
            };
            assert!(endings.find(&goals).unwrap().is_some(), "{ruleset}, seed {seed}: {}", said());
        }
    }
}
