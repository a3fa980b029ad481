//! Statuses that count as other words.

use super::value::Draft;
use super::{Declaration, Item, Rulebook, Space};
use crate::check::Context;
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::{Expr, Line, LineKind, Meaning, Provenance, Type, ValueId, Who, WordId};
use crate::source::Span;
use crate::syntax::tree::{Statement, StatusDetail};

/// `status` counts as `word`.
pub(super) struct Link {
    status: WordId,
    word: WordId,
    span: Span,
    provenance: Provenance,
}

impl Rulebook<'_> {
    /// The stored word also holds while the truth does.
    pub(super) fn hold_while(&mut self, word: WordId, value: ValueId) {
        if let Meaning::Stored(stored) = &mut self.rules.words[word].meaning {
            stored.also_if = Some(value);
        }
    }
}

impl<'a> Context<'a> {
    pub(super) fn link_status(&mut self, Declaration { line, provenance }: &Declaration<'a>) {
        let Statement::Status(status) = &line.kind else { return };
        for detail in &status.details {
            let StatusDetail::CountsAs(name) = &detail.kind else { continue };
            let own = self.rule_item(Space::Words, &status.id.name, provenance.book);
            let (Some(word), Some(Item::Word(status))) = (self.word(name, provenance.book), own) else {
                continue;
            };
            if matches!(self.rules().words[word].meaning, Meaning::Fact(_)) {
                let message =
                    format!("`{}` is worked out from the table, and no status can count as it", name.text);
                let help = "`amend` the values that read it instead";
                self.report(Diagnostic::new(Code::TypeMismatch, name.span, message).help(help));
            } else {
                self.rulebook.links.push(Link {
                    status,
                    word,
                    span: name.span,
                    provenance: provenance.clone(),
                });
            }
        }
    }

    /// A status that is only ever marked shows as a bit. Any other needs a line in the word's own condition.
    pub(super) fn spread_statuses(&mut self) {
        let mut links = std::mem::take(&mut self.rulebook.links);
        links.sort_by_key(|link| (link.status, link.word));
        links.dedup_by_key(|link| (link.status, link.word));
        let mut is_written = vec![false; links.len()];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (link, is_written) in links.iter().zip(&mut is_written) {
                let words = &mut self.rulebook.rules.words;
                let Some(&status) = words[link.status].stored() else { continue };
                if let Meaning::Stored(stored) = &mut words[link.word].meaning {
                    let shown_by = stored.shown_by.with(status.shown_by);
                    changed |= std::mem::replace(&mut stored.shown_by, shown_by) != shown_by;
                    if status.also_if.is_none() {
                        continue;
                    }
                }
                if !std::mem::replace(is_written, true) {
                    self.write_link(link);
                    changed = true;
                }
            }
        }
    }

    fn write_link(&mut self, link: &Link) {
        let word = &self.rules().words[link.word];
        let (name, title) = (word.name.clone(), word.title.clone());
        let value = word.condition().unwrap_or_else(|| {
            let value =
                self.rulebook.new_value(name, title, link.provenance.clone(), Draft::of_type(Type::Truth));
            self.rulebook.hold_while(link.word, value);
            value
        });
        let line = Line {
            kind: LineKind::Plain(Expr::YES),
            condition: Some(Expr::Is(Who::Unit, vec![link.status])),
            provenance: link.provenance.clone(),
        };
        self.put_ahead(value, vec![(line, link.span)]);
    }
}
