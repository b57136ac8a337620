//! `fuzz --save`: keeps a minimal input as a case.

use anyhow::Result;

use super::{Dispute, oracles};
use crate::check::session::Session;
use crate::model::case::{Case, Digest, Origin, tag};
use crate::suite::vectors::VectorFile;

/// Adds `input` to the task's vectors for good, unless an oracle disputes its answer. Returns its id.
pub fn save(session: &Session, task: &str, input: &[u8]) -> Result<Result<String, Dispute>> {
    let id = format!("regression-{}", &Digest::of(input).sha256[..8]);
    let case = Case {
        origin: Some(Origin::Reference),
        ..Case::unanswered(&id, [tag::REGRESSION.into()].into(), input.into())
    };
    let answered = super::answer(session, task, &[&case])?;
    let mut disputes = Vec::new();
    oracles::verify(session, task, &answered.iter().collect::<Vec<_>>(), &mut disputes)?;
    if let Some(dispute) = disputes.pop() {
        return Ok(Err(dispute));
    }
    let _lock = super::lock_vectors(session.suite)?;
    let mut file = VectorFile::read_or_empty(&session.suite.vectors, task)?;
    if !file.cases.iter().any(|known| *known.id == id) {
        file.cases.extend(answered);
        file.draft(&session.suite.vectors)?.commit()?;
    }
    Ok(Ok(id))
}
