//! Running a pipeline in a separate process, for input that cannot be trusted.
//!
//! LLVM's reader trusts its input. Given a damaged or hostile file, [`Pipeline::run`] can crash
//! the calling process, corrupt its memory, exhaust it, or never return. A [`Worker`] turns each of
//! those into a [`Failure`] of that one input. It contains accidents; it is not a security sandbox,
//! since the worker has the rights of its parent.
//!
//! ```no_run
//! use dxil_opt::Settings;
//! use dxil_opt::runner::{Limits, Worker};
//!
//! let pipeline = "pixel-hit<rt-width=1920;num-pixels=2073600>";
//! let mut worker = Worker::new("dxil-opt", pipeline, &Settings::default(), Limits::default());
//! let output = worker.run(&std::fs::read("shader.dxil")?)?;
//! std::fs::write("counted.dxil", output.bytes)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Pipeline::run`]: crate::Pipeline::run

mod process;
mod protocol;
mod serve;
mod whole_file;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use process::Process;
use protocol::Setup;
pub use serve::serve_if_worker;
pub use whole_file::{names_standard_output, write_whole_file, write_whole_file_with};

use crate::{Output, Settings};

const MIB: u64 = 1 << 20;

/// What one input may cost. The defaults are far above any real shader.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The size of the input, in MiB.
    pub size_mib: u64,
    /// The time from handing the input over to having the output.
    pub time: Duration,
    /// The worker's resident memory, in MiB.
    pub memory_mib: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { size_mib: 256, time: Duration::from_secs(60), memory_mib: 2048 }
    }
}

impl Limits {
    /// Refuses an input of `bytes` that is too large, so that a caller need not read it first.
    pub fn check_size(&self, bytes: u64) -> Result<(), Failure> {
        if bytes.div_ceil(MIB) > self.size_mib {
            return Err(Failure::TooLarge { limit_mib: self.size_mib });
        }
        Ok(())
    }
}

/// Why an input gave no output. The [`Worker`] stays usable.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// A pass does not serve the shader's stage.
    #[error("{0}")]
    NotApplicable(String),
    /// The pipeline returned any other [`Error`](crate::Error), with this message.
    #[error("{0}")]
    Rejected(String),
    /// The input is past [`Limits::size_mib`].
    #[error("larger than the size limit of {limit_mib} MiB")]
    TooLarge {
        /// The limit in force.
        limit_mib: u64,
    },
    /// The input took longer than [`Limits::time`].
    #[error("not finished within the time limit of {0:?}")]
    TimedOut(Duration),
    /// The input needed more than [`Limits::memory_mib`].
    #[error("needs more than the memory limit of {limit_mib} MiB; the file may be damaged")]
    OutOfMemory {
        /// The limit in force.
        limit_mib: u64,
    },
    /// The worker process died; this says how, with its last words.
    #[error(
        "the file is probably damaged or nested too deeply: it crashed its worker ({0}); \
         if Microsoft's validator accepts it, this is a bug in dxil-opt"
    )]
    Crashed(String),
    /// The worker process could not be started.
    #[error("cannot start a worker process: {0}")]
    Start(io::Error),
    /// Rust code in the worker panicked, at this place and with this message.
    #[error("internal error: {0}; this is a bug in dxil-opt or in a pass, so please report it")]
    Panicked(String),
}

/// Runs one pipeline on input after input in a child process, which it replaces when it dies.
///
/// The process starts with the first input and ends when the `Worker` is dropped. For parallel
/// work, give each thread its own `Worker`.
pub struct Worker {
    program: PathBuf,
    setup: Setup,
    limits: Limits,
    process: Option<Process>,
}

impl Worker {
    /// `program` is a `dxil-opt` of this version, or a program that calls [`serve_if_worker`].
    pub fn new(
        program: impl Into<PathBuf>,
        pipeline: &str,
        settings: &Settings,
        limits: Limits,
    ) -> Self {
        Self {
            program: program.into(),
            setup: Setup::new(pipeline, settings),
            limits,
            process: None,
        }
    }

    /// Does what [`Pipeline::run`](crate::Pipeline::run) does, within the limits.
    pub fn run(&mut self, input: &[u8]) -> Result<Output, Failure> {
        self.run_all(&[input]).pop().expect("a result for each input")
    }

    /// Like [`Self::run`] on each input, but faster for small ones, since the process need not
    /// wait between them. All the inputs and outputs are in memory at once.
    pub fn run_all(&mut self, inputs: &[&[u8]]) -> Vec<Result<Output, Failure>> {
        let limits = self.limits;
        let fits = |input: &[u8]| limits.check_size(input.len() as u64);
        let accepted: Vec<_> = inputs.iter().copied().filter(|input| fits(input).is_ok()).collect();
        let mut pending = &accepted[..];
        let run = |input: &&[u8]| {
            fits(input)?;
            let is_used = self.process.is_some();
            let result =
                match self.attempt(pending) {
                    // An earlier, damaged input may have corrupted the process: only a fresh one can tell.
                    Err(
                        Failure::Crashed(_) | Failure::Panicked(_) | Failure::OutOfMemory { .. },
                    ) if is_used => self.attempt(pending),
                    result => result,
                };
            pending = &pending[1..];
            result
        };
        inputs.iter().map(run).collect()
    }

    /// The result of the first of the `pending` inputs.
    fn attempt(&mut self, pending: &[&[u8]]) -> Result<Output, Failure> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => {
                Process::start(&self.program, &self.setup, self.limits).map_err(Failure::Start)?
            }
        };
        let result = process.run_first(pending);
        self.process = process.is_reusable().then_some(process);
        result
    }
}
