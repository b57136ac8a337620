//! The commands that show a failure. Where one reads a file that the run saved, the page carries
//! that file too, since the page is often all that its reader has.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::anchors::short_hash;
use crate::model::record::Divergence;
use crate::model::text::{count, plain};

const LARGEST_INPUT: usize = 64 << 10;
const ALL_INPUTS: usize = 2 << 20;
const LONGEST_TASK_NAME: usize = 60;

#[derive(Default)]
pub struct Reproduction {
    pub download: Option<Download>,
    /// Why the page does not carry a file that is needed.
    pub no_download: Option<&'static str>,
    /// Each with its label.
    pub commands: Vec<(&'static str, String)>,
}

pub struct Download {
    pub name: String,
    pub size: String,
    pub base64: String,
    /// Reads the downloaded file.
    pub command: String,
}

/// One for each divergence. If the inputs do not all fit, the smallest are carried.
pub fn of(divergences: &[Divergence]) -> Vec<Reproduction> {
    let mut by_size: Vec<_> = divergences.iter().enumerate().collect();
    by_size.sort_by_key(|(_, divergence)| divergence.minimal.stdin.len());
    let mut room = ALL_INPUTS;
    let mut all: Vec<_> =
        by_size.into_iter().map(|(index, divergence)| (index, Reproduction::of(divergence, &mut room))).collect();
    all.sort_by_key(|&(index, _)| index);
    all.into_iter().map(|(_, reproduction)| reproduction).collect()
}

impl Reproduction {
    /// Takes the size of its download from `room`.
    fn of(divergence: &Divergence, room: &mut usize) -> Self {
        let Divergence { reproduce, rerun, minimal, .. } = divergence;
        let (mut this, mut label) = (Self::default(), "Reproduce");
        if let Some(command) = without_saved_file(divergence) {
            label = "Reproduce with the file that the run saved";
            let size = minimal.stdin.len();
            if size > LARGEST_INPUT || size < minimal.stdin_bytes {
                this.no_download = Some("This page does not carry the input, because it is over 64 KiB.");
            } else if size > *room {
                this.no_download = Some(
                    "This page does not carry the input, because it carries at most 2 MiB of inputs. \
                     The run record holds it as minimal.stdin.",
                );
            } else {
                *room -= size;
                this.download = Some(Download::of(divergence, command));
            }
        }
        let rerun = rerun.as_deref().filter(|rerun| rerun != reproduce).unwrap_or_default();
        let commands = [(label, reproduce.as_str()), ("Run the case again", rerun)].into_iter();
        this.commands = commands
            .filter(|(_, command)| !command.is_empty())
            .map(|(label, command)| (label, plain(command)))
            .collect();
        this
    }
}

impl Download {
    fn of(divergence: &Divergence, command: &str) -> Self {
        let input = &divergence.minimal.stdin;
        let safe = |c: char| if c.is_ascii_alphanumeric() { c } else { '-' };
        let task: String = divergence.task.chars().take(LONGEST_TASK_NAME).map(safe).collect();
        let name = format!("{task}-{}.in", short_hash(input));
        Self {
            size: count(input.len(), "byte"),
            base64: STANDARD.encode(&input[..]),
            command: plain(format!("{command} < {name}")),
            name,
        }
    }
}

/// The command without its `< file`, if it has one. Records of the first release give only the whole command.
fn without_saved_file(divergence: &Divergence) -> Option<&str> {
    divergence.command.as_deref().or_else(|| {
        let (command, file) = divergence.reproduce.rsplit_once(" < ")?;
        (!command.starts_with("printf ") && file.trim_end_matches(['\'', '"']).ends_with(".in")).then_some(command)
    })
}
