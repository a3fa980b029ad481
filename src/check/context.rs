//! What every part of the checker shares: the files, the diagnostics and the scenario's names.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::example::ExampleScript;
use super::expr::Fixed;
use super::rules::Rulebook;
use super::{NameKind, NameRecord, Named, Namespace, Override};
use crate::diagnostic::{Code, Diagnostic, nearest};
use crate::english::listed;
use crate::load::{Document, Loaded, Pictures};
use crate::rules::{ForceId, PlaceId, SideId, UnitId};
use crate::source::{Sources, Span};
use crate::syntax::tree::{Expr, Name, Reference};

/// How many names one file's suggestions may look at in all. Past it, messages suggest none.
const SUGGESTION_BUDGET: usize = 400_000;

/// Words that people reach for, and the name that the language or the standard terrain has for the thing.
const OTHER_WORDS: [(&[&str], &str); 7] = [
    (&["move", "moves", "movement", "speed"], "pace"),
    (&["killed", "dead", "destroyed", "routed"], "lost"),
    (&["casualties"], "losses"),
    (&["swamp", "bog"], "marsh"),
    (&["forest", "trees"], "woods"),
    (&["village", "hamlet"], "town"),
    (&["house", "farm", "church"], "building"),
];

/// A method that gives `None` has reported why, or knows that it has been reported already.
pub(crate) struct Context<'a> {
    pub(crate) sources: &'a Sources,
    /// The kinds of terrain that all rules start from.
    pub(crate) terrain: &'a Document,
    /// Each used file, after those that it uses. One of these hides a standard one of the same name.
    pub(crate) used: Vec<&'a Document>,
    pub(super) pictures: &'a Pictures,
    /// False once a file is missing, so that an unknown name may be no fault of its own.
    pub(crate) complete: bool,
    pub(crate) overrides: &'a [Override],
    /// The scenario's own params, in the order written.
    pub(crate) params: Vec<(&'a Name, &'a Expr)>,
    pub(crate) names: Namespace,
    pub(crate) record: NameRecord,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// Present while an example is checked.
    pub(super) example: Option<ExampleScript<'a>>,
    pub(super) fixed: Fixed,
    pub(super) decisions: super::scenario::Decisions,
    pub(super) rulebook: Rulebook<'a>,
    /// How many of the errors leave a setup that geometry can still be checked on.
    pub(super) mended: usize,
    /// Whether a side is missing, and with it the names of its troops.
    pub(super) lacks_side: bool,
    /// For each unknown name that is near a declared one, the span of that one.
    pub(super) slips: FxHashMap<Span, Span>,
    files_are_sound: bool,
    suggestion_budget: Cell<usize>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(loaded: &'a Loaded, terrain: &'a Document, overrides: &'a [Override]) -> Self {
        Self {
            sources: &loaded.sources,
            terrain,
            used: loaded.used.iter().map(|document| &**document).collect(),
            pictures: &loaded.pictures,
            complete: loaded.complete,
            overrides,
            params: Vec::new(),
            names: Namespace::default(),
            record: NameRecord::default(),
            diagnostics: Vec::new(),
            example: None,
            fixed: Fixed::default(),
            decisions: Default::default(),
            rulebook: Rulebook::default(),
            mended: 0,
            lacks_side: false,
            slips: FxHashMap::default(),
            files_are_sound: !loaded.diagnostics.iter().any(Diagnostic::is_error),
            suggestion_budget: Cell::new(SUGGESTION_BUDGET),
        }
    }

    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Reports an error that the setup has been patched to get round.
    pub(super) fn report_mended(&mut self, diagnostic: Diagnostic) {
        self.mended += 1;
        self.report(diagnostic);
    }

    /// Whether all that has been read so far parsed, and its names and types hold.
    pub(crate) fn is_sound(&self) -> bool {
        self.files_are_sound && self.diagnostics.iter().filter(|it| it.is_error()).count() == self.mended
    }

    /// Reports a fault, and gives the `None` that goes with it.
    pub(crate) fn refuse<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.report(diagnostic);
        None
    }

    /// The author's own text.
    pub(crate) fn text(&self, span: Span) -> &'a str {
        self.sources.slice(span)
    }

    /// The value that `--set` gives the param of this name: the last, if it gives several.
    pub(crate) fn override_of(&self, key: &str) -> Option<&'a Expr> {
        self.overrides.iter().rfind(|setting| setting.name.key == key).map(|setting| &setting.value)
    }

    /// The candidate that `key` is most likely a slip or another word for, while the budget for suggestions lasts.
    pub(crate) fn nearest<'c>(
        &self,
        key: &str,
        candidates: impl IntoIterator<Item = &'c str>,
    ) -> Option<&'c str> {
        let budget = &self.suggestion_budget;
        if budget.get() == 0 {
            return None;
        }
        let ours = OTHER_WORDS.iter().find(|(others, _)| others.contains(&key)).map(|&(_, ours)| ours);
        let mut meant = None;
        let counted = candidates.into_iter().inspect(|&candidate| {
            budget.set(budget.get().saturating_sub(1));
            meant = meant.or(ours.filter(|&ours| ours == candidate));
        });
        nearest(key, counted).or(meant)
    }

    /// What a name of the scenario stands for. Records the use, and reports nothing.
    pub(crate) fn look_up(&mut self, name: &Name) -> Option<Named> {
        let declared = self.names.get(&name.key)?;
        self.record.refer(name.span, declared.span);
        Some(declared.named)
    }

    /// "a zone", for a name that the scenario declares.
    pub(crate) fn kind_in_words(&self, key: &str) -> &'static str {
        self.names.get(key).and_then(|declared| declared.kind).map_or("a name", NameKind::in_words)
    }

    pub(crate) fn place(&mut self, name: &Name) -> Option<PlaceId> {
        match self.find(name, "place", NameKind::is_place)? {
            Named::Place(place) => Some(place),
            _ => None,
        }
    }

    pub(crate) fn side(&mut self, name: &Name) -> Option<SideId> {
        match self.find(name, "side", |kind| kind == NameKind::Side)? {
            Named::Side(side, _) => Some(side),
            _ => None,
        }
    }

    /// A unit, one of a `count`, a whole `count`, a group or a side.
    pub(crate) fn force(&mut self, name: &Name, member: Option<u32>) -> Option<ForceId> {
        let named = self.find(name, "unit, group or side", NameKind::is_force)?;
        if let Some(number) = member {
            self.member(name, named, number)?;
        }
        self.names.intern(&name.key, member)
    }

    /// Just one unit or leader.
    pub(crate) fn unit(&mut self, name: &Name, member: Option<u32>) -> Option<UnitId> {
        let named = self.find(name, "unit", |kind| matches!(kind, NameKind::Unit | NameKind::Leader))?;
        match (named, member) {
            (_, Some(number)) => self.member(name, named, number),
            (Named::Unit(unit) | Named::Count { first: unit, count: 1 }, None) => Some(unit),
            (Named::Count { count, .. }, None) => {
                let text = &name.text;
                let message = format!("`{text}` is {count} units, and just one is needed here");
                let help = format!("say which, from `{text}.1` to `{text}.{count}`");
                self.refuse(Diagnostic::new(Code::TypeMismatch, name.span, message).help(help))
            }
            _ => None,
        }
    }

    pub(crate) fn force_at(&mut self, reference: &Reference) -> Option<ForceId> {
        self.force(&reference.name, reference.member)
    }

    pub(crate) fn unit_at(&mut self, reference: &Reference) -> Option<UnitId> {
        self.unit(&reference.name, reference.member)
    }

    fn member(&mut self, name: &Name, named: Named, number: u32) -> Option<UnitId> {
        let text = &name.text;
        let help = match named {
            Named::Count { first, count } if (1..=count).contains(&number) => {
                return Some(UnitId(first.0 + number - 1));
            }
            Named::Count { count, .. } => format!("they run from `{text}.1` to `{text}.{count}`"),
            _ => format!("only the units of a `count` are numbered: write just `{text}`"),
        };
        self.refuse(
            Diagnostic::new(Code::UnknownName, name.span, format!("there is no `{text}.{number}`"))
                .help(help),
        )
    }

    /// A name of one of the wanted kinds, which `noun` sums up: "place".
    pub(crate) fn find(
        &mut self,
        name: &Name,
        noun: &str,
        wanted: impl Fn(NameKind) -> bool,
    ) -> Option<Named> {
        let text = &name.text;
        let Some(declared) = self.names.get(&name.key) else {
            let may_be_lost =
                !self.complete || self.lacks_side && (wanted(NameKind::Side) || wanted(NameKind::Unit));
            let fault = (!may_be_lost).then(|| self.unknown(name, noun, wanted))?;
            return self.refuse(fault);
        };
        let (named, kind, span) = (declared.named, declared.kind?, declared.span);
        self.record.refer(name.span, span);
        if wanted(kind) {
            return Some(named).filter(|&named| named != Named::Poisoned);
        }
        let message = format!("`{text}` is {}, and a {noun} is needed here", kind.in_words());
        let fault = Diagnostic::new(Code::TypeMismatch, name.span, message).also(span, "declared here");
        self.refuse(fault.help(self.some_names(noun, wanted)))
    }

    fn unknown(&mut self, name: &Name, noun: &str, wanted: impl Fn(NameKind) -> bool) -> Diagnostic {
        let fault = Diagnostic::new(
            Code::UnknownName,
            name.span,
            format!("there is no {noun} called `{}`", name.text),
        );
        let key = name.key.as_str();
        if wanted(NameKind::Zone) && ["north", "east", "south", "west", "edge"].contains(&key) {
            let edge = if key == "edge" { "north" } else { key };
            return fault.help(format!("give the edge a name first, as in `zone {edge}_edge: edge {edge}`"));
        }
        let near = self.nearest(key, self.names.keys(&wanted));
        let Some((near, span)) = near.and_then(|near| Some((near, self.names.get(near)?.span))) else {
            return fault.help(self.some_names(noun, wanted));
        };
        // Any other likeness may be chance, but not one in all but accents and underscores.
        let letters =
            |key: &str| key.nfd().filter(|&it| it != '_' && !is_combining_mark(it)).collect::<String>();
        let is_alike = |key: &&str| letters(key) == letters(&name.key);
        let is_sure = is_alike(&near) && self.names.keys(&wanted).filter(is_alike).count() == 1;
        let fault = fault.did_you_mean(near);
        let fault = if is_sure { fault.fix(format!("Write `{near}`"), name.span, near) } else { fault };
        self.slips.insert(name.span, span);
        fault
    }

    fn some_names(&self, noun: &str, wanted: impl Fn(NameKind) -> bool) -> String {
        if self.names.len() > 500 {
            return format!("name a {noun} that the scenario declares");
        }
        match self.names.keys(&wanted).collect::<Vec<_>>() {
            keys if keys.is_empty() => format!("the scenario declares no {noun} yet"),
            keys if keys.len() == 1 => format!("the only {noun} is `{}`", keys[0]),
            keys => format!("name one of {}", some_of(keys)),
        }
    }
}

/// "`a`, `b` or `c`", in alphabetical order, and cut short if there are many.
pub(crate) fn some_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    // Enough for the longest list of any standard ruleset.
    const SHOWN: usize = 64;
    let mut names: Vec<_> = names.into_iter().collect();
    names.sort_unstable();
    names.dedup();
    let mut parts: Vec<_> = names.iter().take(SHOWN).map(|name| format!("`{name}`")).collect();
    if names.len() > SHOWN {
        parts.push(format!("{} more", names.len() - SHOWN));
    }
    listed(parts, "or")
}
