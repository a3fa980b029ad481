//! Typed indices, so that play never looks a name up.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

pub(crate) trait Id: Copy {
    fn at(index: usize) -> Self;
    fn position(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub(crate) struct $name(pub u32);

        impl Id for $name {
            fn at(index: usize) -> Self {
                Self(index as u32)
            }

            fn position(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    BookId, WordId, ChoiceId, CounterId, TroopId, KindId, ParamId, ValueId, ActionId, ProcedureId, PhaseId,
    UnitId, GroupId, PlaceId,
    /// A truth that the umpire judges.
    FactId,
    /// A roll or a choice.
    DecisionId,
    /// A unit, group or side as a condition names it.
    ForceId,
}

impl KindId {
    /// Ground is a set of kinds in one machine word.
    pub(crate) const MOST: usize = 64;

    pub(crate) fn bit(self) -> u64 {
        1 << self.0
    }
}

impl UnitId {
    /// In a setup as one side knows it, a unit that a condition names and the setup does not hold.
    pub(crate) const UNKNOWN: Self = Self(u32::MAX);

    pub(crate) fn index(self) -> usize {
        self.position()
    }
}

/// One of the two sides, in the order written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum SideId {
    First,
    Second,
}

impl SideId {
    pub(crate) const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub(crate) fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// 1 for the first side, and -1 for the second.
    pub(crate) fn sign(self) -> f64 {
        if self == Self::First { 1.0 } else { -1.0 }
    }
}

impl<T> Index<SideId> for [T; 2] {
    type Output = T;

    fn index(&self, side: SideId) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<SideId> for [T; 2] {
    fn index_mut(&mut self, side: SideId) -> &mut T {
        &mut self[side as usize]
    }
}

/// A vector that only its own kind of id can index.
#[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct List<I, T>(Vec<T>, #[serde(skip)] PhantomData<I>);

impl<I: Id, T> List<I, T> {
    pub(crate) fn push(&mut self, item: T) -> I {
        self.0.push(item);
        I::at(self.0.len() - 1)
    }

    pub(crate) fn ids(&self) -> impl DoubleEndedIterator<Item = I> + Clone + use<I, T> {
        (0..self.0.len()).map(I::at)
    }

    pub(crate) fn entries(&self) -> impl DoubleEndedIterator<Item = (I, &T)> + Clone {
        self.0.iter().enumerate().map(|(index, item)| (I::at(index), item))
    }

    pub(crate) fn find(&self, wanted: impl Fn(&T) -> bool) -> Option<I> {
        self.0.iter().position(wanted).map(I::at)
    }
}

impl<I: Id> List<I, bool> {
    /// New ids, in the same order, for those that are true.
    pub(crate) fn renumbering(&self) -> Renumbering<I> {
        let mut ids = (0..).map(I::at);
        Renumbering(self.iter().map(|&is_kept| is_kept.then(|| ids.next()).flatten()).collect())
    }
}

/// The new id of each item of a list that is kept.
pub(crate) struct Renumbering<I>(List<I, Option<I>>);

impl<I: Id> Renumbering<I> {
    pub(crate) fn get(&self, old: I) -> Option<I> {
        self.0.get(old.position()).copied().flatten()
    }

    /// For an id that must have been kept.
    pub(crate) fn renumber(&self, id: &mut I) {
        debug_assert!(self.get(*id).is_some(), "an item that is still named has been taken out");
        *id = self.get(*id).unwrap_or(I::at(0));
    }

    /// Takes out the items that are not kept.
    pub(crate) fn sift<T>(&self, list: &mut List<I, T>) {
        let mut ids = self.0.iter();
        list.0.retain(|_| ids.next().is_some_and(Option::is_some));
    }
}

impl<I, T> Default for List<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I, T: Clone> Clone for List<I, T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<I, T> FromIterator<T> for List<I, T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        Self(items.into_iter().collect(), PhantomData)
    }
}

impl<I, T> Deref for List<I, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<I, T> DerefMut for List<I, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<I: Id, T> Index<I> for List<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.0[id.position()]
    }
}

impl<I: Id, T> IndexMut<I> for List<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.position()]
    }
}
