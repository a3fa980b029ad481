//! Values: a short one as a sentence, and a longer one as two columns.

use super::statements::templates;
use super::words::{Parts, is_noun, lowered};
use super::writer::Lines;
use super::{ReferenceWriter, bullet};
use crate::document::{Align, Block, Column, Row, Table, Text};
use crate::english::{capitalised, is_plural, listed};
use crate::geometry::Going;
use crate::rules::{Ask, Chance, Constant, Expr, Figure, Line, LineKind, Type, Value, ValueId, Who};
use crate::wording::exactly;

/// An amount with more characters than this is a formula, which reads better after its condition.
const LONGEST_FIGURE: usize = 20;

/// A value with more lines than this is a table.
const MOST_IN_A_SENTENCE: usize = 2;

/// How many of the lines ahead of one are looked at, to see whether they override it.
const MOST_AHEAD: usize = 32;

/// A truth with more lines than this is a table rather than sentences.
pub(super) const MOST_CASES: usize = 8;

/// One line of a value, in words.
struct WordedLine<'a> {
    line: &'a Line,
    amount: String,
    when: Option<String>,
    /// Whether there are modifiers that it does not take.
    is_final: bool,
    is_assumed: bool,
}

impl WordedLine<'_> {
    fn is_formula(&self) -> bool {
        self.amount.chars().count() > LONGEST_FIGURE || self.amount.contains(", ")
    }
}

/// A tag with the word that joins it to an amount: "if prone", "for a wagon", "from turn 5".
fn linked(tag: &str) -> String {
    let starts =
        ["against ", "from ", "up to ", "with ", "on any ", "in turn ", "in rough going", "in impassable "];
    match () {
        () if starts.iter().any(|start| tag.starts_with(start)) => tag.to_owned(),
        () if is_noun(tag) && !tag.contains(" is ") && !tag.contains(" and ") => format!("for {tag}"),
        () => format!("if {tag}"),
    }
}

impl<'a> ReferenceWriter<'a> {
    /// The lines that this sheet shows, each with what is left of its condition, in the order that they are read.
    pub(super) fn live_lines(&self, value: &'a Value) -> Vec<(&'a Line, Expr)> {
        let known = value.lines.iter().filter(|line| self.may_read(&line.provenance));
        let mut lines: Vec<_> =
            known.filter_map(|line| Some((line, self.live(line.condition.as_ref())?))).collect();
        lines.sort_by_key(|(line, _)| match line.kind {
            LineKind::Exactly(_) => 0,
            LineKind::Plain(_) => 1,
            LineKind::Add(_) => 2,
            LineKind::Halve => 3,
        });
        let is_reached = |index: usize| {
            let (line, when) = &lines[index];
            let comes_first = |ahead: &Line| matches!(ahead.kind, LineKind::Exactly(_)) || is_base(line);
            let ahead = lines[..index].iter().take_while(|(ahead, _)| comes_first(ahead));
            let ahead = ahead.enumerate().filter(|(at, (_, when))| *at < MOST_AHEAD || *when == Expr::YES);
            self.can_hold(
                &ahead.map(|(_, (_, when))| (when, false)).chain([(when, true)]).collect::<Vec<_>>(),
            )
        };
        let shown =
            (0..lines.len()).filter(|&index| self.shows(&lines[index].0.provenance) && is_reached(index));
        shown.map(|index| lines[index].clone()).collect()
    }

    /// The titles, in quotes, of the house rules that change a value and are printed elsewhere.
    pub(super) fn changers_of(&self, value: &Value) -> Vec<String> {
        let own = if let Lines::After(book) = self.lines.get() { Some(book) } else { self.only };
        let is_later = |line: &Line| line.provenance.book > own.max(value.provenance.book);
        let others = value.lines.iter().filter(|line| !self.shows(&line.provenance) && is_later(line));
        let mut titles: Vec<_> = others.filter_map(|line| self.house_rule(&line.provenance)).collect();
        titles.dedup();
        titles.iter().rev().map(|title| format!("“{title}”")).collect()
    }

    pub(super) fn changed_elsewhere(&self, value: &Value) -> Option<Text> {
        let titles = self.changers_of(value);
        let rules = if titles.len() == 1 { "rule" } else { "rules" };
        let titles = listed(titles, "and");
        let words = format!("See also the house {rules} {titles}.");
        (!titles.is_empty()).then(|| Text::new().emphasis(words))
    }

