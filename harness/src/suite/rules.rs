//! The rules in an implementation's `known-failures`.

use regex::bytes::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::model::pattern::Pattern;
use crate::model::verdict::Kind;

/// A rule that has been checked.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "RuleTable")]
#[schemars(with = "RuleTable")]
pub struct Rule {
    pub case: Option<Pattern>,
    pub input: Option<Regex>,
    /// It is empty if the rule excuses a failure of any kind.
    pub kinds: Vec<Kind>,
    pub why: String,
}

/// Failures that are excused. It needs `case`, or `input` with `kind`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Rule")]
struct RuleTable {
    /// A glob on `TASK/ID`. Without `input`, the cases that match must fail.
    case: Option<Pattern>,
    /// A regular expression that is looked for in the input's bytes. Inputs that match may pass.
    input: Option<String>,
    /// How they may fail.
    kind: Option<Kinds>,
    why: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a kind of failure, such as \"wrong-output\" or \"crash\", or a list of them")]
enum Kinds {
    One(Kind),
    Several(Vec<Kind>),
}

impl TryFrom<RuleTable> for Rule {
    type Error = String;

    fn try_from(RuleTable { case, input, kind, why }: RuleTable) -> Result<Self, String> {
        let kinds = match kind {
            None if input.is_some() => {
                return Err("a rule with `input` needs a `kind`, such as \"wrong-output\"".into());
            }
            None => Vec::new(),
            Some(Kinds::One(kind)) => vec![kind],
            Some(Kinds::Several(kinds)) if kinds.is_empty() => return Err("the list in `kind` is empty".into()),
            Some(Kinds::Several(kinds)) => kinds,
        };
        if let Some(kind) = kinds.iter().find(|kind| !kind.can_be_excused()) {
            return Err(format!("`{kind}` is no failure of an input, so no rule can excuse it"));
        } else if case.is_none() && input.is_none() {
            return Err("a rule needs `case`, or `input` with `kind`".into());
        }
        let compile = |text: String| Regex::new(&text).map_err(|error| format!("`input` does not compile: {error}"));
        Ok(Self { case, input: input.map(compile).transpose()?, kinds, why })
    }
}

impl Rule {
    pub fn allows(&self, kind: Kind) -> bool {
        self.kinds.is_empty() || self.kinds.contains(&kind)
    }

    /// Whether it excuses this failure of this input, whatever the case's id.
    pub fn excuses_any_case(&self, input: &[u8], kind: Kind) -> bool {
        self.case.is_none() && self.allows(kind) && self.input.as_ref().is_some_and(|pattern| pattern.is_match(input))
    }

    /// What it matches, as the manifest says it.
    pub fn describe(&self) -> String {
        let case = self.case.iter().map(|case| format!("case `{}`", case.text()));
        case.chain(self.input.iter().map(|input| format!("input `{input}`"))).collect::<Vec<_>>().join(" and ")
    }
}
