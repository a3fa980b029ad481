//! Writing SVG. It has no ids and no style sheet, so any number of maps can share a page.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::geometry::{Bounds, Footprint, Point};

pub(super) type Colour = &'static str;

pub(super) const NONE: Colour = "none";

/// How a path is filled and stroked.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Ink {
    fill: Colour,
    opacity: f64,
    stroke: Colour,
    width: f64,
    dashes: &'static str,
}

impl Ink {
    pub(super) const fn fill(fill: Colour) -> Self {
        Self { fill, opacity: 1.0, stroke: NONE, width: 0.0, dashes: "" }
    }

    pub(super) const fn line(stroke: Colour, width: f64) -> Self {
        Self::fill(NONE).edged(stroke, width)
    }

    pub(super) const fn edged(self, stroke: Colour, width: f64) -> Self {
        Self { stroke, width, ..self }
    }

    pub(super) const fn dashed(self, dashes: &'static str) -> Self {
        Self { dashes, ..self }
    }

    /// Lets what is under the fill show through.
    pub(super) const fn thinned(self, opacity: f64) -> Self {
        Self { opacity, ..self }
    }
}

/// Path data, in relative steps of a tenth of a point.
#[derive(Debug, Default)]
pub(super) struct Path {
    data: String,
    pen: (i64, i64),
    start: (i64, i64),
}

fn tenths(point: Point) -> (i64, i64) {
    let tenths = |value: f64| (value.clamp(-1e6, 1e6) * 10.0).round() as i64;
    (tenths(point.x), tenths(point.y))
}

impl Path {
    fn step(&mut self, command: char, points: &[Point]) -> &mut Self {
        self.data.push(command);
        let from = self.pen;
        for &point in points {
            self.pen = tenths(point);
            self.number(self.pen.0 - from.0);
            self.number(self.pen.1 - from.1);
        }
        self
    }

    fn number(&mut self, tenths: i64) {
        if tenths < 0 {
            self.data.push('-');
        } else if self.data.ends_with(|last: char| last.is_ascii_digit()) {
            self.data.push(' ');
        }
        let _ = match (tenths.abs() / 10, tenths.abs() % 10) {
            (whole, 0) => write!(self.data, "{whole}"),
            (0, part) => write!(self.data, ".{part}"),
            (whole, part) => write!(self.data, "{whole}.{part}"),
        };
    }

    pub(super) fn start(&mut self, point: Point) -> &mut Self {
        self.start = tenths(point);
        self.step('m', &[point])
    }

    pub(super) fn curve(&mut self, control: Point, to: Point) -> &mut Self {
        self.step('q', &[control, to])
    }

    pub(super) fn close(&mut self) -> &mut Self {
        self.pen = self.start;
        self.step('z', &[])
    }

    pub(super) fn line(&mut self, points: &[Point]) -> &mut Self {
        for (index, &point) in points.iter().enumerate() {
            if index == 0 {
                self.start(point)
            } else {
                self.step('l', &[point])
            };
        }
        self
    }

    pub(super) fn ring(&mut self, points: &[Point]) -> &mut Self {
        if points.is_empty() { self } else { self.line(points).close() }
    }

    /// As wide as the stroke, whose ends are round.
    pub(super) fn dot(&mut self, centre: Point) -> &mut Self {
        self.line(&[centre, centre + Point::new(0.1, 0.0)])
    }

    pub(super) fn circle(&mut self, centre: Point, radius: f64) -> &mut Self {
        const HANDLE: f64 = 0.5523;
        let mut spoke = Point::new(radius, 0.0);
        self.start(centre + spoke);
        for _ in 0..4 {
            let next = spoke.right();
            self.step('c', &[centre + spoke + next * HANDLE, centre + next + spoke * HANDLE, centre + next]);
            spoke = next;
        }
        self.close()
    }
}

/// What is drawn over what, from the paper up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Paper,
    Yards,
    /// Kept in the order drawn, like `Units` and `Badges`. At other levels all that shares an ink is one path.
    Wash,
    Tints,
    Relief,
    Shadow,
    Growth,
    Banks,
    Brooks,
    Water,
    Ripples,
    Verges,
    Road,
    Grid,
    Works,
    Courts,
    Detail,
    Zones,
    Frame,
    Leaders,
    Units,
    Badges,
}

