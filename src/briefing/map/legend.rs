//! What stands under the map: the legend, the numbered names, the scale bar and the north arrow.

use super::Projection;
use super::clutter::Clutter;
use super::contents::{Purpose, Shown};
use super::frame::{MARGIN, round_step};
use super::names::Lettering;
use super::palette::{Palette, WHITE};
use super::region::Region;
use super::shaping::Shaper;
use super::signs::Signs;
use super::svg::{Canvas, Ink, Level};
use super::symbols::Emblem;
use super::terrain::{self, Piece};
use super::text::{Caption, Font};
use crate::briefing::fonts::Style;
use crate::english::{capitalised, listed};
use crate::geometry::{Bounds, Footprint, Form, MILLIMETRE, Point, Shape, Table};
use crate::rules::{Look, SideId};
use crate::setup::{Measuring, Setup};
use crate::wording::{Voice, squares};

const SWATCH: Point = Point::new(24.0, 12.0);
const CAPTION_INDENT: f64 = SWATCH.x + 3.5;
const ENTRY_GAP: f64 = 9.0;
const LEAD_GAP: f64 = 7.0;
const ROW: f64 = 14.0;
/// The width kept for the scale bar and the north arrow.
const COMPASS: f64 = 104.0;
const COMPASS_HEIGHT: f64 = 30.0;

/// In the order listed.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LegendItem {
    /// With the titles of the kinds that are drawn this way.
    Ground(String, Look),
    Troops(SideId),
    /// As it is drawn for some unit on the map: firmly if any is, or else as a suggestion.
    Emblem {
        emblem: Emblem,
        is_sketched: bool,
        side: SideId,
    },
    Suggested(SideId),
    Deployment {
        side: SideId,
        is_tinted: bool,
    },

    OffTable(SideId),
    Use(Purpose, SideId),
    Zone,
    Marker,
    Objective(Option<SideId>),
    Hidden,
    Fault,
}

impl LegendItem {
    fn owner(&self) -> Option<SideId> {
        match *self {
            Self::Troops(side)
            | Self::Suggested(side)
            | Self::Deployment { side, .. }
            | Self::OffTable(side)
            | Self::Use(_, side) => Some(side),
            Self::Objective(holder) => holder,
            _ => None,
        }
    }
}

/// In order, with one swatch for each emblem, and one for a side's deployment, tinted if any of it is.
pub(super) fn tidied(mut entries: Vec<LegendItem>) -> Vec<LegendItem> {
    entries.sort();
    entries.dedup_by(|later, kept| match (&*later, kept) {
        (LegendItem::Emblem { emblem, .. }, LegendItem::Emblem { emblem: same, .. }) => emblem == same,
        (LegendItem::Deployment { side, .. }, LegendItem::Deployment { side: same, is_tinted }) => {
            *is_tinted |= side == same;
            side == same
        }
        _ => false,
    });
    entries
}

pub(super) fn ground(setup: &Setup, places: &[Shown]) -> Vec<LegendItem> {
    let kinds = setup
        .rules
        .kinds
        .entries()
        .filter(|&(id, _)| places.iter().any(|it| it.feature.place.kind() == Some(id)));
    let kinds: Vec<_> = kinds.map(|(_, kind)| kind).collect();
    let voice = Voice::new(setup);
    let entry = |&look: &Look| {
        let titles: Vec<_> =
            kinds.iter().filter(|kind| kind.look == look).map(|kind| kind.title.as_str()).collect();
        let (first, others) = titles.split_first()?;
        let titles = [capitalised(first)].into_iter().chain(others.iter().map(|it| voice.lowered(it)));
        Some(LegendItem::Ground(listed(titles, "or"), look))
    };
    Look::ALL.iter().filter_map(entry).collect()
}

pub(super) struct Legend<'a> {
    pub setup: &'a Setup,
    pub reader: Option<SideId>,
    pub palette: Palette,
    pub canvas: &'a mut Canvas,
    pub width: f64,
}

