//! The line records of LCOV's trace files. Those for functions and branches are passed over.

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};

use super::Lines;
use crate::model::text;

pub fn parse(lcov: &str) -> Result<Lines> {
    let (mut lines, mut open) = (Lines::default(), None);
    for (row, number) in lcov.lines().map(str::trim).zip(1..) {
        let wrong = || format!("line {number} is {}", text::quoted(row.as_bytes(), 60));
        match (row.split_once(':'), &mut open) {
            (Some(("SF", file)), None) => open = Some((file, Vec::new())),
            (Some(("DA", fields)), Some((_, counts))) => counts.push(line_and_count(fields).with_context(wrong)?),
            (Some((tag, _)), _) if !["SF", "DA"].contains(&tag) && tag.bytes().all(|b| b.is_ascii_uppercase()) => {}
            (None, Some((file, counts))) if row == "end_of_record" => {
                lines.add((*file).into(), std::mem::take(counts));
                open = None;
            }
            _ if row.is_empty() || row.starts_with('#') => {}
            _ => bail!(wrong()),
        }
    }
    ensure!(open.is_none(), "its last record has no end_of_record");
    Ok(lines)
}

fn line_and_count(fields: &str) -> Option<(u32, u64)> {
    let mut fields = fields.split(',');
    let line = fields.next()?.parse().ok().filter(|&line| line > 0)?;
    // Counters that threads share can make a tool print a negative count.
    Some((line, fields.next()?.parse::<i128>().ok()?.clamp(0, u64::MAX.into()) as u64))
}

/// `test` is the name under which genhtml shows these lines.
pub fn write(test: &str, lines: &Lines) -> String {
    let test = test.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let mut lcov = String::new();
    for (file, counts) in &lines.0 {
        let _ = writeln!(lcov, "TN:{test}\nSF:{}", file.display());
        lcov.extend(counts.iter().map(|(line, count)| format!("DA:{line},{count}\n")));
        let reached = counts.values().filter(|&&count| count > 0).count();
        let _ = writeln!(lcov, "LF:{}\nLH:{reached}\nend_of_record", counts.len());
    }
    lcov
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_of_one_file_add_up_and_read_back() {
        let lines =
            parse("TN:\nSF:a b.c\nFN:1,f\nDA:1,2,sum\nDA:2,-1\nend_of_record\nSF:a b.c\nDA:1,3\nend_of_record\n");
        let lines = lines.unwrap();
        assert_eq!(write("a-b", &lines), "TN:a_b\nSF:a b.c\nDA:1,5\nDA:2,0\nLF:2\nLH:1\nend_of_record\n");
        assert_eq!(parse(&write("", &lines)).unwrap(), lines);
    }

    #[test]
    fn what_is_not_lcov_is_refused() {
        for wrong in ["<xml>", "DA:1,1\n", "SF:a\nDA:0,1\nend_of_record", "SF:a\nDA:1\nend_of_record", "SF:a\nDA:1,1"] {
            assert!(parse(wrong).is_err(), "{wrong}");
        }
    }
}
