//! Odds as JSON.

use std::collections::hash_map::Entry;
use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{to_string, to_writer};

use crate::resolver::{Fate, Odds, Trial};
use crate::rules::Rules;
use crate::store::record::State;

#[derive(Serialize)]
struct FateJson<'a> {
    state: State,
    strength: u32,
    statuses: Vec<&'a str>,
    counters: Named<'a, i32>,
}

/// An object whose keys keep their order.
struct Named<'a, T>(Vec<(&'a str, T)>);

impl<T: Serialize> Serialize for Named<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.0.len()))?;
        self.0.iter().try_for_each(|(name, value)| map.serialize_entry(name, value))?;
        map.end()
    }
}

/// An outcome to a line, since there may be thousands.
pub(crate) fn write_json(trial: &Trial<'_>, odds: &Odds, out: &mut impl Write) -> io::Result<()> {
    let setup = trial.board.setup;
    let units = [trial.question.unit, trial.question.target].map(|unit| &setup.units[unit]);
    // Thousands of outcomes share a few dozen fates, so each of those is written once.
    let mut written: FxHashMap<(usize, &Fate), String> = FxHashMap::default();
    write!(out, "{{\n  \"contact\": {},\n  \"outcomes\": [", to_string(&trial.contact())?)?;
    for (index, (outcome, p)) in odds.outcomes.iter().enumerate() {
        out.write_all(if index == 0 { b"\n    {\"p\":" } else { b",\n    {\"p\":" })?;
        to_writer(&mut *out, p)?;
        out.write_all(b",\"winner\":")?;
        to_writer(&mut *out, &outcome.winner.map(|unit| &setup.units[unit].name))?;
        out.write_all(if outcome.is_drawn { b",\"drawn\":true" } else { b"" })?;
        for (side, fate) in outcome.fates.iter().enumerate() {
            let member = match written.entry((side, fate)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(format!(
                    "{}{}:{}{}",
                    [",\"units\":{", ","][side],
                    to_string(&units[side].name)?,
                    to_string(&fate_json(&setup.rules, fate))?,
                    ["", "}}"][side]
                )),
            };
            out.write_all(member.as_bytes())?;
        }
    }
    out.write_all(b"\n  ]\n}\n")
}

fn fate_json<'a>(rules: &'a Rules, fate: &Fate) -> FateJson<'a> {
    FateJson {
        state: fate.presence.into(),
        strength: fate.strength,
        statuses: fate.statuses.iter().map(|&word| rules.words[word].name.as_str()).collect(),
        counters: Named(
            rules.counters.iter().map(|it| it.name.as_str()).zip(fate.counters.iter().copied()).collect(),
        ),
    }
}
