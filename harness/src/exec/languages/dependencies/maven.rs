//! `pom.xml`, whose jars Maven copies into one folder.

use std::path::Path;

use anyhow::Result;

use super::{found_in_code, plan};
use crate::exec::languages::port::Port;
use crate::exec::languages::{utf8, variable, words};
use crate::suite::Program;

const GOAL: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies";
/// The package in `import a.b.C;` and the like.
const IMPORTS: &str = r"(?m)^\s*import\s+(?:static\s+)?((?:[a-z_]\w*\.)+)";
const STANDARD: [&str; 7] = ["java/", "javax/", "jdk/", "sun/", "com/sun/", "org/w3c/", "org/xml/"];

/// The entry of a class path that stands for the jars, if there will be any. Packages start in the folder `top`.
pub fn jars(program: &mut Program, port: &Port, top: &Path) -> Result<Option<String>> {
    let project = top.ancestors().nth(3).filter(|_| top.ends_with("src/main/java") || top.ends_with("src/test/java"));
    let Some(from) =
        port.beside("pom.xml").or(project.map(|folder| folder.join("pom.xml")).filter(|pom| pom.is_file()))
    else {
        return Ok(None);
    };
    let is_at_hand = |package: &String| {
        let path = package.replace('.', "/");
        STANDARD.iter().any(|start| path.starts_with(start))
            || [top, &program.folder].iter().any(|folder| folder.join(&path).is_dir())
    };
    if !port.is_solve
        && (variable(program, "CLASSPATH").is_some() || found_in_code(port, IMPORTS)?.iter().all(is_at_hand))
    {
        return Ok(None);
    }
    // A parent's pom.xml may set the versions.
    let parents = from.ancestors().skip(2).map(|folder| folder.join("pom.xml")).take_while(|pom| pom.is_file());
    let mut install = plan(port, &from, parents.collect(), GOAL)?;
    let folder = utf8(&install.folder)?;
    let (into, jars) = (format!("-DoutputDirectory={folder}"), format!("{folder}/*"));
    let mvn = ["mvn", "--batch-mode", "--quiet", "--non-recursive", "--update-snapshots", "--file", utf8(&from)?];
    let goal = [GOAL, &into, "-Dmdep.prependGroupId=true", "-Dstyle.color=never"];
    install.steps = vec![program.command([words(mvn).0, words(goal).0].concat())];
    install.advice = "install Maven";
    program.dependencies = Some(install);
    Ok(Some(jars))
}
