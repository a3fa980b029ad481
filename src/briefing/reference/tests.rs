use insta::assert_snapshot;

use super::{alone, blocks, book, changes_for, plain};
use crate::compile::{Compiler, rules_of};
use crate::load::stdlib;
use crate::rules::{BookKind, SideId};
use crate::setup::{Setup, Viewer};
use crate::wording::Voice;

const DESERT: &str = include_str!("../../../tests/fixtures/desert_convoy.sand");
const FORT: &str = include_str!("../../../tests/fixtures/fort_convoy.sand");

fn compiled(text: &str) -> Setup {
    let compilation = Compiler::disk().text("sheet.sand", text);
    compilation.draft.unwrap_or_else(|| panic!("{:?}", compilation.diagnostics))
}

pub(super) fn sheet(setup: &Setup) -> String {
    plain::text(&blocks(setup))
}

pub(super) fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each house rule as it is printed by itself.
pub(super) fn house_rules(setup: &Setup) -> String {
    let house_rules = setup.rules.books.entries().filter(|(_, rule)| rule.kind == BookKind::HouseRule);
    let parts = house_rules.map(|(id, rule)| format!("# {}\n{}", rule.title, plain::text(&book(setup, id))));
    parts.collect::<Vec<_>>().join("\n")
}

/// A small game of the generic rules, with these house rules.
pub(super) fn with_rules(rules: &str) -> Setup {
    compiled(&format!(
        r#"scenario "House rules"
        rules generic with wagons
        table 6ft x 4ft
        measure in
        turns 8
        terrain {{
          woods wood: rect (30, 30) (40, 40)
          bridge crossing "Timber bridge": rect (34, 20) (38, 24)
          ford old_ford "Old ford": rect (34, 4) (38, 8), hidden
        }}
        side blue {{
          home west
          group sappers "Sappers" {{ unit "Company": infantry, at (10, 10) }}
          group escort "Escort" {{ unit "Hussars": cavalry, at (10, 30) }}
          leader mayor "Mayor Dubois": at (4, 4)
        }}
        side red {{
          home east
          unit "Pickets": skirmishers, at (60, 10)
          group ambush {{
            hidden
            unit "Guns": artillery, at (60, 30)
          }}
        }}
        {rules}
        victory {{ draw otherwise }}"#
    ))
}

#[test]
fn each_entry_of_the_standard_library_alone() {
    for entry in stdlib::entries() {
        let (rules, measuring, base_width) = rules_of(entry);
        let sheet = plain::text(&alone(&rules, entry.name, measuring, base_width));
        assert!(sheet.lines().all(|line| line.chars().count() <= 80), "{sheet}");
        assert_snapshot!(entry.name, sheet);
    }
}

#[test]
fn a_sheet_for_duels_and_chips() {
    assert_snapshot!(sheet(&compiled(DESERT)));
}

#[test]
fn a_sheet_for_pools_and_base_widths() {
    assert_snapshot!(sheet(&compiled(FORT)));
}

#[test]
fn each_house_rule_reads_by_itself() {
    let setup = with_rules(
        r#"rule "Thick woods" { amend going { closed if unit is gun and ground is woods } }
        rule "Rain" { amend pace { halve if turn >= 5 } }
        rule "Demolition" {
          action blow_up if unit in sappers and distance(unit, crossing) == 0in { remove(crossing) if passes(4+) }
        }
        rule "Close escort" { forbid capture if unit is wagon and distance(unit, escort) <= 3in }
        rule "The mayor falls" {
          on loss if unit in mayor { for band in sappers { disrupt(band) if not passes(discipline(band)) } }
        }
        rule "The old ford" {
          action search if distance(unit, old_ford) <= 2in { discover(old_ford) if passes(4+) }
        }
        rule "Damp powder" {
          amend fire_hit, assumed "a guess" { add -1 if unit in wood and lost(escort) >= 1 }
          on turn_end if unit is raw { flee(unit) if not passes(30%) }
        }"#,
    );
    assert_snapshot!(house_rules(&setup));
}

