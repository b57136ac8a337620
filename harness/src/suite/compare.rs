//! The manifest's `[compare]` tables, and the comparison that they give each task.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::picks;
use crate::model::comparison::{Comparison, Form, Rejections};
use crate::model::json::Query;

/// The JSONPaths of the parts of an output that are not compared.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "Vec<String>")]
#[schemars(with = "Vec<String>")]
pub struct Ignored(Arc<[Query]>);

impl TryFrom<Vec<String>> for Ignored {
    type Error = String;

    fn try_from(paths: Vec<String>) -> Result<Self, String> {
        if paths.iter().any(|path| path == "$") {
            return Err("to ignore `$` would leave nothing to compare".to_owned());
        }
        paths.iter().map(|path| picks::query(path)).collect::<Result<_, _>>().map(Self)
    }
}

/// How far a number may be from the expected one.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "toml::Value")]
#[schemars(with = "f64", extend("minimum" = 0))]
pub struct Bound(pub f64);

/// `1e6` is a common slip for `1e-6`, and would let nearly any number pass. So a large tolerance must be an integer.
impl FromStr for Bound {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse::<f64>().ok().filter(|bound| bound.is_finite() && *bound >= 0.0) {
            Some(large) if large >= 10.0 && text.parse::<u64>().is_err() => Err(format!(
                "the tolerance {large:e} looks like a slip for {}: if it is meant, write it as the integer {large:.0}",
                format!("{large:e}").replace('e', "e-")
            )),
            Some(bound) => Ok(Self(bound)),
            None => Err(format!("a tolerance is a number of 0 or more, such as 1e-9, and not {text}")),
        }
    }
}

impl TryFrom<toml::Value> for Bound {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        value.to_string().parse()
    }
}

/// How outputs are compared. In a task's table, a key that is left out is inherited.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct CompareTable {
    /// Default "bytes".
    pub stdout: Option<Form>,
    /// For tokens and json: numbers match if they are no further apart than this.
    pub absolute: Option<Bound>,
    /// For tokens and json: numbers match if they are no further apart than this share of the expected one.
    pub relative: Option<Bound>,
    /// For json: the JSONPaths that are left out of both outputs.
    pub ignore: Option<Ignored>,
    /// For lines and tokens: whether the case of ASCII letters is overlooked.
    pub ignore_case: Option<bool>,
    /// Default "bytes".
    pub rejections: Option<Rejections>,
    /// The name of a [checker.NAME] table.
    pub checker: Option<String>,
    /// In [compare] only: the settings of single tasks.
    pub task: BTreeMap<String, CompareTable>,
}

impl CompareTable {
    /// `base` with this table's keys set. Keys that have no effect add to `warnings`.
    pub fn apply(&self, base: &Comparison, title: &str, warnings: &mut Vec<String>) -> Comparison {
        let mut comparison = base.clone();
        let rule = &mut comparison.stdout;
        rule.form = self.stdout.or(self.checker.as_ref().map(|_| Form::Checker)).unwrap_or(rule.form);
        rule.tolerance.absolute = self.absolute.map(|bound| bound.0).or(rule.tolerance.absolute);
        rule.tolerance.relative = self.relative.map(|bound| bound.0).or(rule.tolerance.relative);
        rule.ignores_case = self.ignore_case.unwrap_or(rule.ignores_case);
        comparison.ignored = Arc::clone(self.ignore.as_ref().map_or(&base.ignored, |paths| &paths.0));
        comparison.rejections = self.rejections.unwrap_or(base.rejections);
        comparison.checker = self.checker.clone().or(comparison.checker);

        let form = comparison.stdout.form;
        let unused = [
            ("the tolerance", self.absolute.or(self.relative).is_some() && !matches!(form, Form::Tokens | Form::Json)),
            ("`ignore-case`", self.ignore_case == Some(true) && !matches!(form, Form::Lines | Form::Tokens)),
            ("`ignore`", self.ignore.as_ref().is_some_and(|paths| !paths.0.is_empty()) && form != Form::Json),
            ("`checker`", self.checker.is_some() && form != Form::Checker),
        ];
        // A task may inherit the key, and use it.
        for (key, _) in unused.into_iter().filter(|(_, is_unused)| *is_unused && self.task.is_empty()) {
            warnings.push(format!("{key} in {title} has no effect, as stdout is compared as \"{form}\""));
        }
        comparison
    }
}

/// The comparison of each task.
#[derive(Default)]
pub struct Comparisons {
    pub general: Comparison,
    pub by_task: BTreeMap<String, Comparison>,
}

impl Comparisons {
    pub fn new(table: &CompareTable, base: &Comparison, warnings: &mut Vec<String>) -> Self {
        let general = table.apply(base, "[compare]", warnings);
        let own = |(task, table): (&String, &CompareTable)| {
            (task.clone(), table.apply(&general, &format!("[compare.task.{task}]"), warnings))
        };
        Self { by_task: table.task.iter().map(own).collect(), general }
    }

    pub fn of(&self, task: &str) -> &Comparison {
        self.by_task.get(task).unwrap_or(&self.general)
    }
}
