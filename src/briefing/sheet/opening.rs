//! The author's own words: the title, the story, the briefings, the aftermath and the sources.

use super::{led_by, prose, section};
use crate::document::{Block, Masthead, Text, kept_apart};
use crate::english::{capitalised, counted, curled, listed};
use crate::rules::{BookKind, SideId};
use crate::setup::{Setup, Viewer};
use crate::wording::{Voice, size};

/// The most letters of story and briefing that stand side by side above the map.
const MOST_BESIDE: usize = 2600;
/// Fewer letters than this make too few lines for two columns.
const LEAST_IN_COLUMNS: usize = 420;

pub(super) fn masthead(voice: &Voice, reader: &str, is_draft: bool) -> Block {
    let setup = voice.setup;
    let heading = &setup.heading;
    let length = match setup.turn_range() {
        (least, most) if most > least => format!("{least} to {most} turns"),
        (count, _) => counted(count, "turn"),
    };
    let particulars = [
        setup.variant.as_ref().map(|variant| format!("Variant: {}", variant.title)),
        Some(rules_in_force(setup)),
        Some(format!("Table {}", size(setup, setup.table.width, setup.table.depth))),
        super::scale::particular(setup),
        Some(length).filter(|_| setup.turns.printed.is_none()),
        heading.scale.clone(),
        heading.author.as_ref().map(|author| format!("By {}", voice.lowered(author))),
    ];
    let setting: Vec<String> =
        [&heading.place, &heading.date].into_iter().flatten().map(|words| kept_apart(words)).collect();
    Block::Masthead(Masthead {
        reader: if is_draft { format!("Draft, not for play · {reader}") } else { reader.to_owned() },
        title: curled("", &setup.title),
        logo: heading.logo.as_ref().and_then(|path| heading.images.get(path)).cloned(),
        setting: curled("", &setting.join(" · ")),
        particulars: particulars.iter().flatten().map(|it| curled("", it)).collect(),
    })
}

/// "Lasalle rules, with Wagons", or "For Black Powder".
fn rules_in_force(setup: &Setup) -> String {
    let name = match (&setup.heading.system, setup.rules.ruleset().map_or("", |book| &book.title)) {
        (Some(system), _) => format!("For {system}"),
        (None, title) if title.to_lowercase().contains("rules") => title.to_owned(),
        (None, title) => format!("{title} rules"),
    };
    let options = setup.rules.books.iter().filter(|book| book.kind == BookKind::Option);
    match listed(options.map(|book| book.title.as_str()), "and") {
        options if options.is_empty() => name,
        options => format!("{name}, with {options}"),
    }
}

/// The background and, for a player, the briefing: side by side where they are of a size.
pub(super) fn story(voice: &Voice) -> Vec<Block> {
    let background =
        voice.setup.heading.background.as_deref().map(|text| prose(voice, text)).unwrap_or_default();
    let briefings = voice.setup.own_side().map(|side| briefings(voice, side)).unwrap_or_default();
    if suit_each_other(&background, &briefings) {
        let halves = [section("The situation", background), section("Your briefing", briefings)];
        return vec![Block::Columns(halves.map(Block::Together).into())];
    }
    [section("The situation", in_columns(background)), section("Your briefing", in_columns(briefings))]
        .concat()
}

/// For the umpire: side by side where they are of a size.
pub(super) fn both_briefings(voice: &Voice) -> Vec<Block> {
    let setup = voice.setup;
    let sides = SideId::BOTH.into_iter().filter(|_| setup.is_umpires());
    let told = sides.filter_map(|side| {
        let heading = Block::subheading(capitalised(&setup.side_group(side).title));
        Some([vec![heading], super::nonempty(briefings(voice, side))?].concat())
    });
    let blocks = match told.collect::<Vec<_>>() {
        both if both.len() == 2 && suit_each_other(&both[0], &both[1]) => {
            vec![Block::Columns(both.into_iter().map(Block::Together).collect())]
        }
        told => told.concat(),
    };
    section("The briefings", blocks)
}

fn suit_each_other(left: &[Block], right: &[Block]) -> bool {
    let (left, right) = (letters(left), letters(right));
    left > 0 && left.max(right) <= 3 * left.min(right) && left + right <= MOST_BESIDE
}

fn in_columns(prose: Vec<Block>) -> Vec<Block> {
    let is_plain =
        prose.iter().all(|block| matches!(block, Block::Paragraph(text) if !text.is_right_to_left()));
    if is_plain && (LEAST_IN_COLUMNS..=MOST_BESIDE).contains(&letters(&prose)) {
        vec![Block::Columns(prose)]
    } else {
        prose
    }
}

fn letters(prose: &[Block]) -> usize {
    let count = |text: &Text| text.to_plain().chars().count();
    let of_block = |block: &Block| match block {
        Block::Paragraph(text) => count(text),
        Block::Subheading(text) => count(text),
        Block::Bullets(items) | Block::Steps(items) | Block::StepsFrom(_, items) => {
            items.iter().map(|item| count(&item.text) + letters(&item.inner)).sum()
        }
        Block::Panel(inner) => letters(inner),
        // These need the width of the page.
        Block::Table(_) | Block::Figure(_) => MOST_BESIDE,
        _ => 0,
    };
    prose.iter().map(of_block).sum()
}

/// The side's briefing, then those of its groups that the reader may read.
fn briefings(voice: &Voice, side: SideId) -> Vec<Block> {
    let setup = voice.setup;
    let groups = setup.groups.entries().filter(|(_, group)| group.side == side);
    let briefings = groups.filter_map(|(id, group)| {
        let prose = prose(voice, group.briefing.as_deref()?);
        let lead = match &group.player {
            _ if group.parent.is_none() => return Some(prose),
            _ if matches!(setup.viewer(), Viewer::Player(own) if setup.share_a_player(own, id)) => {
                "For you.".to_owned()
            }
            Some(player) => format!("{} ({player}).", capitalised(&group.title)),
            None => format!("{}.", capitalised(&group.title)),
        };
        Some(led_by(Text::new().strong(lead), prose))
    });
    briefings.flatten().collect()
}

pub(super) fn afterword(voice: &Voice) -> Vec<Block> {
    let setup = voice.setup;
    let [aftermath, notes] = [&setup.heading.aftermath, &setup.heading.design_notes]
        .map(|text| in_columns(text.as_deref().map(|text| prose(voice, text)).unwrap_or_default()));
    let is_played = |kind: BookKind| kind != BookKind::Ruleset || setup.heading.system.is_none();
    let mut of_rules: Vec<&String> =
        setup.rules.books.iter().filter(|book| is_played(book.kind)).flat_map(|book| &book.sources).collect();
    of_rules.dedup();
    // The reference sheet credits them too, so they need no heading to themselves.
    let is_wanted = !setup.heading.sources.is_empty() || setup.heading.system.is_some();
    of_rules.retain(|source| is_wanted && !setup.heading.sources.contains(source));
    let of_rules = of_rules.into_iter().map(|source| format!("Rules: {source}"));
    let sources: Vec<String> = setup.heading.sources.iter().cloned().chain(of_rules).collect();
    let sources = super::nonempty(sources).map(|sources| Block::Compact(vec![Block::bullets(sources)]));
    [section("Aftermath", aftermath), section("Designer’s notes", notes), section("Sources", sources)]
        .concat()
}
