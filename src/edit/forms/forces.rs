//! The order of battle: the form for a side or a group, with where and when it comes on.

use std::rc::Rc;

use super::field::{Control, Field, HOLE, List, Slot};
use super::lists::Lists;
use super::unit::UnitForm;
use super::{Node, printed_title, statement, statement_slot, title_field};
use crate::diagnostic::Edit;
use crate::edit::ruler::bearing_of;
use crate::edit::writer::{after, before, quoted, replace};
use crate::edit::{Change, Outcome, Scenario};
use crate::english::{capitalised, sentence};
use crate::import::{self, Destination};
use crate::source::Span;
use crate::syntax::tree::{Arrival, ExprKind, Group, Held, Line, Name, Odds, Prose, Statement};

pub(super) fn page<'a>(scenario: &'a Scenario<'a>, lists: &Lists) -> Node<'a> {
    let sides = scenario.body.lines.iter().filter_map(|line| {
        let Statement::Side(group) = &line.kind else { return None };
        let side = GroupAt { scenario, line, group };
        let mut groups = Vec::new();
        side.gather(&mut groups);
        let names = groups.iter().map(|it| (&it.group.id.name.key, capitalised(&it.title())));
        let names = List::new(format!("groups:{}", group.id.name.key), names);
        let shared =
            SideLists { groups: groups.into(), names, hosts: hosts(scenario, line.span, &group.id.name) };
        Some(side.node(lists, &shared))
    });
    Node { children: sides.collect(), ..Node::page("forces", "Forces") }
}

fn hosts(scenario: &Scenario, side: Span, name: &Name) -> Rc<List> {
    let units =
        scenario.setup().into_iter().flat_map(|(setup, spans)| setup.units.iter().zip(spans.units.iter()));
    let own =
        units.filter(|(unit, spans)| side.contains(spans.name) && !unit.is_leader && unit.with.is_none());
    List::new(format!("hosts:{}", name.key), own.map(|(unit, _)| (&unit.name, capitalised(&unit.title))))
}

struct SideLists<'a> {
    /// The side, and every group in it.
    groups: Rc<[GroupAt<'a>]>,
    names: Rc<List>,
    hosts: Rc<List>,
}

#[derive(Clone, Copy)]
struct GroupAt<'a> {
    scenario: &'a Scenario<'a>,
    line: &'a Line<Statement>,
    group: &'a Group,
}

fn is_member(statement: &Statement) -> bool {
    matches!(statement, Statement::Group(_) | Statement::Unit(_) | Statement::Leader(_))
}

impl<'a> GroupAt<'a> {
    fn title(self) -> String {
        printed_title(Some(&self.group.id.name), self.group.id.title.as_ref())
    }

    fn is_side(self) -> bool {
        matches!(self.line.kind, Statement::Side(_))
    }

    fn gather(self, groups: &mut Vec<Self>) {
        groups.push(self);
        for line in &self.group.body.lines {
            if let Statement::Group(group) = &line.kind {
                Self { line, group, ..self }.gather(groups);
            }
        }
    }

    fn add(self, below: impl Fn(&Line<Statement>) -> bool, lines: &str) -> Vec<Edit> {
        let last = self.scenario.last_line(&self.group.body, below);
        self.scenario.writer.add_inside(self.line, &self.group.body, last, lines)
    }

    /// Below its other orders, and above its units.
    fn add_order(self, line: &str) -> Vec<Edit> {
        let first_member = self.group.body.lines.iter().find(|it| is_member(&it.kind));
        self.add(|it| first_member.is_none_or(|member| it.span.start < member.span.start), line)
    }

    fn add_member(self, lines: &str) -> Change {
        Change::writing(self.add(|_| true, lines), lines)
    }