#[derive(Debug, Default)]
pub(super) struct Canvas {
    levels: BTreeMap<Level, Vec<(Ink, Path)>>,
    /// Lines that break off where a name crosses them.
    behind_names: Vec<(Level, Ink, Vec<Point>)>,
    pub names: Vec<Footprint>,
    /// Text elements, which lie over everything.
    pub lettering: String,
}

impl Canvas {
    pub(super) fn path(&mut self, level: Level, ink: Ink) -> &mut Path {
        let paths = self.levels.entry(level).or_default();
        let keeps_order = matches!(level, Level::Wash | Level::Units | Level::Badges);
        let shared = paths.iter().enumerate().rev().take(if keeps_order { 1 } else { usize::MAX });
        let found = shared.filter(|(_, (other, _))| *other == ink).map(|(index, _)| index).next();
        let index = found.unwrap_or_else(|| {
            paths.push((ink, Path::default()));
            paths.len() - 1
        });
        &mut paths[index].1
    }

    pub(super) fn behind_names(&mut self, level: Level, ink: Ink, line: &[Point]) {
        self.behind_names.push((level, ink, line.to_vec()));
    }

    pub(super) fn elements(mut self) -> String {
        for (level, ink, line) in std::mem::take(&mut self.behind_names) {
            for run in broken(&line, &self.names) {
                self.path(level, ink).line(&run);
            }
        }
        let mut svg = String::new();
        for (ink, path) in self.levels.values().flatten().filter(|(_, path)| !path.data.is_empty()) {
            let _ = write!(svg, r#"<path fill="{}""#, ink.fill);
            if ink.opacity < 1.0 {
                let _ = write!(svg, r#" fill-opacity="{}""#, ink.opacity);
            }
            if ink.stroke != NONE {
                let _ = write!(svg, r#" stroke="{}" stroke-width="{}""#, ink.stroke, ink.width);
            }
            if !ink.dashes.is_empty() {
                let _ = write!(svg, r#" stroke-dasharray="{}""#, ink.dashes);
            }
            let _ = writeln!(svg, r#" d="{}"/>"#, path.data);
        }
        svg + &self.lettering
    }
}

/// The stretches of a line that lie outside all the boxes.
fn broken(line: &[Point], gaps: &[Footprint]) -> Vec<Vec<Point>> {
    let whole = Bounds::around(line.iter().copied());
    let gaps: Vec<&Footprint> = gaps.iter().filter(|gap| gap.bounds().meets(&whole)).collect();
    let mut runs = vec![Vec::from_iter(line.first().copied())];
    for leg in line.windows(2) {
        let mut hidden: Vec<_> = gaps.iter().filter_map(|gap| gap.crossing(leg[0], leg[1], 0.0)).collect();
        hidden.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut reached = 0.0;
        for (from, to) in hidden {
            if let Some(run) = runs.last_mut().filter(|_| from > reached) {
                run.push(leg[0].lerp(leg[1], from));
            }
            reached = to.max(reached);
            runs.push(vec![leg[0].lerp(leg[1], reached.min(1.0))]);
        }
        if let Some(run) = runs.last_mut().filter(|_| reached < 1.0) {
            run.push(leg[1]);
        }
    }
    runs.retain(|run| run.len() > 1);
    runs
}

/// To a tenth, with no negative zero.
pub(super) fn rounded(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}

pub(super) fn escaped(text: &str) -> String {
    maud::html! { (text) }.into_string()
}

#[cfg(test)]
mod tests {
    use super::broken;
    use crate::briefing::map::signs::disc;
    use crate::geometry::Point;

    #[test]
    fn a_line_breaks_off_under_names_even_where_they_overlap_or_cover_a_bend() {
        let at = Point::new;
        let names = [disc(at(3.0, 0.0), 1.0), disc(at(4.0, 0.0), 1.0), disc(at(8.0, 0.0), 2.0)];
        let runs = broken(&[at(0.0, 0.0), at(8.0, 0.0), at(8.0, 8.0)], &names);
        let ends = [[at(0.0, 0.0), at(2.0, 0.0)], [at(5.0, 0.0), at(6.0, 0.0)], [at(8.0, 2.0), at(8.0, 8.0)]];
        assert_eq!(runs, ends);
    }
}
