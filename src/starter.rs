//! The scenario that `new` writes, fitted to any ruleset.

use crate::english::{capitalised, uncapitalised};
use crate::rules::{Rules, Symbol, Troop, spaced};
use crate::setup::Measuring;

/// In the template, `<12>` is a coordinate and `<12 long>` a length, both given in base widths.
const TEMPLATE: &str = include_str!("../stdlib/starter/scenario.txt");
pub(crate) const USUAL_RULESET: &str = include_str!("../stdlib/starter/ruleset.txt").trim_ascii();

/// In goes of each side.
const LENGTH_OF_GAME: u32 = 8;
const RELIEF_DUE: u32 = 2;

pub(crate) struct Starter<'a> {
    /// The file's name, without its ending.
    pub name: &'a str,
    /// The `rules` line, after any `use` that it needs.
    pub rules_lines: &'a str,
    pub rules: &'a Rules,
    pub measuring: Measuring,
    pub base_width: f64,
}

impl Starter<'_> {
    /// None if the rules have no troop type to make a unit of.
    pub(crate) fn text(&self) -> Option<String> {
        let troops = || self.rules.troops.iter().filter(|troop| !troop.is_leader);
        let drawn_as = |symbol| troops().find(|troop| troop.symbol == Some(symbol));
        let foot = drawn_as(Symbol::Foot).or(troops().next())?;
        let horse = drawn_as(Symbol::Horse).or(drawn_as(Symbol::Vehicles)).unwrap_or(foot);
        let mut pieces = TEMPLATE.split('<');
        let mut text = pieces.next()?.to_owned();
        for (blank, rest) in pieces.filter_map(|piece| piece.split_once('>')) {
            text += &self.fill(blank, foot, horse);
            text += rest;
        }
        Some(text)
    }

    fn fill(&self, blank: &str, foot: &Troop, horse: &Troop) -> String {
        let turns_a_go = if self.rules.sequence.alternating { 2 } else { 1 };
        let measure = match self.measuring {
            Measuring::Inches => "in",
            Measuring::Centimetres => "cm",
            Measuring::BaseWidths => "BW",
        };
        let amount = |widths: &str| {
            let exact =
                widths.parse::<f64>().unwrap_or(0.0) * self.base_width / self.measuring.unit(self.base_width);
            (100.0 * exact).round() / 100.0
        };
        let has_leaders = self.rules.troops.iter().any(|troop| troop.is_leader);
        match blank.split_once(' ').unwrap_or((blank, "")) {
            ("title", _) => inside_quotes(&capitalised(&spaced(self.name).replace('-', " "))),
            ("rules", _) => self.rules_lines.to_owned(),
            ("measure", _) => measure.to_owned(),
            ("turns", _) => (LENGTH_OF_GAME * turns_a_go).to_string(),
            ("relief", _) => ((RELIEF_DUE - 1) * turns_a_go + 1).to_string(),
            ("foot", "title") => inside_quotes(&uncapitalised(&foot.title)),
            ("foot", _) => foot.name.clone(),
            ("horse", _) => horse.name.clone(),
            ("leader", side) if has_leaders => {
                format!("leader \"{} commander\": with {side}_line.1", capitalised(side))
            }
            ("leader", _) => "# These rules have no leaders.".to_owned(),
            (widths, "long") => format!("{}{measure}", amount(widths)),
            (widths, _) => amount(widths).to_string(),
        }
    }
}

fn inside_quotes(text: &str) -> String {
    let plain = |letter: char| if letter.is_control() || letter == '\\' { ' ' } else { letter };
    text.chars().map(plain).collect::<String>().replace(['"', '“', '”'], "\\\"")
}