    pub(super) fn value(&self, id: ValueId, parts: &Parts) -> Vec<Block> {
        let value = &self.rules.values[id];
        let mut blocks = self.lines_of(id, parts);
        let is_wanted = self.lines.get() != Lines::Unworded
            || value.lines.iter().any(|line| self.shows(&line.provenance))
            || self.shows(&value.provenance);
        let set = if matches!(blocks.last(), Some(Block::Together(_))) { Block::Paragraph } else { bullet };
        blocks.extend(self.changed_elsewhere(value).filter(|_| is_wanted).map(set));
        blocks
    }

    fn lines_of(&self, id: ValueId, parts: &Parts) -> Vec<Block> {
        let value = &self.rules.values[id];
        let mut lines = self.live_lines(value);
        // A row with no name has been told elsewhere.
        lines.retain(|(line, _)| line.provenance.label.as_deref() != Some(""));
        let is_labelled = lines.iter().any(|(line, _)| line.provenance.label.is_some());
        let ask = Ask::ALL.get(id.0 as usize).copied().filter(|_| !is_labelled);
        if let Some(ask) =
            ask.filter(|&ask| templates(ask).is_some() && lines.len() <= MOST_CASES && value.chart.is_none())
        {
            return self.statements(ask, &lines, parts).into_iter().collect();
        }
        if let Some(bans) =
            ask.filter(|&ask| ask == Ask::Going).and_then(|_| self.closed_ground(&lines, parts))
        {
            return bans;
        }
        let is_settled = lines.iter().any(|(line, when)| is_base(line) && *when == Expr::YES);
        let is_idle = |line: &Line| line.kind.amount() == Some(&Expr::Constant(Constant::Going(Going::Full)));
        let is_whole = self.only.is_none() && self.lines.get() == Lines::Unworded;
        lines.retain(|(line, when)| !(*when == Expr::YES && is_idle(line) && is_whole));
        let entries = self.entries(value, &lines, parts);
        let is_a_table = is_labelled || self.lines.get() == Lines::Tabled && entries.len() > 1;
        let listing = match entries.len() {
            0 => None,
            count if count <= MOST_IN_A_SENTENCE && !is_a_table => Some(self.sentence(value, &entries)),
            _ => Some(self.columns(value, &entries)),
        };
        let chart = value.chart.as_ref().filter(|_| self.shows(&value.provenance) && !is_settled);
        listing.into_iter().chain(chart.and_then(|chart| self.grid(id, chart, parts))).collect()
    }

    /// A value without its title, and whether it is one figure. None for a chart, or one that has no lines.
    pub(super) fn cases(&self, id: ValueId) -> Option<(String, bool)> {
        let value = &self.rules.values[id];
        let lines = self.live_lines(value);
        let is_one = matches!(&lines[..], [(_, when)] if *when == Expr::YES);
        let words = self.run_on(&self.entries(value, &lines, &Parts::PLAIN), true).to_plain();
        (!lines.is_empty() && value.chart.is_none()).then_some((words, is_one))
    }