#[test]
fn awkward_house_rules_read_as_they_are_played() {
    let setup = with_rules(
        r#"rule "Halves" {
          on volley {
            lose(enemy, share_of(total(1, d6) + 2, 2))
            lose(enemy, share_of(total(1, d6), 2) + 2)
            lose(enemy, hits / 2)
            lose(enemy, hits * (1 / 3))
          }
        }
        rule "Brackets" {
          forbid fire if unit is raw and (unit is moved or enemy is in_cover)
          forbid move if (unit is raw and unit is moved) or unit is in_cover
          forbid charge if unit is not raw moved
        }
        rule "Who suffers" { on charge { if enemy is gun { destroy(unit) } } }
        rule "Two rolls" { on move { lose(unit, 1) if passes(4+) and passes(4+) } }
        rule "Sure things" { on turn_end { lose(unit, 1) if passes(100%)
          gain(unit, 1) if not passes(100%) } }
        rule "Nerves" { amend discipline { add -(1 + disorder) if unit is not led } }
        rule "Exact" { amend fire_dice { exactly 2 if unit is raw } }
        rule "Plain" { amend melee_dice { 2 if unit is raw } }
        rule "Both ways" { amend fire_hit { 30% if unit is gun
          add 1 if unit is led } }
        rule "Dragoons" { amend brittle { true if unit is mounted } }
        rule "Lanes" { amend lets_friends_pass { unit is column if unit is foot } }
        rule "Everyone" { on loss { for band in sappers { disrupt(band)
          lose(unit, 1) } } }"#,
    );
    assert_snapshot!(house_rules(&setup));
}

#[test]
fn a_rule_that_is_overridden_is_not_printed() {
    let setup = with_rules(
        r#"rule "Jam" { amend lets_friends_pass { exactly false if unit is wagon } }
        rule "Slow horse" { amend pace { 7in if unit is mounted } }
        rule "Slower" { amend pace { 5in if unit is not gun } }
        rule "No evading" { reaction fall_back to charge { turn_about(unit) } }"#,
    );
    let text = on_one_line(&(sheet(&setup) + &house_rules(&setup)));
    assert!(text.contains("Changed for this game: - Friends may not pass through a wagon. (Jam)"), "{text}");
    for overridden in ["may pass through a wagon", "7in", "Fall back (a wagon"] {
        assert!(!text.contains(overridden), "{overridden}: {text}");
    }
}

#[test]
fn a_house_rule_in_its_authors_words_is_named_beside_what_it_changes() {
    let setup = with_rules(r#"rule "Mud", printed "All moves are halved." { amend pace { halve } }"#);
    assert!(sheet(&setup).contains("See also the house rule “Mud”."));
}

#[test]
fn a_sides_own_setting_changes_only_its_own_sheet() {
    let setup = compiled(&DESERT.replacen("home west", "home west\nset heat = true", 1));
    assert_eq!(sheet(&setup), sheet(&compiled(DESERT)));
    let changes = SideId::BOTH.map(|side| plain::text(&changes_for(&Voice::new(&setup), side).concat()));
    assert_eq!(changes.iter().filter(|text| text.contains("2 or more 1s")).count(), 1, "{changes:?}");
}

#[test]
fn a_house_rule_is_merged_in_under_its_title() {
    let text = sheet(&with_rules(r#"rule "Rain" { amend pace { halve if turn >= 5 } }"#));
    assert!(
        text.lines().any(|line| line.contains("From turn 5 (Rain)") && line.ends_with("Halved")),
        "{text}"
    );
}

#[test]
fn the_enemys_hidden_troops_and_their_rules_leave_no_trace() {
    let setup = with_rules(r#"rule "Grapeshot" { amend fire_dice { add 7 if unit in ambush } }"#);
    let text = sheet(&setup);
    assert_eq!(text, sheet(&with_rules("")));
    assert!(!text.contains("Ford") && text.contains("36in"), "{text}");
    for side in SideId::BOTH {
        assert_eq!(text, sheet(&setup.known_to(Viewer::Side(side))));
    }
}

#[test]
fn a_bonus_comes_off_a_roll_that_must_be_low() {
    let text = sheet(&compiled(&format!(
        "{DESERT}\nrule \"Steady\" {{ amend fire_hit {{ add 2 if unit is prone }} }}"
    )));
    assert!(on_one_line(&text).contains("−2 to the roll if prone"), "{text}");
}
