//! The `--sweep` argument of `playtest`.

use std::str::FromStr;

use super::Failure;
use super::scenario::{ScenarioArgs, show_errors};
use crate::compile::{Compiler, Setting};
use crate::report::playtest::sweep_values;
use crate::setup::Setup;
use crate::syntax::tree::key_of;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct SweepArg {
    pub name: String,
    values: Vec<String>,
}

/// A value, and the setup that it gives or the reason that it gives none.
type Compiled = (String, Result<Setup, String>);

impl FromStr for SweepArg {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let advice = "give a param's name and a range or a list, as in `men=12..20` or `men=12,16,20`";
        let setting: Setting = text.parse().map_err(|_| advice)?;
        Ok(Self { values: sweep_values(&setting.name, &setting.value)?, name: setting.name })
    }
}

impl SweepArg {
    /// Fails only if no value compiles.
    pub(super) fn compile(&self, scenario: &ScenarioArgs) -> Result<Vec<Compiled>, Failure> {
        if scenario.is_stored() {
            return Err(Failure::Call(
                "a compiled setup has no params left to sweep; give the scenario's .sand file".to_owned(),
            ));
        }
        if scenario.selection.settings.iter().any(|setting| key_of(&setting.name) == key_of(&self.name)) {
            return Err(Failure::Call(format!(
                "`{}` is given to both --set and --sweep; leave one out",
                self.name
            )));
        }
        let compiler = Compiler::disk();
        let compile = |value: &String| {
            scenario.with(Setting { name: self.name.clone(), value: value.clone() }).compile(&compiler)
        };
        let outcome = |value: &String| match compile(value) {
            Ok(compilation) => {
                let fault =
                    compilation.diagnostics.iter().find(|it| it.is_error()).map(|it| it.message.clone());
                compilation.into_setup().ok_or(fault.unwrap_or_default())
            }
            Err(Failure::Call(message) | Failure::Input(message)) => {
                Err(message.lines().next().unwrap_or_default().to_owned())
            }
            Err(_) => Err(String::new()),
        };
        let compiled: Vec<Compiled> =
            self.values.iter().map(|value| (value.clone(), outcome(value))).collect();
        if compiled.iter().all(|(_, setup)| setup.is_err()) {
            show_errors(&compile(&self.values[0])?);
            return Err(Failure::Reported);
        }
        Ok(compiled)
    }
}

#[cfg(test)]
mod tests {
    use super::SweepArg;

    fn values(text: &str) -> Result<String, String> {
        text.parse::<SweepArg>().map(|sweep| sweep.values.join(" "))
    }

    #[test]
    fn ranges_and_lists_give_their_values() {
        assert_eq!(values("n=3..5").unwrap(), "3 4 5");
        assert_eq!(values("n = 6..8in, 2ft").unwrap(), "6in 7in 8in 2ft");
        assert_eq!(values("n=1..-1").unwrap(), "-1 0 1");
        assert_eq!(values("n=(1,2),(3,4)").unwrap(), "(1,2) (3,4)");
    }

    #[test]
    fn what_is_not_a_sweep_is_refused() {
        for text in ["n", "n=,", "n=1.5..3", "n=1in..3cm", "n=1..2000000000", "n=..", "n=é..é"] {
            assert!(values(text).is_err(), "{text}");
        }
        for text in ["n=3-9", "n=3 to 9"] {
            assert_eq!(values(text).unwrap_err(), "a range has two dots, as in `n=3..9`");
        }
    }
}
