//! Reads a requirement and then a version on each line. Prints the versions in order, and whether each one matches.

use std::error::Error;
use std::io::Write;

use semver::{Version, VersionReq};

pub fn solve(input: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut lines = std::str::from_utf8(input)?.lines();
    let requirement = VersionReq::parse(lines.next().unwrap_or_default())?;
    let mut versions = lines.map(Version::parse).collect::<Result<Vec<_>, _>>()?;
    versions.sort();
    let mut output = format!("{requirement}\n").into_bytes();
    for version in versions {
        writeln!(output, "{version} {}", if requirement.matches(&version) { "yes" } else { "no" })?;
    }
    Ok(output)
}
