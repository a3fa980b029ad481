//! The optional, house and special rules.

use super::{led_by, nonempty, section};
use crate::briefing::reference;
use crate::document::{Block, Text};
use crate::english::{listed, sentence};
use crate::rules::{BookId, BookKind, Kind, Param, PassageKind, SideId};
use crate::setup::{Setup, Special};
use crate::wording::Voice;

pub(super) fn blocks(voice: &Voice, terrain: Option<Block>) -> Vec<Block> {
    let setup = voice.setup;
    let has_house_rules = setup.rules.books.iter().any(|book| book.kind == BookKind::HouseRule);
    let sides = SideId::BOTH.into_iter().filter(|_| setup.is_umpires() && has_house_rules);
    let known: Vec<_> = sides.map(|side| (side, setup.known_in_play(side))).collect();
    let kept_from = |id: BookId| {
        let is_kept = |known: &Setup| known.rules.books[id].title != setup.rules.books[id].title;
        listed(known.iter().filter(|(_, known)| is_kept(known)).map(|&(side, _)| voice.side(side)), "and")
    };
    let books = |kind: BookKind| {
        let books = setup.rules.books.entries().filter(move |(_, book)| book.kind == kind);
        books.flat_map(|(id, _)| book(voice, id, &kept_from(id)))
    };
    let settings = nonempty(setup.rules.params.iter().filter_map(|param| setting(voice, param)).collect());
    let mut blocks: Vec<Block> = books(BookKind::Option).chain(books(BookKind::HouseRule)).collect();
    blocks.extend(settings.map(|lines: Vec<String>| {
        Block::Paragraph(Text::new().strong("Changed for this game.").plain(" ").plain(lines.join(" ")))
    }));
    blocks.extend(SideId::BOTH.into_iter().flat_map(|side| own_rules(voice, side)));
    blocks.extend(setup.specials.iter().flat_map(|special| self::special(voice, special)));
    section("Rules for this scenario", blocks.into_iter().chain(terrain).chain(reworded_ground(voice)))
}

/// `kept_from` names the sides whose sheets do not have it, for the umpire.
fn book(voice: &Voice, id: BookId, kept_from: &str) -> Vec<Block> {
    let book = &voice.setup.rules.books[id];
    let kind = if book.kind == BookKind::Option { "optional rule" } else { "house rule" };
    let kind = if kept_from.is_empty() { kind.to_owned() } else { format!("{kind}; kept from {kept_from}") };
    let printed =
        book.printed.iter().flat_map(|words| super::prose(voice, &reference::filled(voice, Some(id), words)));
    // With no reference sheet an option's own wording is printed here, and then needs no summary.
    let is_worded_here = voice.setup.heading.system.is_some()
        && book.kind == BookKind::Option
        && book.passages.iter().any(|passage| passage.kind == PassageKind::Section);
    let notes = book.notes.iter().filter(|_| !is_worded_here);
    let prose = printed.chain(notes.flat_map(|words| Block::prose(words)));
    let mut blocks = led_by(title(&book.title, &kind), prose.collect());
    if book.printed.is_some() && voice.tells_of_playtests {
        blocks.push(Block::note("In bot playtests:"));
    }
    // The reference sheet has every line of an option, so here its own account of itself is enough.
    let is_summed_up =
        book.kind == BookKind::Option && !book.notes.is_empty() && voice.setup.heading.system.is_none();
    if !is_summed_up && (book.printed.is_none() || voice.tells_of_playtests) {
        blocks.extend(reference::book(voice.setup, id));
    } else if let Some(Block::Paragraph(last)) = blocks.last_mut().filter(|_| is_summed_up)
        && let Some(titles) = nonempty(reference::house_rules_that_change(voice, id))
    {
        *last = std::mem::take(last).plain(format!(" But see {}.", listed(titles, "and")));
    }
    blocks
}

/// The reference sheet is common to both sides, so what a side's own `set` changes is told here.
fn own_rules(voice: &Voice, side: SideId) -> Vec<Block> {
    let setup = voice.setup;
    if setup.heading.system.is_some() || setup.rules.params.iter().all(|it| it.values[side] == it.common) {
        return Vec::new();
    }
    let leads = ["Rules that differ for", "Rules that do not apply to"];
    let parts = leads.into_iter().zip(reference::changes_for(voice, side)).filter(|(_, it)| !it.is_empty());
    parts
        .flat_map(|(lead, rules)| [vec![Block::subheading(format!("{lead} {}", voice.side(side)))], rules])
        .flatten()
        .collect()
}

/// The reference sheet has only the author's words for a kind of terrain, and the umpire needs what is played too.
fn reworded_ground(voice: &Voice) -> Option<Block> {
    let setup = voice.setup;
    let is_reworded = |(id, kind): &(_, &Kind)| {
        kind.printed.is_some()
            && voice.tells_of_playtests
            && setup.places.iter().any(|place| place.kind() == Some(*id))
    };
    let kinds = setup.rules.kinds.entries().filter(is_reworded);
    let played = kinds.map(|(_, kind)| {
        sentence(&format!("{}, in bot playtests: {}", kind.title, reference::effects_of(kind)))
    });
    nonempty(played.collect()).map(|played| Block::note(played.join(" ")))
}

/// A param of the rules that the scenario has set, for both sides or for one.
fn setting(voice: &Voice, param: &Param) -> Option<String> {
    let for_side = |side| format!("{} for {}", voice.value(param.values[side]), voice.side(side));
    let mut values =
        Vec::from_iter(SideId::BOTH.into_iter().filter(|&it| param.values[it] != param.common).map(for_side));
    if values.len() < 2 && param.common != param.default {
        let otherwise = if values.is_empty() { "" } else { "otherwise " };
        values.push(format!("{otherwise}{}", voice.value(param.common)));
    }
    let value = nonempty(values)?.join(", and ");
    Some(sentence(&format!("{}: {value}", param.title)))
}

fn special(voice: &Voice, special: &Special) -> Vec<Block> {
    let secrecy =
        special.side.map(|side| format!("; known only to {}", voice.side(side))).unwrap_or_default();
    let unplayed = if voice.tells_of_playtests { "; not played in playtests" } else { "" };
    led_by(
        title(&special.title, &format!("special rule{secrecy}{unplayed}")),
        super::prose(voice, &special.text),
    )
}

fn title(title: &str, kind: &str) -> Text {
    Text::new().strong(title).plain(" ").aside(format!("({kind})"))
}
