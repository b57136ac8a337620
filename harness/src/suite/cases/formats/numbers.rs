//! Respells the numbers of YAML and TOML as JSON, and keeps every digit.

use std::sync::LazyLock;

use bigdecimal::num_bigint::BigUint;
use regex::Regex;

static DECIMAL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[-+]?((0|[1-9][0-9]*)(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?$").unwrap());

/// `+1.10` becomes `1.10`, and `.5` becomes `0.5`. There is nothing for a text that is no number, or that has
/// zeros in front: `010` is eight in YAML 1.1 and ten in YAML 1.2.
pub fn decimal(text: &str) -> Option<String> {
    if !DECIMAL.is_match(text) {
        return None;
    }
    let (sign, unsigned) = (if text.starts_with('-') { "-" } else { "" }, text.trim_start_matches(['-', '+']));
    let (digits, exponent) = unsigned.split_at(unsigned.find(['e', 'E']).unwrap_or(unsigned.len()));
    let [before, after] =
        [digits.starts_with('.'), digits.ends_with('.')].map(|is_bare| if is_bare { "0" } else { "" });
    Some([sign, before, digits, after, exponent].concat())
}

/// The decimal digits of a whole number in another base.
pub fn in_base(digits: &str, base: u32) -> Option<String> {
    let number = BigUint::parse_bytes(digits.as_bytes(), base)?;
    digits.chars().all(|digit| digit.is_digit(base)).then(|| number.to_string())
}
