//! JaCoCo, which Maven fetches once for each user, and a small agent that writes its findings as LCOV.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::output;
use crate::exec::languages::utf8;
use crate::model::hash;
use crate::suite::{self, Install, Program};
use crate::system::lock;

const VERSION: &str = "0.8.14";
const COPY: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy";
/// Each jar's artifact, classifier and SHA-256.
const JARS: [[&str; 3]; 2] = [
    ["org.jacoco.agent", "runtime", "3fb76eea65f81bd9415202bab34b6571728841dff1ab8e6bbe81adc2e299face"],
    ["org.jacoco.cli", "nodeps", "811c7f8c6b358c5d68a8973cfa867f6892be7a671b697a4b13c4b447e6daf75c"],
];
const AGENT: &str = include_str!("Lines.java");

/// `at` is the place of `java` in the command.
pub fn instrument(real: &Program, program: &mut Program, at: usize, root: &Path) -> Result<()> {
    real.dependencies.iter().for_each(fetch_sources);
    let shared = dirs::cache_dir().map(|cache| cache.join("conform/jacoco"));
    let shared = shared.filter(|folder| fs::create_dir_all(folder).is_ok());
    let folder = shared.map_or_else(|| suite::state(root, "jacoco"), Ok)?;
    let _lock = lock::folder(&folder)?;
    let (jacoco, library) = (fetch(&folder, JARS[0])?, fetch(&folder, JARS[1])?);
    let agent = folder.join(format!("lines-{}.jar", hash::short([AGENT, VERSION].concat())));
    if !agent.is_file() {
        build_agent(program, at, &agent, [&jacoco, &library]).context("JaCoCo needs a JDK; install one")?;
    }
    let (folder, unpacked) = (utf8(&folder)?, suite::state(root, "jar-sources")?);
    let options = [
        format!("-javaagent:{folder}/{jacoco}=output=none,excludes=conform.lines.*:org.jacoco.*"),
        format!("-javaagent:{}={}", utf8(&agent)?, utf8(&unpacked)?),
    ];
    program.run.0.splice(at + 1..=at, options);
    Ok(())
}

/// Has Maven copy the libraries' sources too, once. A library without any still gives files and line numbers.
fn fetch_sources(install: &Install) {
    let folder = install.folder.join("sources");
    for mut step in install.steps.iter().filter(|_| fs::create_dir(&folder).is_ok()).cloned() {
        step.words.retain(|word| !word.starts_with("-DoutputDirectory="));
        step.words.push(format!("-DoutputDirectory={}", folder.display()));
        step.words.extend(["-Dclassifier=sources", "-Dmdep.failOnMissingClassifierArtifact=false"].map(str::to_owned));
        let _ = step.output();
    }
}

/// Returns the name of the jar in `folder`.
fn fetch(folder: &Path, [artifact, classifier, sum]: [&str; 3]) -> Result<String> {
    let name = format!("{artifact}-{VERSION}-{classifier}.jar");
    let is_there = || hash::of_file(&folder.join(&name)).is_ok_and(|found| found == sum);
    if let Some(home) = dirs::home_dir().filter(|_| !is_there()) {
        // Maven takes seconds to start, even for a jar that it has.
        let _ =
            fs::copy(home.join(format!(".m2/repository/org/jacoco/{artifact}/{VERSION}/{name}")), folder.join(&name));
    }
    if !is_there() {
        let _ = fs::remove_file(folder.join(&name));
        let maven = Program { folder: folder.to_owned(), ..Program::default() };
        let has_maven = maven.command(vec!["mvn".to_owned()]).locate().is_some();
        ensure!(has_maven, "JaCoCo is fetched with `mvn`, which was not found; install Maven");
        let wanted = format!("-Dartifact=org.jacoco:{artifact}:{VERSION}:jar:{classifier}");
        output(&maven, &["mvn", "--batch-mode", "--quiet", COPY, &wanted, "-DoutputDirectory=."])
            .context("Maven could not fetch JaCoCo")?;
        ensure!(is_there(), "the {name} that Maven fetched does not have the pinned checksum");
    }
    Ok(name)
}

fn build_agent(program: &Program, at: usize, agent: &Path, jars: [&str; 2]) -> Result<()> {
    let stage = tempfile::tempdir_in(agent.parent().context("it has no folder")?)?;
    fs::write(stage.path().join("Lines.java"), AGENT)?;
    fs::write(stage.path().join("manifest"), format!("Premain-Class: conform.lines.Lines\nClass-Path: {}\n", jars[1]))?;
    // The JDK of the program's own `java` need not be on PATH.
    let java = program.command(vec![program.run.0[at].clone()]).locate().and_then(|java| java.canonicalize().ok());
    let tool = |name: &str| {
        let beside = java.as_ref().map(|java| java.with_file_name(name)).filter(|tool| tool.is_file());
        beside.map_or(name.to_owned(), |tool| tool.display().to_string())
    };
    let jdk = Program { folder: stage.path().to_owned(), env: program.env.clone(), ..Program::default() };
    let class_path = jars.map(|jar| format!("../{jar}")).join(":");
    let inline = "-XDstringConcat=inline";
    output(&jdk, &[&tool("javac"), "--release", "11", inline, "-cp", &class_path, "-d", ".", "Lines.java"])?;
    output(&jdk, &[&tool("jar"), "cfm", "agent.jar", "manifest", "conform"])?;
    Ok(fs::rename(stage.path().join("agent.jar"), agent)?)
}
