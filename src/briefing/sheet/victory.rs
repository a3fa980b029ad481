//! What wins.

use std::collections::{BTreeMap, BTreeSet};

use super::{nonempty, section};
use crate::document::{Align, Block, Column, Row, Span, Table, Text};
use crate::english::{capitalised, listed, sentence};
use crate::geometry::Form;
use crate::rules::{Expr, FactId, Measure, PlaceId, SideId};
use crate::setup::{Mentions, PlaceRole, VictoryLine, Worded};
use crate::wording::{Voice, length};

/// A longer result may take two lines.
const LONGEST_RESULT: usize = 48;

pub(super) fn blocks(voice: &Voice) -> Vec<Block> {
    let lines: Vec<_> = voice.setup.victory.iter().collect();
    let mut named = Mentions::default();
    let rows: Vec<Row> = (1..)
        .zip(&lines)
        .map(|(number, &line)| row(&voice_for(voice, Mentions::of(line), &mut named), number, line))
        .collect();
    let is_long = lines.iter().any(|line| voice.result(&line.rule).chars().count() > LONGEST_RESULT);
    let columns = [(Align::Right, 0), (Align::Left, if is_long { 2 } else { 0 }), (Align::Left, 3)];
    let columns = columns.map(|(align, share)| Column::new("", align, share)).into();
    let list = match nonempty(rows) {
        Some(rows) => vec![Block::paragraph(how_to_read(&lines)), Block::Table(Table { columns, rows })],
        None => vec![Block::paragraph("The umpire will judge the result.")],
    };
    let heading = if voice.setup.is_umpires() { "Victory" } else { "How to win" };
    let notes = nonempty(definitions(&voice.with_squares(false), &lines))
        .map(|notes| Block::Compact(vec![Block::paragraph(notes.join(" "))]));
    let all = list.into_iter().chain(scores(voice, &mut named)).chain(goals(voice)).chain(notes);
    vec![Block::Together(section(heading, all))]
}

/// A line gives squares only if it names a place, or counts an exit, that those above it have not.
fn voice_for<'a>(voice: &Voice<'a>, line: Mentions, named: &mut Mentions) -> Voice<'a> {
    let is_new = !(line.places.is_subset(&named.places) && line.exits.is_subset(&named.exits));
    named.places.extend(line.places);
    named.exits.extend(line.exits);
    voice.with_squares(is_new)
}

fn how_to_read(lines: &[&Worded<VictoryLine>]) -> &'static str {
    let is_early = lines.iter().any(|line| line.rule.at_once);
    match (lines.len(), is_early) {
        (1, false) => "The result is judged when the last turn ends.",
        (_, false) => {
            "When the last turn ends, read down the list: the first line that is met is the result."
        }
        (_, true) => {
            "After the last turn, the first line that is met is the result. One marked “at once” ends the game after any turn."
        }
    }
}

fn row(voice: &Voice, number: usize, line: &Worded<VictoryLine>) -> Row {
    let rule = &line.rule;
    let is_bold = voice.setup.is_umpires() || rule.winner == voice.setup.own_side();
    let result = if is_bold { Span::Strong(voice.result(rule)) } else { Span::Plain(voice.result(rule)) };
    let mut result = Text::new().with(result);
    if rule.at_once {
        result = result.plain(", ").emphasis("at\u{a0}once");
    }
    let requirement = match &line.printed {
        // There is nothing more to tell of a line that always holds.
        Some(printed) if rule.condition.is_none() => sentence(printed).into(),
        _ => voice.worded(line, |line| voice.requirement(line)),
    };
    let requirement = if rule.secret { kept_secret(voice, requirement, rule.winner) } else { requirement };
    Row::Cells(vec![number.to_string().into(), result, requirement])
}

fn kept_secret(voice: &Voice, line: Text, owner: Option<SideId>) -> Text {
    let kept_from = owner.map_or_else(|| "both sides".to_owned(), |side| voice.side(side.other()));
    line.plain(" ").aside(format!("(Kept secret from {kept_from}.)"))
}

fn scores(voice: &Voice, named: &mut Mentions) -> Option<Block> {
    let first = voice.setup.own_side().unwrap_or(SideId::First);
    let lists = [first, first.other()].into_iter().filter_map(|side| {
        let lines = voice.setup.scores.iter().filter(|line| line.rule.side == side);
        let lines = lines.map(|line| {
            let voice = &voice_for(voice, Mentions::of(line), named);
            let words = voice.worded(line, |line| voice.score(line));
            if line.rule.secret { kept_secret(voice, words, Some(side)) } else { words }
        });
        let lines = nonempty(lines.collect())?;
        let heading = capitalised(voice.side_does(side, "score", "").trim_end());
        Some(Block::Together(vec![Block::subheading(heading), Block::bullets(lines)]))
    });
    match lists.collect::<Vec<_>>() {
        both if both.len() == 2 => Some(Block::Together(vec![Block::Columns(both)])),
        mut one => one.pop(),
    }
}

