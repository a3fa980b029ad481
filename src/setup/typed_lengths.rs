//! The lengths in an author's own words, for another table.

use super::Measuring;
use super::rescaling::FRACTIONS;
use crate::geometry::{INCH, MILLIMETRE};

/// How an author may write a measure straight after a number. Millimetres are left out: they size figures and guns.
const MEASURES: [(&str, f64); 11] = [
    (" inches", INCH),
    (" inch", INCH),
    ("ins", INCH),
    ("in", INCH),
    ("\"", INCH),
    ("”", INCH),
    ("″", INCH),
    ("cm", CENTIMETRE),
    (" cm", CENTIMETRE),
    (" centimetres", CENTIMETRE),
    (" centimeters", CENTIMETRE),
];
const CENTIMETRE: f64 = 10.0 * MILLIMETRE;

/// A length before one of these is a bore: "a 6in gun".
const ORDNANCE: &str = "gun howitzer mortar cannon rifle shell rocket round calibre caliber bore naval siege coastal \
    rifled ordnance parrott stokes pak flak";
/// Unless it follows one of these: "within 6in guns fire canister".
const AT_A_DISTANCE: [&str; 5] = ["within", "beyond", "at", "under", "over"];

pub(super) struct Tape {
    pub measuring: Measuring,
    pub scale: f64,
}

impl Tape {
    /// The text with each length that changes put through `reworded`, as it was typed and as it is on this tape.
    pub(super) fn converted(&self, text: &str, reworded: impl Fn(&str, &str) -> String) -> String {
        let (mut out, mut rest, mut is_quoting) = (String::new(), text, false);
        while let Some(letter) = rest.chars().next() {
            // What stands in braces is filled in later, and scaled then.
            if let Some(quote) = crate::rules::Quote::all_in(
                &rest[..if letter == '{' { rest.floor_char_boundary(256) } else { 0 }],
            )
            .next()
            .filter(|it| it.start == 1)
            {
                out += &rest[..quote.end];
                rest = &rest[quote.end..];
                continue;
            }
            let starts_a_word = !out.ends_with(|last: char| last.is_alphanumeric() || "_.".contains(last));
            let found = starts_a_word.then(|| self.length_at(rest, is_quoting)).flatten();
            let found = found.filter(|(end, _)| !is_a_bore(&out, &rest[*end..]));
            let (typed, after) = rest.split_at(found.as_ref().map_or(letter.len_utf8(), |(end, _)| *end));
            match found {
                Some((_, Some(new))) => out += &reworded(typed, &new),
                _ => out += typed,
            }
            is_quoting = letter == '“' || is_quoting != (letter == '"') && letter != '”';
            rest = after;
        }
        out
    }

    /// The end of the length that a text starts with ("6in", "6-12 inches", "2D6cm"), and its new wording if it changes.
    fn length_at(&self, text: &str, is_quoting: bool) -> Option<(usize, Option<String>)> {
        const LONGEST: usize = 16;
        let is_part = |letter: char| letter.is_ascii_digit() || ".,+-–dD¼½¾".contains(letter);
        let (end, _) = text.char_indices().take(LONGEST).find(|&(_, letter)| !is_part(letter))?;
        let (amount, rest) = text.split_at(end);
        let ends_a_word = |after: &str| !after.trim_start_matches('.').starts_with(char::is_alphanumeric);
        let (word, unit) = MEASURES.into_iter().find(|&(word, _)| {
            rest.strip_prefix(word).is_some_and(ends_a_word) && !(is_quoting && matches!(word, "\"" | "”"))
        })?;
        let factor = unit * self.scale / self.measuring.unit(1.0);
        let new = if amount.contains(['d', 'D']) && amount.ends_with(|last: char| last.is_ascii_digit()) {
            let dice =
                if amount.contains(['+', '-', '–']) { format!("({amount})") } else { amount.to_owned() };
            format!("{dice} × {}", self.measuring.exactly(factor))
        } else {
            let ends = amount
                .split(['-', '–'])
                .map(|it| Some(self.measuring.exactly(self.measuring.nearest_mark(number(it)? * factor))));
            ends.collect::<Option<Vec<_>>>()?.join("–")
        };
        Some((end + word.len(), (factor != 1.0).then_some(new)))
    }
}

fn is_a_bore(before: &str, after: &str) -> bool {
    let next = after.strip_prefix(' ').and_then(|it| it.split(|letter: char| !letter.is_alphabetic()).next());
    let next = next.unwrap_or_default().to_lowercase();
    let last = before.split_whitespace().next_back().unwrap_or_default();
    ORDNANCE.split_whitespace().any(|it| next == it || next.strip_suffix('s') == Some(it))
        && !AT_A_DISTANCE.iter().any(|it| it.eq_ignore_ascii_case(last))
}

fn number(typed: &str) -> Option<f64> {
    let split = FRACTIONS.iter().find_map(|&(part, glyph)| Some((typed.strip_suffix(glyph)?, part)));
    match split {
        Some(("", part)) => Some(part),
        Some((whole, part)) => Some(number(whole)? + part),
        None => typed
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|_| typed.ends_with(|last: char| last.is_ascii_digit())),
    }
}

#[cfg(test)]
mod tests {
    use super::{Measuring, Tape};

    fn at_two_thirds(text: &str) -> String {
        Tape { measuring: Measuring::Inches, scale: 2.0 / 3.0 }.converted(text, |_, new| format!("<{new}>"))
    }

    #[test]
    fn lengths_are_found_as_people_type_them() {
        assert_eq!(
            at_two_thirds("Within 6in, 12\" or 8 inches; 6-12”, 1½in, 2,5 cm (2D6in), D6+2 inches, 3\"/6\"."),
            "Within <4in>, <8in> or <5¼in>; <4in–8in>, <1in>, <⅝in> (<2D6 × ⅔in>), <(D6+2) × ⅔in>, <2in>/<4in>."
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
