//! The bot that plays to win.
//!
//! The [`Staff`] reads the victory lines into aims, and the rules' values into abilities. Each turn the general
//! gives every unit a task, by his instructions where he has any. When a unit is to be ordered, its task sets a course, and a handful of orders
//! are weighed by the progress that they make on it and by the fighting that would follow.

mod abilities;
mod aims;
mod ambush;
mod answers;
mod appraisal;
mod blinds;
mod bodies;
mod charge;
mod choices;
mod conduct;
mod course;
mod deployment;
mod doctrine;
mod escort;
mod exits;
mod foes;
mod formation;
mod instructions;
mod leaders;
mod manoeuvre;
mod margin;
mod orders;
mod pursuit;
mod questions;
mod repertoire;
mod staff;
mod survey;
mod target;
mod tasks;
mod tempo;
mod thresholds;
mod timing;
mod way;

use std::cell::RefCell;

pub(crate) use abilities::unjudged_actions;
pub(crate) use bodies::{Body, Rank};
use doctrine::Doctrine;
use instructions::Orders;
pub(crate) use instructions::{Corner, Instruction, Mission, Timing};
pub(crate) use repertoire::{Repertoire, Strategy};
pub(crate) use staff::Staff;
use survey::{Clock, KnownUnit};
use timing::Relief;

use super::BotDice;
use crate::deploy::Station;
use crate::geometry::Point;
use crate::resolver::{Aim, Offer, Order, Player, Query, Scene, Shot};
use crate::rules::{ActionId, Deed, List, PhaseId, SideId, UnitId, WordId, World};
use crate::setup::Answer;

pub(super) struct General<'s> {
    staff: &'s Staff<'s>,
    side: SideId,
    doctrine: Doctrine,
    orders: Orders<'s>,
    /// Each from 0 to 1, by lot: they settle close choices between places, and the first his left or right hand.
    leanings: [f64; 6],
    bot_dice: RefCell<BotDice>,
    /// An enemy's is read only while the view shows that unit.
    units: List<UnitId, KnownUnit>,
    clock: Clock,
    /// Whether the side would win if the game ended now.
    is_ahead: bool,
    /// A bit for each objective that he means to win by, where he does not need them all.
    wanted_ground: Option<u32>,
    relief: Option<Relief>,
    /// Its units that are making for an exit and need a clear road.
    convoy: Vec<UnitId>,
    /// From 0 to 1: how short of time the last of them is.
    convoy_urgency: f64,
    /// How many of the places where an enemy might hide have been searched.
    searched: usize,
    /// Where the enemy's blinds stood when he last looked.
    blinds: Vec<Point>,
    /// The tasks that he gave of his own accord, if they are wanted for a report.
    diary: Option<Vec<conduct::Assignment>>,
}

impl<'s> General<'s> {
    pub(super) fn new(
        staff: &'s Staff<'s>,
        side: SideId,
        strategy: Option<&Strategy>,
        mut bot_dice: BotDice,
    ) -> Self {
        // No two players are equally bold.
        let sound = if staff.stage.judging.melees_go_on { Doctrine::TO_A_FINISH } else { Doctrine::SOUND };
        let doctrine = Doctrine { caution: sound.caution * (0.9 + 0.2 * bot_dice.share()), ..sound };
        Self {
            staff,
            side,
            doctrine,
            orders: Orders::new(staff, side, strategy),
            leanings: std::array::from_fn(|_| bot_dice.share()),
            bot_dice: RefCell::new(bot_dice),
            units: staff
                .stage
                .known_to(side)
                .units
                .ids()
                .map(|unit| KnownUnit::new(staff, side, unit))
                .collect(),
            clock: Clock::default(),
            is_ahead: false,
            wanted_ground: None,
            relief: None,
            convoy: Vec::new(),
            convoy_urgency: 0.0,
            searched: 0,
            blinds: Vec::new(),
            diary: None,
        }
    }
}

impl Player for General<'_> {
    fn choose(&mut self, view: &Scene<'_>, query: Query, answers: &[Answer]) -> usize {
        self.choose_answer(view, query, answers)
    }

    fn deploys(&self) -> bool {
        self.orders.deploys
    }

    fn deploy(&mut self, units: &[UnitId]) -> Vec<Station> {
        if self.orders.deploys { self.stations(units) } else { Vec::new() }
    }

    fn order_entry(&mut self, _: &Scene<'_>, units: &mut [UnitId]) {
        self.choose_order_of_entry(units);
    }

    fn lay(&mut self, view: &Scene<'_>, unit: UnitId, _: &[WordId], chips: &mut [WordId]) {
        if self.clock.turn != view.turn() {
            self.survey(view, false);
        }
        self.choose_chips(view, unit, chips);
    }

    fn arrange(&mut self, view: &Scene<'_>, phase: PhaseId, units: &mut [UnitId]) {
        let phase = &view.rules().phases[phase];
        if phase.moves || phase.charge || phase.act {
            self.survey(view, phase.moves);
            self.order_of_march(view, units);
        }
    }

    /// One that has a target fires before it can be fired on.
    fn pick(&mut self, view: &Scene<'_>, units: &[UnitId]) -> usize {
        const MOST_TRIED: usize = 16;
        let has_target =
            |&unit: &UnitId| view.may(unit, Deed::Fire).is_ok() && view.main_shot(unit).is_some();
        units.iter().take(MOST_TRIED).position(has_target).unwrap_or(0)
    }

    fn order(&mut self, view: &Scene<'_>, unit: UnitId, offer: Offer) -> Order {
        self.choose_order(view, unit, offer)
    }

    fn aim(&mut self, view: &Scene<'_>, unit: UnitId, given: Shot) -> Aim {
        self.choose_aim(view, unit, given)
    }

    fn react(
        &mut self,
        view: &Scene<'_>,
        unit: UnitId,
        enemy: UnitId,
        choices: &[ActionId],
    ) -> Option<ActionId> {
        self.choose_reaction(view, unit, enemy, choices)
    }

    fn supports(&mut self, view: &Scene<'_>, unit: UnitId, enemy: UnitId) -> bool {
        self.is_worth_joining(view, unit, enemy)
    }

    fn face(&mut self, view: &Scene<'_>, unit: UnitId) -> Option<Point> {
        self.next_front(view, unit)
    }
}
