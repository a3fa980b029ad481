//! The lengths in an author's own words, for another table.

use super::Measuring;
use super::rescaling::FRACTIONS;
use crate::geometry::{INCH, MILLIMETRE};
use crate::rules::{Quote, Stat};

const CENTIMETRE: f64 = 10.0 * MILLIMETRE;
const FOOT: f64 = 12.0 * INCH;

/// How an author may write a measure straight after a number, with `|` between the ways.
const MEASURES: [(&str, f64); 2] = [
    (" inches| inch|-inch|ins| ins|in|\"|”|″|''|’’", INCH),
    ("cm| cm| centimetres| centimeters", CENTIMETRE),
];
/// These also give odds, and the sizes of figures, guns and real hills. So they count only where a distance is meant.
const DOUBTFUL_MEASURES: [(&str, f64); 3] =
    [(" in", INCH), ("mm| mm", MILLIMETRE), ("ft| ft| feet|'|′|’", FOOT)];
const BEFORE_A_DISTANCE: &str = "within beyond move moves range retire retires";
const AFTER_A_DISTANCE: &str = "from apart away back forward";
/// No table is longer.
const LONGEST_DISTANCE: f64 = 12.0 * FOOT;

/// What joins lengths that share the last one's measure, as typed and as printed: "6/12/18in", "6 to 12in".
const JOINERS: [(&str, &str); 8] = [
    ("-", "–"),
    ("–", "–"),
    ("/", "/"),
    (" to ", " to "),
    ("x", " × "),
    ("×", " × "),
    (" x ", " × "),
    (" × ", " × "),
];
const MOST_JOINED: usize = 6;

/// A length before one of these is a bore: "a 6in gun".
const ORDNANCE: &str = "gun howitzer mortar cannon rifle shell rocket round calibre caliber bore naval siege coastal \
    rifled ordnance parrott stokes pak flak";
/// Unless it follows one of these: "within 6in guns fire canister".
const AT_A_DISTANCE: &str = "within beyond at under over";
/// A `stat` with one of these in its label measures a thing, and not the table.
const EQUIPMENT: &str = "weapon weapons gun armament calibre caliber bore armour armor scale";

pub(super) struct Tape {
    pub measuring: Measuring,
    pub scale: f64,
}

/// The length, or the run of lengths, that a text starts with.
struct Found {
    end: usize,
    is_doubtful: bool,
    /// On the new tape; none if that changes nothing.
    new: Option<String>,
}

impl Tape {
    /// With each length that changes followed by what it is on this tape.
    pub(super) fn explained(&self, text: &str) -> String {
        self.converted(text, false, |old, new| format!("{old} (here {new})"))
    }

    /// With each length replaced.
    pub(super) fn value_of(&self, stat: &Stat) -> String {
        match stat.label.split(' ').any(|word| is_among(word, EQUIPMENT)) {
            true => stat.value.clone(),
            false => self.converted(&stat.value, true, |_, new| new.to_owned()),
        }
    }

    fn converted(&self, text: &str, is_figure: bool, reworded: impl Fn(&str, &str) -> String) -> String {
        let (mut out, mut at, mut is_quoting) = (String::new(), 0, false);
        while let (before, rest) = text.split_at(at)
            && let Some(letter) = rest.chars().next()
        {
            // What stands in braces is filled in later, and scaled then.
            let braced = &rest[..if letter == '{' { rest.floor_char_boundary(256) } else { 0 }];
            if let Some(quote) = Quote::all_in(braced).next().filter(|it| it.start == 1) {
                out += &rest[..quote.end];
                at += quote.end;
                continue;
            }
            let starts_a_word = !before.ends_with(|last: char| last.is_alphanumeric() || "_.".contains(last))
                && !before.strip_suffix([',', '/']).is_some_and(|it| it.ends_with(char::is_numeric));
            let found = starts_a_word
                .then(|| self.dice_at(rest, is_quoting).or_else(|| self.run_at(rest, is_quoting)));
            let found = found.flatten().filter(|it| {
                let (before, after) =
                    (&before[before.floor_char_boundary(at.saturating_sub(32))..], &rest[it.end..]);
                let is_meant = (is_figure && after.is_empty()) || is_a_distance(before, after);
                !is_a_bore(before, after) && (is_meant || !it.is_doubtful)
            });
            let typed = &rest[..found.as_ref().map_or(letter.len_utf8(), |it| it.end)];
            out += &found.and_then(|it| it.new).map_or(typed.to_owned(), |new| reworded(typed, &new));
            is_quoting = letter == '“' || is_quoting != (letter == '"') && letter != '”';
            at += typed.len();
        }
        out
    }

    fn factor(&self, unit: f64) -> f64 {
        unit * self.scale / self.measuring.unit(1.0)
    }

