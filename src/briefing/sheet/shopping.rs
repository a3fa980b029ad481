//! The figures and terrain to bring.

use std::collections::BTreeMap;

use super::{nonempty, section};
use crate::document::{Block, Text};
use crate::english::{capitalised, counted};
use crate::geometry::Form;
use crate::rules::{KindId, SideId, Symbol, TroopId, UnitId};
use crate::setup::Settles;
use crate::setup::{Place, Setup};
use crate::wording::{Voice, length};

pub(super) fn blocks(voice: &Voice) -> Vec<Block> {
    let setup = voice.setup;
    let list = |title: String, lines: Vec<Text>| {
        Block::Together(vec![Block::subheading(title), Block::bullets(lines)])
    };
    let sides =
        SideId::BOTH.map(|side| list(capitalised(&setup.side_group(side).title), figures(setup, side)));
    let terrain = nonempty(terrain(setup)).map(|lines| list("Terrain".to_owned(), lines));
    let lists = Block::Columns(sides.into_iter().chain(terrain).collect());
    vec![Block::Together(section("What to bring", [lists]))]
}

fn figures(setup: &Setup, side: SideId) -> Vec<Text> {
    let mut troops = BTreeMap::<(bool, TroopId, Option<&str>), Vec<UnitId>>::new();
    for (id, unit) in setup.units.entries().filter(|(_, unit)| unit.side == side) {
        let word = setup.rules.strength_word(unit.words).map(|word| word.plural.as_str());
        troops.entry((unit.is_leader, unit.troop, word)).or_default().push(id);
    }
    let lines = troops.into_iter().map(|((_, troop, _), units)| {
        let total: u32 = units.iter().map(|&unit| setup.units[unit].strength).sum();
        let amount = match units.len() as u32 {
            count if setup.rules.troops[troop].symbol == Some(Symbol::Vehicles) => counted(count, "model"),
            count if count == total && !setup.roster_world().is_fighting(units[0]) => counted(count, "model"),
            count if count == 1 || count == total => setup.strength_in_words(units[0], total),
            count => format!("{} ({count}\u{a0}units)", setup.strength_in_words(units[0], total)),
        };
        let is_rolled = units.iter().any(|&unit| setup.decision_of(&Settles::Strength(unit)).is_some());
        let amount = if is_rolled { format!("up to {amount}") } else { amount };
        format!("{}: {amount}", capitalised(&setup.rules.troops[troop].title)).into()
    });
    lines.collect()
}

fn terrain(setup: &Setup) -> Vec<Text> {
    let mut kinds = BTreeMap::<KindId, Vec<&Place>>::new();
    for place in setup.places.iter() {
        place.kind().into_iter().for_each(|kind| kinds.entry(kind).or_default().push(place));
    }
    let lines = kinds.into_iter().map(|(kind, pieces)| {
        let runs: Vec<f64> = pieces.iter().filter_map(|piece| run_of(setup, piece)).collect();
        let unit = setup.unit();
        let run = (!runs.is_empty())
            .then(|| length(setup, (runs.iter().sum::<f64>() / unit).ceil() * unit) + " long");
        let others =
            (pieces.len() > runs.len()).then(|| counted((pieces.len() - runs.len()) as u32, "piece"));
        format!(
            "{}: {}",
            capitalised(&setup.rules.kinds[kind].title),
            others.into_iter().chain(run).collect::<Vec<_>>().join(", and ")
        )
        .into()
    });
    lines.collect()
}

/// How long a piece is on the table, if it is laid along a line or is long and thin.
fn run_of(setup: &Setup, piece: &Place) -> Option<f64> {
    let Form::Path { points, .. } = piece.shape.form() else {
        let (width, depth) = (piece.shape.bounds().width(), piece.shape.bounds().depth());
        return Some(width.max(depth)).filter(|&long| long >= 10.0 * width.min(depth));
    };
    Some(points.windows(2).map(|leg| setup.table.clamp(leg[0]).distance(setup.table.clamp(leg[1]))).sum())
}
