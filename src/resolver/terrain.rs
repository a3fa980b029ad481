//! The terrain as it now stands, and a router over it for each class of mover.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::strip_index::StripIndex;
use crate::geometry::{Bounds, Disc, Landscape, Router, Shape, TOUCH};
use crate::rules::{
    Ask, CounterId, DecisionId, Expr, Fact, FactId, Figure, ForceId, GroundWord, List, Measure, Partner,
    PlaceId, Reader, Reads, Relation, Rules, Shortcuts, SideId, Trait, UNLIMITED, UnitId, WordSet, World,
};
use crate::setup::{Place, Setup};

pub(super) struct Terrain {
    pub in_force: List<PlaceId, bool>,
    pub marks: Arc<[Mark]>,
    pub landscape: Arc<Landscape>,
    pub screens: Vec<Screen>,
    pub screen_index: StripIndex,
    heights: Vec<PlaceId>,
    height_index: StripIndex,
    /// Whether some high ground is higher than the rest.
    pub has_tiers: bool,
    pub capacities: Vec<(PlaceId, u32)>,
    /// The pieces that give cover to those lining them.
    pub linings: Vec<PlaceId>,
    routers: RouterChain,
}

/// A status of a place, and the side whose step gave it, with whose turn it may lapse.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mark {
    pub place: PlaceId,
    pub status: WordSet,
    pub side: SideId,
}

pub(super) fn marks_of(marks: &[Mark], place: PlaceId) -> WordSet {
    marks.iter().filter(|mark| mark.place == place).fold(WordSet::EMPTY, |all, mark| all.with(mark.status))
}

/// The bits of ground that a place has for the statuses that `going` asks about.
fn ground_bits(rules: &Rules, marks: WordSet) -> u64 {
    let mut bits = 0;
    for expr in rules.expressions().take_while(|_| marks != WordSet::EMPTY) {
        expr.walk(&mut |part| {
            if let Expr::GroundIs { word: GroundWord::Status(status), kinds } = part
                && rules.shows(marks, *status)
            {
                bits |= kinds;
            }
        });
    }
    bits
}

/// A piece that blocks sight.
pub(super) struct Screen {
    pub shape: Shape,
    pub disc: Disc,
    pub height: u32,
}

impl Screen {
    /// Whether it is high ground that is lower than this, so that sight passes over it.
    pub(super) fn is_overlooked_from(&self, height: u32) -> bool {
        (1..height).contains(&self.height)
    }
}

/// Routers are only ever added, so threads can read them without a lock.
#[derive(Default)]
struct RouterChain(OnceLock<Box<(MoverClass, Router, RouterChain)>>);

/// All that `going` reads of a unit.
#[derive(Clone, PartialEq)]
pub(super) struct MoverClass {
    words: WordSet,
    side: SideId,
    turn: u32,
    results: Vec<(DecisionId, Option<f64>)>,
}

/// Which differences between units `going` can notice.
pub(super) struct MoverClasses {
    words: WordSet,
    by_side: bool,
    by_turn: bool,
    decisions: Vec<DecisionId>,
    /// A router outlives any borrow of the setup, so it reads a copy.
    rules: OnceLock<Arc<Rules>>,
}

impl Terrain {
    pub(super) fn new(setup: &Setup, in_force: List<PlaceId, bool>, marks: Arc<[Mark]>) -> Self {
        let with_trait = |wanted| -> Vec<PlaceId> {
            let has_it = |&id: &PlaceId| {
                setup.places[id].kind().is_some_and(|kind| setup.rules.kinds[kind].has(wanted))
            };
            setup.places.ids().filter(|&id| in_force[id]).filter(has_it).collect()
        };
        let heights = with_trait(Trait::Elevated);
        let screen = |id: PlaceId| {
            let shape = setup.places[id].shape.clone();
            Screen { disc: shape.disc(), shape, height: setup.places[id].height }
        };
        let screens: Vec<Screen> = with_trait(Trait::Screens).into_iter().map(screen).collect();
        Self {
            landscape: Arc::new(setup.marked_landscape(
                |id, _| in_force[id],
                |id| ground_bits(&setup.rules, marks_of(&marks, id)),
            )),
            screen_index: StripIndex::of(
                &setup.table,
                screens.iter().map(|it| it.shape.bounds().grown(TOUCH)),
            ),
            height_index: StripIndex::of(
                &setup.table,
                heights.iter().map(|&id| setup.places[id].shape.bounds().grown(TOUCH)),
            ),
            screens,
            has_tiers: heights.iter().any(|&id| setup.places[id].height > 1),
            capacities: setup.capacities(|id, _| in_force[id]),
            heights,
            linings: with_trait(Trait::CoverWhenLined),
            routers: RouterChain::default(),
            in_force,
            marks,
        }
    }

