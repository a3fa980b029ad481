//! `section` and `printed`.

use std::sync::Arc;

use super::tests::{house_rules, on_one_line, sheet, with_rules};
use super::{alone, plain};
use crate::compile::{Compiler, rules_of, rules_of_document};
use crate::load::{Document, stdlib};
use crate::rules::{PassageKind, Provenance, Quote};
use crate::syntax::tree::{FileKind, Script, Statement};

const CLUB: &str = r#"ruleset club "Club rules"
strength man, men
measure in
base_width 1in
troop foot: 10 men
status pinned
sequence alternating { phase go "Go": move, fire, printed "Move or shoot up to {range}." }
value pace = 6in
value range = 24in
value fire_dice = strength
on move { clear(unit, pinned) }
section "Shooting" """
  Muskets carry {Range}, \{not} {0.5ft}.
  {fire_hit}
  Then see to the target.
"""
value fire_hit {
  4+ otherwise, printed "Anybody"
  add -1 if unit is pinned, printed "Heads down"
}
rule "Hits", printed "Each kills a man, and {3} pin." {
  on volley { lose(enemy, hits) }
  on volley if hits >= 3, assumed "a guess" { mark(enemy, pinned) }
}
"#;

fn preview(text: &str) -> String {
    let (rules, measuring, base_width) = rules_of_document(Arc::new(Document::from_text("club.sand", text)));
    plain::text(&alone(&rules, "club", measuring, base_width))
}

fn complaints(text: &str) -> Vec<String> {
    let found = Compiler::disk().text("club.sand", text).diagnostics;
    found.iter().map(|it| format!("{} {}: {}", it.severity.name(), it.code.name(), it.message)).collect()
}

#[test]
fn an_authors_words_stand_with_sentences_for_the_rest() {
    assert_eq!(complaints(CLUB), [""; 0]);
    insta::assert_snapshot!(preview(CLUB));
}

#[test]
fn rules_with_no_wording_read_as_they_are_played() {
    let text = on_one_line(&preview(
        r#"ruleset club "Club rules"
        strength man, men
        measure in
        base_width 1in
        counter casualties: 0 to 9
        counter staff: 0 to 10
        troop foot: 10 men, staff 8
        status down: lasts turn
        sequence together { phase go: move, fire, act }
        value pace = 6in
        value free_target = true
        value going { half if ground is rough_going
          full otherwise }
        before move {
          if passes(4+) { change(unit, casualties, -1) } else {
            mark(unit, down)
            cancel()
          }
        }
        action rally { change(unit, casualties, -1 - total(1, d6)) }"#,
    ));
    for words in [
        "1. If you roll 4+ on a D6, the unit loses 1 casualty. 2. Otherwise the unit is now down (until the turn ends), \
         and then the order is wasted.",
        "loses casualties equal to 1 plus a roll of a D6",
        "1. Pick any enemy",
        "10 men, staff 8",
        "half speed",
    ] {
        assert_eq!(text.matches(words).count(), 1, "{words}: {text}");
    }
    assert!(!text.contains("nearest") && !text.contains("Changed for"), "{text}");
}

#[test]
fn the_words_follow_a_change_to_the_rules() {
    let text = preview(&CLUB.replace("range = 24in", "range = 18in"));
    assert!(text.contains("Muskets carry 18in") && !text.contains("24in"), "{text}");
}

#[test]
fn words_that_disagree_with_their_rule_are_reported() {
    assert_eq!(
        complaints(&CLUB.replace("hits >= 3", "hits >= 30")),
        ["warning bad-wording: these words say `3`, and their rule has no such figure"]
    );
    assert_eq!(
        complaints(&CLUB.replace("{Range}", "{rnage}")),
        ["error unknown-name: there is no value or param called `rnage`"]
    );
}

#[test]
fn braces_that_a_released_house_rule_may_have_stay_as_typed() {
    let text = house_rules(&with_rules(
        r#"param gusts = 2
        rule "Wind" { value drift = 3in
          on move, printed "{drift} {1 or 2} after {gusts} gusts, *{drift}*." { advance(unit, drift) } }"#,
    ));
    assert!(text.contains("3in {1 or 2} after 2 gusts"), "{text}");
    let old = format!("{CLUB}rule \"Old\", printed \"See {{page}}.\" {{ status old }}");
    assert_eq!(complaints(&old), ["warning bad-wording: `{page}` names no value or param of the rules"]);
}

