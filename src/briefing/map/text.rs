//! Lettering: cleaning an author's text, breaking it into lines and writing it.

use std::fmt::Write;

use super::svg::{Canvas, Colour, escaped, rounded};
use crate::briefing::fonts::{self, Style};
use crate::english::curled;
use crate::geometry::{Footprint, Point};

/// From one baseline to the next, in ems.
const LEADING: f64 = 1.18;

/// The most characters of a name that a map shows.
const LONGEST: usize = 200;

/// The direction of level text.
pub(super) const LEVEL: Point = Point::new(1.0, 0.0);

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Font {
    pub style: Style,
    pub size: f64,
    pub colour: Colour,
}

/// Lines of text, ready to be placed.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Caption {
    pub lines: Vec<String>,
    pub font: Font,
    /// Smaller lines, which stand under the rest.
    pub notes: Vec<Self>,
    pub width: f64,
}

/// On one line, and without the characters that XML forbids or that would turn other text round.
pub(super) fn cleaned(text: &str) -> String {
    let is_unprintable = |character: char| {
        character.is_control()
            || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
    };
    let words =
        text.split_whitespace().map(|word| word.replace(is_unprintable, "")).filter(|word| !word.is_empty());
    let mut line = words.take(LONGEST).collect::<Vec<_>>().join(" ");
    if let Some((end, _)) = line.char_indices().nth(LONGEST) {
        line.replace_range(end.., "…");
    }
    curled("", &line)
}
impl Font {
    pub(super) fn line(self, text: &str) -> Caption {
        self.wrapped(text, f64::INFINITY)
    }

    /// On one line, cut short if it must be.
    pub(super) fn clipped(self, text: &str, most: f64) -> Caption {
        match self.wrapped(text, most - self.size).lines.as_slice() {
            [first, _, ..] => self.line(&format!("{first}…")),
            _ => self.line(text),
        }
    }

    /// Broken between words, and inside only a word that is itself too wide.
    pub(super) fn wrapped(self, text: &str, most: f64) -> Caption {
        let text = cleaned(text);
        let font = Self { style: self.style.able_to_show(&text), ..self };
        let width = |text: &str| fonts::width(text, font.style, font.size);
        let mut lines: Vec<String> = Vec::new();
        // "turn 3" is not broken.
        let words: Vec<&str> = text.split(' ').collect();
        for word in
            words.chunk_by(|a, b| *a == "turn" && b.starts_with(char::is_numeric)).map(|run| run.join(" "))
        {
            let word = word.as_str();
            match lines.last_mut() {
                Some(line) if width(line) + width(" ") + width(word) <= most => *line += &format!(" {word}"),
                _ if width(word) <= most => lines.push(word.to_owned()),
                _ => {
                    let mut piece = String::new();
                    for character in word.chars() {
                        if !piece.is_empty() && width(&format!("{piece}{character}")) > most {
                            lines.push(std::mem::take(&mut piece));
                        }
                        piece.push(character);
                    }
                    lines.push(piece);
                }
            }
        }
        Caption {
            width: lines.iter().map(|line| width(line)).fold(0.0, f64::max),
            lines,
            font,
            notes: Vec::new(),
        }
    }

    /// The text on one line, on two and on three, as evenly as its words allow. None is wider than `most`.
    pub(super) fn settings(self, text: &str, most: f64) -> Vec<Caption> {
        let whole = self.line(text);
        let widest_word =
            whole.lines[0].split(' ').map(|word| whole.font.line(word).width).fold(0.0, f64::max);
        let mut settings: Vec<Caption> = Vec::new();
        for count in 1..=3 {
            let even = whole.width / f64::from(count);
            let widths = (0..8).map(|slack| (even * (1.0 + 0.1 * f64::from(slack))).max(widest_word) + 0.01);
            let mut tries = widths.take_while(|&width| width <= most).map(|width| self.wrapped(text, width));
            let setting = tries.find(|caption| caption.lines.len() <= count as usize);
            settings.extend(
                setting.filter(|it| !settings.contains(it) && (it.lines.len() == 1 || it.lines[0] != "The")),
            );
        }
        settings
    }
}

impl Caption {
    pub(super) fn height(&self) -> f64 {
        self.lines.len() as f64 * self.font.size * LEADING + self.notes.iter().map(Self::height).sum::<f64>()
    }

    pub(super) fn over(self, notes: Vec<Self>) -> Self {
        Self { width: notes.iter().map(|note| note.width).fold(self.width, f64::max), notes, ..self }
    }

    /// The box that it fills when it reads in the direction `along`.
    pub(super) fn at(&self, centre: Point, along: Point) -> Footprint {
        Footprint {
            centre,
            facing: along.right(),
            half_front: self.width / 2.0,
            half_depth: self.height() / 2.0,
        }
    }

    /// Centred in a box from [`Self::at`]. A halo keeps it legible over whatever lies beneath.
    pub(super) fn write(&self, area: &Footprint, halo: Option<Colour>, canvas: &mut Canvas) {
        let mut attributes = String::from(r#" text-anchor="middle""#);
        let tilt = rounded((180.0 - area.facing.bearing() + 180.0).rem_euclid(360.0) - 180.0);
        if tilt != 0.0 {
            let (x, y) = (rounded(area.centre.x), rounded(area.centre.y));
            let _ = write!(attributes, r#" transform="rotate({tilt} {x} {y})""#);
        }
        let top = area.centre - Point::new(0.0, self.height() / 2.0);
        // The halo is a copy under the words, since some renderers know no other order of painting.
        if let Some(halo) = halo {
            let outline = format!(r#"{attributes} stroke="{halo}" stroke-width="2" aria-hidden="true""#);
            self.write_lines(top, &outline, canvas);
        }
        self.write_lines(top, &attributes, canvas);
    }

    pub(super) fn write_centred(&self, centre: Point, canvas: &mut Canvas) {
        self.write(&self.at(centre, LEVEL), None, canvas);
    }

    /// From its top left corner.
    pub(super) fn write_from(&self, corner: Point, canvas: &mut Canvas) {
        self.write_lines(corner, "", canvas);
    }

    fn write_lines(&self, top: Point, attributes: &str, canvas: &mut Canvas) {
        let Font { style, size, colour } = self.font;
        let style = match style {
            Style::Regular => "",
            Style::Bold => r#" font-weight="bold""#,
            Style::Italic => r#" font-style="italic""#,
        };
        for (index, line) in self.lines.iter().enumerate() {
            let (x, y) = (rounded(top.x), rounded(top.y + size * (index as f64 * LEADING + 0.94)));
            let _ = writeln!(
                canvas.lettering,
                r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{style}{attributes}>{}</text>"#,
                escaped(line)
            );
        }
        let mut top = top + Point::new(0.0, self.lines.len() as f64 * size * LEADING);
        for note in &self.notes {
            note.write_lines(top, attributes, canvas);
            top.y += note.height();
        }
    }
}
