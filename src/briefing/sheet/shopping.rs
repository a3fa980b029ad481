//! The figures and terrain to bring.

use std::collections::BTreeMap;

use super::roster::shared_title;
use super::{nonempty, section};
use crate::document::{Block, Text};
use crate::english::{capitalised, is_plural, listed, plural};
use crate::geometry::{Bounds, Form, INCH, MILLIMETRE};
use crate::rules::{KindId, SideId, Symbol, TroopId, UnitId};
use crate::setup::Settles;
use crate::setup::{Measuring, Place, Setup};
use crate::wording::Voice;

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
    let mut troops = BTreeMap::<(bool, TroopId, Option<&str>, &str), Vec<UnitId>>::new();
    for (id, unit) in setup.units.entries().filter(|(_, unit)| unit.side == side) {
        let word = setup.rules.strength_word(unit.words).map(|word| word.plural.as_str());
        // Camels and coaches may both be played as wagons.
        let is_baggage = !unit.is_leader && unit.strength == 1 && !setup.roster_world().is_fighting(id);
        let title = if is_baggage { shared_title(unit) } else { &setup.rules.troops[unit.troop].title };
        troops.entry((unit.is_leader, unit.troop, word, title)).or_default().push(id);
    }
    let lines = troops.into_iter().map(|((_, troop, _, title), units)| {
        let total: u32 = units.iter().map(|&unit| setup.units[unit].strength).sum();
        let (count, title) = (units.len() as u32, capitalised(title));
        let is_a_model = setup.units[units[0]].is_leader || !setup.roster_world().is_fighting(units[0]);
        if setup.rules.troops[troop].symbol == Some(Symbol::Vehicles) || (count == total && is_a_model) {
            return format!(
                "{}: {count}",
                if count > 1 && !is_plural(&title) { plural(&title) } else { title }
            )
            .into();
        }
        let amount = match setup.strength_in_words(units[0], total) {
            amount if count == 1 || count == total => amount,
            amount => format!("{amount} ({count}\u{a0}units)"),
        };
        let is_rolled = units.iter().any(|&unit| setup.decision_of(&Settles::Strength(unit)).is_some());
        let amount = if is_rolled { format!("up to {amount}") } else { amount };
        format!("{title}: {amount}").into()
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
        let run = (!runs.is_empty()).then(|| on_tape(setup, runs.iter().sum()) + " long");
        let areas = pieces.iter().filter(|piece| run_of(setup, piece).is_none()).map(|piece| {
            let whole = piece.shape.bounds();
            let bounds = Bounds::between(setup.table.clamp(whole.min), setup.table.clamp(whole.max));
            (bounds.width().max(bounds.depth()), bounds.width().min(bounds.depth()))
        });
        let mut areas: Vec<(f64, f64)> = areas.collect();
        areas.sort_by(|a, b| (b.0 * b.1).total_cmp(&(a.0 * a.1)));
        let size = |&(long, wide): &(f64, f64)| {
            format!(
                "{}\u{a0}×\u{a0}{}",
                on_tape(setup, long).trim_end_matches(char::is_alphabetic),
                on_tape(setup, wide)
            )
        };
        let areas = match &areas[..] {
            [] => None,
            [only] => Some(size(only)),
            [largest, ..] => Some(format!("{} pieces, the largest {}", areas.len(), size(largest))),
        };
        let title = capitalised(&setup.rules.kinds[kind].title);
        format!("{title}: {}", listed(areas.into_iter().chain(run), "and")).into()
    });
    lines.collect()
}

/// Up to a whole inch or centimetre.
fn on_tape(setup: &Setup, length: f64) -> String {
    let unit = if setup.tape() == Measuring::Inches { INCH } else { 10.0 * MILLIMETRE } / setup.scale();
    setup.length_in(setup.tape(), (length / unit - 1e-6).ceil() * unit)
}

/// How long a piece is on the table, if it is laid along a line or is long and thin.
fn run_of(setup: &Setup, piece: &Place) -> Option<f64> {
    let Form::Path { points, .. } = piece.shape.form() else {
        let (width, depth) = (piece.shape.bounds().width(), piece.shape.bounds().depth());
        return Some(width.max(depth)).filter(|&long| long >= 10.0 * width.min(depth));
    };
    Some(points.windows(2).map(|leg| setup.table.clamp(leg[0]).distance(setup.table.clamp(leg[1]))).sum())
}
