//! Joins numbered things into sets.

/// Each member points at an earlier one of its set, and the first of a set at itself.
pub struct Sets(Vec<usize>);

impl Sets {
    pub fn new(members: usize) -> Self {
        Self((0..members).collect())
    }

    pub fn first(&self, member: usize) -> usize {
        let earlier = |&at: &usize| Some(self.0[at]).filter(|&next| next != at);
        std::iter::successors(Some(member), earlier).last().unwrap_or(member)
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.first(one), self.first(other));
        self.0[one.max(other)] = one.min(other);
    }
}
