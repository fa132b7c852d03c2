//! The staff's programs made ready to run, of which those in source are built as submissions are.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail, ensure};

use super::built::Product;
use super::collect::allowance;
use super::{Built, HandIn, build, collect};
use crate::harness::assignment::{Assignment, Contract, Role};
use crate::harness::course::{plain, source_of};
use crate::harness::model::Input;
use crate::harness::os::{Launch, Outcome, lock};
use crate::harness::sandbox::Sandbox;
use crate::harness::subject::Subject;
use crate::harness::workdir::tree::Tree;
use crate::harness::workdir::{Refusal, Scratch, refusable};

/// The assignment that a contract sets. Every command gets its own from here.
pub(crate) fn assignment(contract: Contract) -> Result<Assignment> {
    let has_programs = contract.course.programs().next().is_some();
    let made = has_programs.then(|| Sandbox::of(&contract.course));
    let made = made.transpose()?;
    let sandbox = made.clone().unwrap_or_else(Sandbox::none);
    let mut assignment = assignment_with(contract, sandbox, |_, _, subject| Ok(subject))?;
    assignment.sandbox = made;
    Ok(assignment)
}

/// The same with the programs built and run in `sandbox`, and each program as `guard` wraps it.
pub(crate) fn assignment_with(
    contract: Contract,
    sandbox: Sandbox,
    guard: impl Fn(&Launch, Role, Arc<dyn Subject>) -> Result<Arc<dyn Subject>> + Send + Sync + 'static,
) -> Result<Assignment> {
    let workshop = Arc::new(Workshop::new(contract.clone(), sandbox));
    Assignment::with_staff(contract, move |launch, role| {
        guard(launch, role, workshop.ready(launch, role)?)
    })
}

/// The source file or folder that a command names, for an assignment whose programs are only called.
pub(crate) fn called(contract: &Contract, source: &Path) -> Result<Arc<dyn Subject>> {
    let workshop = Workshop::new(contract.clone(), Sandbox::none());
    let unable = || format!("cannot build {}", source.display());
    workshop
        .built(&std::path::absolute(source)?)
        .with_context(unable)?;
    let launch = Launch::new(std::path::absolute(source)?, [""; 0]);
    Arc::new(workshop).ready(&launch, Role::WrongProgram)
}

/// The file or folder from which the solution is built, unless it is a command that runs as it is.
pub(super) fn solution_source(contract: &Contract) -> Option<PathBuf> {
    let launch = contract.course.reference.as_ref()?;
    let is_built = contract.format.scripted().is_some() || source_of(launch).is_some();
    is_built.then(|| plain(&launch.program))
}

/// The solution with other code in one of its files, unless it then does not build.
pub(super) fn changed(
    contract: &Contract,
    sandbox: &Sandbox,
    file: &Path,
    code: &str,
) -> Result<Option<Arc<dyn Subject>>> {
    let course = &contract.course;
    let Some(source) = solution_source(contract) else {
        let launch = course.reference.as_ref().context("there is no solution")?;
        return (sandbox.confine_changed(launch, course.limits, (file, code))).map(Some);
    };
    let (scratch, above) = (Scratch::new()?, source.parent().unwrap_or(&source));
    let folder = scratch.path().join("changed");
    let mut tree = Tree::new(&folder, allowance(&course.layout))?;
    tree.copy(&source, source.strip_prefix(above)?)?;
    tree.finish(|_| false)?;
    fs::write(folder.join(file.strip_prefix(above)?), code).context("cannot write a mutant")?;
    let workshop = Arc::new(Workshop::new(contract.clone(), sandbox.clone()));
    let launch = Launch::new(folder.join(source.strip_prefix(above)?), [""; 0]);
    let built = refusable(workshop.built(&launch.program))?.ok();
    (built.map(|_| workshop.ready(&launch, Role::WrongProgram))).transpose()
}

/// Builds each of the staff's sources once, and keeps it for as long as it may run.
struct Workshop {
    contract: Contract,
    sandbox: Sandbox,
    builds: Mutex<HashMap<PathBuf, Arc<(Scratch, Built)>>>,
}

impl Workshop {
    fn new(mut contract: Contract, sandbox: Sandbox) -> Self {
        // These are asked of the teams alone.
        contract.course.stream = false;
        contract.course.layout.subdir = None;
        contract.course.layout.forbid.clear();
        Self {
            contract,
            sandbox,
            builds: Mutex::default(),
        }
    }

    fn ready(self: &Arc<Self>, launch: &Launch, role: Role) -> Result<Arc<dyn Subject>> {
        let answers = matches!(role, Role::Solution | Role::WrongProgram);
        if answers && self.contract.format.scripted().is_some() {
            let hint = "name its source file or its folder, and no command";
            ensure!(launch.args.is_empty(), "cannot call {role}: {hint}");
        } else if source_of(launch).is_none() {
            let (workshop, course) = (self.clone(), &self.contract.course);
            let is_the_staffs = move |input: &Input| workshop.contract.has_in_its_suite(input);
            let confined = (self.sandbox).confine(launch, course.limits_of(role), is_the_staffs);
            return Ok(confined.unwrap_or_else(|| course.staff_program(launch, role)));
        }
        let program = FromSource {
            workshop: self.clone(),
            launch: launch.clone(),
            role,
            subject: Mutex::default(),
        };
        // Many commands never run a mutant.
        if role == Role::Solution {
            program.subject()?;
        }
        Ok(Arc::new(program))
    }

    fn built(&self, source: &Path) -> Result<Arc<(Scratch, Built)>> {
        let mut builds = lock(&self.builds);
        if let Some(done) = builds.get(source) {
            return Ok(done.clone());
        }
        let scratch = Scratch::new()?;
        let [copy, folder] = ["collected", BUILT].map(|name| scratch.path().join(name));
        let collected = collect(&HandIn::alone(source)?, &self.contract, &copy)?;
        let built = build(&collected, &self.contract, &self.sandbox, &folder)?;
        if let Product::NoProgram(cause) | Product::Failed(cause) = &built.product {
            bail!(Refusal(cause.clone()));
        }
        let done = Arc::new((scratch, built));
        builds.insert(source.to_owned(), done.clone());
        Ok(done)
    }
}

const BUILT: &str = "built";

/// One of the staff's programs, built when it is first needed.
struct FromSource {
    workshop: Arc<Workshop>,
    launch: Launch,
    role: Role,
    subject: Mutex<Option<Arc<dyn Subject>>>,
}

impl FromSource {
    fn subject(&self) -> Result<Arc<dyn Subject>> {
        let mut subject = lock(&self.subject);
        if let Some(subject) = &*subject {
            return Ok(subject.clone());
        }
        let (workshop, source) = (&self.workshop, &self.launch.program);
        let unable = || format!("cannot build {}, {}", self.role, source.display());
        let (scratch, built) = &*workshop.built(source).with_context(unable)?;
        let built = built.clone().with(&self.launch.environment);
        let folder = scratch.path().join(BUILT);
        let made = built.subject(&folder, &workshop.contract, &workshop.sandbox, false)?;
        Ok(subject.insert(made).clone())
    }
}

impl Subject for FromSource {
    fn run(&self, input: &Input) -> Result<Outcome> {
        self.subject()?.run(input)
    }

    fn run_warm(&self, input: &Input) -> Result<Option<Outcome>> {
        self.subject()?.run_warm(input)
    }
}