impl Legend<'_> {
    fn font(&self) -> Font {
        Font { style: Style::Regular, size: 6.5, colour: self.palette.ink() }
    }

    fn signs(&mut self) -> Signs<'_> {
        Signs { palette: self.palette, canvas: self.canvas }
    }

    /// Draws downward from `top`, and gives the bottom.
    pub(super) fn draw(
        &mut self,
        entries: &[LegendItem],
        lettering: &Lettering,
        scale: f64,
        top: f64,
    ) -> f64 {
        let top = self.keys(lettering, top);
        self.scale_bar(scale, Point::new(self.width - MARGIN - COMPASS + 4.0, top + 9.5));
        self.north_arrow(Point::new(self.width - MARGIN - 6.0, top + 9.0));

        // On a narrow page, the entries stand under the compass.
        let (first_row, beside) = if self.width < 4.0 * COMPASS {
            (top + COMPASS_HEIGHT + 2.0, 0.0)
        } else {
            (top, COMPASS + ENTRY_GAP)
        };
        let common: Vec<&LegendItem> = entries.iter().filter(|entry| entry.owner().is_none()).collect();
        let mut bottom = self.columns(&common, first_row, beside);

        // A line for each side's own signs.
        let first = self.reader.unwrap_or(SideId::First);
        let own = |side| entries.iter().filter(move |entry| entry.owner() == Some(side));
        let sides = [first, first.other()].into_iter().filter(|&side| own(side).next().is_some());
        let leads: Vec<(SideId, Caption)> = sides.map(|side| (side, self.lead(side))).collect();
        let indent = MARGIN + leads.iter().map(|(_, lead)| lead.width).fold(0.0, f64::max) + LEAD_GAP;
        let lengths = leads.iter().map(|(side, lead)| {
            lead.width + LEAD_GAP + own(*side).map(|entry| self.width_of(entry)).sum::<f64>()
        });
        let taken = if bottom < top + COMPASS_HEIGHT { COMPASS } else { 0.0 };
        let share_a_line = lengths.sum::<f64>() + ENTRY_GAP <= self.width - 2.0 * MARGIN - taken;
        let mut pen = Point::new(MARGIN - ENTRY_GAP, bottom);
        for (side, lead) in leads {
            let left = if share_a_line { pen.x + ENTRY_GAP } else { MARGIN };
            pen = match share_a_line {
                true => Point::new(left + lead.width + LEAD_GAP, pen.y),
                false => Point::new(indent, bottom),
            };
            lead.write_from(Point::new(left, pen.y + (SWATCH.y - lead.height()) / 2.0), self.canvas);
            for entry in own(side) {
                let width = self.width_of(entry);
                let right = self.width - MARGIN - if pen.y < top + COMPASS_HEIGHT { COMPASS } else { 0.0 };
                if pen.x > indent && pen.x + width > right {
                    pen = Point::new(indent, pen.y + ROW);
                }
                self.entry(entry, pen);
                pen.x += width;
            }
            bottom = pen.y + ROW;
        }
        bottom.max(top + COMPASS_HEIGHT)
    }

    /// Fills as few rows as it can, leaving `beside` free, column by column, and gives the bottom.
    fn columns(&mut self, entries: &[&LegendItem], top: f64, beside: f64) -> f64 {
        let widths: Vec<f64> = entries.iter().map(|entry| self.width_of(entry)).collect();
        let widest = |column: &[f64]| column.iter().copied().fold(0.0, f64::max);
        let fits = |&rows: &usize| {
            widths.chunks(rows).map(widest).sum::<f64>() <= self.width - 2.0 * MARGIN - beside + ENTRY_GAP
        };
        let Some(rows) = (1..=entries.len()).find(fits) else { return top };
        let mut left = MARGIN;
        for (column, widths) in entries.chunks(rows).zip(widths.chunks(rows)) {
            for (row, entry) in column.iter().enumerate() {
                self.entry(entry, Point::new(left, top + ROW * row as f64));
            }
            left += widest(widths);
        }
        top + ROW * rows as f64
    }

    /// With the gap after it.
    fn width_of(&self, entry: &LegendItem) -> f64 {
        CAPTION_INDENT + self.caption(entry).width + ENTRY_GAP
    }

    fn entry(&mut self, entry: &LegendItem, corner: Point) {
        self.swatch(entry, corner);
        let caption = self.caption(entry);
        caption.write_from(
            corner + Point::new(CAPTION_INDENT, (SWATCH.y - caption.height()) / 2.0),
            self.canvas,
        );
    }

    fn lead(&self, side: SideId) -> Caption {
        let title = match self.reader {
            Some(own) => if own == side { "Your side" } else { "The enemy" }.to_owned(),
            None => capitalised(&self.setup.side_group(side).title),
        };
        Font { style: Style::Bold, colour: self.palette.side(side), ..self.font() }
            .clipped(&title, 0.3 * self.width)
    }

    fn caption(&self, entry: &LegendItem) -> Caption {
        let text = match entry {
            LegendItem::Ground(titles, _) => titles,
            LegendItem::Troops(_) => "Troops",
            LegendItem::Emblem { emblem, .. } => emblem.title(),
            LegendItem::Deployment { .. } | LegendItem::Use(Purpose::Deploy, _) => "Deployment",
            LegendItem::Suggested(_) => "Suggested position",
            LegendItem::OffTable(_) => "Fire from off the table",
            LegendItem::Zone => "Limit of an area",
            LegendItem::Marker => "Landmark",
            LegendItem::Use(Purpose::Appear, _) => "Appears",
            LegendItem::Use(Purpose::Enter, _) => "Entry",
            LegendItem::Use(Purpose::Exit, _) => "Exit",
            LegendItem::Use(Purpose::Refuge, _) => "Safety",
            LegendItem::Objective(None) => "Objective",
            LegendItem::Objective(Some(_)) => "Objective held at start",
            LegendItem::Hidden => "Hidden",
            LegendItem::Fault => "Fault",
        };
        self.font().clipped(text, (0.4 * self.width).min(150.0))
    }

    /// Drawn by the same hand as the map, on a table the size of the swatch.
    fn swatch(&mut self, entry: &LegendItem, corner: Point) {
        let table = Table { width: SWATCH.x * MILLIMETRE, depth: SWATCH.y * MILLIMETRE };
        let projection = Projection { table, corner, scale: 1.0 / MILLIMETRE };
        let at = |x: f64, y: f64| Point::new(x, y) * MILLIMETRE;
        let patch = |inset: f64| Shape::rect(at(inset, 0.5), at(SWATCH.x - inset, SWATCH.y - 0.5));
        let strip =
            |from, to, width| Shape::new(Form::Path { points: vec![from, to], width: width * MILLIMETRE });
        let centre = corner + SWATCH * 0.5;
        let counter = Footprint { centre, facing: -Point::NORTH, half_front: 7.5, half_depth: 4.0 };
        let edge = [corner, corner + Point::new(0.0, SWATCH.y)];
        let east = Point::new(1.0, 0.0);
        match *entry {
            LegendItem::Ground(_, look) => {
                let shape = match look {
                    Look::Road | Look::Track | Look::Railway | Look::Stream => {
                        strip(at(0.0, 5.0), at(SWATCH.x, 7.0), 5.0)
                    }
                    Look::River | Look::Cliff => strip(at(0.0, 5.5), at(SWATCH.x, 6.5), 9.0),
                    Look::Wall | Look::Hedge | Look::Fence => {
                        strip(at(2.0, 6.0), at(SWATCH.x - 2.0, 6.0), 2.6)
                    }
                    Look::Trench => strip(at(3.0, 6.0), at(SWATCH.x - 3.0, 6.0), 6.0),
                    Look::Bridge => Shape::rect(at(4.0, 2.5), at(SWATCH.x - 4.0, SWATCH.y - 2.5)),
                    Look::Building | Look::Ruin => patch(3.0),
                    _ => patch(0.5),
                };
                let region = Shaper::new(&projection, &[]).region(&shape, Some(look));
                let clutter = Clutter::new(Bounds::between(corner, corner));
                terrain::paint(
                    &[Piece { look, region: &region, height: 1 }],
                    self.palette,
                    0.62,
                    &clutter,
                    self.canvas,
                );
            }
            LegendItem::Troops(side) => Emblem::Troops(None).draw(&counter, side, self.palette, self.canvas),
            LegendItem::Emblem { emblem: Emblem::Leader, side, .. } => {
                let foot = counter.at(centre + Point::new(-3.0, 5.0));
                Emblem::Leader.draw(&foot, side, self.palette, self.canvas);
            }
            LegendItem::Emblem { emblem, is_sketched, side } => {
                let draw = if is_sketched { Emblem::sketch } else { Emblem::draw };
                draw(emblem, &counter, side, self.palette, self.canvas);
            }
            LegendItem::Deployment { side, is_tinted } => {
                self.signs().deployment(&Region::new(&patch(1.0), &projection), side, is_tinted);
            }
            LegendItem::Suggested(side) => {
                Emblem::Troops(None).sketch(&counter, side, self.palette, self.canvas)
            }
            LegendItem::OffTable(side) => {
                let ends = [corner + Point::new(0.0, 9.0), corner + Point::new(SWATCH.x, 9.0)];
                self.canvas.path(Level::Frame, Ink::line(self.palette.ink(), 1.1)).line(&ends);
                self.signs().off_table(ends, -Point::NORTH, side);
            }
            LegendItem::Zone => {
                let bend = (0..=8).map(|step| Point::from_bearing(f64::from(step) * 12.0 - 48.0));
                let bend = bend.map(|way| centre + Point::new(14.0 * way.x, 12.0 - 14.0 * way.y));
                self.signs().limit(&bend.collect::<Vec<_>>());
            }
            LegendItem::Marker => self.signs().marker(centre, None),
            LegendItem::Use(purpose @ (Purpose::Refuge | Purpose::Appear), side) => {
                self.signs().inland_way(centre, purpose == Purpose::Appear, side);
            }
            LegendItem::Use(purpose, side) => {
                let facing = if purpose == Purpose::Enter { east } else { -east };
                self.canvas
                    .path(Level::Frame, Ink::line(self.palette.side(side), 1.6))
                    .line(&edge.map(|end| end + east));
                self.signs().arrow(&Footprint { centre, facing, half_front: 5.0, half_depth: 8.0 }, side);
            }
            LegendItem::Objective(holder) => self.signs().star(centre, holder),
            LegendItem::Hidden => self.signs().hidden(&Region::new(&patch(1.0), &projection)),
            LegendItem::Fault => self.signs().fault(centre, "!"),
        }
    }

    /// Lists the numbered names in columns, and gives the bottom.
    fn keys(&mut self, lettering: &Lettering, top: f64) -> f64 {
        let columns = lettering.keys.len().clamp(1, (self.width / 125.0).min(3.0) as usize);
        let width = (self.width - 2.0 * MARGIN) / columns as f64;
        let mut bottom = top;
        for (row, names) in lettering.keys.chunks(columns).enumerate() {
            let top = bottom;
            for (column, name) in names.iter().enumerate() {
                let corner = Point::new(MARGIN + width * column as f64, top);
                let caption = self.font().wrapped(name, width - 18.0);
                self.signs().key(corner + Point::new(4.5, 4.0), row * columns + column + 1);
                caption.write_from(corner + Point::new(12.0, 0.0), self.canvas);
                bottom = bottom.max(top + caption.height() + 2.8);
            }
        }
        if lettering.left_out > 0 {
            let names = if lettering.left_out == 1 { "name" } else { "names" };
            let note = format!("The map has no room for {} more {names}.", lettering.left_out);
            Font { style: Style::Italic, ..self.font() }
                .line(&note)
                .write_from(Point::new(MARGIN, bottom), self.canvas);
            bottom += 10.0;
        }
        if bottom > top { bottom + 4.0 } else { top }
    }

    fn scale_bar(&mut self, scale: f64, start: Point) {
        let (setup, ink) = (self.setup, self.palette.ink());
        let unit = setup.unit();
        let amount = round_step(34.0 / (unit * scale), setup.measuring == Measuring::Inches);
        let length = amount * unit * scale;
        let parts = if amount % 5.0 == 0.0 {
            5
        } else if amount % 4.0 == 0.0 {
            4
        } else if amount % 3.0 == 0.0 {
            3
        } else {
            2
        };
        for part in 0..parts {
            let corner =
                |part: u32, y: f64| start + Point::new(length * f64::from(part) / f64::from(parts), y);
            let bar = Ink::fill(if part % 2 == 0 { ink } else { WHITE }).edged(ink, 0.5);
            self.canvas
                .path(Level::Frame, bar)
                .ring(&Bounds::between(corner(part, 0.0), corner(part + 1, 3.0)).corners());
        }
        for (x, text) in [(0.0, "0".to_owned()), (length, setup.length_in_words(amount * unit))] {
            self.font().line(&text).write_centred(start + Point::new(x, -5.5), self.canvas);
        }
        let square = format!("Squares are {}", setup.length_in_words(squares::grid(setup).square));
        let base =
            (setup.measuring == Measuring::BaseWidths).then(|| format!("1 BW is {}", setup.base_in_words()));
        for (line, note) in [square].into_iter().chain(base).enumerate() {
            let note = Font { size: 6.0, ..self.font() }.clipped(&note, COMPASS - 16.0);
            note.write_from(start + Point::new(-2.0, 5.0 + 7.0 * line as f64), self.canvas);
        }
    }

    fn north_arrow(&mut self, tip: Point) {
        let ink = self.palette.ink();
        for (fill, x) in [(ink, -4.5), (WHITE, 4.5)] {
            let half = [tip, tip + Point::new(x, 18.0), tip + Point::new(0.0, 14.0)];
            self.canvas.path(Level::Frame, Ink::fill(fill).edged(ink, 0.5)).ring(&half);
        }
        Font { style: Style::Bold, size: 7.0, colour: ink }
            .line("N")
            .write_centred(tip - Point::new(0.0, 5.0), self.canvas);
    }
}