fn goals(voice: &Voice) -> Option<Block> {
    let setup = voice.setup;
    let goals = setup.goals().map(|(group, goal)| {
        let player = setup.player_of(group).and_then(|it| setup.groups[it].player.as_ref());
        let whose = player.filter(|_| setup.is_umpires()).map(|it| format!("{it}: ")).unwrap_or_default();
        let voice = voice.for_side(setup.groups[group].side);
        let test = voice.worded(goal, |goal| format!("Met if {}.", voice.condition(&goal.condition)));
        Text::new().strong(whose + &sentence(&goal.rule.title)).plain(" ").then(test)
    });
    let goals = nonempty(goals.collect())?;
    let (heading, note) = match (setup.is_umpires(), goals.len()) {
        (true, _) => {
            ("The players’ own goals", "Each is known to its player alone, and judged when the game ends.")
        }
        (false, 1) => {
            ("Your own goal", "Only you and the umpire know of it. It is judged when the game ends.")
        }
        (false, _) => {
            ("Your own goals", "Only you and the umpire know of them. They are judged when the game ends.")
        }
    };
    Some(Block::Together(vec![Block::subheading(heading), Block::bullets(goals), Block::note(note)]))
}

/// What the terms that the lines use mean at the table.
fn definitions(voice: &Voice, lines: &[&Worded<VictoryLine>]) -> Vec<String> {
    let setup = voice.setup;
    let is_shown = |printed: &Option<String>| printed.is_none() || voice.tells_of_playtests;
    let conditions =
        lines.iter().filter(|line| is_shown(&line.printed)).flat_map(|line| &line.rule.condition);
    let scores = setup.scores.iter().filter(|line| is_shown(&line.printed));
    let (mut measures, mut facts) = (Vec::new(), BTreeSet::<FactId>::new());
    let goals =
        setup.goals().filter(|(_, goal)| is_shown(&goal.printed)).map(|(_, goal)| &goal.rule.condition);
    for expr in conditions.chain(scores.map(|line| line.rule.rule.expr())).chain(goals) {
        expr.walk(&mut |part| match part {
            Expr::Measure(measure) => measures.push(*measure),
            Expr::Judged(fact) => facts.extend([fact]),
            _ => {}
        });
    }
    let uses = |wanted: fn(&Measure) -> bool| measures.iter().any(wanted);
    let mut notes = Vec::new();
    if uses(|measure| matches!(measure, Measure::Holds(..) | Measure::Controls(..))) {
        notes.push(
            "To hold a place, have the centre of a fighting unit in it while the other side has none."
                .to_owned(),
        );
        let held = measures.iter().filter_map(|it| match it {
            Measure::Holds(_, place) | Measure::Controls(_, place) => Some(*place),
            _ => None,
        });
        notes.extend(extents(voice, held.collect()));
    }
    if uses(|measure| matches!(measure, Measure::Controls(..))) {
        notes.push("The side that last held a place controls it.".to_owned());
        let starts =
            nonempty(SideId::BOTH.into_iter().filter_map(|side| first_control(voice, side)).collect());
        notes.extend(starts.map(|starts| format!("At the start {}.", starts.join(", and "))));
    }
    if uses(|measure| matches!(measure, Measure::Lost(_))) {
        notes.push("A unit is lost when it is destroyed, routed, broken or captured.".to_owned());
    }
    if uses(|measure| matches!(measure, Measure::Standing(_))) {
        notes.push("Units still to arrive count as in play.".to_owned());
    }
    if uses(|measure| matches!(measure, Measure::Strength(_))) {
        notes.push(
            "What a force has left includes troops still to arrive, and those that have got away.".to_owned(),
        );
    }
    if uses(|measure| matches!(measure, Measure::Losses(_))) {
        notes.push("Losses are out of a force’s full strength, arrived or not.".to_owned());
    }
    if voice.setup.is_umpires() {
        facts.extend(setup.facts.ids());
    }
    notes.extend(facts.into_iter().map(|fact| {
        let fact = &setup.facts[fact];
        let taken = format!(" (playtests take it that this is {})", if fact.value { "so" } else { "not so" });
        let taken = if voice.tells_of_playtests { &taken } else { "" };
        format!("The umpire judges whether {}{taken}.", voice.lowered(fact.title.trim_end_matches('.')))
    }));
    notes
}

fn first_control(voice: &Voice, side: SideId) -> Option<String> {
    let is_held = |&place: &PlaceId| voice.setup.places[place].controlled_by == Some(side);
    let places =
        nonempty(voice.setup.places.ids().filter(is_held).map(|place| voice.place(place)).collect())?;
    Some(voice.side_does(side, "control", &listed(places, "and")))
}

/// How far the markers among these reach, which their squares would overstate.
fn extents(voice: &Voice, places: BTreeSet<PlaceId>) -> impl Iterator<Item = String> {
    let mut by_reach = BTreeMap::<String, Vec<String>>::new();
    for id in places {
        let place = &voice.setup.places[id];
        if let (PlaceRole::Marker, &Form::Circle { radius, .. }) = (&place.role, place.shape.form())
            && radius > 0.0
        {
            by_reach.entry(length(voice.setup, radius)).or_default().push(voice.place(id));
        }
    }
    let note = |(reach, places): (String, Vec<String>)| {
        format!("For {}, that is within {reach} of its mark on the map.", listed(places, "and"))
    };
    by_reach.into_iter().map(note)
}