    fn order<T>(self, pick: impl Fn(&'a Statement) -> Option<T>) -> Option<(T, &'a Line<Statement>)> {
        statement(&self.group.body.lines, pick)
    }

    /// `found` is the value and the statement that holds it; `line` would add one.
    fn slot(self, found: Option<(Span, &Line<Statement>)>, line: &str) -> Slot {
        statement_slot(self.scenario, found.map(|(value, line)| (line, value)), || self.add_order(line))
    }

    fn node(self, lists: &Lists, side: &SideLists<'a>) -> Node<'a> {
        let Self { scenario, line, group } = self;
        let role = if self.is_side() { "side" } else { "group" };
        let mut node = Node::new(scenario, role, &group.id.name.key, &self.title(), line.span);
        node.fields.extend(title_field(scenario, Some(&group.id.name), group.id.title.as_ref()));
        if self.is_side() {
            let home = self.order(|it| if let Statement::Home(edge) = it { Some(edge) } else { None });
            let slot = self.slot(home.map(|(edge, line)| (edge.span, line)), &format!("home {HOLE}"));
            let field = Field::choice(scenario, "Its own edge", &lists.edges, slot).or_else("The nearest");
            node.fields
                .push(field.locked_if(scenario, home.is_some_and(|(edge, _)| bearing_of(edge).is_none())));
        }
        node.summary = self.start(lists, &mut node.fields);
        node.fields.extend(self.orders(lists));
        node.fields.extend([
            self.prose("Player", Control::Words, Prose::Player),
            self.prose("Briefing, which the enemy does not see", Control::Story, Prose::Briefing),
        ]);
        node.fields.extend(self.buttons(lists, side));
        for inner in &group.body.lines {
            let mut child = match &inner.kind {
                Statement::Group(group) => Self { scenario, line: inner, group }.node(lists, side),
                Statement::Unit(unit) | Statement::Leader(unit) => {
                    let is_leader = matches!(inner.kind, Statement::Leader(_));
                    UnitForm { scenario, lists, line: inner.span, unit, is_leader }.node(&side.hosts)
                }
                _ => continue,
            };
            child.fields.push(self.belonging(inner.span, side));
            child.fields.push(Field::button("Delete", move || scenario.delete(inner.span)));
            node.children.push(child);
        }
        node.noting(scenario, group.body.lines.iter().map(|it| it.span))
    }

    fn prose(self, label: &str, control: Control, prose: Prose) -> Field<'a> {
        let found = self.order(|it| match it {
            Statement::Prose(own, text) if *own == prose => Some(text),
            _ => None,
        });
        let slot =
            self.slot(found.map(|(text, line)| (text.span, line)), &format!("{} {HOLE}", prose.keyword()));
        Field::text(self.scenario, label, control, found.map(|it| it.0), slot)
    }

    /// Adds the fields for how it comes on to the table, and gives that in a few words.
    fn start(self, lists: &Lists, fields: &mut Vec<Field<'a>>) -> String {
        const HOW: &str = "How it comes on";
        const DEPLOY: &str = "deploy in";
        const ENTER: &str = "enter by";
        let scenario = self.scenario;
        let found = self.order(|it| match it {
            Statement::Deploy(_) => Some(DEPLOY),
            Statement::Enter { .. } => Some(ENTER),
            _ => None,
        });
        let arrival =
            self.order(|it| if let Statement::Arrive { arrival, .. } = it { Some(arrival) } else { None });
        let other_way = self.order(|it| match it {
            Statement::Appear { .. } => Some(()),
            Statement::Deploy(deploy) if deploy.places.is_empty() => Some(()),
            _ => None,
        });
        if let Some(((), line)) = other_way {
            let how = Field::text(scenario, HOW, Control::Words, None, Slot::fixed(line.span));
            fields.push(how.showing(scenario.source.slice(line.span)).locked_if(scenario, true));
            fields.extend(arrival.into_iter().flat_map(|_| self.arrival(arrival)));
            return String::new();
        }
        let firsts = [&lists.places, &lists.entries].map(|list| list.first().map(str::to_owned));
        let ways = List::new("starts", [(DEPLOY, "It sets up on the table"), (ENTER, "It marches on later")]);
        let how = Field::custom(HOW, found.map_or("", |it| it.0), &ways, move |way| {
            let place = firsts[usize::from(way == ENTER)].as_ref();
            let written = place
                .map(|place| format!("{way} {place}"))
                .ok_or("Draw a zone or an entry on the map first.");
            let mut edits = match (found, way) {
                (Some((_, line)), "") => vec![scenario.writer.remove_line(line.span)],
                (Some((_, line)), _) => vec![replace(line.span, written?)],
                (None, _) => self.add_order(&written?),
            };
            edits.extend(
                arrival.filter(|_| way == DEPLOY).map(|(_, line)| scenario.writer.remove_line(line.span)),
            );
            Ok(edits.into())
        });
        fields.push(how.or_else(if self.is_side() {
            "Each group has its own way"
        } else {
            "With the group above it"
        }));
        let Some((_, line)) = found else {
            fields.extend(arrival.into_iter().flat_map(|_| self.arrival(arrival)));
            return String::new();
        };
        match &line.kind {
            Statement::Deploy(deploy) => {
                fields.extend(self.places("Where it sets up", &lists.places, line, &deploy.places));
                let facing = deploy.facing.as_ref();
                let end = deploy.places.last().map_or(line.span, |last| last.span);
                let slot = match facing.zip(scenario.writer.word_in(line.span, "facing")) {
                    Some((way, word)) => {
                        Slot::removable(way.span, scenario.writer.remove_clause(word.to(way.span)))
                    }
                    None => Slot::vacant(vec![after(end, format!(", facing {HOLE}"))]),
                };
                let field = Field::choice(scenario, "Facing", &lists.directions, slot)
                    .or_else("Away from its own edge");
                fields.push(field.locked_if(scenario, facing.is_some_and(|way| bearing_of(way).is_none())));
                deploy.places.first().map_or(String::new(), |first| {
                    format!("Sets up in {}", lists.places.label_of(&first.key))
                })
            }
            Statement::Enter { entrances, .. } => {
                for (index, entrance) in entrances.iter().enumerate() {
                    let odds = match &entrance.odds {
                        Odds::Even | Odds::Chosen => String::new(),
                        Odds::Share(share) => format!(" ({})", scenario.source.slice(share.span)),
                        Odds::Faces(_) => " (by a die)".to_owned(),
                    };
                    let label = numbered("Where it marches on", index) + &odds;
                    fields.push(Field::choice(
                        scenario,
                        &label,
                        &lists.entries,
                        Slot::fixed(entrance.place.span),
                    ));
                }
                fields.extend(self.arrival(arrival));
                entrances.first().map_or(String::new(), |first| {
                    format!("Marches on by {}", lists.entries.label_of(&first.place.key))
                })
            }
            _ => String::new(),
        }
    }

    /// A list for each of the places that `or` joins, and one for a place more.
    fn places(self, label: &str, list: &Rc<List>, line: &Line<Statement>, places: &[Name]) -> Vec<Field<'a>> {
        let spans: Vec<Span> = places.iter().map(|place| place.span).collect();
        let each = spans.iter().enumerate().map(|(index, &span)| match spans.len() {
            1 => Slot::removable(span, vec![self.scenario.writer.remove_line(line.span)]),
            _ => Slot::removable(span, self.scenario.writer.remove_item(line.span, &spans, index)),
        });
        let more = spans.last().map(|&last| Slot::vacant(vec![after(last, format!(" or {HOLE}"))]));
        let field = |(index, slot)| {
            Field::choice(self.scenario, &numbered(label, index), list, slot).or_else(if index == 0 {
                "Nowhere"
            } else {
                "Nowhere else"
            })
        };
        each.chain(more).enumerate().map(field).collect()
    }

