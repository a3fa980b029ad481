//! The map, the forms and the colours of the text, and the edits that the first two ask for.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value, json};

use super::offsets::Offsets;
use super::{Game, json};
use crate::briefing::map::{self, Spot};
use crate::check::{NameKind, variants};
use crate::compile::{Compilation, Compiler};
use crate::draft::spot;
use crate::edit::{self, Forms, Outcome, Request, Scenario, Subject};
use crate::geometry::Point;
use crate::lsp::workspace::Workspace;
use crate::setup::Setup;
use crate::syntax::keywords::Keyword;
use crate::syntax::tree::key_of;
use crate::syntax::{Lexeme, lexemes};

/// The umpire's map, with what can be picked on it. Refused while the text gives no map.
pub(super) fn map(workspace: &Workspace, game: &Game) -> Outcome<Value> {
    game.with_compilation(workspace, |compilation| {
        let scenario = Scenario::new(compilation)?;
        let ((setup, spans), unit) = (scenario.setup()?, scenario.ruler.unit());
        let drawn = map::draw(setup, &map::Options::default());
        let (things, origin) = (edit::things(&scenario)?, drawn.projection.point(Point::default()));
        let faults = compilation.diagnostics.iter().filter_map(|fault| {
            let subject = subject_of(setup, spot(setup, spans, fault.span())?)?;
            let thing = things.iter().position(|thing| thing.subject == subject)?;
            let (_, start, _) = compilation.sources().locate(fault.span());
            let line = (fault.span().file == compilation.files.root.source.id()).then_some(start.line);
            Some(json!({"thing": thing, "isError": fault.is_error(), "message": fault.message, "line": line}))
        });
        let variants = variants::declared(&compilation.files.root).into_iter().map(variants::name);
        let variants = variants.map(|variant| [variant.name, variant.title]);
        let params = compilation.names.definitions.iter().filter(|it| matches!(it.kind, NameKind::Param | NameKind::RulesParam));
        Ok(json!({
            "title": setup.title(),
            "svg": drawn.svg,
            "origin": [origin.x, origin.y],
            "scale": drawn.projection.scale * unit,
            "table": [setup.table.width / unit, setup.table.depth / unit],
            "measure": scenario.ruler.measure.symbol(),
            "faults": faults.collect::<Vec<_>>(),
            "things": things,
            "tools": edit::tools(&scenario)?,
            "variants": variants.collect::<Vec<_>>(),
            "params": params.map(|it| (it.kind != NameKind::Param, &it.key)).collect::<BTreeSet<_>>().iter().map(|it| it.1).collect::<Vec<_>>(),
        }))
    })
}

/// A group's fault is shown where it deploys or enters, and so is that of a unit with no position.
fn subject_of(setup: &Setup, spot: Spot) -> Option<Subject> {
    let group = match spot {
        Spot::Place(place) => return Some(Subject::Place(place)),
        Spot::Unit(unit) if setup.units[setup.host(unit)].position.is_some() => {
            return Some(Subject::Unit(setup.host(unit)));
        }
        Spot::Unit(unit) => setup.units[unit].group,
        Spot::Group(group) => group,
    };
    let start = setup.lineage(group).find_map(|id| setup.groups[id].start.as_ref())?;
    start.rule.places().first().copied().map(Subject::Place)
}

pub(super) fn forms(workspace: &Workspace, game: &Game) -> Outcome<Value> {
    game.with_compilation(workspace, |compilation| json(Forms::of(Scenario::new(compilation)?.whole()?)))
}

#[derive(Deserialize)]
pub(super) struct Editing {
    #[serde(flatten)]
    game: Game,
    change: Request,
}

/// The edits, each as `[from, to, text]`, and where in the new text a new statement starts.
pub(super) fn edit(workspace: &Workspace, Editing { game, change }: &Editing) -> Outcome<Value> {
    let compile = |text: &str| -> Outcome<Compilation> {
        game.compile(workspace, &Compiler::new(workspace.files().with(game.path(workspace)?, text)), None)
    };
    game.with_compilation(workspace, |compilation| {
        let change = change.carry_out(&Scenario::new(compilation)?, compile)?;
        let offsets = Offsets::of(compilation.files.root.source.text());
        let units = |text: &str| text.encode_utf16().count();
        let edits: Vec<_> = change.edits.iter().map(|edit| (offsets.range(edit.span), &edit.text)).collect();
        let cursor = change.new_statement().map(|(index, within)| {
            let (added, removed) = edits[..index]
                .iter()
                .fold((0, 0), |sums, ([from, to], text)| (sums.0 + units(text), sums.1 + to - from));
            edits[index].0[0] + added - removed + units(&edits[index].1[..within])
        });
        let edits: Vec<_> = edits.iter().map(|([from, to], text)| json!([from, to, text])).collect();
        Ok(json!({"edits": edits, "cursor": cursor}))
    })
}

/// Each as `[from, to, kind]`.
pub(super) fn colours(workspace: &Workspace, game: &Game) -> Outcome<Vec<(usize, usize, &'static str)>> {
    game.with_compilation(workspace, |compilation| {
        let (source, names) = (&compilation.files.root.source, &compilation.names);
        let offsets = Offsets::of(source.text());
        let declared: BTreeSet<_> = names.definitions.iter().map(|it| it.span).collect();
        let known: BTreeSet<_> = names.definitions.iter().map(|it| it.key.as_str()).collect();
        let coloured = lexemes(source).filter_map(|(lexeme, span)| {
            let starts_line = || {
                source.text()[..span.range().start]
                    .trim_end_matches([' ', '\t'])
                    .chars()
                    .next_back()
                    .is_none_or(|it| "\n{".contains(it))
            };
            let key = || key_of(source.slice(span));
            let kind = match lexeme {
                Lexeme::Comment => "comment",
                Lexeme::Text => "text",
                Lexeme::Number => "number",
                Lexeme::Word if declared.contains(&span) => "name",
                Lexeme::Word
                    if starts_line() && (Keyword::find(&key()).is_some() || known.contains(&*key())) =>
                {
                    "keyword"
                }
                Lexeme::Word => return None,
            };
            let [from, to] = offsets.range(span);
            Some((from, to, kind))
        });
        Ok(coloured.collect())
    })
}
