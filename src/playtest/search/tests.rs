//! A verdict is a fact about the scenario, and not about how it was typed or what the bots were told.

use super::luck::{Luck, LuckModel};
use super::trial::UntilCertain;
use crate::geometry::INCH;
use crate::playtest::bots::tests::compiled;
use crate::playtest::bots::tests::invariants::{any_strategies, generated};
use crate::playtest::{Batch, Bot, Instruction, Mission, Playtest, Results, Staff, Strategy, play_game};
use crate::resolver::{Board, Event, Observer, Stage};
use crate::rules::SideId;

fn playtest(text: &str, games: u64) -> (f64, Results) {
    let (setup, batch) = (compiled(text), Batch::of(games));
    let stage = Stage::new(&setup);
    let staff = Staff::new(&stage);
    let results = Playtest::new(&staff, &batch).finish(&staff, &batch, &|| true).unwrap();
    (results.tally.wins(&setup).by[0] as f64 / games as f64, results)
}

/// Blue's veterans can reach the mill in time only from one end of their zone, and his levies cannot take it.
fn race(is_mirrored: bool, lines: [&str; 2]) -> String {
    let y = |y: u32| if is_mirrored { 48 - y } else { y };
    format!(
        "scenario \"Race\"\nrules generic\ntable 36in x 48in\nmeasure in\nturns 4\nmarker mill: at (25, {}), radius 4in\n\
         zone camp: rect (0, 0) (6, 48)\nside blue {{\nhome west\ndeploy in camp\n{}\n{}\n}}\n\
         side red {{\nhome east\nstay\nunit post: infantry, 5 figures, at (26, {}), facing west\n}}\n\
         victory {{\nblue wins if holds(blue, mill)\nred wins otherwise\n}}\n",
        y(43),
        lines[0],
        lines[1],
        y(43)
    )
}

const LINES: [&str; 2] = ["unit veterans: infantry, elite", "unit levies: infantry, raw, 4 figures"];

#[test]
fn a_verdict_is_the_same_in_a_mirror_and_with_its_lines_reversed() {
    let (plain, results) = playtest(&race(false, LINES), 150);
    let as_written = results.best_play.unwrap().as_planned.wins(&compiled(&race(false, LINES)));
    assert!(plain > 0.7 && 2 * as_written.by[0] < as_written.games, "{plain}, and as written {as_written:?}");
    let (changed, _) = playtest(&race(true, [LINES[1], LINES[0]]), 150);
    assert!((plain - changed).abs() <= 0.1, "{plain} and {changed}");
}

#[test]
fn a_bad_plan_does_not_change_the_verdict_at_all() {
    let planned = race(false, LINES).replace("deploy in camp", "deploy in camp\nplan escort levies");
    assert_eq!(playtest(&race(false, LINES), 30).1.tally.endings, playtest(&planned, 30).1.tally.endings);
}

/// Each side picks a door, and Blue wins if Red has picked the other. Unless Red mixes his choice, he always loses.
#[test]
fn where_every_answer_has_an_answer_both_sides_mix_them() {
    let text = "scenario \"Doors\"\nrules generic\ntable 48in x 48in\nmeasure in\nturns 1\n\
        side blue {\nstay\nchoose feint: 1 or 2, secret\nunit a: infantry, at (4, 4)\n}\n\
        side red {\nstay\nchoose guard: 1 or 2, secret\nunit b: infantry, at (44, 44)\n}\n\
        victory {\nblue wins if feint != guard\nred wins otherwise\n}\n";
    let (rate, results) = playtest(text, 400);
    let [low, high] = results.best_play.unwrap().range;
    assert!((rate - 0.5).abs() < 0.1 && high - low < 0.4, "{rate}, from {low} to {high}");
}

/// Where the units stood as the first turn began.
#[derive(Default)]
struct Start(Vec<f64>);

impl Observer for Start {
    fn see(&mut self, board: &Board<'_>, event: &Event, _: &[u32]) {
        if *event == Event::Deployed {
            self.0 = board.setup.units.ids().map(|unit| board.unit(unit).footprint.centre.y / INCH).collect();
        }
    }

    fn has_seen_enough(&self, _: &Board<'_>) -> bool {
        true
    }
}

#[test]
fn a_free_deployment_varies_with_the_seed_and_has_no_left_or_right_hand() {
    let setup = compiled(&race(false, LINES));
    let stage = Stage::new(&setup);
    let (staff, plain) = (Staff::new(&stage), Strategy::default());
    let starts = (0..200).map(|seed| {
        let mut start = Start::default();
        play_game(&staff, Board::new(&stage), [Bot::General; 2], [Some(&plain); 2], seed, &mut start)
            .unwrap();
        start.0
    });
    let starts: Vec<Vec<f64>> = starts.collect();
    let on_the_left = starts.iter().filter(|it| it[0] > it[1]).count();
    let middle = starts.iter().map(|it| it[0] + it[1]).sum::<f64>() / 400.0;
    assert!((75..=125).contains(&on_the_left) && (middle - 24.0).abs() < 1.0, "{on_the_left}, {middle}");
}

