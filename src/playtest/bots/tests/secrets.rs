//! The general knows only what his side may.

use std::cell::RefCell;

use super::{FORCES, TRIED_FORCES, compiled, play};
use crate::playtest::{Bot, Staff};
use crate::resolver::{Aim, Board, Event, Observer, Offer, Order, Player, Scene, Shot, Stage};
use crate::rules::{PhaseId, SideId, UnitId, WordId};

/// Every choice that he made, with `None` for each time that a secret came out.
type Diary = RefCell<Vec<Option<String>>>;

struct Watched<'a>(Box<dyn Player + 'a>, &'a Diary);

impl Player for Watched<'_> {
    fn lay(&mut self, view: &Scene<'_>, unit: UnitId, kinds: &[WordId], chips: &mut [WordId]) {
        self.0.lay(view, unit, kinds, chips);
        self.1.borrow_mut().push(Some(format!("{unit:?} lays {chips:?}")));
    }

    fn arrange(&mut self, view: &Scene<'_>, phase: PhaseId, units: &mut [UnitId]) {
        self.0.arrange(view, phase, units);
    }

    fn order(&mut self, view: &Scene<'_>, unit: UnitId, offer: Offer) -> Order {
        let order = self.0.order(view, unit, offer);
        self.1.borrow_mut().push(Some(format!("{unit:?} {order:?}")));
        order
    }

    fn aim(&mut self, view: &Scene<'_>, unit: UnitId, given: Shot) -> Aim {
        let aim = self.0.aim(view, unit, given);
        self.1.borrow_mut().push(Some(format!("{unit:?} {aim:?}")));
        aim
    }
}

/// Notes when a hidden unit is spotted, or an enemy turns up a chip other than the first kind.
struct Revelations<'a>(&'a Diary);

impl Observer for Revelations<'_> {
    fn see(&mut self, board: &Board<'_>, event: &Event, _: &[u32]) {
        let is_usual = |chip| {
            board.setup.rules.phases.iter().filter_map(|it| it.lay.as_ref()).any(|lay| lay.chips[0] == chip)
        };
        let is_news = match *event {
            Event::ChipTurned { unit, chip } => board.unit(unit).side == SideId::Second && !is_usual(chip),
            _ => matches!(event, Event::Spotted { .. }),
        };
        self.0.borrow_mut().extend(is_news.then_some(None));
    }
}

/// Gives no orders. If told to, he makes his last chip the last kind.
struct Enemy(bool);

impl Player for Enemy {
    fn lay(&mut self, _: &Scene<'_>, _: UnitId, kinds: &[WordId], chips: &mut [WordId]) {
        if self.0 {
            chips[chips.len() - 1] = kinds[kinds.len() - 1];
        }
    }
}

/// His choices up to the first revelation.
fn choices(text: &str, mut enemy: Enemy) -> Vec<String> {
    let (setup, diary) = (compiled(text), Diary::default());
    let stage = Stage::new(&setup);
    let staff = Staff::new(&stage);
    let mut general = Watched(Bot::General.player(&staff, SideId::First, None, 3), &diary);
    play(&stage, [&mut general, &mut enemy], 3, &mut Revelations(&diary));
    diary.take().into_iter().map_while(|line| line).collect()
}

fn scenario((rules, foot, horse): (&str, &str, &str), lurkers: &str, at: &str) -> String {
    format!(
        "scenario \"Secrets\"\nrules {rules}\ntable 96in x 48in\nmeasure in\nturns 12\nfirst blue\n\
         terrain {{ hill crest: circle (50, 24) radius 6in }}\n\
         side red {{\n home west\n unit a: {foot}, at (8, 12)\n unit b: {foot}, at (8, 24)\n unit c: {horse}, at (8, 38)\n}}\n\
         side blue {{\n home east\n unit d: {foot}, at (88, 24)\n group lurkers {{\n{lurkers}\n unit e: {horse}, at {at}\n}}\n}}\n\
         victory {{\n red wins if holds(red, crest) and losses(blue) > 0%\n blue wins otherwise\n}}\n"
    )
}

/// Whether they agree for as long as both go on, which must be a while.
#[track_caller]
fn agree(first: &[String], second: &[String]) -> bool {
    assert!(first.len().min(second.len()) >= 5, "too few choices to tell: {first:?} {second:?}");
    first.iter().zip(second).all(|(a, b)| a == b)
}

#[test]
fn moving_a_hidden_enemy_changes_no_order() {
    for forces in FORCES.into_iter().chain(TRIED_FORCES) {
        let given = |lurkers, at| choices(&scenario(forces, lurkers, at), Enemy(false));
        assert!(agree(&given("hidden", "(62, 8)"), &given("hidden", "(70, 40)")), "{}", forces.0);
        assert!(
            !agree(&given("", "(62, 8)"), &given("", "(70, 40)")),
            "{}: a known enemy should matter",
            forces.0
        );
    }
}

#[test]
fn the_enemys_plans_change_no_order() {
    for forces in FORCES.into_iter().chain(TRIED_FORCES) {
        let given = |plan| choices(&scenario(forces, plan, "(62, 8)"), Enemy(false));
        assert!(agree(&given("plan hold crest"), &given("plan attack c")), "{}", forces.0);
    }
}

#[test]
fn no_other_secret_of_the_enemys_changes_an_order() {
    for forces @ (_, foot, _) in FORCES {
        let plain =
            scenario(forces, "hidden", "(70, 40)").replace("losses(blue) > 0%", "standing(blue) <= 2");
        let more = format!("hidden\n unit f: {foot}, at (80, 8)");
        let secret = (plain.replace("hidden", &more))
            .replace("terrain {", "terrain { woods copse: circle (20, 20) radius 5in, hidden\n")
            .replace(
                "victory {",
                "score blue: 1 per lost(a), secret\nvictory {\n blue wins if lost(c) == 0 and score(blue) == 0, secret",
            );
        assert!(agree(&choices(&plain, Enemy(false)), &choices(&secret, Enemy(false))), "{}", forces.0);
    }
}

#[test]
fn face_down_chips_change_no_order() {
    let text = scenario(FORCES[0], "", "(40, 8)");
    assert!(agree(&choices(&text, Enemy(false)), &choices(&text, Enemy(true))));
}
