//! `entry-shared`: both sides come on by the same stretch of edge, at about the same time.

use std::collections::BTreeMap;

use crate::check::SpanMap;
use crate::diagnostic::{Code, Diagnostic};
use crate::estimate::Luck;
use crate::estimate::reckoner::Reckoner;
use crate::geometry::{MILLIMETRE, Point};
use crate::rules::{GroupId, PlaceId, SideId, UnitId};
use crate::setup::Timing;

/// The budget, in pairs of entries.
const MOST_PAIRS: usize = 100_000;

/// One group's use of one place.
struct Use {
    group: GroupId,
    place: PlaceId,
    /// From the first turn that it may come in, to the one by which it is likely to have come.
    /// None where it waits for something to happen, as pursuers do.
    turns: Option<(u32, u32)>,
}

pub(super) fn check(
    reckoner: &Reckoner<'_>,
    spans: &SpanMap,
    entering: &BTreeMap<GroupId, Vec<UnitId>>,
) -> Vec<Diagnostic> {
    let setup = reckoner.setup;
    let of_side = |side| entering.iter().filter(move |&(&group, _)| setup.groups[group].side == side);
    if SideId::BOTH.into_iter().any(|side| of_side(side).next().is_none()) {
        return Vec::new();
    }
    let [first, second] = SideId::BOTH.map(|side| -> Vec<Use> {
        of_side(side).flat_map(|(&group, units)| uses(reckoner, group, units)).collect()
    });
    let pairs = second.iter().flat_map(|own| first.iter().map(move |enemy| (own, enemy))).take(MOST_PAIRS);
    let mut diagnostics = BTreeMap::new();
    for (own, enemy) in
        pairs.filter(|(own, enemy)| coincide(own, enemy) && overlap(reckoner, own.place, enemy.place))
    {
        let [here, there] = [own, enemy].map(|it| &setup.places[it.place].name);
        let message = if own.place == enemy.place {
            format!("both sides come on by `{here}`, at about the same time")
        } else {
            format!(
                "`{here}` shares its edge with `{there}`, where the enemy comes on at about the same time"
            )
        };
        diagnostics.entry(own.group).or_insert_with(|| {
            Diagnostic::new(Code::EntryShared, spans.groups[own.group].start_line(), message)
                .also(spans.groups[enemy.group].start_line(), "the enemy comes on here")
                .help("give each side a stretch of its own, or have one arrive at least two turns after the other")
        });
    }
    diagnostics.into_values().collect()
}

fn uses(reckoner: &Reckoner<'_>, group: GroupId, units: &[UnitId]) -> Vec<Use> {
    let setup = reckoner.setup;
    let mut waves = units.to_vec();
    waves.dedup_by_key(|unit| setup.arrival_of(*unit).map(|(giver, _)| giver));
    let mut uses = Vec::new();
    for unit in waves.into_iter().filter(|&unit| reckoner.may_start(unit)) {
        let is_timed =
            !matches!(setup.arrival_of(unit), Some((_, it)) if matches!(it.timing, Timing::When(_)));
        let turn = |luck| reckoner.arrival_turn(unit, luck).filter(|_| is_timed);
        let turns = turn(Luck::Best).zip(turn(Luck::Average));
        // Where dice or a player pick the entry, the risk of a meeting is part of the game.
        if let Some([only]) = setup.edge_entry_of(unit).map(|(_, entry)| &entry.choices[..]) {
            uses.push(Use { group, place: only.place, turns });
        }
    }
    uses
}

fn coincide(one: &Use, other: &Use) -> bool {
    one.turns.zip(other.turns).is_some_and(|(one, other)| one.0 <= other.1 + 1 && other.0 <= one.1 + 1)
}

/// Stretches that only meet end to end do not.
fn overlap(reckoner: &Reckoner<'_>, one: PlaceId, other: PlaceId) -> bool {
    // Along one edge, only one of the two coordinates changes.
    let along = |point: Point| point.x + point.y;
    reckoner.atlas.edge_spans(one).iter().any(|a| {
        let shares =
            |b: &(_, Point, Point)| along(a.2).min(along(b.2)) - along(a.1).max(along(b.1)) > MILLIMETRE;
        reckoner.atlas.edge_spans(other).iter().any(|b| a.0 == b.0 && shares(b))
    })
}
