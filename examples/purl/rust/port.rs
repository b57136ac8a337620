//! The packageurl crate.

use std::error::Error;

use packageurl::PackageUrl;

pub fn solve(task: &str, input: &[u8]) -> Result<String, Box<dyn Error>> {
    let purl: PackageUrl = conform::text(input)?.parse()?;
    let json = match task {
        "parse" => format!(
            r#"{{"type":{},"namespace":{},"name":{},"version":{},"qualifiers":{},"subpath":{}}}"#,
            part(Some(purl.ty())),
            part(purl.namespace()),
            part(Some(purl.name())),
            part(purl.version()),
            qualifiers(&purl),
            part(purl.subpath()),
        ),
        "canonical" => quote(&purl.to_string()),
        _ => panic!("unknown task: {task}"),
    };
    Ok(json + "\n")
}

fn part(value: Option<&str>) -> String {
    value.filter(|value| !value.is_empty()).map_or_else(|| "null".to_owned(), quote)
}

fn qualifiers(purl: &PackageUrl) -> String {
    let mut members: Vec<_> =
        purl.qualifiers().iter().map(|(key, value)| format!("{}:{}", quote(key), quote(value))).collect();
    // The library keeps them in a hash map, whose order changes from run to run.
    members.sort();
    if members.is_empty() { "null".to_owned() } else { format!("{{{}}}", members.join(",")) }
}

/// Makes a JSON string.
fn quote(value: &str) -> String {
    let mut json = String::from('"');
    for c in value.chars() {
        match c {
            '\0'..' ' | '"' | '\\' => json += &format!("\\u{:04x}", u32::from(c)),
            _ => json.push(c),
        }
    }
    json + "\""
}
