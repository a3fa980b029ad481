//! A copy of a setup with the same ids, in which all that the viewer may not know is blank.

use std::collections::{BTreeMap, BTreeSet};

use super::places::{self, Told};
use super::references::Refers;
use super::rules::{RulesKept, RulesKnown};
use super::troops::TroopsKnown;
use super::{Knowledge, Mentions, Viewer, decisions};
use crate::prose;
use crate::rules::{DecisionId, Expr, FactId, ForceId, GroupId, List, PlaceId, SideId, UnitId};
use crate::setup::{
    Heading, RulesSource, ScoreLine, ScoreRule, Setup, Special, UmpireFact, VictoryLine, Worded,
};

/// Stands for a condition that the viewer is told only in the author's words.
const UNTOLD: Expr = Expr::NO;

/// What is not blank, or is named by something that is not.
pub(super) struct Kept {
    pub units: List<UnitId, bool>,
    pub groups: List<GroupId, bool>,
    pub forces: List<ForceId, bool>,
    pub places: List<PlaceId, bool>,
    pub facts: List<FactId, bool>,
    pub decisions: List<DecisionId, bool>,
    pub rules: RulesKept,
}

/// `own_hidden` is what he is told of a hidden piece that his own orders name.
pub(super) fn blanked(
    whole: &Setup,
    viewer: Viewer,
    own_hidden: Told,
    has_house_rules: bool,
) -> (Setup, Kept) {
    let Setup {
        title,
        variant,
        heading,
        table,
        measuring,
        base_width,
        rescaling,
        grid,
        turns,
        first,
        // Their values stand wherever they are used, and are known where those statements are.
        params: _,
        facts,
        decisions: _,
        specials,
        places,
        sides,
        groups: _,
        units,
        forces,
        scores,
        victory,
        rules: _,
        rules_source: _,
        knowledge: _,
    } = whole;
    let known = TroopsKnown::to(whole, viewer);
    let groups = known.groups();
    let open_scores = SideId::BOTH.map(|side| whole.is_score_open(side, known.side));
    let scores: Vec<_> = scores.iter().filter_map(|line| score(&known, line, open_scores)).collect();
    let victory: Vec<_> = victory.iter().filter_map(|line| victory_line(&known, line)).collect();
    let mut objectives = Mentions::of(&victory);
    objectives.add(&scores);
    groups.iter().for_each(|group| objectives.add(&group.goals));

    let mut read = objectives.clone();
    let blinds = known.blinds();
    blinds.iter().for_each(|blinds| read.add(&blinds.places));
    let (rules, kept_rules) = RulesKnown::with(&known, has_house_rules).blanked(&mut read);
    let (decisions, told_decisions) = decisions::blanked(&known, &groups, &mut read);
    let told = places::told(whole, known.side, &groups, &read.places, own_hidden);
    for group in groups.iter() {
        read.add(&group.start);
        read.add(&group.arrival);
        read.add(&group.held_until);
        read.add(&group.plan);
    }
    let mut glimpses = BTreeMap::new();
    let known_forces = forces.ids().map(|id| {
        let (force, glimpse) = known.force(id, &objectives, |place| told[place] == Told::All);
        glimpses.extend(glimpse.map(|glimpse| (id, glimpse)));
        force
    });
    let mut setup = Setup {
        title: title.clone(),
        variant: variant.clone(),
        heading: public_heading(heading),
        table: *table,
        measuring: *measuring,
        base_width: *base_width,
        rescaling: *rescaling,
        grid: *grid,
        turns: turns.clone(),
        first: *first,
        params: Vec::new(),
        facts: facts.entries().map(|(id, it)| fact(it, read.facts.contains(&id))).collect(),
        decisions,
        specials: specials.iter().filter(|special| reads_special(&known, special)).cloned().collect(),
        places: places.ids().map(|id| places::place(whole, id, &told)).collect(),
        sides: sides.clone(),
        groups,
        units: units.ids().map(|id| known.unit(id)).collect(),
        forces: known_forces.collect(),
        scores,
        victory,
        rules,
        rules_source: RulesSource::default(),
        knowledge: Knowledge { viewer, glimpses, blinds },
    };
    add_what_texts_show(&mut setup, whole);
    let kept = Kept {
        forces: forces.ids().map(|id| read.forces.contains(&id)).collect(),
        places: places.ids().map(|id| told[id] != Told::Nothing || read.places.contains(&id)).collect(),
        facts: facts.ids().map(|id| read.facts.contains(&id)).collect(),
        decisions: told_decisions.entries().map(|(id, &it)| it || read.decisions.contains(&id)).collect(),
        units: known.units,
        groups: known.groups,
        rules: kept_rules,
    };
    (setup, kept)
}

