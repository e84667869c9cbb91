//! `dxil-opt`: runs LLVM passes over compiled Direct3D 12 shaders.
//!
//! `arguments` and `options` read the command line, `plan` and `states` pair inputs with outputs,
//! `permutations` multiplies those, `batch` spreads them over workers, `job` does one, and `log`,
//! `warnings` and `report` tell the user. `info`, `inspection` and `listing` answer the options
//! that only print.

mod arguments;
mod batch;
mod files;
mod info;
mod inspection;
mod job;
mod listing;
mod log;
mod manifest;
mod options;
mod permutations;
mod plan;
mod report;
mod root_signatures;
mod states;
mod threads;
mod warnings;

use std::env;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::process::{self, ExitCode};

use anyhow::{Result, ensure};
use clap::Parser;
use dxil_opt::{Emit, Pipeline, runner};

use crate::files::Sink;
use crate::job::Task;
use crate::options::Options;
use crate::plan::Plan;

const SOME_INPUT_FAILED: u8 = 1;
const WRONG_CALL: u8 = 2;

/// It also serves LLVM, which allocates many small objects.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    runner::serve_if_worker(Pipeline::parse);
    let (error, status) = match prepare().map(Action::perform) {
        Ok(Ok(true)) => return ExitCode::SUCCESS,
        Ok(Ok(false)) => return SOME_INPUT_FAILED.into(),
        Ok(Err(error)) => (error, SOME_INPUT_FAILED),
        Err(error) => (error, WRONG_CALL),
    };
    log::print_to_stderr(&format!("dxil-opt: error: {error:#}\n"));
    status.into()
}

/// What a correct command line asks for.
enum Action {
    Print(Vec<u8>),
    Run { plan: Box<Plan>, task: Task, threads: Option<NonZeroUsize> },
}

impl Action {
    /// Whether every input succeeded.
    fn perform(self) -> Result<bool> {
        match self {
            Self::Print(text) => Sink::Stdout.write(&text).map(|()| true),
            Self::Run { plan, task, threads } => batch::run(*plan, &task, threads),
        }
    }
}

/// Finds every mistake in the call before any output is written.
fn prepare() -> Result<Action> {
    let arguments = arguments::normalise(env::args_os())?;
    let are_printable = !arguments.iter().any(|it| it.to_string_lossy().contains(char::is_control));
    let options = Options::try_parse_from(arguments).unwrap_or_else(|error| {
        if are_printable || !error.use_stderr() {
            error.exit();
        }
        // The message repeats an argument, which may be any file's name.
        log::print_to_stderr(&error.to_string());
        process::exit(WRONG_CALL.into())
    });
    if let Some(text) = listing::requested(&options)? {
        return Ok(Action::Print(text));
    }

    let mut task = Task::new(&options)?;
    let plan = Plan::new(&options, task.settings.emit, &task.permutations)?;
    if !task.permutations.is_empty() && task.settings.emit == Emit::Nothing {
        // Only their bytes tell which are identical.
        task.settings.emit = Emit::Container;
    }
    task.settings.batch = plan.is_batch && !options.pso;
    let is_binary =
        matches!(task.settings.emit, Emit::Container | Emit::Bitcode | Emit::RootSignature);
    ensure!(
        task.question.is_none() || !(plan.writes_to_stdout() || plan.report == Sink::Stdout),
        "--reflect and --root-signature print to standard output, so nothing else can go there"
    );
    ensure!(
        !(is_binary && plan.writes_to_stdout() && io::stdout().is_terminal()) || options.force,
        "not writing binary data to a terminal: name a file with -o, ask for text with -S, or \
         see --help"
    );
    Ok(Action::Run { plan: plan.into(), task, threads: options.jobs })
}