#[test]
fn no_way_is_chosen_by_trying_it_against_an_ambush() {
    let offers_exits = |posture: &str| {
        let text =
            include_str!("../../../tests/fixtures/puzzles/long_way.sand").replace("home north", posture);
        let setup = compiled(&text);
        let stage = Stage::new(&setup);
        let staff = Staff::new(&stage);
        let mut instructions =
            staff.repertoire(SideId::First).questions.iter().flat_map(|it| &it.instructions);
        instructions.any(|it| matches!(it, Instruction::Exit(_)))
    };
    assert!(offers_exits("home north") && !offers_exits("home north\nhidden"));
}

#[test]
fn a_game_that_is_cut_short_has_the_result_that_it_would_have_had() {
    let mut cut_short = 0;
    for number in 0..12 {
        let text = generated(number)
            .replace("score red: 2 if controls(red, goal)", "")
            .replace("turns 8", "turns 12");
        let Some(setup) = crate::compile(&text).into_setup() else { continue };
        let stage = Stage::new(&setup);
        let staff = Staff::new(&stage);
        let strategies = any_strategies(&staff, number);
        let observers: [&mut dyn Observer; 2] = [&mut (), &mut UntilCertain];
        let [whole, short] = observers.map(|observer| {
            let strategies = strategies.each_ref().map(Some);
            play_game(&staff, Board::new(&stage), [Bot::General; 2], strategies, number, observer).unwrap().0
        });
        assert_eq!(whole.winner, short.winner, "{text}");
        cut_short += u32::from(short.turn < whole.turn);
    }
    assert!(cut_short > 0);
}

#[test]
fn a_strategy_comes_back_from_its_code() {
    let setup = compiled(include_str!("../../../tests/fixtures/desert_convoy.sand"));
    let stage = Stage::new(&setup);
    let staff = Staff::new(&stage);
    let repertoire = staff.repertoire(SideId::First);
    for seed in 0..20 {
        let [strategy, _] = any_strategies(&staff, seed);
        assert_eq!(repertoire.decode(&strategy.code().to_uppercase()), Some(strategy));
    }
    for code in ["", "a", "2", "0a", "99a", "2z", "2é", "99999999999999999999999a"] {
        assert_eq!(repertoire.decode(code), None, "{code}");
    }
}

#[test]
fn the_luck_of_the_dice_is_taken_out_of_a_reward_and_good_play_is_left_in() {
    let skill = |game: usize| (game % 2) as f64 / 10.0;
    let luck = |game: usize| -> Luck {
        std::array::from_fn(|kind| if kind == 0 { (game / 2 % 5) as f32 - 2.0 } else { 0.0 })
    };
    let mut rewards: Vec<f64> = (0..100).map(|game| skill(game) + 0.2 * f64::from(luck(game)[0])).collect();
    LuckModel::default().discount(&mut rewards, (0..100).map(luck));
    assert!(
        rewards.iter().enumerate().all(|(game, reward)| (reward - skill(game)).abs() < 1e-6),
        "{rewards:?}"
    );
}

#[test]
fn a_side_may_divide_to_hold_every_crossing_and_is_not_said_to_do_what_it_has_countermanded() {
    let setup = compiled(
        "scenario \"Bridges\"\nrules generic\ntable 6ft x 4ft\nmeasure in\nturns 4\nterrain {\n\
         river flow: path (30, 0) (30, 48), width 3in\nbridge low: rect (27, 8) (33, 12)\nbridge high: rect (27, 36) (33, 40)\n}\n\
         side blue {\ngroup one { unit a: cavalry, at (20, 14) }\ngroup two { unit b: cavalry, at (20, 20) }\n}\n\
         side red {\nstay\nunit c: infantry, at (68, 24)\n}\nvictory { draw otherwise }\n",
    );
    let stage = Stage::new(&setup);
    let staff = Staff::new(&stage);
    let repertoire = staff.repertoire(SideId::First);
    let giving = |is_wanted: fn(&Mission) -> bool| {
        let answers = repertoire.questions.iter().map(|question| {
            let wanted = question
                .instructions
                .iter()
                .position(|it| matches!(it, Instruction::Mission(it) if is_wanted(it)));
            wanted.map_or(0, |index| index as u8 + 1)
        });
        Strategy(answers.collect())
    };
    let divided = giving(|it| matches!(it, Mission::HoldEach(_)));
    let (_, board) =
        play_game(&staff, Board::new(&stage), [Bot::General; 2], [Some(&divided), None], 1, &mut ()).unwrap();
    let bridges = setup.places.entries().filter(|(_, it)| it.name != "flow");
    assert_eq!(bridges.map(|(id, _)| board.scene().holder(id)).collect::<Vec<_>>(), [Some(SideId::First); 2]);
    let standing = giving(|it| *it == Mission::Stand);
    let orders = |strategy: &Strategy| repertoire.read(strategy).count();
    assert_eq!([orders(&standing), orders(&repertoire.in_effect(&staff, &standing))], [3, 2]);
}
