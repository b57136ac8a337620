//! The rules in an implementation's `known-failures`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::model::pattern::Pattern;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// Matched against `TASK/ID`.
    pub case: Pattern,
    pub why: String,
}
