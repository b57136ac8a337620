//! `package.json`, installed by npm from a copy that holds only the dependencies.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value};

use super::{found_in_code, plan};
use crate::exec::languages::node::PACKAGES;
use crate::exec::languages::port::{Port, read_code};
use crate::exec::languages::{utf8, words};
use crate::suite::Program;

const LISTS: [&str; 4] = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];
const COPIED: [&str; 4] = ["package-lock.json", "npm-shrinkwrap.json", "yarn.lock", ".npmrc"];
/// The package's name in `require("name/part")`, `import "@scope/name"` and the like.
const IMPORTS: &str = r#"\b(?:require|import|from)\s*\(?\s*["'`]((?:@[^/"'`]+/)?[^/"'`]+)"#;

/// The script that Node must load first to find the packages, if conform is to install any.
pub fn preload(program: &mut Program, port: &Port) -> Result<Option<PathBuf>> {
    let Some(from) = port.beside("package.json").filter(|_| port.beside("node_modules").is_none()) else {
        return Ok(None);
    };
    let mut manifest = match read(&from) {
        Err(_) if !port.is_solve => return Ok(None),
        other => other?,
    };
    let lists = LISTS.iter().filter_map(|list| manifest.get(*list)?.as_object());
    let mut wanted: Vec<&String> = lists.flat_map(Map::keys).collect();
    if !port.is_solve {
        let imported = found_in_code(port, IMPORTS)?;
        wanted.retain(|name| imported.contains(name));
    }
    // A workspace keeps its members' packages in a folder above them.
    let is_workspace =
        |folder: &Path| read(&folder.join("package.json")).is_ok_and(|top| top.contains_key("workspaces"));
    let is_above = |name: &&String| {
        let has_it = |folder: &Path| folder.join("node_modules").join(name).exists();
        port.folder().ancestors().any(|folder| has_it(folder) && (!port.is_solve || is_workspace(folder)))
    };
    if wanted.iter().all(is_above) {
        return Ok(None);
    }
    ensure!(!is_workspace(port.folder()), "{} has workspaces: run `npm install` beside it", from.display());

    manifest.retain(|key, _| LISTS.contains(&&**key) || ["name", "version", "overrides"].contains(&&**key));
    let local = make_paths_absolute(&mut manifest, port.folder())?;
    let copied = COPIED.map(|name| port.folder().join(name));
    let node = program.command(words(["node"]).0).locate().and_then(|path| path.canonicalize().ok());
    let manifest = Value::from(manifest).to_string();
    let recipe = format!("{:?}", (node, &manifest, PACKAGES));
    let mut install = plan(port, &from, [&copied[..], &local].concat(), &recipe)?;
    install.files = vec![("package.json", manifest.into()), (PACKAGES.0, PACKAGES.1.into())];
    install.files.extend(COPIED.into_iter().zip(&copied).filter_map(|(name, file)| Some((name, fs::read(file).ok()?))));
    // `npm ci` would find that the absolute paths are not those of the lock file.
    let is_locked = local.is_empty() && copied[..2].iter().any(|lock| lock.is_file());
    let (verb, folder) = (if is_locked { "ci" } else { "install" }, utf8(&install.folder)?);
    let npm = words(["npm", verb, "--prefix", folder, "--install-links=false", "--no-audit", "--no-fund"]);
    (install.steps, install.advice) = (vec![program.command(npm.0)], "install npm");
    Ok(Some(program.dependencies.insert(install).folder.join(PACKAGES.0)))
}

fn read(path: &Path) -> Result<Map<String, Value>> {
    serde_json::from_str(&read_code(path)?).with_context(|| format!("cannot read {}", path.display()))
}

/// Returns the archives and the manifests of the packages that are given by path. npm links to a folder.
fn make_paths_absolute(manifest: &mut Map<String, Value>, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut local = Vec::new();
    for version in manifest.values_mut().filter_map(Value::as_object_mut).flat_map(Map::values_mut) {
        let text = version.as_str().unwrap_or_default();
        if let Some(path) = text.strip_prefix("file:").or(text.starts_with('.').then_some(text)) {
            let path = folder.join(path);
            ensure!(path.exists(), "package.json names {}, which does not exist", path.display());
            *version = format!("file:{}", utf8(&path)?).into();
            local.push(if path.is_dir() { path.join("package.json") } else { path });
        }
    }
    Ok(local)
}
