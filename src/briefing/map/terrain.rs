//! The terrain pieces of a map, each drawn as its kind looks.

use std::ops::Range;

use super::brush::Brush;
use super::buildings::THICKEST_WALL;
use super::clutter::{Clutter, Cover};
use super::curve::Station;
use super::palette::Palette;
use super::region::Region;
use super::svg::{Canvas, Level};
use crate::geometry::Point;
use crate::rules::Look;

/// Past this much decorated ground, in square points, or this much rim, in points, motifs are spread thinner.
const MOST_GROUND: f64 = 300_000.0;
const MOST_RIM: f64 = 16_000.0;

#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub look: Look,
    pub region: &'a Region,
    /// Of high ground, in levels.
    pub height: u32,
}

pub(super) fn is_water(look: Look) -> bool {
    matches!(look, Look::River | Look::Stream | Look::Lake)
}

pub(super) fn has_motifs(look: Look) -> bool {
    matches!(
        look,
        Look::Woods | Look::Marsh | Look::Rough | Look::Scrub | Look::Sand | Look::Palms | Look::Orchard
    )
}

fn is_road(look: Look) -> bool {
    matches!(look, Look::Road | Look::Track)
}

fn is_bare(look: Look) -> bool {
    is_water(look)
        || is_road(look)
        || matches!(
            look,
            Look::Bridge | Look::Ford | Look::Wall | Look::Building | Look::Trench | Look::Railway
        )
}

pub(super) fn mark(pieces: &[Piece], clutter: &mut Clutter) {
    for piece in pieces {
        clutter.mark_rims(piece.region, Cover::Outline);
        if matches!(piece.look, Look::Bridge | Look::Ford) {
            // The name of its road or river would seem to be its own.
            clutter.mark_region(piece.region, Cover::Outline);
        } else if piece.look == Look::Field || piece.height > 1 {
            clutter.mark_region(piece.region, Cover::Texture);
        }
        let is_a_yard = piece.look == Look::Wall
            && piece.region.width().is_none()
            && piece.region.thickness() >= THICKEST_WALL;
        if is_bare(piece.look) && !is_a_yard {
            clutter.mark_region(piece.region, Cover::Bare);
        } else if matches!(piece.look, Look::Town | Look::Ruin | Look::Gully | Look::Cliff | Look::Hedge) {
            clutter.mark_region(piece.region, Cover::Detail);
        } else if matches!(piece.look, Look::Hill | Look::Earthwork) {
            let slope = (piece.region.thickness() * 0.3).min(10.0 * f64::from(piece.height.clamp(1, 3)));
            for Station { at, along } in piece.region.along_rims(1.5) {
                clutter.mark_line(&[at, at + along.right() * slope], Cover::Detail);
            }
        }
    }
}

/// `size` scales the trees, stones and other motifs.
pub(super) fn paint(pieces: &[Piece], palette: Palette, size: f64, clutter: &Clutter, canvas: &mut Canvas) {
    let decorated = || pieces.iter().filter(|piece| !is_road(piece.look)).map(|piece| piece.region);
    let ground: f64 = decorated().map(|region| region.bounds.width() * region.bounds.depth()).sum();
    let rim: f64 = decorated().map(Region::rim_length).sum();
    let sparseness = (ground / MOST_GROUND).max(rim / MOST_RIM).max(1.0).sqrt();

    // The largest first, so that a wood shows on a hill, and a hill in a wood.
    let mut by_size = pieces.to_vec();
    by_size.sort_by(|a, b| b.region.area.total_cmp(&a.region.area));
    for piece @ Piece { look, region, .. } in by_size {
        let (kin, tones) = (&kin(piece, pieces), palette.tones(look));
        let mut brush = Brush { canvas, clutter, region, kin, palette, tones, sparseness, size };
        match look {
            Look::Road => brush.road(),
            Look::Bridge => brush.bridge(course(region, pieces)),
            Look::Ford => brush.ford(),
            Look::Hill => brush.hill(levels(piece, pieces)),
            Look::Rough => brush.rough(),
            Look::Sand => brush.sand(),
            Look::Scrub => brush.scrub(),
            Look::Gully => brush.gully(),
            Look::Marsh => brush.marsh(),
            Look::Stream => brush.water(Level::Brooks, 0.4),
            Look::River | Look::Lake => brush.water(Level::Water, 0.8),
            Look::Woods => brush.woods(),
            Look::Palms => brush.palms(),
            Look::Wall => brush.wall(),
            Look::Earthwork => brush.earthwork(),
            Look::Building => brush.building(),
            Look::Town => brush.town(course(region, pieces)),
            Look::Cliff => brush.cliff(),
            Look::Field => brush.field(),
            Look::Hedge => brush.hedge(),
            Look::Fence => brush.fence(),
            Look::Trench => brush.trench(),
            Look::Railway => brush.railway(),
            Look::Track => brush.track(),
            Look::Orchard => brush.orchard(),
            Look::Ruin => brush.ruin(),
        }
    }
}

fn kin<'a>(piece: Piece, pieces: &[Piece<'a>]) -> Vec<&'a Region> {
    const MOST: usize = 6;
    let merges = has_motifs(piece.look) && piece.look != Look::Orchard;
    let alike = pieces
        .iter()
        .take_while(|_| merges)
        .filter(|other| other.look == piece.look)
        .map(|other| other.region);
    let is_near =
        |other: &&Region| !std::ptr::eq(*other, piece.region) && other.bounds.meets(&piece.region.bounds);
    alike.filter(is_near).take(MOST).collect()
}

/// The levels by which a hill rises above any larger one that it stands on: always at least its own.
fn levels(hill: Piece, pieces: &[Piece]) -> Range<u32> {
    let is_beneath = |other: &&Piece| {
        other.look == Look::Hill
            && other.region.area > hill.region.area
            && other.region.holds(hill.region.anchor, 0.0)
    };
    let base = pieces.iter().filter(is_beneath).map(|other| other.height).max().unwrap_or(0);
    base + 1..hill.height.max(base + 1) + 1
}

/// Which way traffic passes through a region: along its road, else across its water, else lengthwise.
fn course(region: &Region, pieces: &[Piece]) -> Point {
    let through = |wanted: fn(Look) -> bool| {
        let near =
            pieces.iter().filter(|piece| wanted(piece.look) && piece.region.bounds.meets(&region.bounds));
        let gaps = near.map(|piece| (piece.region.shape.distance_to_point(region.anchor), piece.region));
        let (_, nearest) =
            gaps.filter(|(gap, _)| *gap <= region.thickness()).min_by(|a, b| a.0.total_cmp(&b.0))?;
        nearest.course_near(region.anchor)
    };
    (region.course_near(region.anchor))
        .or_else(|| through(is_road))
        .or_else(|| through(is_water).map(Point::right))
        .unwrap_or_else(|| region.grain())
}
