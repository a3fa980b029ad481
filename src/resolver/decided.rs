//! What has been rolled and chosen in one game, and who knows it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::deploy::{self, Stations};
use crate::rules::{DecisionId, List, SideId};
use crate::setup::{Results, Setup};

/// Past this many, a deployment is found afresh for each game that needs it.
const MOST_KEPT: usize = 512;

#[derive(Clone, Default)]
pub(super) struct Decided {
    pub results: Results,
    pub insights: List<DecisionId, [Insight; 2]>,
}

/// What one side knows of a result.
#[derive(Clone, Copy, Default)]
pub(super) struct Insight {
    pub is_known: bool,
    /// A bit for each of the first 64 answers that it has found to be wrong.
    pub ruled_out: u64,
}

impl Decided {
    /// For a board on which no game is played, and so nothing is rolled.
    pub(super) fn typical(setup: &Setup) -> Self {
        Self {
            results: setup.decisions.iter().map(|it| it.turn.is_none().then(|| it.typical())).collect(),
            insights: setup.decisions.iter().map(|_| Default::default()).collect(),
        }
    }

    /// The result, or the side's best guess at it. None until it has been decided.
    pub(super) fn as_known_to(&self, setup: &Setup, id: DecisionId, side: Option<SideId>) -> Option<usize> {
        let (result, decision) = (self.results[id]?, &setup.decisions[id]);
        let Some(insight) = side.map(|side| self.insights[id][side]).filter(|it| !it.is_known) else {
            return Some(result);
        };
        let is_open = |&answer: &usize| answer >= 64 || insight.ruled_out >> answer & 1 == 0;
        // What the organiser has pinned is no more known than what the dice gave.
        [decision.likeliest()].into_iter().chain(0..decision.answers.len()).find(is_open)
    }
}

/// The setup as it is deployed, for each set of results that has come up.
#[derive(Default)]
pub(super) struct Deployments {
    /// Where no decision bears on it.
    pub stations: OnceLock<Stations>,
    settled: Mutex<FxHashMap<Vec<Option<usize>>, Arc<Deployed>>>,
}

pub(super) struct Deployed {
    pub setup: Setup,
    pub stations: OnceLock<Stations>,
}

impl Deployments {
    /// None where no decision bears on deployment.
    pub(super) fn after(&self, setup: &Setup, results: &Results) -> Option<Arc<Deployed>> {
        let shaping: Results =
            results.entries().map(|(id, it)| it.filter(|_| setup.shapes_deployment(id))).collect();
        shaping.iter().find(|result| result.is_some())?;
        let known = || self.settled.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(deployed) = known().get(&shaping.to_vec()) {
            return Some(Arc::clone(deployed));
        }
        let mut deployed = setup.settled(&shaping);
        deployed.set_positions(&deploy::positions_anyhow(&deployed));
        let (deployed, mut known) =
            (Arc::new(Deployed { setup: deployed, stations: OnceLock::new() }), known());
        if known.len() < MOST_KEPT {
            known.insert(shaping.to_vec(), Arc::clone(&deployed));
        }
        Some(deployed)
    }
}
