//! When two numbers match.

use bigdecimal::BigDecimal;

use crate::model::decimal::Decimal;

/// How far a number may be from the expected one. It passes if it is within either bound.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: Option<f64>,
    /// As a share of the expected value.
    pub relative: Option<f64>,
}

impl Tolerance {
    pub fn is_set(self) -> bool {
        self != Self::default()
    }

    /// Whether both texts are numbers, and they match. NaN matches only NaN, and an infinity only itself.
    pub fn accepts(self, expected: &[u8], actual: &[u8]) -> bool {
        let (Some(expected), Some(actual)) = (Decimal::parse(expected), Decimal::parse(actual)) else { return false };
        // Doubles will not do here: in them, 9007199254740993 is within any tolerance of 9007199254740992.
        let is_within = || {
            let (expected, actual) = (expected.value()?, actual.value()?);
            let exact = |bound: Option<f64>| format!("{:e}", bound?).parse::<BigDecimal>().ok();
            let relative = exact(self.relative).map(|share| share * expected.abs());
            Some((expected - actual).abs() <= exact(self.absolute).max(relative)?)
        };
        expected == actual || (self.is_set() && is_within() == Some(true))
    }
}
