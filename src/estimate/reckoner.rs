//! What the movement lints work out once and share.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::atlas::Atlas;
use super::mobility::{Mobility, MoveRules};
use super::queue::Queues;
use super::timetable::TurnPlan;
use crate::rules::{CounterId, Fact, Prospects, SideId, UnitId, WordSet, World};
use crate::setup::{RosterWorld, Setup};

pub(crate) type RosterProspects<'a> = Prospects<'a, RosterWorld<'a>>;

pub(crate) struct Reckoner<'a> {
    pub(crate) setup: &'a Setup,
    pub(crate) prospects: RosterProspects<'a>,
    pub(crate) plan: TurnPlan,
    pub(crate) atlas: Atlas<'a>,
    pub(crate) queues: Queues,
    move_rules: OnceCell<MoveRules>,
    mobilities: RefCell<FxHashMap<Likeness, Rc<Mobility>>>,
}

impl<'a> Reckoner<'a> {
    pub(crate) fn new(setup: &'a Setup, roster_world: &'a RosterWorld<'a>) -> Self {
        let prospects = Prospects::new(roster_world);
        Self {
            setup,
            plan: TurnPlan::new(setup, &prospects),
            atlas: Atlas::new(setup, &prospects),
            queues: Queues::default(),
            prospects,
            move_rules: OnceCell::new(),
            mobilities: RefCell::default(),
        }
    }

    /// Shared by all units that the rules cannot tell apart.
    pub(crate) fn mobility(&self, unit: UnitId) -> Rc<Mobility> {
        let rules = self.move_rules.get_or_init(|| MoveRules::new(self.setup, &self.prospects));
        let mut known = self.mobilities.borrow_mut();
        let mobility = known.entry(Likeness::of(self.setup, unit, rules));
        Rc::clone(
            mobility.or_insert_with(|| Rc::new(Mobility::new(self.setup, &self.prospects, rules, unit))),
        )
    }
}

/// All that the rules can know of a unit before the game.
#[derive(PartialEq, Eq, Hash)]
struct Likeness {
    side: SideId,
    words: WordSet,
    strength: u32,
    counters: Vec<(CounterId, i32)>,
    size: Option<(u64, u64)>,
    /// A bit for each fixed fact that holds.
    facts: u64,
    /// Its place in [`MoveRules::circles`].
    circle: u32,
}

impl Likeness {
    fn of(setup: &Setup, id: UnitId, rules: &MoveRules) -> Self {
        let (unit, fixed) = (&setup.units[id], Fact::ALL.iter().filter(|fact| fact.is_fixed()));
        Self {
            side: unit.side,
            words: unit.words,
            strength: unit.strength,
            counters: unit.counters.clone(),
            size: unit.size.map(|(front, depth)| (front.to_bits(), depth.to_bits())),
            facts: fixed
                .filter(|&&fact| setup.roster_world().fact(fact, id, None))
                .map(|&fact| 1 << fact as u64)
                .sum(),
            circle: rules.circles[id.index()],
        }
    }
}
