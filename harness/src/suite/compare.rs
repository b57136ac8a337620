//! The manifest's `[compare]` tables, and the comparison that they give each task.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::model::comparison::{Comparison, Form, Rejections};

/// How far a number may be from the expected one.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
#[schemars(with = "f64", extend("minimum" = 0))]
pub struct Bound(pub f64);

impl TryFrom<f64> for Bound {
    type Error = String;

    fn try_from(bound: f64) -> Result<Self, String> {
        let is_valid = bound.is_finite() && bound >= 0.0;
        is_valid
            .then_some(Self(bound))
            .ok_or(format!("a tolerance is a number of 0 or more, such as 1e-9, and not {bound}"))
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
    /// `base` with this table's keys set. Keys that have no effect, or an unlikely one, add to `warnings`.
    pub fn apply(&self, base: &Comparison, title: &str, warnings: &mut Vec<String>) -> Comparison {
        let mut comparison = base.clone();
        let rule = &mut comparison.stdout;
        rule.form = self.stdout.or(self.checker.as_ref().map(|_| Form::Checker)).unwrap_or(rule.form);
        rule.tolerance.absolute = self.absolute.map(|bound| bound.0).or(rule.tolerance.absolute);
        rule.tolerance.relative = self.relative.map(|bound| bound.0).or(rule.tolerance.relative);
        rule.ignores_case = self.ignore_case.unwrap_or(rule.ignores_case);
        comparison.rejections = self.rejections.unwrap_or(base.rejections);
        comparison.checker = self.checker.clone().or(comparison.checker);

        let form = comparison.stdout.form;
        let bounds = [self.absolute, self.relative].into_iter().flatten();
        let unused = [
            ("the tolerance", bounds.clone().count() > 0 && !matches!(form, Form::Tokens | Form::Json)),
            ("`ignore-case`", self.ignore_case == Some(true) && !matches!(form, Form::Lines | Form::Tokens)),
            ("`checker`", self.checker.is_some() && form != Form::Checker),
        ];
        // A task may inherit the key, and use it.
        for (key, _) in unused.into_iter().filter(|(_, is_unused)| *is_unused && self.task.is_empty()) {
            warnings.push(format!("{key} in {title} has no effect, as stdout is compared as \"{form}\""));
        }
        if let Some(Bound(large)) = bounds.clone().find(|bound| bound.0 >= 1.0) {
            warnings
                .push(format!("the tolerance {large:e} in {title} is 1 or more: is it a slip for {:e}?", 1.0 / large));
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
