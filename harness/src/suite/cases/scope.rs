//! A case or a group of cases, with the members that it inherits from the groups around it.
//!
//! A group may hold a hundred thousand cases, so it is neither copied nor parsed again for each. A path that
//! starts with a name goes to the nearest value that has such a member, which remembers what it found.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::iter::successors;

use crate::model::json::{self, Fault, Query, Value};

/// `'d` is the life of the document.
pub struct Scope<'p, 'd> {
    pub value: &'d str,
    parent: Option<&'p Scope<'p, 'd>>,
    /// Each member's name, and the text of its key and value.
    members: OnceCell<Vec<(String, &'d str)>>,
    /// The matches of each path that a case inside has asked for.
    found: RefCell<HashMap<String, Vec<&'d str>>>,
    merged: OnceCell<String>,
}

impl<'p, 'd> Scope<'p, 'd> {
    pub fn new(value: &'d str, parent: Option<&'p Self>) -> Self {
        Self { value, parent, members: OnceCell::new(), found: RefCell::default(), merged: OnceCell::new() }
    }

    pub fn matches(&self, query: &Query) -> Result<Vec<&str>, Fault<'_>> {
        if self.parent.is_none() || !self.value.starts_with('{') && query.first_name().is_none() {
            return query.matches(self.value);
        }
        let Some(name) = query.first_name() else { return query.matches(self.merged.get_or_init(|| self.merge())) };
        let has_it = |scope: &&Self| scope.members().iter().any(|member| member.0 == name);
        let Some(owner) = self.outwards().find(has_it).filter(|owner| !std::ptr::eq(*owner, self)) else {
            return query.matches(self.value);
        };
        let mut found = owner.found.borrow_mut();
        if !found.contains_key(&query.text) {
            found.insert(query.text.clone(), query.matches(owner.value)?);
        }
        Ok(found[&query.text].clone())
    }

    /// The names of its own members.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.members().iter().map(|member| member.0.as_str())
    }

    fn outwards(&self) -> impl Iterator<Item = &Self> {
        successors(Some(self), |scope| scope.parent)
    }

    fn members(&self) -> &[(String, &'d str)] {
        self.members.get_or_init(|| {
            let Ok(Value::Object(members)) = json::parse_levels(self.value, 1).map(|node| node.value) else {
                return Vec::new();
            };
            let name = |key: &json::Node| String::from_utf8_lossy(key.text()).into_owned();
            members.iter().map(|(key, value)| (name(key), &self.value[key.span.start..value.span.end])).collect()
        })
    }

    /// One object with its own members and the inherited ones, apart from those that it lies in.
    fn merge(&self) -> String {
        let (mut texts, mut nearer) = (Vec::new(), HashSet::new());
        for scope in self.outwards() {
            let is_kept = |(name, text): &&(String, &str)| {
                !nearer.contains(name.as_str()) && !text.as_bytes().as_ptr_range().contains(&self.value.as_ptr())
            };
            texts.extend(scope.members().iter().filter(is_kept).map(|member| member.1));
            nearer.extend(scope.names());
        }
        format!("{{{}}}", texts.join(","))
    }
}