    /// Every piece of high ground that meets the area, and perhaps others.
    #[inline]
    pub(super) fn heights_near<'a>(
        &'a self,
        setup: &'a Setup,
        area: Bounds,
    ) -> impl Iterator<Item = &'a Place> {
        let (centre, reach) = (area.centre(), area.width().max(area.depth()) / 2.0);
        self.height_index.near(centre, centre, reach).map(|number| &setup.places[self.heights[number]])
    }

    /// False only if no high ground meets the area.
    pub(super) fn may_be_high(&self, setup: &Setup, area: Bounds) -> bool {
        !self.heights.is_empty() && self.heights_near(setup, area).any(|it| it.shape.bounds().meets(&area))
    }

    pub(super) fn router(&self, class: MoverClass, classes: &MoverClasses, rules: &Rules) -> &Router {
        let mut chain = &self.routers;
        loop {
            let (known, router, rest) = &**chain.0.get_or_init(|| {
                let mover = Mover {
                    rules: Arc::clone(classes.rules.get_or_init(|| Arc::new(rules.clone()))),
                    class: class.clone(),
                    marks: Arc::clone(&self.marks),
                };
                let going = move |ground| Reader::about(&mover, UnitId(0), None).going(ground);
                Box::new((
                    class.clone(),
                    Router::new(Arc::clone(&self.landscape), going),
                    RouterChain::default(),
                ))
            });
            if *known == class {
                return router;
            }
            chain = rest;
        }
    }
}

impl MoverClasses {
    pub(super) fn new(rules: &Rules) -> Self {
        let mut reads = Reads::default();
        reads.note_value(rules, Ask::Going.id());
        let by_turn = reads.figures.contains(&Figure::Turn);
        Self {
            words: reads.words,
            by_side: reads.params,
            by_turn,
            decisions: reads.decisions,
            rules: OnceLock::new(),
        }
    }

    pub(super) fn class(&self, words: WordSet, side: SideId, turn: u32, world: &impl World) -> MoverClass {
        MoverClass {
            words: words.within(self.words),
            side: if self.by_side { side } else { SideId::First },
            turn: if self.by_turn { turn } else { 1 },
            results: self.decisions.iter().map(|&id| (id, world.decided(id))).collect(),
        }
    }
}

/// A world of one unit, known only by its class. The checker lets `going` read no fact, counter, measure or
/// other unit, so those are never asked.
struct Mover {
    rules: Arc<Rules>,
    class: MoverClass,
    marks: Arc<[Mark]>,
}

impl World for Mover {
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn shortcuts(&self) -> Option<&Shortcuts<'_>> {
        None
    }

    fn side_of(&self, _: UnitId) -> SideId {
        self.class.side
    }

    fn words(&self, _: UnitId) -> WordSet {
        self.class.words
    }

    fn counter(&self, _: UnitId, _: CounterId) -> i32 {
        0
    }

    fn side_counter(&self, _: SideId, _: CounterId) -> i32 {
        0
    }

    fn neighbours(&self, _: UnitId, _: Partner, _: f64) -> SmallVec<[UnitId; 8]> {
        SmallVec::new()
    }

    fn fact(&self, _: Fact, _: UnitId, _: Option<UnitId>) -> bool {
        false
    }

    fn figure(&self, figure: Figure, _: Option<UnitId>, _: Option<UnitId>, _: SideId) -> f64 {
        match figure {
            Figure::Turn => self.class.turn.into(),
            Figure::FirstStrength
            | Figure::Height
            | Figure::Strength
            | Figure::NearestEnemy
            | Figure::DistanceMoved
            | Figure::RoomBehind
            | Figure::ChargeLeft
            | Figure::WorthLost
            | Figure::WorthTotal
            | Figure::Hits
            | Figure::HitsAgainst
            | Figure::Ones
            | Figure::WinChance => 0.0,
        }
    }

    fn related(&self, _: Relation, _: UnitId) -> Option<UnitId> {
        None
    }

    fn members(&self, _: ForceId) -> &[UnitId] {
        &[]
    }

    fn is_in_place(&self, _: UnitId, _: PlaceId) -> bool {
        false
    }

    fn distance(&self, _: UnitId, _: UnitId) -> f64 {
        UNLIMITED
    }

    fn distance_to_place(&self, _: UnitId, _: PlaceId) -> f64 {
        UNLIMITED
    }

    fn measure(&self, _: Measure) -> f64 {
        0.0
    }

    fn decided(&self, decision: DecisionId) -> Option<f64> {
        self.class.results.iter().find(|(read, _)| *read == decision)?.1
    }

    fn marks_of(&self, place: PlaceId) -> WordSet {
        marks_of(&self.marks, place)
    }

    fn judged(&self, _: FactId) -> bool {
        false
    }
}
