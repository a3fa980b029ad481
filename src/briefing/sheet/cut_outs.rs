//! Unit labels and order chips, to cut out.

use std::collections::BTreeMap;

use super::{nonempty, section};
use crate::document::{Block, Cut, CutOut, CutOuts, Livery};
use crate::english::{capitalised, curled};
use crate::rules::{Lay, Reader, Scope, Sequence, SideId};
use crate::setup::Settles;
use crate::setup::Setup;

/// Of one kind for one side. A larger army needs the page printed again.
const MOST_CHIPS: usize = 36;

pub(super) fn blocks(setup: &Setup) -> Vec<Block> {
    let secrets = Block::note(
        "Some of these name troops that the other side must not know of: hand them out privately.",
    );
    let has_secrets = setup.units.ids().any(|unit| setup.is_secret(unit));
    let labels = Block::CutOuts(CutOuts { shape: Cut::Label, pieces: labels(setup) });
    let labels: Vec<Block> = has_secrets.then_some(secrets).into_iter().chain([labels]).collect();
    let chips = if setup.heading.system.is_none() { chips(setup) } else { Vec::new() };
    let others = [section("Blinds", blinds(setup)), section("Order chips", chips)].concat();
    let (title, blocks) = match others.is_empty() {
        true => ("Unit labels to cut out", labels),
        false => ("To cut out", [section("Unit labels", labels), others].concat()),
    };
    [vec![Block::PageBreak, Block::Part(title.into())], blocks].concat()
}

fn labels(setup: &Setup) -> Vec<CutOut> {
    let mut namesakes = BTreeMap::<_, u32>::new();
    setup.units.iter().for_each(|unit| *namesakes.entry((unit.side, unit.title.as_str())).or_default() += 1);
    let labels = setup.units.entries().map(|(id, unit)| {
        let troop = capitalised(&setup.rules.troops[unit.troop].title);
        let detail = if unit.strength > 1 && setup.decision_of(&Settles::Strength(id)).is_none() {
            format!("{troop}, {}", setup.strength_in_words(id, unit.strength))
        } else {
            troop
        };
        let has_namesake = namesakes[&(unit.side, unit.title.as_str())] > 1;
        let detail = if has_namesake {
            format!("{}. {detail}", capitalised(&setup.groups[unit.group].title))
        } else {
            detail
        };
        CutOut {
            title: curled("", &capitalised(&unit.title)),
            detail: curled("", &detail),
            livery: Livery::of(setup, unit.side),
        }
    });
    labels.collect()
}

/// A side's markers are all alike but for their numbers, so that none shows what it stands for.
fn blinds(setup: &Setup) -> Vec<Block> {
    let of_side = |side| {
        let groups = setup.groups.entries().filter(|(_, group)| group.side == side);
        let counts = groups.filter_map(|(id, group)| {
            Some(group.blinds.as_ref()?.rule as usize + setup.on_blinds(id).count())
        });
        (1..=counts.sum()).map(move |number: usize| CutOut {
            title: format!("Blind {number}"),
            detail: String::new(),
            livery: Livery::of(setup, side),
        })
    };
    let Some(pieces) = nonempty(SideId::BOTH.into_iter().flat_map(of_side).collect()) else {
        return Vec::new();
    };
    let note = "Before deploying, each player notes in secret which unit each of his blinds stands for.";
    vec![Block::note(note), Block::CutOuts(CutOuts { shape: Cut::Label, pieces })]
}

/// Enough for every unit to lay all its chips of any one kind.
fn chips(setup: &Setup) -> Vec<Block> {
    let mut pieces = Vec::new();
    let mut copies = 1;
    for lay in setup.rules.phases.iter().filter_map(|phase| phase.lay.as_ref()) {
        for side in SideId::BOTH {
            let wanted = chips_wanted(setup, lay, side);
            copies = copies.max(wanted.div_ceil(MOST_CHIPS));
            for &chip in &lay.chips {
                let chip = CutOut {
                    title: setup.rules.words[chip].on_chip(),
                    detail: String::new(),
                    livery: Livery::of(setup, side),
                };
                pieces.extend(std::iter::repeat_n(chip, wanted.min(MOST_CHIPS)));
            }
        }
    }
    let Some(pieces) = nonempty(pieces) else { return Vec::new() };
    let again = if copies > 1 { format!(" For a full set, print {copies} copies.") } else { String::new() };
    let note = format!("Paste these on card, so that they cannot be read from the back.{again}");
    vec![Block::note(note), Block::CutOuts(CutOuts { shape: Cut::Chip, pieces })]
}

fn chips_wanted(setup: &Setup, lay: &Lay, side: SideId) -> usize {
    let each = Reader::new(&setup.roster_world(), Scope::of_side(side)).number(&lay.count) as u32;
    let units = setup.units.iter().filter(|unit| unit.side == side && unit.with.is_none());
    units.count() * each.min(Sequence::MOST_REPEATS) as usize
}
