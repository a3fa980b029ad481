//! What goes on each reader's sheet, and in what order.

mod arrivals;
mod break_point;
mod crossing;
mod cut_outs;
mod decisions;
mod deployment;
mod layout;
mod opening;
mod roster;
mod rules;
pub(super) mod scale;
mod shopping;
mod stat_line;
mod track;
mod victory;

use serde::Serialize;

use super::reference;
use crate::document::{Block, Livery, Picture, Text};
use crate::english::{capitalised, curled, direction, listed};
use crate::rules::{Constant, GroupId, SideId};
use crate::setup::{Setup, Viewer};
use crate::wording::Voice;

/// One reader's handout.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Sheet {
    pub title: String,
    /// Whose it is: "Umpire".
    pub reader: String,
    /// None for the umpire.
    pub livery: Option<Livery>,
    pub blocks: Vec<Block>,
    /// The reference sheet and the cut-outs.
    pub annexes: Vec<Block>,
}

/// What a sheet has that does not come from the setup.
pub(crate) struct Extras<'a> {
    pub map: Picture,
    /// The reference sheet, which is the same for every reader. None in a booklet, which has the rules at its back.
    pub reference: Option<Vec<Block>>,
    pub is_draft: bool,
    /// For the umpire, in the order that the map numbers them.
    pub faults: Vec<Text>,
    /// For the umpire, after the orders of battle.
    pub findings: &'a [Block],
}

impl Sheet {
    pub(crate) fn new(setup: &Setup, extras: Extras) -> Self {
        let is_loose = extras.reference.is_some();
        let voice = &Voice::new(setup).with_squares(true).with_playtests(is_loose);
        let reader = curled("", &reader(setup, setup.viewer()));
        let mut blocks = vec![opening::masthead(voice, &reader, extras.is_draft)];
        blocks.extend(opening::story(voice));
        blocks.push(Block::Map(extras.map));
        blocks.extend(section("Faults to mend", nonempty(extras.faults).map(Block::steps)));
        blocks.extend(victory::blocks(voice));
        blocks.extend(opening::both_briefings(voice));
        blocks.extend(decisions::blocks(voice));
        blocks.extend(deployment::blocks(voice));
        blocks.extend(track::blocks(voice));
        let sides = SideId::BOTH.into_iter().filter(|&side| setup.commands(side));
        blocks.extend(sides.map(|side| Block::BesideMap(forces(voice, side))));
        // With no reference sheet beside it, the sheet itself says what its own terrain does.
        let is_bare = !is_loose && setup.heading.system.is_none();
        blocks.extend(rules::blocks(voice, reference::terrain(voice).filter(|_| is_bare)));
        blocks.extend(scale::blocks(setup).into_iter().filter(|_| !is_bare));
        let mut annexes = extras.reference.map(|it| reference_annex(setup, &it)).unwrap_or_default();
        annexes.splice(0..0, (!annexes.is_empty()).then_some(Block::PageBreak));
        if setup.is_umpires() {
            blocks.extend(crossing::blocks(voice));
            blocks.extend_from_slice(extras.findings);
            blocks.extend(shopping::blocks(voice));
            blocks.extend(layout::blocks(voice));
            blocks.extend(opening::afterword(voice));
            annexes.extend(cut_outs::blocks(setup).into_iter().filter(|_| is_loose));
        }
        Self {
            title: curled("", &setup.title),
            reader,
            livery: setup.own_side().map(|side| Livery::of(setup, side)),
            blocks,
            annexes,
        }
    }

    pub(crate) fn map(&self) -> Option<&Picture> {
        self.blocks.iter().find_map(|block| if let Block::Map(map) = block { Some(map) } else { None })
    }
}

/// The reference sheet under its title. A game for another rulebook has none.
pub(crate) fn reference_annex(setup: &Setup, reference: &[Block]) -> Vec<Block> {
    match setup.heading.system {
        Some(_) => Vec::new(),
        None => vec![Block::Part("Reference sheet".into()), Block::Compact(reference.to_vec())],
    }
}

