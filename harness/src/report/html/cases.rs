//! The ids of the cases that did not pass. All the lists of a page share one limit on their size.

use std::collections::{BTreeMap, HashSet};

use super::excuses::Excuses;
use super::line;
use crate::model::record::{Cell, Divergence, Record};
use crate::model::text::count;
use crate::model::verdict::Verdict;
use crate::report::overview::Matrix;

const MOST_BYTES: usize = 1 << 20;
const MOST_UNFOLDED: usize = 24;
/// Each pin may give a reason of its own. Past this many in a cell, the rest share one list.
const MOST_REASONS: usize = 20;
/// What the markup around an id adds to it.
const MARKUP_BYTES: usize = "<li></li>".len();

pub struct CaseList {
    pub ids: Vec<String>,
    /// Sentences that say why the ids are not exactly the cases that were counted.
    pub remarks: Vec<String>,
}

impl CaseList {
    pub fn is_long(&self) -> bool {
        self.ids.len() > MOST_UNFOLDED
    }
}

/// The cases of one cell, one verdict and one excuse that no divergence lists, such as known failures.
pub struct OtherCases {
    /// Such as "go/sum".
    pub place: String,
    pub implementation: String,
    pub title: String,
    pub excuse: Option<String>,
    pub is_green: bool,
    pub list: CaseList,
}

pub struct Cases {
    /// One list for each of the record's divergences.
    pub failing: Vec<CaseList>,
    pub others: Vec<OtherCases>,
}

/// A verdict, with the reason for it if it is a known failure.
type Sort<'a> = (Verdict, Option<&'a str>);

/// A list before it is cut to size.
#[derive(Default)]
struct Uncut<'a> {
    ids: Vec<&'a str>,
    /// How many cases there are, with or without an id.
    total: usize,
}

impl Cases {
    pub fn of<'a>(record: &'a Record, matrix: &Matrix<'a>, excuses: &Excuses<'a>) -> Self {
        let failing: Vec<_> = record.divergences.iter().map(|divergence| failing(divergence, matrix)).collect();
        let mut others = Vec::new();
        for cell in &record.results.cells {
            let own = matrix.divergences(&cell.implementation, &cell.task);
            let listed = own.iter().flat_map(|&index| &failing[index].ids).copied().collect();
            others.extend(unlisted(cell, &listed).into_iter().map(|(sort, list)| (cell, sort, list)));
        }
        let share = largest_share(failing.iter().chain(others.iter().map(|(_, _, list)| list)).map(Uncut::bytes));
        let other = |(cell, (verdict, note), list): &(&'a Cell, Sort, Uncut)| OtherCases {
            place: line(format!("{}/{}", cell.implementation, cell.task)),
            implementation: line(&cell.implementation),
            title: line(format!("{} / {}: {verdict} in {}", cell.implementation, cell.task, count(list.total, "case"))),
            excuse: note.map(|note| excuses.explain(&cell.implementation, note)),
            is_green: verdict.is_green(),
            list: list.cut(share),
        };
        Self {
            failing: failing.iter().map(|list| list.cut(share)).collect(),
            others: others.iter().map(other).collect(),
        }
    }
}

/// If the divergence does not list its cases, they are the results of its cell that have its verdict.
fn failing<'a>(divergence: &'a Divergence, matrix: &Matrix<'a>) -> Uncut<'a> {
    let ids = if divergence.failing.is_empty() {
        let results =
            matrix.cell(&divergence.implementation, &divergence.task).into_iter().flat_map(|cell| &cell.results);
        let alike = results.filter(|result| result.count == 1 && result.verdict == divergence.kind.verdict());
        alike.map(|result| &*result.case).collect()
    } else {
        divergence.failing.iter().map(String::as_str).collect()
    };
    Uncut { ids, total: divergence.cases }
}

/// The cell's cases that ran, did not pass and are not in `listed`.
fn unlisted<'a>(cell: &'a Cell, listed: &HashSet<&str>) -> BTreeMap<Sort<'a>, Uncut<'a>> {
    let mut lists = BTreeMap::<_, Uncut>::new();
    for result in &cell.results {
        let is_wanted = result.count == 1 && !matches!(result.verdict, Verdict::Pass | Verdict::NotRun);
        if is_wanted && !listed.contains(&*result.case) {
            let has_room =
                |note: &&'a str| lists.len() < MOST_REASONS || lists.contains_key(&(result.verdict, Some(*note)));
            let note = result.note.as_deref().filter(|_| result.verdict == Verdict::KnownFailure).filter(has_room);
            let list = lists.entry((result.verdict, note)).or_default();
            list.ids.push(&result.case);
            list.total += 1;
        }
    }
    lists
}

/// The most bytes that any one list may take. Short lists stay whole, and the long ones divide
/// what is left equally: with room for 100, lists of 10, 80 and 500 get 10, 45 and 45.
fn largest_share(sizes: impl Iterator<Item = usize>) -> usize {
    let mut sizes: Vec<_> = sizes.collect();
    sizes.sort_unstable();
    let mut left = MOST_BYTES;
    for (done, &size) in sizes.iter().enumerate() {
        let share = left / (sizes.len() - done);
        if size > share {
            return share;
        }
        left -= size;
    }
    MOST_BYTES
}

impl Uncut<'_> {
    fn bytes(&self) -> usize {
        self.ids.iter().map(|id| id.len() + MARKUP_BYTES).sum()
    }

    fn cut(&self, most_bytes: usize) -> CaseList {
        let mut used = 0;
        let fits = |id: &&&str| {
            used += id.len() + MARKUP_BYTES;
            used <= most_bytes
        };
        let ids: Vec<_> = self.ids.iter().take_while(fits).map(line).collect();
        let (known, mut remarks) = (self.ids.len(), Vec::new());
        if ids.len() < known {
            let rest = known - ids.len();
            remarks.push(format!("And {rest} more, which the run record holds. A page lists at most 1 MiB of ids."));
        }
        if known < self.total {
            remarks.push(format!("The record counts {} more without their ids.", self.total - known));
        } else if known > self.total {
            remarks.push(format!(
                "These are all {known} cases with this verdict. The record does not say which of them fail in this way."
            ));
        }
        CaseList { ids, remarks }
    }
}
