//! `no-leader`: a side whose orders to move are all wasted, for want of a leader to give them.

use rustc_hash::FxHashSet;

use crate::check::SpanMap;
use crate::diagnostic::{Code, Diagnostic};
use crate::resolver::{Entrant, ProvingGround, Stage};
use crate::rules::{Cue, Deed, SideId};
use crate::setup::Setup;

/// With more troop types than this on a side, it stays silent.
const MOST_TRIED: usize = 8;

pub(super) fn run(setup: &Setup, spans: &SpanMap) -> Vec<Diagnostic> {
    if !setup.rules.triggers.iter().any(|it| matches!(it.cue, Cue::Before(deeds) if deeds.has(Deed::Move))) {
        return Vec::new();
    }
    let warning = |side: SideId| {
        let units = || setup.units.entries().filter(move |(_, unit)| unit.side == side);
        let mut troops = FxHashSet::default();
        let tried: Vec<_> = units().filter(|(_, unit)| troops.insert(unit.troop)).map(|(id, _)| id).collect();
        (tried.len() <= MOST_TRIED && units().all(|(_, unit)| !unit.is_leader)).then_some(())?;
        let stage = Stage::new(setup);
        let (ground, mut movers) = (ProvingGround::new(&stage), 0);
        for &unit in tried.iter().filter(|&&unit| !stage.roles[unit].stays) {
            let obedience =
                ground.order(&Entrant::as_it_began(&stage, unit), Deed::Move, setup.turns.rule.count);
            (obedience.share == 0.0).then_some(())?;
            movers += u32::from(obedience.is_tested);
        }
        let message = format!(
            "`{}` has no leader, and the rules waste every order to move that it gives",
            setup.side_group(side).name
        );
        let fault = Diagnostic::new(Code::NoLeader, spans.groups[setup.sides[side].group].head, message);
        (movers > 0)
            .then(|| fault.help("give it a `leader`, or add `stay` if its troops are not meant to move"))
    };
    SideId::BOTH.into_iter().filter_map(warning).collect()
}
