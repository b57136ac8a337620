//! One cause: its minimal inputs, and the failures that show it.

use std::sync::Arc;

use super::{Failing, Specimen};
use crate::model::verdict::Kind;
use crate::triage::hints::symptoms::Symptoms;

pub struct Cause {
    /// The smallest comes first. There are more if the cause has several triggers.
    pub specimens: Vec<Specimen>,
    /// How many cases show it, and their ids.
    pub count: usize,
    pub members: Vec<Arc<str>>,
    /// What all the failures have in common that show this cause and no other, and some of those.
    pub symptoms: Symptoms,
    pub samples: Vec<Failing>,
    /// Whether a failure of it passed when it was tried again.
    pub is_flaky: bool,
    /// Whether the suite has accepted it.
    pub is_known: bool,
    /// For a cause that could not be shrunk: who else gives the same wrong answer.
    pub(super) company: String,
}

impl Cause {
    pub fn new(specimen: Specimen) -> Self {
        let (members, samples, company) = (Vec::new(), Vec::new(), String::new());
        Self {
            specimens: vec![specimen],
            count: 0,
            members,
            symptoms: Symptoms::ALL,
            samples,
            is_flaky: false,
            is_known: false,
            company,
        }
    }

    /// One whose failures have not been looked into, and of which nothing is known but their ids.
    pub fn unexamined(specimen: Specimen, members: Vec<Arc<str>>) -> Self {
        Self { count: members.len(), members, symptoms: Symptoms::default(), ..Self::new(specimen) }
    }

    pub fn shown(&self) -> &Specimen {
        &self.specimens[0]
    }
}

impl Specimen {
    /// What tells it from the specimens of other causes, and stays the same from run to run.
    pub fn key(&self) -> String {
        let place: String =
            self.sign.place.chars().filter(|c| self.minimal.kind != Kind::Crash || !c.is_ascii_digit()).collect();
        match &self.trigger {
            _ if self.sign_is_enough() => format!("{} {place}", self.minimal.kind),
            Some(trigger) => format!("{} {place} {} {}", self.minimal.kind, self.sign.shape, trigger.key()),
            None => format!("{} {place} {} {:?}", self.minimal.kind, self.sign.shape, self.minimal.symbols),
        }
    }
}