#[test]
fn a_house_rules_amendment_stands_beside_the_words_that_it_touches() {
    let text = on_one_line(&sheet(&with_rules(
        r#"rule "Fog" { amend arc { 20deg if turn >= 5 } }
        rule "Close country" { amend spotting { 2in } }
        rule "Stand fast" { reaction fall_back to charge { turn_about(unit) } }"#,
    )));
    for words in [
        "all round. Changed for this game: - Arc of fire, each side of the facing: 20° from turn 5 (Fog).",
        "comes within 2in (Close country). Terrain",
        "The house rule “Stand fast” has its own “Fall back”.",
        "Example, by the standard rules.",
    ] {
        assert!(text.contains(words), "{words}: {text}");
    }
}

#[test]
fn a_wording_may_quote_a_title_or_a_chance_and_leave_out_a_row() {
    let text = on_one_line(&house_rules(&with_rules(
        r#"rule "Fright" {
          on move, printed "A {title of discipline}, or {title of disrupt: woe}: {at most 2 on d20}." {
            disrupt(unit) if passes(at most 2 on d20)
          }
        }"#,
    )));
    assert!(text.contains("A discipline test, or disorder: 1-2 on a D20."), "{text}");
    assert!(preview(CLUB).contains("−1") && !preview(&CLUB.replace("Heads down", "")).contains("−1"));
}

#[test]
fn the_wording_of_a_secret_rule_is_secret_too() {
    let setup = with_rules(
        r#"rule "Grape" {
          on volley if unit in ambush, printed "The masked guns kill one more." { lose(enemy, 1) }
          on move, printed "Marching is thirsty work." { lose(unit, 1) }
        }"#,
    );
    assert!(house_rules(&setup).contains("masked") && !sheet(&setup).contains("masked"));
}

#[test]
fn every_standard_rule_has_wording() {
    for entry in stdlib::entries().iter().filter(|entry| entry.kind != FileKind::Library) {
        let (rules, ..) = rules_of(entry);
        let id = rules.books.find(|book| book.name == entry.name).unwrap();
        let is_bare = |it: &Provenance| it.book == Some(id) && it.passage.is_none();
        let mut bare = Vec::new();
        for (value, it) in rules.values.entries() {
            let is_quoted =
                rules.books[id].quotes.values().any(|it| matches!(it, Quote::Value(v) if *v == value));
            let is_bare_chart = it.chart.is_some() && is_bare(&it.provenance) && !is_quoted;
            if is_bare_chart || it.lines.iter().any(|line| is_bare(&line.provenance)) {
                bare.push(it.name.clone());
            }
        }
        bare.extend(rules.actions.iter().filter(|it| is_bare(&it.provenance)).map(|it| it.name.clone()));
        bare.extend(rules.procedures.iter().filter(|it| is_bare(&it.provenance)).map(|it| it.name.clone()));
        bare.extend(
            rules.triggers.iter().filter(|it| is_bare(&it.provenance)).map(|it| format!("{:?}", it.cue)),
        );
        bare.extend(
            rules.forbids.iter().filter(|it| is_bare(&it.provenance)).map(|it| format!("{:?}", it.deed)),
        );
        bare.extend(is_bare(&rules.sequence.provenance).then(|| "the sequence".to_owned()));
        assert_eq!(bare, [""; 0], "in {}", entry.name);
        let has_example = rules.books[id].passages.iter().any(|it| it.kind == PassageKind::Example);
        assert!(has_example, "{} has no worked example", entry.name);
    }
}

#[test]
fn a_worked_example_tells_the_dice_that_its_test_rolls() {
    for entry in stdlib::entries() {
        for line in &entry.document().tree.body.lines {
            let (Statement::Example(example), Some(words)) = (&line.kind, &line.notes.printed) else {
                continue;
            };
            let mut told =
                words.value.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok());
            for line in &example.script {
                let Script::Dice(rolls) = &line.kind else { continue };
                for roll in rolls {
                    assert!(told.any(|it: u32| it == roll.face), "{}: {} is not told", entry.name, roll.face);
                }
            }
        }
    }
}