    /// "2D6cm", "D6+2 inches".
    fn dice_at(&self, text: &str, is_quoting: bool) -> Option<Found> {
        const LONGEST: usize = 16;
        let is_part = |letter: char| letter.is_ascii_digit() || "+-–dD".contains(letter);
        let (dice, rest) = text.split_at(text.char_indices().take(LONGEST).find(|it| !is_part(it.1))?.0);
        (dice.contains(['d', 'D']) && dice.ends_with(|last: char| last.is_ascii_digit())).then_some(())?;
        let (unit, rest) = measure_at(rest, &MEASURES, is_quoting)?;
        let dice = if dice.contains(['+', '-', '–']) { format!("({dice})") } else { dice.to_owned() };
        let new = format!("{dice} × {}", self.measuring.exactly(self.factor(unit)));
        Some(Found {
            end: text.len() - rest.len(),
            is_doubtful: false,
            new: (self.factor(unit) != 1.0).then_some(new),
        })
    }

    fn run_at(&self, text: &str, is_quoting: bool) -> Option<Found> {
        let (mut rest, mut joiner, mut found) = (text, "", None);
        let (mut new, mut unmeasured, mut changes) = (String::new(), Vec::new(), false);
        for _ in 0..MOST_JOINED {
            let Some((amount, after)) = amount_at(rest, joiner != "/" || unmeasured.is_empty()) else {
                break;
            };
            unmeasured.push((joiner, amount));
            rest = after;
            let sure = measure_at(rest, &MEASURES, is_quoting);
            if let Some((unit, after)) = sure.or_else(|| measure_at(rest, &DOUBTFUL_MEASURES, is_quoting)) {
                let inches = inches_at(after, is_quoting).filter(|_| unit == FOOT);
                let is_doubtful = sure.is_none() && inches.is_none();
                if is_doubtful && amount * unit > LONGEST_DISTANCE {
                    break;
                }
                let (odd_inches, after) = inches.unwrap_or((0.0, after));
                for (joiner, amount) in unmeasured.drain(..) {
                    let length = self.measuring.nearest_mark(self.factor(amount * unit + odd_inches));
                    new.extend([joiner, &self.measuring.exactly(length)]);
                }
                changes |= self.factor(if unit == FOOT { INCH } else { unit }) != 1.0;
                found = Some(Found {
                    end: text.len() - after.len(),
                    is_doubtful,
                    new: changes.then(|| new.clone()),
                });
                rest = after;
            }
            let Some(next) = JOINERS.iter().find_map(|it| Some((it.1, rest.strip_prefix(it.0)?))) else {
                break;
            };
            (joiner, rest) = next;
        }
        found
    }
}

/// The unit of the measure that a text starts with, and the rest.
fn measure_at<'t>(text: &'t str, measures: &[(&str, f64)], is_quoting: bool) -> Option<(f64, &'t str)> {
    let mut words = measures.iter().flat_map(|&(words, unit)| words.split('|').map(move |word| (word, unit)));
    words.find_map(|(word, unit)| {
        let rest = text.strip_prefix(word).filter(|_| !(is_quoting && matches!(word, "\"" | "”")))?;
        // A number may follow at once: 12"x6", 4'6".
        let is_more =
            amount_at(rest.strip_prefix('x').unwrap_or(rest), false).is_some() && !rest.starts_with('.');
        (is_more || !rest.trim_start_matches('.').starts_with(char::is_alphanumeric)).then_some((unit, rest))
    })
}

/// The inches that follow some feet, and the rest.
fn inches_at(text: &str, is_quoting: bool) -> Option<(f64, &str)> {
    let (amount, rest) = amount_at(text.strip_prefix([' ', '-']).unwrap_or(text), true)?;
    Some((amount * INCH, measure_at(rest, &MEASURES[..1], is_quoting).filter(|_| amount < 12.0)?.1))
}

/// The number that a text starts with, and the rest: "2,5", "1½", "1 1/2", "3/4".
fn amount_at(text: &str, may_have_stroke: bool) -> Option<(f64, &str)> {
    const LONGEST: usize = 8;
    const STROKED: [(&str, f64); 7] = [
        ("1/2", 0.5),
        ("1/4", 0.25),
        ("3/4", 0.75),
        ("1/8", 0.125),
        ("3/8", 0.375),
        ("5/8", 0.625),
        ("7/8", 0.875),
    ];
    let fraction = |from: usize| {
        let stroked = STROKED.into_iter().filter(|_| may_have_stroke);
        let mut spellings = FRACTIONS.into_iter().map(|(part, glyph)| (glyph, part)).chain(stroked);
        let (part, rest) =
            spellings.find_map(|(typed, part)| Some((part, text[from..].strip_prefix(typed)?)))?;
        (!rest.starts_with(|next: char| next.is_ascii_digit() || next == '/')).then_some((part, rest))
    };
    let length =
        text.bytes().take(LONGEST).take_while(|it| it.is_ascii_digit() || b".,".contains(it)).count();
    let digits = text[..length].trim_end_matches(['.', ',']);
    fraction(0).or_else(|| {
        let whole: f64 = digits.replace(',', ".").parse().ok().filter(|_| !digits.starts_with(','))?;
        let rest = &text[digits.len()..];
        let (part, rest) = fraction(digits.len() + usize::from(rest.starts_with(' '))).unwrap_or((0.0, rest));
        Some((whole + part, rest))
    })
}

