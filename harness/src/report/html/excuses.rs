//! What excused the known failures: a pin, a rule or `--since`.

use std::collections::HashMap;

use super::line;
use crate::model::record::{ExcuseKind, Excused, Record};
use crate::model::text::count;

const MOST_ROWS: usize = 200;

pub struct Excuses<'a> {
    /// Such as "12 by --since, 3 by a rule".
    pub totals: String,
    /// Each is an implementation, the excuse, its reason, and what it excused.
    pub rows: Vec<[String; 4]>,
    pub left_out: usize,
    /// By implementation and the note that they leave on a result. Each pin has a note of its own, so those are under `None`.
    by_note: HashMap<(&'a str, Option<String>), Vec<&'a Excused>>,
}

impl<'a> Excuses<'a> {
    pub fn of(record: &'a Record) -> Self {
        let mut all: Vec<_> = record.excused.iter().collect();
        all.sort_by_key(|one| (one.by == ExcuseKind::Rule, one.cases > 0));
        let total = |(by, words): (ExcuseKind, &str)| {
            let cases = all.iter().filter(|one| one.by == by).fold(0_usize, |sum, one| sum.saturating_add(one.cases));
            (cases > 0).then(|| format!("{cases} by {words}"))
        };
        let kinds = [(ExcuseKind::Since, "--since"), (ExcuseKind::Pin, "a pin"), (ExcuseKind::Rule, "a rule")];
        let idle = all.iter().filter(|one| one.cases == 0).count();
        let idle = (idle > 0).then(|| format!("{} excused nothing", count(idle, "rule")));
        let row = |one: &&Excused| {
            let cases = if one.cases == 0 { "nothing".to_owned() } else { count(one.cases, "failure") };
            [line(&one.implementation), name(one), line(&one.why), cases]
        };
        let mut by_note = HashMap::<_, Vec<_>>::new();
        for &one in all.iter().filter(|one| one.cases > 0) {
            let note = match one.by {
                ExcuseKind::Rule => Some(one.why.clone()),
                ExcuseKind::Since => Some(Excused::note_since(&one.what)),
                ExcuseKind::Pin => None,
            };
            by_note.entry((one.implementation.as_str(), note)).or_default().push(one);
        }
        Self {
            totals: kinds.into_iter().filter_map(total).chain(idle).collect::<Vec<_>>().join(", "),
            rows: all.iter().take(MOST_ROWS).map(row).collect(),
            left_out: all.len().saturating_sub(MOST_ROWS),
            by_note,
        }
    }

    /// What excused the known failures that have this note. Rules with the same `why` cannot be told apart.
    pub fn explain(&self, implementation: &'a str, note: &str) -> String {
        let find = |note| self.by_note.get(&(implementation, note));
        match find(Some(note.to_owned())).or_else(|| find(None)) {
            Some(found) => {
                let names = line(found.iter().map(|one| name(one)).collect::<Vec<_>>().join(" or "));
                format!("Excused by {names}: {}", line(note))
            }
            None => line(note),
        }
    }
}

fn name(Excused { by, what, .. }: &Excused) -> String {
    match by {
        ExcuseKind::Rule => line(format!("the rule for {what}")),
        ExcuseKind::Pin => "a pin in the baseline".to_owned(),
        ExcuseKind::Since => line(format!("--since {what}")),
    }
}
