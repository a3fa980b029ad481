//! Clauses, and joining them without saying anything twice.

use crate::english::listed;

/// The subject of a clause.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Subject {
    pub name: String,
    is_plural: bool,
}

impl Subject {
    pub(super) fn new(name: impl Into<String>, is_plural: bool) -> Self {
        Self { name: name.into(), is_plural }
    }

    pub(super) fn you() -> Self {
        Self::new("you", true)
    }

    fn is_you(&self) -> bool {
        *self == Self::you()
    }

    /// As a body of troops, which can follow "a unit of".
    pub(super) fn as_troops(&self) -> String {
        if self.is_you() { "your side".to_owned() } else { self.name.clone() }
    }

    /// The possessive, in a clause that the party is the subject of.
    pub(super) fn own(&self) -> &'static str {
        match self.is_plural {
            _ if self.is_you() => "your",
            true => "their",
            false => "its",
        }
    }

    pub(super) fn possessive(&self) -> String {
        match self.is_plural && self.name.ends_with('s') {
            _ if self.is_you() => "your".to_owned(),
            true => format!("{}’", self.name),
            false => format!("{}’s", self.name),
        }
    }

    /// `verb` is in its plain form.
    pub(super) fn does(&self, verb: &'static str, rest: impl Into<String>) -> Clause {
        Clause::Simple { subject: self.clone(), verb, is_denied: false, rest: rest.into() }
    }

    fn conjugate(&self, verb: &str, is_denied: bool) -> String {
        match (verb, self.is_plural, is_denied) {
            ("be", true, false) => "are".to_owned(),
            ("be", false, false) => "is".to_owned(),
            ("be", _, true) => self.conjugate(verb, false) + " not",
            (_, true, true) => format!("do not {verb}"),
            (_, false, true) => format!("does not {verb}"),
            (_, true, false) => verb.to_owned(),
            ("have", false, false) => "has".to_owned(),
            (_, false, false) => format!("{verb}s"),
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Clause {
    Simple {
        subject: Subject,
        verb: &'static str,
        is_denied: bool,
        rest: String,
    },
    /// Complete in itself.
    Whole(String),
    Joined {
        is_any: bool,
        parts: Vec<Clause>,
    },
}

impl Clause {
    pub(super) fn denied_if(mut self, deny: bool) -> Self {
        if let Self::Simple { is_denied, .. } = &mut self {
            *is_denied ^= deny;
        }
        self
    }

    pub(super) fn joined(is_any: bool, parts: impl IntoIterator<Item = Self>) -> Self {
        let flat = parts.into_iter().flat_map(|part| match part {
            Self::Joined { is_any: inner, parts } if inner == is_any => parts,
            Self::Simple { .. } | Self::Whole(_) | Self::Joined { .. } => vec![part],
        });
        let mut parts: Vec<Self> = flat.collect();
        if parts.len() == 1 { parts.swap_remove(0) } else { Self::Joined { is_any, parts } }
    }

    pub(super) fn statement(&self) -> String {
        self.said(true)
    }

    /// "they hold the knoll", if the clause is all of that party, which must be plural.
    pub(super) fn of_them(&self, named: &Subject) -> Option<String> {
        (self.sole_subject() == Some(named)).then(|| format!("they {}", self.said(false)))
    }

    /// As an order to the reader, if it is all the reader's to do; otherwise as a statement.
    pub(super) fn goal(&self) -> String {
        self.said(self.is_setback() || !self.sole_subject().is_some_and(Subject::is_you))
    }

    /// Whether it would sound perverse as an order: "have none of your units in the fort".
    fn is_setback(&self) -> bool {
        match self {
            Self::Simple { verb, rest, .. } => {
                !["lose", "take"].contains(verb) && (rest.starts_with("no ") || rest.starts_with("none "))
            }
            Self::Whole(_) => false,
            Self::Joined { parts, .. } => parts.iter().any(Self::is_setback),
        }
    }

    fn sole_subject(&self) -> Option<&Subject> {
        match self {
            Self::Simple { subject, .. } => Some(subject),
            Self::Whole(_) => None,
            Self::Joined { parts, .. } => {
                let first = parts.first()?.sole_subject()?;
                parts.iter().all(|part| part.sole_subject() == Some(first)).then_some(first)
            }
        }
    }

    fn said(&self, with_subject: bool) -> String {
        match self {
            Self::Whole(words) => words.clone(),
            Self::Simple { subject, verb, is_denied, rest } => {
                let predicate = format!("{} {rest}", subject.conjugate(verb, *is_denied));
                if with_subject { format!("{} {predicate}", subject.name) } else { predicate }
            }
            Self::Joined { is_any, parts } => match self.sole_subject() {
                Some(subject) if with_subject => format!("{} {}", subject.name, self.said(false)),
                _ => join(if *is_any { "or" } else { "and" }, parts, with_subject),
            },
        }
    }
}

fn join(joiner: &str, parts: &[Clause], with_subject: bool) -> String {
    if let Some(shared) = with_shared_verb(joiner, parts) {
        return shared.said(with_subject);
    }
    let is_joined = |part: &Clause| matches!(part, Clause::Joined { .. });
    let said = parts.iter().map(|part| match part {
        // Commas and semicolons can keep only two levels apart.
        Clause::Joined { parts: inner, .. } if inner.iter().any(is_joined) => {
            format!("({})", part.said(with_subject))
        }
        Clause::Joined { is_any: true, .. } => {
            format!("either {}", part.said(with_subject).replace(", or ", " or "))
        }
        Clause::Joined { is_any: false, .. } => part.said(with_subject).replace(", and ", " and "),
        Clause::Simple { .. } | Clause::Whole(_) => part.said(with_subject),
    });
    let is_nested = parts.iter().any(is_joined);
    said.collect::<Vec<_>>().join(&format!("{} {joiner} ", if is_nested { ";" } else { "," }))
}

/// "hold the ksar and the well".
fn with_shared_verb(joiner: &str, parts: &[Clause]) -> Option<Clause> {
    let Some(Clause::Simple { subject, verb: verb @ ("hold" | "control"), .. }) = parts.first() else {
        return None;
    };
    let objects = parts.iter().map(|part| match part {
        Clause::Simple { subject: same, verb: also, is_denied: false, rest }
            if same == subject && also == verb =>
        {
            Some(rest.clone())
        }
        Clause::Simple { .. } | Clause::Whole(_) | Clause::Joined { .. } => None,
    });
    Some(subject.does(verb, listed(objects.collect::<Option<Vec<_>>>()?, joiner)))
}
