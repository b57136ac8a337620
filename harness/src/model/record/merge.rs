//! Joins the records of a run's shards into the record that one machine would have written.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Context, Result, bail, ensure};

use super::{Cell, Divergence, Outline, Record, Shard, link_causes};
use crate::model::case::Case;

/// Takes each record with the name of its file. A lone record of a whole run is returned as it is.
pub fn merge(mut records: Vec<(String, Record)>) -> Result<Record> {
    if let [(_, whole)] = &records[..]
        && whole.plan.shard.is_none()
    {
        return Ok(records.remove(0).1);
    }
    let count = check_shards(&records)?;
    records.sort_by_key(|(_, record)| record.plan.shard.map(|shard| shard.index));
    let mut merged =
        Record::new(Outline { shard: None, sources: BTreeMap::new(), ..records[0].1.plan.clone() }, Vec::new());
    merged.about.clone_from(&records[0].1.about);
    let (mut queues, mut divergences, mut problems) = (HashMap::new(), HashMap::new(), HashSet::new());
    for (shard, (_, record)) in records.into_iter().enumerate() {
        merged.seconds = merged.seconds.max(record.seconds);
        merged.add_excused(record.excused);
        merged.interrupted |= record.interrupted;
        merged.problems.extend(record.problems.into_iter().filter(|problem| problems.insert(problem.text.clone())));
        for divergence in record.divergences {
            absorb(
                divergences.entry((divergence.implementation.clone(), divergence.task.clone())).or_default(),
                shard,
                divergence,
            );
        }
        for cell in record.results.cells {
            let shards = queues.entry((cell.implementation, cell.task)).or_insert_with(HashMap::new);
            shards.insert(shard, cell.results.into_iter());
        }
    }
    let dealt: HashSet<String> = queues.keys().map(|(_, task)| task.clone()).collect();
    for implementation in &merged.plan.impls {
        let mut first = 0_usize;
        for task in merged.plan.tasks.iter().filter(|task| dealt.contains(&task.name)) {
            let positions = first..first.saturating_add(task.cases);
            first = positions.end;
            let Some(mut shards) = queues.remove(&(implementation.clone(), task.name.clone())) else {
                continue;
            };
            let results = positions.map(|position| shards.get_mut(&Shard::owner(position, count))?.next());
            let results = results.collect::<Option<Vec<_>>>();
            // The inputs that the baseline pins are not dealt out, and follow the first shard's cases.
            let pinned: Vec<_> = shards.into_values().flatten().collect();
            let results = results.filter(|_| pinned.iter().all(|result| result.case.starts_with(Case::PINNED)));
            let mut results = results.with_context(|| {
                format!("the shards do not hold each case of {} once for {implementation}", task.name)
            })?;
            results.extend(pinned);
            let mut own = divergences.remove(&(implementation.clone(), task.name.clone())).unwrap_or_default();
            own.sort_by_key(|(_, divergence)| (divergence.kind, std::cmp::Reverse(divergence.cases)));
            merged.divergences.extend(own.into_iter().map(|(_, divergence)| divergence));
            merged.results.cells.push(Cell {
                implementation: implementation.clone(),
                task: task.name.clone(),
                results,
            });
        }
    }
    ensure!(queues.is_empty() && divergences.is_empty(), "a shard holds results that are not in its plan");
    Ok(Record { divergences: link_causes(merged.divergences), ..merged })
}

/// Returns the number of shards, if each is here once and all are of one run.
fn check_shards(records: &[(String, Record)]) -> Result<usize> {
    let (first_name, first) = records.first().context("no record was given")?;
    let mut seen = HashMap::new();
    let (mut count, mut sources) = (None, HashMap::new());
    for (name, record) in records {
        let shard =
            record.plan.shard.with_context(|| format!("{name} is a whole run, not a shard, so it cannot be merged"))?;
        let count = *count.get_or_insert(shard.count);
        ensure!(shard.count == count, "{name} is one of {} shards, but {first_name} is one of {count}", shard.count);
        if let Some(earlier) = seen.insert(shard.index, name) {
            bail!("shard {shard} is repeated: {earlier} and {name}");
        }
        ensure!(record.plan.impls == first.plan.impls, "{name} and {first_name} ran different implementations");
        let [ours, theirs] = [record, first].map(|one| one.plan.tasks.iter().collect::<HashSet<_>>());
        if let Some(task) = ours.symmetric_difference(&theirs).map(|task| &task.name).min() {
            bail!("{name} and {first_name} ran different vectors or filters for {task}, or compared it differently");
        }
        for (implementation, hash) in &record.plan.sources {
            let (known, other) = *sources.entry(implementation).or_insert((hash, name));
            ensure!(known == hash, "{name} and {other} ran {implementation} from different sources");
        }
    }
    let count = count.unwrap_or(1);
    if let Some(index) = (1..=count).find(|index| !seen.contains_key(index)) {
        bail!("shard {} is missing: {} of {count} were given", Shard { index, count }, seen.len());
    }
    Ok(count)
}

/// Adds a shard's divergence to those of its implementation and task. Each of them takes at most one from a shard.
fn absorb(merged: &mut Vec<(usize, Divergence)>, shard: usize, new: Divergence) {
    // The first release had no ids, and one divergence for each kind.
    match merged.iter_mut().find(|(last_shard, old)| *last_shard != shard && (&old.id, old.kind) == (&new.id, new.kind))
    {
        Some((last_shard, old)) => {
            *last_shard = shard;
            old.absorb(new);
        }
        None => merged.push((shard, new)),
    }
}