/// What happened, and the books that tell of it, would spoil the game.
fn public_heading(heading: &Heading) -> Heading {
    let Heading {
        date,
        place,
        author,
        sources: _,
        background,
        aftermath: _,
        design_notes: _,
        is_markdown,
        logo,
        images: _,
        system,
        scale,
        clock,
    } = heading.clone();
    Heading {
        date,
        place,
        author,
        sources: Vec::new(),
        background,
        aftermath: None,
        design_notes: None,
        is_markdown,
        logo,
        images: BTreeMap::new(),
        system,
        scale,
        clock,
    }
}

/// A picture or a param is known to whoever reads a text that shows it.
fn add_what_texts_show(known: &mut Setup, whole: &Setup) {
    let texts = || known.long_texts().filter(|_| whole.heading.is_markdown);
    let paths: BTreeSet<_> = texts().flat_map(prose::pictures).chain(known.heading.logo.clone()).collect();
    let names: BTreeSet<_> =
        texts().flat_map(|text| prose::quoted_names(text).map(|name| text[name].to_lowercase())).collect();
    known.heading.images =
        whole.heading.images.clone().into_iter().filter(|(path, _)| paths.contains(path)).collect();
    known.params = whole.params.iter().filter(|param| names.contains(&param.name)).cloned().collect();
}

fn fact(fact: &UmpireFact, is_read: bool) -> UmpireFact {
    let UmpireFact { name, title, value: _ } = fact.clone();
    let (name, title) = if is_read { (name, title) } else { Default::default() };
    UmpireFact { name, title, value: false }
}

fn reads_special(known: &TroopsKnown, special: &Special) -> bool {
    let Special { title: _, text: _, side } = special;
    side.is_none_or(|side| known.is_own(side))
}

fn reads_victory_line(reader: Option<SideId>, line: &VictoryLine) -> bool {
    let VictoryLine { winner, level: _, at_once: _, condition: _, secret } = line;
    !secret || (winner.is_some() && *winner == reader)
}

fn victory_line(known: &TroopsKnown, line: &Worded<VictoryLine>) -> Option<Worded<VictoryLine>> {
    let mut line = reads_victory_line(known.side, &line.rule).then(|| line.clone())?;
    if words_a_secret(known, &line) {
        line.rule.condition = Some(UNTOLD);
    }
    Some(line)
}

impl Setup {
    /// Points that only secret lines count are as secret as those lines.
    pub(crate) fn is_score_open(&self, side: SideId, reader: Option<SideId>) -> bool {
        let lines = self.victory.iter().map(|line| &line.rule);
        let mut readers = lines.filter(|line| Mentions::of(*line).scores.contains(&side)).peekable();
        readers.peek().is_none() || readers.any(|line| reads_victory_line(reader, line))
    }
}

fn score(known: &TroopsKnown, line: &Worded<ScoreLine>, open: [bool; 2]) -> Option<Worded<ScoreLine>> {
    let ScoreLine { side, points: _, rule: _, secret } = line.rule;
    let mut line = (known.is_own(side) || (!secret && open[side])).then(|| line.clone())?;
    if words_a_secret(known, &line) {
        line.rule.rule = ScoreRule::If(UNTOLD);
    }
    Some(line)
}

/// Whether the author's wording stands in for something hidden, so that all else that the line names may tell of it.
fn words_a_secret(known: &TroopsKnown, line: &Worded<impl Refers>) -> bool {
    let (whole, named) = (known.whole, Mentions::of(line));
    line.printed.is_some()
        && (named.forces.iter().any(|&force| known.is_hidden(force))
            || named.units.iter().any(|&unit| !known.knows_unit(unit))
            || named.places.iter().any(|&place| whole.is_concealed(place))
            || named.decisions.iter().any(|&decision| whole.decisions[decision].secret))
}
