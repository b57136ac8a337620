//! `Cargo.toml`. Its dependencies go into a package of conform's own, whose source is the port where it lies.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml::{Table, Value};

use super::{found_in_code, plan, read_toml};
use crate::exec::languages::port::Port;
use crate::exec::languages::{utf8, words};
use crate::suite::Program;

/// The first name of a path such as `name::part`, and the name in `use name;` or `extern crate name;`.
const CRATES: &str = r"\b((?:use|crate)\s+\w+|\w+::)";
const BASE: &str = r#"
package = { name = "conform-port", version = "0.0.0", edition = "2024" }
dependencies = {}
workspace = {}
profile.release.debug = "line-tables-only"
"#;

/// The user's `Cargo.toml`, if the port is to have its dependencies.
pub fn manifest_for(port: &Port) -> Result<Option<PathBuf>> {
    let is_in_crate = ["src", "examples", "tests"].iter().any(|name| port.folder().ends_with(name));
    let above = port.folder().with_file_name("Cargo.toml");
    let from = port.beside("Cargo.toml").or((is_in_crate && above.is_file()).then_some(above));
    let Some(file) = from.as_ref().filter(|_| !port.is_solve) else { return Ok(from) };
    let Ok(package) = package(port, Some(file)) else { return Ok(None) };
    let named = found_in_code(port, CRATES)?;
    let is_named = |name: &String| {
        named.iter().any(|path| path.trim_end_matches(':').split_whitespace().last() == Some(&name.replace('-', "_")))
    };
    Ok(from.filter(|_| package["dependencies"].as_table().is_some_and(|all| all.keys().any(is_named))))
}

/// The manifest of conform's package, without its targets.
pub fn package(port: &Port, from: Option<&Path>) -> Result<Table> {
    let mut package: Table = toml::from_str(BASE)?;
    let Some(from) = from else { return Ok(package) };
    let (own, folder) = (Value::from(read_toml(from)?), from.parent().context("it has no folder")?);
    let (top, workspace) = workspace_of(folder);
    let inherited = |table: &str, key: &str| workspace.get("workspace")?.get(table)?.get(key).cloned();
    let resolve = |list: &mut Value, base: &Path| -> Result<()> {
        for (name, entry) in list.as_table_mut().into_iter().flatten() {
            let Some(entry) = entry.as_table_mut() else { continue };
            let mut base = base;
            if entry.remove("workspace").is_some() {
                inherit(entry, inherited("dependencies", name).with_context(|| format!("no workspace has `{name}`"))?);
                base = top;
            }
            if let Some(Value::String(path)) = entry.get_mut("path") {
                *path = utf8(&base.join(&path))?.to_owned();
            }
        }
        Ok(())
    };
    for key in ["dependencies", "target", "features"] {
        package.extend(own.get(key).map(|table| (key.to_owned(), table.clone())));
    }
    package.extend(workspace.get("patch").or(own.get("patch")).map(|table| ("patch".to_owned(), table.clone())));
    resolve(&mut package["dependencies"], folder)?;
    for (_, target) in package.get_mut("target").and_then(Value::as_table_mut).into_iter().flatten() {
        target.as_table_mut().into_iter().flatten().try_for_each(|(_, list)| resolve(list, folder))?;
    }
    for (_, list) in package.get_mut("patch").and_then(Value::as_table_mut).into_iter().flatten() {
        resolve(list, top)?;
    }
    let Some(about) = own.get("package") else { return Ok(package) };
    let edition = about.get("edition").filter(|edition| edition.is_str()).cloned();
    package["package"]["edition"] = edition.or(inherited("package", "edition")).unwrap_or("2021".into());

    // The port reaches the user's library by its name, as a binary of that package would.
    let library = folder.join(own.get("lib").and_then(|lib| lib.get("path")?.as_str()).unwrap_or("src/lib.rs"));
    if let (Some(name), Some(all)) = (about.get("name").and_then(Value::as_str), package["dependencies"].as_table_mut())
        && library.canonicalize().is_ok_and(|library| library != port.source)
    {
        all.insert(name.to_owned(), Table::from_iter([("path".to_owned(), utf8(folder)?.into())]).into());
    }
    Ok(package)
}

/// Plans to write `package` down and fetch its crates, and returns the folder in which it will lie.
pub fn install(program: &mut Program, port: &Port, from: &Path, package: &Table) -> Result<PathBuf> {
    let (top, _) = workspace_of(from.parent().context("it has no folder")?);
    let (lock, package) = (top.join("Cargo.lock"), toml::to_string(package)?);
    let mut install = plan(port, from, vec![lock.clone(), top.join("Cargo.toml")], &package)?;
    // Cargo keeps the versions in a lock file, even one that was made for another package.
    install.files =
        [("Cargo.toml", package.into())].into_iter().chain(fs::read(lock).map(|lock| ("Cargo.lock", lock))).collect();
    let manifest = install.folder.join("Cargo.toml");
    install.steps = vec![program.command(words(["cargo", "fetch", "--manifest-path", utf8(&manifest)?]).0)];
    install.advice = "install Rust";
    Ok(program.dependencies.insert(install).folder.clone())
}

/// The nearest folder whose manifest has a `[workspace]`, and that manifest; or else `folder` and an empty one.
fn workspace_of(folder: &Path) -> (&Path, Table) {
    let mut manifests = folder.ancestors().filter_map(|top| Some((top, read_toml(&top.join("Cargo.toml")).ok()?)));
    manifests.find(|(_, manifest)| manifest.contains_key("workspace")).unwrap_or((folder, Table::new()))
}

/// Completes an entry that said `workspace = true`. The features of both add up.
fn inherit(entry: &mut Table, shared: Value) {
    let Value::Table(shared) = shared else { return drop(entry.insert("version".to_owned(), shared)) };
    for (key, value) in shared {
        match (entry.get_mut(&key), value) {
            (Some(Value::Array(own)), Value::Array(more)) => own.extend(more),
            (_, value) => drop(entry.insert(key, value)),
        }
    }
}
