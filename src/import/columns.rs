//! What each column holds, as its heading tells.

use super::sheets::Cell;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Side,
    Group,
    Unit,
    Type,
    Figures,
    Bases,
    Count,
    Leader,
    Note,
    Stat,
    /// It has no heading.
    Unheaded,
}

const HEADINGS: [(Role, &[&str]); 9] = [
    (Role::Side, &["side"]),
    (Role::Group, &["group", "subgroup"]),
    (Role::Unit, &["unit", "unitname"]),
    (Role::Type, &["type", "trooptype", "unittype"]),
    (Role::Figures, &["figure", "fig"]),
    (Role::Bases, &["base"]),
    (Role::Count, &["count"]),
    (Role::Leader, &["leader"]),
    (Role::Note, &["note"]),
];

pub(super) struct Columns(Vec<(Role, String)>);

impl Role {
    /// Capitals, spaces, signs and a plural make no difference; nor does the rest of `Group 2 (brigade)`.
    fn of(heading: &str) -> Self {
        let before_bracket = heading.split('(').next().unwrap_or_default();
        let word = before_bracket.replace(|letter: char| !letter.is_alphabetic(), "").to_lowercase();
        let word = word.strip_suffix('s').unwrap_or(&word);
        let known = HEADINGS.iter().find(|(_, words)| words.contains(&word)).map(|&(role, _)| role);
        let is_qualified = before_bracket != heading
            || heading.contains(|letter: char| letter.is_numeric() || letter == '#');
        match known {
            _ if heading.is_empty() => Self::Unheaded,
            Some(role @ (Self::Group | Self::Note)) => role,
            Some(role) if !is_qualified => role,
            _ => Self::Stat,
        }
    }

    fn may_repeat(self) -> bool {
        matches!(self, Self::Group | Self::Note | Self::Stat | Self::Unheaded)
    }
}

impl Columns {
    /// If this is a row of headings: one that names the units or their types, and something else that is known.
    pub(super) fn of(row: &[Cell]) -> Option<Self> {
        let roles: Vec<_> = row.iter().map(|cell| Role::of(&cell.text)).collect();
        let known = HEADINGS.iter().filter(|(role, _)| roles.contains(role)).count();
        (known >= 2 && (roles.contains(&Role::Unit) || roles.contains(&Role::Type))).then_some(())?;
        let mut columns = Vec::<(Role, String)>::new();
        for (index, (role, cell)) in roles.into_iter().zip(row).enumerate() {
            // A unit cannot have two stats of one label.
            let earlier = row[..index].iter().filter(|other| other.text == cell.text).count();
            let is_again = role == Role::Stat && earlier > 0;
            columns.push((
                role,
                if is_again { format!("{} ({})", cell.text, earlier + 1) } else { cell.text.clone() },
            ));
        }
        Some(Self(columns))
    }

    pub(super) fn has(&self, role: Role) -> bool {
        self.0.iter().any(|(own, _)| *own == role)
    }

    /// The heading of a column that has the role of an earlier one, and may not.
    pub(super) fn repeated(&self) -> Option<&str> {
        let is_again = |index: usize| self.0[..index].iter().any(|(role, _)| *role == self.0[index].0);
        (0..self.0.len())
            .find(|&index| !self.0[index].0.may_repeat() && is_again(index))
            .map(|index| &*self.0[index].1)
    }

    /// The heading and the text of each column that has this role.
    pub(super) fn all<'a>(&'a self, role: Role, row: &'a [Cell]) -> impl Iterator<Item = (&'a str, &'a str)> {
        let columns = self.0.iter().enumerate().filter(move |(_, (own, _))| *own == role);
        columns.map(|(index, (_, heading))| (&**heading, row.get(index).map_or("", |cell| &cell.text)))
    }

    /// The first text of the row that is under no heading.
    pub(super) fn stray<'a>(&self, row: &'a [Cell]) -> Option<(usize, &'a str)> {
        let is_unheaded = |index: usize| self.0.get(index).is_none_or(|(role, _)| *role == Role::Unheaded);
        let mut cells = row.iter().map(|cell| &*cell.text).enumerate();
        cells.find(|&(index, text)| is_unheaded(index) && !text.is_empty())
    }
}
