//! conform: holds implementations of one algorithm, in any languages, to the same bytes.

mod files;
mod format;
mod judge;
mod plan;
mod process;
mod record;
mod runner;
mod suite;
mod text;
mod vectors;

fn main() -> anyhow::Result<()> {
    if std::env::args().nth(1).as_deref() == Some(process::launcher::ARGUMENT) {
        return Ok(process::launcher::main()?);
    }
    let suite = suite::Suite::load(None)?;
    let impls = suite.implementations(&[])?;
    let loaded = plan::Loaded::read(&suite.vectors, &[])?;
    let plan = plan::Plan::new(&impls, &loaded.files, &plan::Filter::default(), None)?;
    let runner = runner::Runner::new(&suite, 2, &|_| {});
    runner.each(&impls, |program| runner.ready(program))?;
    let policy = runner::Policy {
        cross_check: true,
        ..runner::Policy::PLAIN
    };
    let mut green = true;
    for (lane, tally) in plan.lanes.iter().zip(runner.run(&plan.lanes, policy)?) {
        let passed = tally.count(judge::Verdict::Pass);
        println!(
            "{} {}: {passed} of {}",
            lane.program.name,
            lane.task,
            lane.cases.len()
        );
        green &= passed == lane.cases.len();
    }
    anyhow::ensure!(green, "an implementation diverges");
    Ok(())
}
