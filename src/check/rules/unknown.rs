//! What to say of a name that the rules do not have.

use super::load::{declared_in, files_of};
use super::{Item, Rulebook, Space};
use crate::check::{Context, some_of};
use crate::diagnostic::{Code, Diagnostic, is_opposite};
use crate::load::Document;
use crate::rules::{BookId, BookKind};
use crate::syntax::tree::{FileKind, Name};

/// After this many diagnostics, no more time is spent looking for suggestions.
const PATIENCE: usize = 300;

impl<'a> Context<'a> {
    /// `other` is a near name from outside the rules, or else the advice to give if none is near.
    pub(in crate::check) fn unknown_rule<T>(
        &mut self,
        space: Space,
        name: &Name,
        noun: &str,
        book: Option<BookId>,
        wanted: impl Fn(Item) -> bool,
        other: Result<String, String>,
    ) -> Option<T> {
        self.unknown_name(space, name, noun, book, |_, item| wanted(item), other)
    }

    pub(super) fn unknown_name<T>(
        &mut self,
        space: Space,
        name: &Name,
        noun: &str,
        book: Option<BookId>,
        wanted: impl Fn(&Rulebook, Item) -> bool,
        other: Result<String, String>,
    ) -> Option<T> {
        if self.rulebook.partial || !self.complete {
            return None;
        }
        let (key, text) = (name.key.as_str(), &name.text);
        let fault =
            Diagnostic::new(Code::UnknownName, name.span, format!("there is no {noun} called `{text}`"));
        if self.diagnostics.len() > PATIENCE {
            return self.refuse(fault.help("check its spelling"));
        }
        let opposite = self.known(space, book, &wanted).find(|known| is_opposite(key, known));
        let opposite = opposite.and_then(|known| self.rulebook.visible(space, known, book));
        let wanted = |rulebook: &Rulebook, item| Some(item) != opposite && wanted(rulebook, item);
        let is_option = book.is_some_and(|book| self.rules().books[book].kind == BookKind::Option);
        let is_open = self.rulebook.sees_scenario(book);
        let is_hidden = self.rulebook.names.contains_key(&(space, key));
        let help = if is_open && let Some(option) = self.supplier(FileKind::Option, space, key) {
            // Its other names are missing for the same reason.
            self.rulebook
                .lost
                .extend(declared_in(&option.tree.body).into_iter().map(|(_, name)| name.key.as_str()));
            let option = option.tree.name().map_or("", |name| &name.key);
            format!(
                "it comes with the option `{option}`: add that to the `rules` line, as in `with {option}`"
            )
        } else if is_open && space == Space::Words && noun == "word" && self.names.peek(key).is_some() {
            self.look_up(name);
            format!(
                "`{text}` is {} of the scenario, so write `in {text}` rather than `is {text}`",
                self.kind_in_words(key)
            )
        } else if !is_hidden
            && let Some(near) = self.near(space, key, book, &wanted).or(other.as_deref().ok())
        {
            let is_plural = |one: &str, many: &str| many.strip_suffix('s') == Some(one);
            let is_sure = is_plural(key, near) || is_plural(near, key);
            let fault = fault.did_you_mean(near);
            return self.refuse(if is_sure {
                fault.fix(format!("Write `{near}`"), name.span, near)
            } else {
                fault
            });
        } else if space == Space::Kinds && matches!(key, "zone" | "marker") {
            format!("a `{key}` goes outside `terrain {{ … }}`")
        } else if is_option {
            let ty = if ["word", "status", "counter", "effect"].contains(&noun) { noun } else { "TYPE" };
            format!(
                "an option may use only what it declares or needs: add `{text}: {ty}` to its `needs` line"
            )
        } else if is_open && let Some(ruleset) = self.supplier(FileKind::Ruleset, space, key) {
            let ruleset = ruleset.tree.name().map_or("", |name| &name.key);
            format!("that belongs to the ruleset `{ruleset}`; {}", self.choices(space, noun, book, wanted))
        } else {
            other
                .err()
                .filter(|advice| !advice.is_empty())
                .unwrap_or_else(|| self.choices(space, noun, book, wanted))
        };
        self.refuse(fault.help(help))
    }

    /// "name one of `a` or `b`"
    pub(super) fn choices(
        &self,
        space: Space,
        noun: &str,
        book: Option<BookId>,
        wanted: impl Fn(&Rulebook, Item) -> bool,
    ) -> String {
        if self.diagnostics.len() > PATIENCE {
            return format!("name a {noun}");
        }
        match self.known(space, book, &wanted).collect::<Vec<_>>() {
            names if names.is_empty() => format!("these rules have no {noun}"),
            names => format!("name one of {}", some_of(names)),
        }
    }

    fn near(
        &self,
        space: Space,
        key: &str,
        book: Option<BookId>,
        wanted: &impl Fn(&Rulebook, Item) -> bool,
    ) -> Option<&'a str> {
        self.nearest(key, self.known(space, book, wanted))
    }

    fn known(
        &self,
        space: Space,
        book: Option<BookId>,
        wanted: &impl Fn(&Rulebook, Item) -> bool,
    ) -> impl Iterator<Item = &'a str> {
        let rulebook = &self.rulebook;
        let keys = rulebook.names.keys().filter(move |(own, _)| *own == space).map(|&(_, key)| key);
        keys.filter(move |key| rulebook.visible(space, key, book).is_some_and(|item| wanted(rulebook, item)))
    }

    /// A file of rules that is to hand and declares the name.
    fn supplier(&self, kind: FileKind, space: Space, key: &str) -> Option<&'a Document> {
        files_of(&self.used, kind).find(|file| {
            declared_in(&file.tree.body).iter().any(|(own, name)| *own == space && name.key == key)
        })
    }
}
