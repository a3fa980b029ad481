//! The ground as each class of mover finds it, with any piece that may come or go at its most helpful.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::journey::{Findings, Question};
use super::reckoner::RosterProspects;
use crate::geometry::{Edge, Going, Ground, Landscape, Layer, Point, Router, Survey};
use crate::rules::{GoingChart, PlaceId};
use crate::setup::{Place, Setup};

/// The budget of the movement lints, in pieces that their searches might visit. Past it, only a
/// straight line can prove anything.
const MOST_WORK: usize = 1_500_000;

/// What a survey or a thorough search counts for, as a number of quick routes.
pub(crate) const LONG_WORK: usize = 20;

pub(crate) struct Atlas<'a> {
    setup: &'a Setup,
    /// For each place, whether a step may remove or discover it.
    may_change: Vec<bool>,
    edge_spans: Vec<OnceCell<Vec<(Edge, Point, Point)>>>,
    first_landscape: OnceCell<Arc<Landscape>>,
    maps: RefCell<FxHashMap<GoingChart, Rc<Map>>>,
    pub(crate) findings: RefCell<FxHashMap<Question, Option<Rc<Findings>>>>,
    work: Cell<usize>,
}

pub(crate) struct Map {
    pub(crate) number: usize,
    pub(crate) router: Router,
    survey: OnceCell<Option<Survey>>,
}

impl Map {
    pub(crate) fn is_surveyed(&self) -> bool {
        self.survey.get().is_some_and(Option::is_some)
    }
}

impl<'a> Atlas<'a> {
    pub(crate) fn new(setup: &'a Setup, prospects: &RosterProspects<'_>) -> Self {
        let mut may_change = vec![false; setup.places.len()];
        for site in prospects.sites() {
            let removed = site.does.removes.filter(|&place| !setup.places[place].hidden);
            let found = site.does.discovers.filter(|&place| setup.places[place].hidden);
            removed.into_iter().chain(found).for_each(|place| may_change[place.0 as usize] = true);
        }
        let edge_spans = setup.places.iter().map(|_| OnceCell::new()).collect();
        Self {
            setup,
            may_change,
            edge_spans,
            first_landscape: OnceCell::new(),
            maps: RefCell::default(),
            findings: RefCell::default(),
            work: Cell::new(0),
        }
    }

    pub(crate) fn edge_spans(&self, place: PlaceId) -> &[(Edge, Point, Point)] {
        self.edge_spans[place.0 as usize]
            .get_or_init(|| self.setup.places[place].shape.edge_spans(&self.setup.table))
    }

    /// The ground as the game starts.
    pub(crate) fn first_landscape(&self) -> &Arc<Landscape> {
        self.first_landscape.get_or_init(|| Arc::new(self.setup.landscape(|_, place| !place.hidden)))
    }

    /// Pays for this many quick routes. Among more pieces, routes are longer as well as dearer.
    pub(crate) fn spend(&self, routes: usize) {
        let pieces = self.first_landscape().pieces().len();
        self.work.set(self.work.get() + routes * (20 + pieces + pieces * pieces / 500));
    }

    /// Likewise, and says whether the budget allows it.
    pub(crate) fn can_afford(&self, routes: usize) -> bool {
        self.spend(routes);
        self.work.get() <= MOST_WORK
    }

    pub(crate) fn map(&self, going: &GoingChart) -> Rc<Map> {
        let mut maps = self.maps.borrow_mut();
        if let Some(map) = maps.get(going) {
            return Rc::clone(map);
        }
        let router = self.router(going, |place| self.may_help(going, place));
        let map = Rc::new(Map { number: maps.len(), router, survey: OnceCell::new() });
        maps.insert(going.clone(), Rc::clone(&map));
        map
    }

    /// None past the budget.
    pub(crate) fn survey<'m>(&self, map: &'m Map, going: &GoingChart) -> Option<&'m Survey> {
        let survey = || {
            let bare = self.may_change.contains(&true).then(|| self.router(going, |_| false));
            Survey::new(&[&map.router].into_iter().chain(&bare).collect::<Vec<_>>())
        };
        map.survey.get_or_init(|| self.can_afford(LONG_WORK).then(survey).flatten()).as_ref()
    }

    fn may_help(&self, going: &GoingChart, place: &Place) -> bool {
        place.kind().is_some_and(|kind| {
            let (own, layer) = (going.on(Ground(kind.bit())), self.setup.rules.kinds[kind].layer());
            own < going.on(Ground::OPEN)
                || layer == Layer::Crossing
                || (layer == Layer::Surface && own != Going::Closed)
        })
    }

    fn router(&self, going: &GoingChart, keeps: impl Fn(&Place) -> bool) -> Router {
        let in_force = |id: PlaceId, place: &Place| {
            if self.may_change[id.0 as usize] { keeps(place) } else { !place.hidden }
        };
        let going = going.clone();
        let landscape = if self.may_change.contains(&true) {
            Arc::new(self.setup.landscape(in_force))
        } else {
            Arc::clone(self.first_landscape())
        };
        Router::new(landscape, move |ground| going.on(ground))
    }
}
