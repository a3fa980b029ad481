//! `variant`: named sets of values for the params.

use super::{Context, Definition, NameRecord, Override, some_of};
use crate::diagnostic::{Code, Diagnostic, nearest};
use crate::load::Document;
use crate::setup::VariantName;
use crate::syntax::keywords::Keyword;
use crate::syntax::tree::{Statement, Variant};

const MOST_VARIANTS: usize = 32;

/// In the order written, up to the limit, and the first of each name.
pub(crate) fn declared(root: &Document) -> Vec<&Variant> {
    let mut variants: Vec<&Variant> = Vec::new();
    for variant in written(root).take(MOST_VARIANTS) {
        if variants.iter().all(|earlier| earlier.id.name.key != variant.id.name.key) {
            variants.push(variant);
        }
    }
    variants
}

fn written(root: &Document) -> impl Iterator<Item = &Variant> {
    root.tree.body.lines.iter().filter_map(|line| match &line.kind {
        Statement::Variant(variant) => Some(variant),
        _ => None,
    })
}

pub(crate) fn overrides(variant: &Variant) -> impl Iterator<Item = Override> {
    variant.settings.iter().map(|(name, value)| Override { name: name.clone(), value: value.clone() })
}

pub(crate) fn name(variant: &Variant) -> VariantName {
    let (name, title) = (&variant.id.name, variant.id.title.as_ref());
    VariantName { name: name.key.clone(), title: super::scenario::title_of(name, title) }
}

/// The declarations themselves, and the names that the one in force sets.
pub(crate) fn check(cx: &mut Context, root: &Document, in_force: Option<&Variant>) {
    let variants: Vec<_> = written(root).take(MOST_VARIANTS + 1).collect();
    for (index, variant) in variants.iter().enumerate() {
        let name = &variant.id.name;
        if index == MOST_VARIANTS {
            let fault = Diagnostic::new(Code::TooLarge, name.span, "a scenario may have at most 32 variants");
            cx.report(fault.help("keep the ones that are played most, and give the others with `--set`"));
        } else if let Some(first) = variants[..index].iter().find(|it| it.id.name.key == name.key) {
            let message = format!("there is already a variant called `{}`", name.text);
            let fault = Diagnostic::new(Code::DuplicateName, name.span, message);
            cx.report(fault.also(first.id.name.span, "first given here").help("give this one another name"));
        }
    }
    let mut set = rustc_hash::FxHashMap::default();
    for (name, value) in in_force.iter().flat_map(|variant| &variant.settings) {
        if let Some(first) = set.insert(&name.key, name.span) {
            let fault =
                Diagnostic::new(Code::DuplicateName, name.span, format!("`{}` is set twice", name.text));
            cx.report(fault.also(first, "first set here").help("keep the one that you mean"));
        }
        match settable(&cx.record, &name.key, cx.text(value.span)).map(|it| it.span) {
            Ok(definition) => cx.record.refer(name.span, definition),
            // Where the file is at fault, the param may be on a line that was lost.
            Err(help) if cx.is_sound() => {
                let message = format!("there is no param called `{}`", name.text);
                cx.report(Diagnostic::new(Code::UnknownName, name.span, message).help(help));
            }
            Err(_) => {}
        }
    }
}

/// What a variant or `--set` changes by this name, or else advice. `value` is what it would be given.
pub(crate) fn settable<'n>(names: &'n NameRecord, key: &str, value: &str) -> Result<&'n Definition, String> {
    let all = || names.definitions.iter().filter(|it| it.kind.is_settable());
    all().find(|it| it.key == key).ok_or_else(|| match nearest(key, all().map(|it| it.key.as_str())) {
        Some(near) => format!("did you mean `{near}`?"),
        None if Keyword::find(key).is_some() => {
            format!("`{key}` is a statement: declare `param my_{key} = {value}`, and write `my_{key}` in place of its figure")
        }
        None if all().next().is_none() => {
            format!("declare it in the scenario, as in `param {key} = {value}`")
        }
        None => format!("you can set {}", some_of(all().map(|it| it.key.as_str()))),
    })
}
