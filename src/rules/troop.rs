//! Troop types, and what they count.

use super::registry::vocabulary;
use super::{CounterId, Expr, Provenance, TroopId, WordSet};

vocabulary! {
    /// The military symbol that the map gives a troop.
    Symbol {
        Foot = "foot", "Foot";
        Horse = "horse", "Horse";
        Guns = "guns", "Guns";
        Baggage = "baggage", "Baggage";
        Vehicles = "vehicles", "Vehicles";
    }
}

/// Default details, with those of the troop that it is `like` already merged in.
#[derive(Debug, Clone)]
pub(crate) struct Troop {
    pub name: String,
    pub title: String,
    pub like: Option<TroopId>,
    pub is_leader: bool,
    pub words: WordSet,
    pub strength: u32,
    /// The counters that it keeps track of, and where they start. Any other starts at 0.
    pub counters: Vec<(CounterId, i32)>,
    /// Frontage and depth, where they are not the ruleset's.
    pub size: Option<(f64, f64)>,
    pub symbol: Option<Symbol>,
    pub stats: Vec<Stat>,
    pub notes: Vec<String>,
    pub provenance: Provenance,
}

/// Printed on the roster, never played.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Stat {
    pub label: String,
    pub value: String,
}

#[derive(Debug, Clone)]
pub(crate) struct Counter {
    pub name: String,
    pub title: String,
    pub least: i32,
    pub most: i32,
    /// How many tick boxes the roster gives a unit that keeps this counter; none without it.
    pub boxes: Option<Expr>,
    /// Kept by each side, rather than by each unit.
    pub for_side: bool,
    pub provenance: Provenance,
}

impl Counter {
    /// Until its range is known.
    pub(crate) fn unbounded(name: String, title: String, provenance: Provenance) -> Self {
        Self { name, title, least: i32::MIN, most: i32::MAX, boxes: None, for_side: false, provenance }
    }
}

/// What strength is counted in. The plural is also a word of each unit that counts in it.
#[derive(Debug, Clone)]
pub(crate) struct StrengthWord {
    pub singular: String,
    pub plural: String,
    pub bit: WordSet,
}

impl StrengthWord {
    pub(crate) fn counted(&self, count: u32) -> String {
        format!("{count} {}", if count == 1 { &self.singular } else { &self.plural })
    }
}
