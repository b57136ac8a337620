//! How a Go file is built.

mod listing;
mod overlay;

use std::path::Path;

use anyhow::Result;

use super::port::Port;
use super::{dependencies, utf8, words};
use crate::suite::{Program, Words};

/// Returns the build of `binary`.
pub fn complete(program: &mut Program, port: &Port, binary: &Path) -> Result<Words> {
    let (mut go, mut here, mut own_files) = (words(["go"]).0, program.folder.clone(), Vec::new());
    let arguments = match dependencies::go::flags(program, port)? {
        None => vec![port.file.to_owned()],
        Some(mut arguments) => {
            here = port.folder().to_owned();
            go.extend(words(["-C", utf8(&here)?]).0);
            if port.is_solve {
                let overlay = overlay::write(port)?;
                arguments.extend(overlay.arguments);
                own_files = overlay.files;
            } else {
                arguments.push(utf8(&port.source)?.to_owned());
            }
            arguments
        }
    };
    let command = |verb: Words| [&go[..], &verb.0, &arguments].concat();
    let ask = program.command(command(words(["list", "-deps", listing::FIELDS])));
    program.stack = None;
    program.files_read_by_build = Some(listing::files_read(ask, here, binary, own_files));
    Ok(Words(command(words(["build", "-o", utf8(binary)?]))))
}
