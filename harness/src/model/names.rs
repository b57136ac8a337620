//! What may name a task, a program or a case. Names become file names, arguments and frames.

const LONGEST: usize = 200;

/// A case id: anything that is safe as one file name.
pub fn check_id(id: &str) -> Result<(), String> {
    let fault = if id.is_empty() || id.len() > LONGEST {
        "must be 1 to 200 bytes long"
    } else if id.starts_with('.') || id.contains(['/', '\\']) {
        "must not start with a dot or hold a slash"
    } else if id.contains(char::is_control) {
        "must not hold a control character"
    } else {
        return Ok(());
    };
    Err(format!("the name {} {fault}", crate::model::text::quoted(id.as_bytes(), 60)))
}

/// A task or a program: an id that is also one word, and no flag.
pub fn check_word(name: &str) -> Result<(), String> {
    check_id(name)?;
    if name.starts_with(['-', ':']) || name.contains(char::is_whitespace) || name.contains(',') {
        return Err(format!("the name \"{name}\" must not hold a space or a comma, or start with - or :"));
    }
    Ok(())
}

/// An id as a relative path that cannot lead out of its folder.
pub fn as_path(id: &str) -> String {
    let escaped = |part: &str| match part.strip_prefix(['.', '%']) {
        _ if part.is_empty() => "%".to_owned(),
        Some(rest) if id.contains('/') || part.starts_with('.') => format!("%{:02X}{rest}", part.as_bytes()[0]),
        _ => part.to_owned(),
    };
    id.split('/').map(escaped).collect::<Vec<_>>().join("/")
}