    fn entries(&self, value: &Value, lines: &[(&'a Line, Expr)], parts: &Parts) -> Vec<WordedLine<'a>> {
        let has_modifiers = value.lines.iter().any(|line| !is_base(line) && self.may_read(&line.provenance));
        let entry = |(line, when): &(&'a Line, Expr)| WordedLine {
            line,
            amount: self.line_amount(value, line, parts),
            is_final: has_modifiers && matches!(line.kind, LineKind::Exactly(_)),
            when: (self.label(&line.provenance))
                .filter(|label| !label.is_empty() && !matches!(self.lines.get(), Lines::UpTo(_)))
                .or_else(|| (*when != Expr::YES).then(|| self.tag(when, parts))),
            is_assumed: self.is_assumed(&line.provenance, line.kind.amount()),
        };
        lines.iter().map(entry).collect()
    }

    fn line_amount(&self, value: &Value, line: &Line, parts: &Parts) -> String {
        let is_dice = value.printed().to_lowercase().contains("dice");
        let base = |amount: &Expr| match self.constant(amount) {
            Some(Constant::Percentage(percent)) if value.ty == Type::Chance => {
                self.literal(Constant::Chance(Chance::percent(percent)))
            }
            Some(Constant::Truth(truth)) => if truth { "yes" } else { "no" }.to_owned(),
            Some(Constant::Length(0.0)) => "none".to_owned(),
            None if matches!(amount, Expr::Figure(Figure::Strength, _)) && !is_dice => {
                self.amount(amount, parts)
            }
            Some(_) | None => self.entry(amount, parts),
        };
        match &line.kind {
            LineKind::Exactly(amount) | LineKind::Plain(amount) => base(amount),
            LineKind::Halve if value.ty == Type::Number => "halved (round up)".to_owned(),
            LineKind::Halve => "halved".to_owned(),
            LineKind::Add(amount) => self.modifier(value, amount, parts),
        }
    }

    fn modifier(&self, value: &Value, amount: &Expr, parts: &Parts) -> String {
        let opposite = self.opposite(amount);
        let (is_negative, size, figure) = match (self.constant(amount), &opposite) {
            (Some(Constant::Move(roll)), _) if roll.is_diced() => {
                (false, amount, Some(self.operand(amount, parts)))
            }
            (Some(Constant::Move(roll)), _) => (roll.flat < 0.0, amount, Some(self.length(roll.flat.abs()))),
            // Only whole pips can be added to a roll.
            (Some(bonus), _) if value.ty == Type::Chance => {
                (bonus.number() < 0.0, amount, Some(exactly(bonus.number().trunc().abs())))
            }
            (Some(bonus), _) => (
                bonus.number() < 0.0,
                amount,
                Some(self.literal(Constant::amount(bonus.ty(), bonus.number().abs()))),
            ),
            (None, Some(inner)) => (true, inner, self.rate(inner)),
            (None, None) => (false, amount, self.rate(amount).or_else(|| self.one_for_each(amount))),
        };
        let size = figure.clone().unwrap_or_else(|| self.operand(size, parts));
        // A bonus always makes a roll easier, so it comes off a roll that must be low.
        let (is_taken_off, [to, from]) = match (value.ty == Type::Chance).then(|| self.is_rolled_low(value)) {
            None => (is_negative, [""; 2]),
            Some(Some(is_low)) => (is_negative != is_low, [" to the roll", " from the roll"]),
            Some(None) => return format!("{} by {size}", if is_negative { "harder" } else { "easier" }),
        };
        match (figure, is_taken_off) {
            (Some(_), _) => format!("{}{size}{to}", if is_taken_off { "−" } else { "+" }),
            (None, true) => format!("subtract {size}{from}"),
            (None, false) => format!("add {size}{to}"),
        }
    }

    /// "1 per support", of a value whose title is what it counts.
    fn one_for_each(&self, amount: &Expr) -> Option<String> {
        let Expr::Value { value, unit: Who::Unit, enemy: None } = amount else { return None };
        let counts =
            self.rules.values[*value].expressions().any(|it| it.has_part(|it| matches!(it, Expr::Count(_))));
        let title = lowered(&self.rules.values[*value].printed());
        let each = title.strip_suffix('s').filter(|_| counts && is_plural(&title))?;
        self.mention_value(*value);
        Some(format!("1 per {each}"))
    }

    /// Whether a chance is one of rolling low, if that is the same in every case.
    fn is_rolled_low(&self, value: &Value) -> Option<bool> {
        let lines = value.lines.iter().filter(|line| is_base(line) && self.may_read(&line.provenance));
        let cells = value.chart.iter().flat_map(|chart| &chart.rows).flat_map(|row| &row.cells);
        let mut ways = lines.filter_map(|line| line.kind.amount()).chain(cells).map(|amount| {
            match (self.constant(amount), amount) {
                (Some(Constant::Chance(chance)), _) => Some(chance.at_most),
                (None, Expr::Value { value, .. }) if self.rules.values[*value].ty == Type::Chance => {
                    self.is_rolled_low(&self.rules.values[*value])
                }
                (None, Expr::Param(_)) => None,
                // A percentage, or `at most`.
                _ => Some(true),
            }
        });
        ways.next()?.filter(|&first| ways.all(|way| way == Some(first)))
    }

    fn sentence(&self, value: &Value, entries: &[WordedLine]) -> Block {
        let title = capitalised(&value.printed());
        let runs_on = entries.len() == 1 && (title.ends_with("within") || title.ends_with("up to"));
        let title = Text::new().strong(if runs_on { title } else { format!("{title}:") }).plain(" ");
        let are_all_assumed = entries.iter().all(|entry| entry.is_assumed);
        bullet(title.then(self.run_on(entries, are_all_assumed)).plain(".").assumed_if(are_all_assumed))
    }

    /// `is_marked` if whatever holds it tells of its assumptions.
    fn run_on(&self, entries: &[WordedLine], is_marked: bool) -> Text {
        let mut text = Text::new();
        for (index, entry) in entries.iter().enumerate() {
            let otherwise = if index > 0 && is_base(entry.line) { "otherwise " } else { "" };
            let words = match &entry.when {
                Some(when) if entry.is_formula() => format!("{otherwise}{}, {}", linked(when), entry.amount),
                Some(when) => format!("{otherwise}{} {}", entry.amount, linked(when)),
                None => format!("{otherwise}{}", entry.amount),
            };
            text = text.plain(if index == 0 { "" } else { "; " }).plain(words);
            text = text.plain(if entry.is_final { ", with no modifiers" } else { "" });
            text = self.credited(text, &entry.line.provenance).assumed_if(entry.is_assumed && !is_marked);
        }
        text
    }

    /// Whether a reader could take two of these lines for his. An author who names the rows keeps them apart himself.
    fn may_overlap(&self, cases: &[WordedLine]) -> bool {
        let conditions: Vec<&Expr> = cases.iter().filter_map(|it| it.line.condition.as_ref()).collect();
        let meets_a_later = |at: usize| {
            conditions[at + 1..].iter().any(|later| self.can_hold(&[(conditions[at], true), (later, true)]))
        };
        cases.iter().any(|it| it.line.provenance.label.is_none())
            && (conditions.len() > MOST_CASES || (0..conditions.len()).any(meets_a_later))
    }

    /// The best first, where the order means nothing and each is a plain figure. A row for all the others stays last.
    fn put_in_order(&self, cases: &mut [&WordedLine]) {
        let size = |it: &WordedLine| match self.constant(it.line.kind.amount()?)? {
            Constant::Move(roll) => Some(roll.average()),
            Constant::Chance(chance) => Some(chance.probability()),
            Constant::Length(figure) | Constant::Number(figure) => Some(figure),
            Constant::Percentage(_) | Constant::Dice(_) | Constant::Angle(_) => None,
            Constant::Truth(_) | Constant::Going(_) | Constant::Point(_) => None,
        };
        let is_for_the_rest = |it: &WordedLine| {
            let words = it.when.as_deref().unwrap_or("other").to_lowercase();
            it.line.condition.is_none()
                && ["other", "rest", "else", "any"].iter().any(|it| words.contains(it))
        };
        let count = cases.iter().take_while(|it| !is_for_the_rest(it)).count();
        let book = cases.first().map(|it| it.line.provenance.book);
        if cases.iter().all(|it| size(it).is_some() && !it.is_final && Some(it.line.provenance.book) == book)
        {
            cases[..count].sort_by(|a, b| size(b).unwrap_or(0.0).total_cmp(&size(a).unwrap_or(0.0)));
        }
    }

    fn columns(&self, value: &Value, entries: &[WordedLine]) -> Block {
        let are_all_assumed = entries.iter().all(|entry| entry.is_assumed);
        let title = Text::from(capitalised(&value.printed())).assumed_if(are_all_assumed);

        let cases = entries.iter().filter(|entry| is_base(entry.line)).count();
        let hinted = |title: Text, hint: &str| title.plain(" ").aside(hint);
        let is_ordered = self.may_overlap(&entries[..cases.saturating_sub(1)]);
        // What holds for every unit needs no row.
        let start = entries.first().filter(|it| cases == 1 && it.when.is_none() && entries.len() > 1);
        let title = match start {
            Some(start) => {
                let title = self.credited(title.plain(format!(": {}", start.amount)), &start.line.provenance);
                title.assumed_if(start.is_assumed && !are_all_assumed)
            }
            None if is_ordered => hinted(title, "(take the first that fits)"),
            None => title,
        };
        let mut rows = vec![Row::Band { text: title, depth: 0 }];
        let mut entries: Vec<&WordedLine> = entries.iter().collect();
        if !is_ordered {
            self.put_in_order(&mut entries[..cases]);
        }
        for (index, entry) in entries.iter().enumerate().skip(usize::from(start.is_some())) {
            if index == cases && cases > 0 && start.is_none() {
                let text = if entries.len() == cases + 1 { "Modifier" } else { "Modifiers" };
                rows.push(Row::Band { text: text.into(), depth: 1 });
            }
            let when = match &entry.when {
                Some(when) => when
                    .strip_prefix('(')
                    .map_or_else(|| capitalised(when), |it| format!("({}", capitalised(it))),
                None if !is_base(entry.line) => "Always".to_owned(),
                None => "Otherwise".to_owned(),
            };
            let when = Text::from(when);
            let when = if entry.is_final { hinted(when, "(no modifiers)") } else { when };
            let when =
                self.credited(when, &entry.line.provenance).assumed_if(entry.is_assumed && !are_all_assumed);
            let amount = capitalised(&entry.amount).into();
            rows.push(Row::Cells(vec![when, amount]));
        }
        let mut amounts = entries.iter().skip(usize::from(start.is_some())).map(|entry| &entry.amount);
        let has_formulas = amounts.any(|amount| amount.chars().count() > LONGEST_FIGURE);
        let columns =
            vec![Column::new("", Align::Left, 4), Column::new("", Align::Left, 3 * u32::from(has_formulas))];
        Block::Together(vec![Block::Table(Table { columns, rows })])
    }
}

fn is_base(line: &Line) -> bool {
    matches!(line.kind, LineKind::Exactly(_) | LineKind::Plain(_))
}
