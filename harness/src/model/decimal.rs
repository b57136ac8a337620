//! Numbers as text gives them, exactly and at any size.

use std::fmt;

use bigdecimal::BigDecimal;

/// Arithmetic is done only on numbers whose digits lie within this many places of the decimal point.
const MOST_PLACES: i128 = 20_000;

/// Two that are equal in value are equal here, however they were spelled. So is NaN with NaN.
#[derive(Clone, Debug, PartialEq)]
pub enum Decimal {
    /// `digits` has no zero at either end, and is empty for zero, which has no sign.
    Finite {
        is_negative: bool,
        digits: String,
        exponent: i128,
    },
    Infinite {
        is_negative: bool,
    },
    NotANumber,
}

impl Decimal {
    /// Reads `-12`, `.5`, `1.0E+20`, and the usual words for NaN and the infinities.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let text = str::from_utf8(text).ok()?;
        let (is_negative, size) = (text.starts_with('-'), text.strip_prefix(['+', '-']).unwrap_or(text));
        if size.eq_ignore_ascii_case("nan") {
            return Some(Self::NotANumber);
        } else if size.eq_ignore_ascii_case("inf") || size.eq_ignore_ascii_case("infinity") {
            return Some(Self::Infinite { is_negative });
        }
        let (mantissa, exponent) = size.split_once(['e', 'E']).unwrap_or((size, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let all = [whole, fraction].concat();
        if all.is_empty() || !all.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let zeros_at_end = all.len() - all.trim_end_matches('0').len();
        let exponent = i128::from(exponent.parse::<i64>().ok()?) + zeros_at_end as i128 - fraction.len() as i128;
        let digits = all.trim_matches('0').to_owned();
        let is_zero = digits.is_empty();
        Some(Self::Finite {
            is_negative: is_negative && !is_zero,
            digits,
            exponent: if is_zero { 0 } else { exponent },
        })
    }

    /// The value, to calculate with. There is none for NaN, an infinity, or a number of absurd length.
    pub fn value(&self) -> Option<BigDecimal> {
        let Self::Finite { digits, exponent, .. } = self else { return None };
        (digits.len() as i128 + exponent.abs() <= MOST_PLACES).then(|| self.to_string().parse().ok()).flatten()
    }

    /// The value, if it is an integer that fits.
    pub fn integer(&self) -> Option<i128> {
        let Self::Finite { is_negative, digits, exponent } = self else { return None };
        let size = format!("0{digits}")
            .parse::<i128>()
            .ok()?
            .checked_mul(10_i128.checked_pow((*exponent).try_into().ok()?)?)?;
        Some(if *is_negative { -size } else { size })
    }
}

/// One spelling for each value, such as `-15e-1`.
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = |is_negative: &bool| if *is_negative { "-" } else { "" };
        match self {
            Self::Finite { digits, .. } if digits.is_empty() => f.write_str("0"),
            Self::Finite { is_negative, digits, exponent } => write!(f, "{}{digits}e{exponent}", sign(is_negative)),
            Self::Infinite { is_negative } => write!(f, "{}inf", sign(is_negative)),
            Self::NotANumber => f.write_str("nan"),
        }
    }
}