/// A group for each player who gets a sheet of his own: the first of his that has a briefing or a goal.
pub(crate) fn players(setup: &Setup) -> impl Iterator<Item = GroupId> {
    let briefed = setup
        .groups
        .ids()
        .filter(|&id| setup.groups[id].player.is_some() && setup.groups[id].briefing.is_some());
    let mut groups: Vec<GroupId> =
        briefed.chain(setup.goals().filter_map(|(id, _)| setup.player_of(id))).collect();
    groups.sort();
    let mut firsts = Vec::new();
    for group in groups.into_iter().filter(|&id| setup.groups[id].parent.is_some()) {
        if !firsts.iter().any(|&first| setup.share_a_player(first, group)) {
            firsts.push(group);
        }
    }
    firsts.into_iter()
}

fn reader(setup: &Setup, viewer: Viewer) -> String {
    let group = match viewer {
        Viewer::Side(side) => setup.side_group(side),
        Viewer::Player(group) => &setup.groups[group],
        Viewer::Umpire | Viewer::Ground => return "Umpire’s sheet".to_owned(),
    };
    let title = capitalised(&match viewer {
        Viewer::Player(own) => {
            listed(setup.command_of(own).iter().map(|&it| setup.groups[it].title.as_str()), "and")
        }
        Viewer::Side(_) | Viewer::Umpire | Viewer::Ground => group.title.clone(),
    });
    group.player.as_ref().map_or_else(|| title.clone(), |player| format!("{title} ({player})"))
}

fn forces(voice: &Voice, side: SideId) -> Vec<Block> {
    let setup = voice.setup;
    let top = setup.sides[side].group;
    match voice.setup.viewer() {
        Viewer::Player(own) => {
            let own = &setup.command_of(own);
            let rosters = own.iter().flat_map(|&group| {
                let title =
                    (own.len() > 1).then(|| Block::subheading(capitalised(&setup.groups[group].title)));
                title.into_iter().chain(roster::blocks(voice, group))
            });
            let mut blocks = section("Your command", rosters);
            blocks.extend(section("The rest of your side", roster::others(voice, own)));
            blocks
        }
        Viewer::Side(_) => section("Order of battle", roster::blocks(voice, top)),
        Viewer::Umpire | Viewer::Ground => {
            let title = format!("Order of battle: {}", reader(setup, Viewer::Side(side)));
            section(&title, roster::blocks(voice, top))
        }
    }
}

/// One of the scenario's long texts.
fn prose(voice: &Voice, text: &str) -> Vec<Block> {
    let setup = voice.setup;
    if !setup.heading.is_markdown {
        return Block::prose(text);
    }
    let value = |name: &str| {
        Some(match setup.params.iter().find(|param| param.name == name)?.value {
            // A direction and an arc are of one type, so only the name tells them apart.
            Constant::Angle(bearing) if !name.split('_').any(|it| ["arc", "angle"].contains(&it)) => {
                direction(bearing)
            }
            value => voice.value(value),
        })
    };
    Block::markdown(&crate::prose::filled(text, value), &setup.heading.images)
}

/// The blocks under a heading, or nothing if there are none.
fn section(heading: &str, blocks: impl IntoIterator<Item = Block>) -> Vec<Block> {
    let blocks: Vec<Block> = [Block::heading(heading)].into_iter().chain(blocks).collect();
    if blocks.len() > 1 { blocks } else { Vec::new() }
}

fn nonempty<T>(items: Vec<T>) -> Option<Vec<T>> {
    (!items.is_empty()).then_some(items)
}

/// One after another, with a space between.
fn run_on(texts: impl IntoIterator<Item = Text>) -> Text {
    let texts = texts.into_iter().filter(|text| !text.is_empty());
    texts.reduce(|all, next| all.plain(" ").then(next)).unwrap_or_default()
}

/// Prose whose first paragraph opens with `lead`.
fn led_by(lead: Text, mut blocks: Vec<Block>) -> Vec<Block> {
    match blocks.first_mut() {
        Some(Block::Paragraph(first)) if !first.is_right_to_left() => *first = run_on([lead, first.clone()]),
        _ => blocks.insert(0, Block::Subheading(lead)),
    }
    blocks
}