fn is_among(word: &str, words: &str) -> bool {
    words.split_whitespace().any(|it| it.eq_ignore_ascii_case(word))
}

fn last_word(before: &str) -> &str {
    before.split_whitespace().next_back().unwrap_or_default()
}

fn next_word(after: &str) -> &str {
    after
        .strip_prefix(' ')
        .and_then(|it| it.split(|letter: char| !letter.is_alphabetic()).next())
        .unwrap_or_default()
}

fn is_a_distance(before: &str, after: &str) -> bool {
    let is_odds = after.trim_start().starts_with(char::is_numeric);
    (is_among(last_word(before), BEFORE_A_DISTANCE) && !is_odds)
        || is_among(next_word(after), AFTER_A_DISTANCE)
}

fn is_a_bore(before: &str, after: &str) -> bool {
    let next = next_word(after);
    is_among(next.strip_suffix('s').filter(|it| is_among(it, ORDNANCE)).unwrap_or(next), ORDNANCE)
        && !is_among(last_word(before), AT_A_DISTANCE)
}

#[cfg(test)]
mod tests {
    use super::{Measuring, Stat, Tape};

    fn at_two_thirds(text: &str) -> String {
        Tape { measuring: Measuring::Inches, scale: 2.0 / 3.0 }
            .converted(text, false, |_, new| format!("<{new}>"))
    }

    #[test]
    fn lengths_are_found_as_people_type_them() {
        assert_eq!(
            at_two_thirds("Within 6in, 12\" or 8 inches; 6-12”, 1½in, 2,5 cm (2D6in), D6+2 inches, 3\"/6\"."),
            "Within <4in>, <8in> or <5¼in>; <4in–8in>, <1in>, <⅝in> (<2D6 × ⅔in>), <(D6+2) × ⅔in>, <2in/4in>."
        );
    }

    #[test]
    fn a_length_of_several_numbers_is_scaled_whole() {
        for (typed, new) in [
            ("3/4in", "½in"),
            ("1 1/2\"", "1in"),
            (".75in", "½in"),
            ("4ft 6in", "36in"),
            ("4'-6\"", "36in"),
            ("4'6\"", "36in"),
            ("6/12/18in", "4in/8in/12in"),
            ("3/6in", "2in/4in"),
            ("3/4/6in", "2in/2¾in/4in"),
            ("6 to 12in", "4in to 8in"),
            ("12\"x6\"", "8inx4in"),
            ("6''", "4in"),
            ("6-inch", "4in"),
        ] {
            assert_eq!(
                at_two_thirds(&format!("Say {typed} or so.")),
                format!("Say <{}> or so.", new.replace('x', " × "))
            );
        }
    }

    #[test]
    fn a_doubtful_measure_counts_only_as_a_distance() {
        assert_eq!(
            at_two_thirds("Stay 9 in from the edge, within 2ft of a road and 38mm apart."),
            "Stay <6in> from the edge, within <16in> of a road and <1in> apart."
        );
        let text =
            "Move 1 in 3 at 10 in the morning to a 6ft wall, 300 feet from the fort, with 28mm figures.";
        assert_eq!(at_two_thirds(text), text);
        let stat = |label: &str, value: &str| {
            let stat = Stat { label: label.to_owned(), value: value.to_owned() };
            Tape { measuring: Measuring::Inches, scale: 0.5 }.value_of(&stat)
        };
        assert_eq!(
            [stat("Range", "2ft"), stat("Move", "9 in"), stat("Main gun", "3in")],
            ["12in", "4½in", "3in"]
        );
    }

    #[test]
    fn the_bore_of_a_gun_is_no_length() {
        assert_eq!(
            at_two_thirds(
                "A 6in gun, two 3\" Stokes mortars or an 8.8cm Flak reach 60in. Within 6in guns miss."
            ),
            "A 6in gun, two 3\" Stokes mortars or an 8.8cm Flak reach <40in>. Within <4in> guns miss."
        );
    }

    #[test]
    fn other_numbers_are_left_alone() {
        let text = "A 1 in 6 chance at \"Hill 60\" or “Point 3”, with a 75mm gun, 2 infantry and ![](art/6in.png), did in {6in}.";
        assert_eq!(at_two_thirds(text), text);
    }
}
