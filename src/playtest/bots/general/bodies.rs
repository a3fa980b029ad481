//! The bodies of troops that a strategy can give instructions to.

use std::collections::BTreeMap;

use super::Staff;
use crate::rules::{GroupId, SideId, UnitId};
use crate::setup::Setup;

/// A side with more groups than this is taken by its outermost ones, or failing that as a whole.
const MOST_GROUPS: usize = 10;
/// The groups of a side with no more than so many that fight are split further, into no more than so many parts.
pub(super) const FEW_GROUPS: usize = 2;
const MOST_PARTS: usize = 4;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Body {
    pub units: Vec<UnitId>,
    pub rank: Rank,
}

/// An instruction to a lower rank overrides one to a higher.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Side,
    /// A group's troops, or its baggage.
    Group,
    /// One line of a group, or one unit.
    Part,
}

impl Staff<'_> {
    /// The whole side, then its groups, then their parts.
    pub(super) fn bodies(&self, side: SideId) -> Vec<Body> {
        let setup = self.stage.known_to(side);
        let body = |rank| move |units| Body { units, rank };
        let groups = self.groups(setup, &self.own[side]);
        let fighting: Vec<&Vec<UnitId>> = groups.iter().filter(|units| self.is_troop(units[0])).collect();
        let parts_by = |key: &dyn Fn(UnitId) -> String| {
            let parts = fighting.iter().map(|units| split(units, key)).filter(|parts| parts.len() > 1);
            Some(parts.flatten().collect::<Vec<_>>())
                .filter(|it| it.len() <= MOST_PARTS && fighting.len() <= FEW_GROUPS)
        };
        let name = |unit: UnitId| setup.units[unit].name.clone();
        let line = |unit: UnitId| {
            setup.units[unit].batch.as_ref().map_or_else(|| name(unit), |(batch, _)| batch.clone())
        };
        let parts = parts_by(&name).or_else(|| parts_by(&line)).unwrap_or_default();
        let whole = Body { units: self.own[side].clone(), rank: Rank::Side };
        [whole]
            .into_iter()
            .chain(groups.into_iter().map(body(Rank::Group)))
            .chain(parts.into_iter().map(body(Rank::Part)))
            .collect()
    }

    /// Those of the units that take up room, by their group and by whether they fight.
    pub(super) fn groups(&self, setup: &Setup, units: &[UnitId]) -> Vec<Vec<UnitId>> {
        let units: Vec<UnitId> = units.iter().copied().filter(|&unit| setup.takes_room(unit)).collect();
        let innermost = |unit: UnitId| setup.units[unit].group;
        let outermost = |unit: UnitId| {
            let within_side = setup.lineage(innermost(unit)).filter(|&it| setup.groups[it].parent.is_some());
            within_side.last().unwrap_or(innermost(unit))
        };
        let ways: [&dyn Fn(UnitId) -> GroupId; 2] = [&innermost, &outermost];
        let by_name = |group: GroupId| setup.groups[group].name.clone();
        let mut splits =
            ways.into_iter().map(|group| split(&units, &|unit| (by_name(group(unit)), self.is_troop(unit))));
        splits.find(|groups| groups.len() <= MOST_GROUPS).unwrap_or_default()
    }
}

/// In the order of the keys, and so not of the author's lines.
fn split<K: Ord>(units: &[UnitId], key: &dyn Fn(UnitId) -> K) -> Vec<Vec<UnitId>> {
    let mut parts = BTreeMap::<K, Vec<UnitId>>::new();
    units.iter().for_each(|&unit| parts.entry(key(unit)).or_default().push(unit));
    parts.into_values().collect()
}