    fn arrival(self, found: Option<(&'a Arrival, &'a Line<Statement>)>) -> Vec<Field<'a>> {
        const TURN: &str = "On turn";
        let scenario = self.scenario;
        let (step, line) = match found {
            None => {
                return vec![
                    Field::amount(
                        scenario,
                        TURN,
                        Control::Number,
                        None,
                        self.slot(None, &format!("arrive turn {HOLE}")),
                    )
                    .or_else("1"),
                ];
            }
            Some((Arrival::Steps(steps), line))
                if !matches!(
                    line.kind,
                    Statement::Arrive { is_called: true, .. } | Statement::Arrive { singly: true, .. }
                ) && steps.len() == 1
                    && steps[0].repeats == steps[0].chance.is_some() =>
            {
                (&steps[0], line)
            }
            Some(_) => return Vec::new(),
        };
        let turn = Field::amount(
            scenario,
            TURN,
            Control::Number,
            Some(&step.turn),
            self.slot(Some((step.turn.span, line)), ""),
        );
        let slot = match (&step.chance, scenario.writer.word_in(step.span, "turn")) {
            (Some(chance), Some(turn)) => {
                let (from, on) = (
                    Span { end: turn.start, ..step.span },
                    Span { start: step.turn.span.end, ..chance.span },
                );
                Slot::removable(chance.span, vec![replace(from, ""), replace(on, "")])
            }
            _ => Slot::vacant(vec![before(step.span, "from "), after(step.turn.span, format!(" on {HOLE}"))]),
        };
        let chances = List::new(
            "chances",
            (2..=6).map(|face| (format!("{face}+"), format!("On a {face}+, rolled each turn"))),
        );
        let is_named = step
            .chance
            .as_ref()
            .is_some_and(|it| matches!(it.kind, ExprKind::Name(_) | ExprKind::Binary(..)));
        let chance = Field::choice(scenario, "Does it come?", &chances, slot).or_else("For certain");
        vec![turn.or_else("1"), chance.locked_if(scenario, is_named)]
    }

    fn orders(self, lists: &Lists) -> Vec<Field<'a>> {
        const EXIT: &str = "Where it may leave the table";
        let scenario = self.scenario;
        let mut fields = match self
            .order(|it| if let Statement::Exit(exits) = it { Some(exits) } else { None })
        {
            Some((exits, _)) if exits.iter().any(|it| matches!(it.odds, Odds::Share(_) | Odds::Faces(_))) => {
                Vec::new()
            }
            Some((exits, line)) => {
                let places: Vec<Name> = exits.iter().map(|exit| exit.place.clone()).collect();
                self.places(EXIT, &lists.places, line, &places)
            }
            None => vec![
                Field::choice(scenario, EXIT, &lists.places, self.slot(None, &format!("exit by {HOLE}")))
                    .or_else("Nowhere"),
            ],
        };
        let held = self.order(|it| if let Statement::Held(held) = it { Some(held) } else { None });
        let turn = held.and_then(
            |(held, line)| if let Held::UntilTurn(turn) = held { Some((turn, line)) } else { None },
        );
        if held.is_some() == turn.is_some() {
            let slot =
                self.slot(turn.map(|(turn, line)| (turn.span, line)), &format!("held until turn {HOLE}"));
            fields.push(Field::amount(
                scenario,
                "May not move until turn",
                Control::Number,
                turn.map(|it| it.0),
                slot,
            ));
        }
        let hidden =
            self.order(|it| if let Statement::Hidden(is_hidden) = it { Some(*is_hidden) } else { None });
        if hidden.is_none_or(|(is_hidden, _)| is_hidden) {
            let slot = self.slot(hidden.map(|(_, line)| (line.span, line)), "hidden");
            fields.push(Field::tick(scenario, "Hidden from the enemy", slot));
        }
        fields
    }

    fn buttons(self, lists: &Lists, side: &SideLists) -> Vec<Field<'a>> {
        let scenario = self.scenario;
        let first_type = self.group.body.lines.iter().rev().find_map(|line| match &line.kind {
            Statement::Unit(unit) => Some(scenario.source.slice(unit.details.first()?.span)),
            _ => None,
        });
        let troop = first_type.or(lists.troops.first()).unwrap_or_default().to_owned();
        let title = quoted(&lists.troops.label_of(&troop));
        let unit = move || format!("unit {} {title}: {troop}", scenario.new_names().numbered("unit"));
        let side_title = side.groups[0].title();
        let types = [&lists.troops, &lists.leader_troops].map(|list| &list.choices[..]).concat();
        let inner_unit = unit.clone();
        let mut buttons = vec![
            Field::button("Add a unit", move || Ok(self.add_member(&unit()))),
            Field::button("Add a group", move || {
                let name = scenario.new_names().numbered("group");
                Ok(self.add_member(&format!("\ngroup {name} \"New group\" {{\n  {}\n}}", inner_unit())))
            }),
            Field::rows("Paste rows from a spreadsheet", move |rows| self.paste(rows, &side_title, &types)),
        ];
        if let Some(troop) = lists.leader_troops.first() {
            let own = self.group.body.lines.iter().find_map(|line| match &line.kind {
                Statement::Unit(unit) => unit
                    .name
                    .as_ref()
                    .filter(|name| side.hosts.choices.iter().any(|(host, _)| *host == name.key)),
                _ => None,
            });
            let details =
                troop.to_owned() + &own.map_or(String::new(), |host| format!(", with {}", host.text));
            let leader = move || {
                format!("leader {} \"Commander\": {details}", scenario.new_names().numbered("leader"))
            };
            buttons.insert(1, Field::button("Add a leader", move || Ok(self.add_member(&leader()))));
        }
        buttons
    }

    /// A troop type that the rules lack is left for the author to choose again.
    fn paste(self, rows: &str, side: &str, troop_types: &[(String, String)]) -> Outcome {
        let taken_names = self.scenario.new_names().0.into_iter().collect();
        let lines = import::pasted(rows, Destination { side, taken_names, troop_types });
        let lines =
            lines.map_err(|fault| fault.split("\n  help: ").map(sentence).collect::<Vec<_>>().join(" "))?;
        Ok(self.add_member(&lines).drastic())
    }

    /// Moves one of its members to another group of the side.
    fn belonging(self, member: Span, side: &SideLists<'a>) -> Field<'a> {
        let (writer, groups) = (self.scenario.writer, Rc::clone(&side.groups));
        Field::custom("Part of", &self.group.id.name.key, &side.names, move |name| -> Outcome {
            let target =
                groups.iter().find(|it| it.group.id.name.key == name && !member.contains(it.line.span));
            let mut change =
                target.ok_or("A group cannot be part of itself.")?.add_member(&writer.unindented(member));
            change.edits.push(writer.remove_line(member));
            Ok(change)
        })
    }
}

/// The label of one of several places, which are alternatives.
fn numbered(label: &str, index: usize) -> String {
    match index {
        0 => label.to_owned(),
        1 => format!("{label}: or else"),
        _ => format!("{label}: choice {}", index + 1),
    }
}
