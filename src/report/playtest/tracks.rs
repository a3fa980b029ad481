//! A strategy on the map: where a side's units started in one game, and where they went.

use maud::html;

use crate::briefing::map;
use crate::document::{Block, Livery, Picture};
use crate::english::capitalised;
use crate::geometry::{Footprint, Point};
use crate::playtest::{Batch, Mix, Staff, play_game};
use crate::resolver::{Board, Event, Observer};
use crate::rules::{List, SideId, UnitId};
use crate::setup::Setup;

/// So many games are tried for one that the side wins.
const MOST_TRIED: u64 = 12;
/// In points on the map: a shorter move is not drawn, and the size of an arrow's head.
const SHORTEST_LEG: f64 = 9.0;
const HEAD: f64 = 5.0;
/// With more units than this, they are not numbered.
const MOST_NUMBERED: usize = 24;

#[derive(Debug, Clone)]
pub(crate) struct Tracks {
    /// Where each unit stood as each phase began.
    footprints: List<UnitId, Vec<Footprint>>,
    is_won: bool,
}

impl Observer for Tracks {
    fn see(&mut self, board: &Board<'_>, event: &Event, _: &[u32]) {
        let note = |unit: UnitId, track: &mut Vec<Footprint>| {
            let state = board.unit(unit);
            let is_new = track.last().is_none_or(|last| last.centre != state.footprint.centre);
            let is_there = state.is_on_table() || !track.is_empty();
            track.extend(
                (is_new && is_there && state.takes_room() && !state.is_taken).then_some(state.footprint),
            );
        };
        match *event {
            Event::PhaseBegan { .. } => {
                board.setup.units.ids().for_each(|unit| note(unit, &mut self.footprints[unit]))
            }
            Event::Entered { unit, .. } | Event::Moved { unit, .. } => note(unit, &mut self.footprints[unit]),
            _ => {}
        }
    }
}

impl Tracks {
    /// Of the side's commonest strategy, against the enemy's mix.
    pub(super) fn of_best_play(
        staff: &Staff<'_>,
        batch: &Batch,
        mixes: [Option<&Mix>; 2],
        side: SideId,
    ) -> Option<Self> {
        let usual = mixes[side]?.usual();
        let play = |index: u64| {
            let (seed, footprints) =
                (batch.game_seed(index), staff.stage.setup.units.iter().map(|_| Vec::new()).collect());
            let (mut strategies, mut tracks) =
                (Mix::draw(mixes, staff.stage.setup.first, seed), Self { footprints, is_won: false });
            strategies[side] = Some(usual.clone());
            let strategies = strategies.each_ref().map(Option::as_ref);
            let (ending, _) =
                play_game(staff, Board::new(staff.stage), batch.bots, strategies, seed, &mut tracks).ok()?;
            Some(Self { is_won: ending.winner == Some(side), ..tracks })
        };
        (0..MOST_TRIED.min(batch.games)).filter_map(play).find(|it| it.is_won).or_else(|| play(0))
    }

    pub(super) fn map(&self, setup: &Setup, side: SideId) -> Block {
        let drawn = map::draw(setup, &map::Options { without_units: true, ..map::Options::default() });
        let (colour, at) =
            (Livery::of(setup, side).colour(), |point| drawn.projection.point(setup.table.clamp(point)));
        let spelt = |points: &[Point]| {
            points.iter().map(|it| format!("{:.1},{:.1}", it.x, it.y)).collect::<Vec<_>>().join(" ")
        };
        let own: Vec<_> = self
            .footprints
            .entries()
            .filter(|(id, it)| setup.units[*id].side == side && !it.is_empty())
            .collect();
        let is_numbered = own.len() <= MOST_NUMBERED;
        let overlay = html! {
            g stroke=(colour) fill=(colour) stroke-linejoin="round" {
                @for (_, track) in &own {
                    @let line = thinned(track.iter().map(|it| at(it.centre)));
                    @if let [.., from, to] = line[..] {
                        @let back = (from - to).unit().unwrap_or_default() * HEAD;
                        polyline points=(spelt(&line)) fill="none" stroke-width="1.3" stroke-opacity="0.8" {}
                        polygon points=(spelt(&[to, to + back + back.right() * 0.5, to + back - back.right() * 0.5])) {}
                    }
                }
                @for (number, (_, track)) in own.iter().enumerate() {
                    @let middle = at(track[0].centre);
                    polygon points=(spelt(&track[0].corners().map(at))) stroke="#fff" stroke-width="0.6" {}
                    @if is_numbered {
                        circle cx=(format!("{:.1}", middle.x)) cy=(format!("{:.1}", middle.y)) r="4.6" fill="#fff" stroke-width="0.7" {}
                        text x=(format!("{:.1}", middle.x)) y=(format!("{:.1}", middle.y + 2.1)) stroke="none" font-size="5.8"
                            text-anchor="middle" font-family="DejaVu Sans, Verdana, sans-serif" { (number + 1) }
                    }
                }
            }
        };
        let picture = Picture {
            svg: drawn.with_overlay(&overlay.into_string()).into(),
            narrow: None,
            name: String::new(),
            description: format!("Map of the moves of {}", setup.side_group(side).title),
            height: drawn.height,
        };
        let numbered = own.iter().enumerate().filter(|_| is_numbered);
        let key = numbered.map(|(number, (id, _))| {
            format!(" ({})\u{a0}{}.", number + 1, capitalised(&setup.units[*id].title))
        });
        let game = if self.is_won { "a game that it won" } else { "one game" };
        let caption = format!(
            "Where the side’s units started, and where they went, in {game}.{}",
            key.collect::<String>()
        );
        Block::Together(vec![Block::Map(picture), Block::note(caption)])
    }
}

/// Without the points that lie too near the one before.
fn thinned(points: impl Iterator<Item = Point>) -> Vec<Point> {
    points.fold(Vec::new(), |mut kept, point| {
        kept.extend(
            kept.last().is_none_or(|last: &Point| last.distance(point) > SHORTEST_LEG).then_some(point),
        );
        kept
    })
}
