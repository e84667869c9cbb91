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

mod limits;
mod process;
mod protocol;
mod serve;
mod whole_file;
mod wildcards;
mod windows_files;

use std::path::PathBuf;

pub use limits::{Failure, Limits};
use process::Process;
use protocol::{Answer, Request, Setup, Work};
pub use serve::serve_if_worker;
pub use whole_file::{names_standard_output, write_whole_file, write_whole_file_with};
pub use wildcards::expand_wildcards;
pub use windows_files::names_windows_device;

use crate::analysis::Reflection;
use crate::capture::mesh::Interface;
use crate::capture::nans::Site;
use crate::{Output, Settings};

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
        let mut results = Vec::new();
        self.run_each(inputs.iter().map(|&input| (input, None)), |result| results.push(result));
        results
    }

    /// Like [`Self::run_all`], but `take` gets each result while the process works on the next.
    ///
    /// An input may come with the index of a [permutation](crate::Permutation), and the limits
    /// hold for each. If it equals the one before, be that from an earlier call, it is then not
    /// parsed again.
    pub fn run_each<'a>(
        &mut self,
        inputs: impl IntoIterator<Item = (&'a [u8], Option<usize>)>,
        mut take: impl FnMut(Result<Output, Failure>),
    ) {
        let permutation = |index| Request::Permutation { index, names: None };
        let work = inputs
            .into_iter()
            .map(|(it, index)| (index.map_or(Request::Run, permutation), vec![it]));
        let only = |answer| outputs(answer)?.pop().ok_or_else(wrong_answer);
        self.ask_each(&Vec::from_iter(work), |answer| take(answer.and_then(only)));
    }

    /// Like [`Self::run_on_state`], for one permutation.
    pub fn run_permutation_of_state(
        &mut self,
        inputs: &[(&str, &[u8])],
        index: usize,
    ) -> Result<Vec<Output>, Failure> {
        let (names, bytes) = inputs.iter().map(|&(name, bytes)| (name.to_owned(), bytes)).unzip();
        outputs(self.ask((Request::Permutation { index, names: Some(names) }, bytes))?)
    }

    /// Does what [`Pipeline::run_on_state`](crate::Pipeline::run_on_state) does. The limit of size
    /// holds for each input, and the others for all together.
    pub fn run_on_state(&mut self, inputs: &[(&str, &[u8])]) -> Result<Vec<Output>, Failure> {
        let (names, bytes) = inputs.iter().map(|&(name, bytes)| (name.to_owned(), bytes)).unzip();
        outputs(self.ask((Request::RunOnState { names }, bytes))?)
    }

    /// Does what [`describe::mesh_interface`](crate::pipeline::describe::mesh_interface) does.
    pub fn mesh_interface(
        &mut self,
        shader: &[u8],
        entry: Option<&str>,
    ) -> Result<Interface, Failure> {
        match self.ask((Request::MeshInterface { entry: entry.map(Into::into) }, vec![shader]))? {
            (Answer::MeshInterface(interface), _) => Ok(interface),
            _ => Err(wrong_answer()),
        }
    }

    /// Does what [`describe::nan_sites`](crate::pipeline::describe::nan_sites) does.
    pub fn nan_sites(&mut self, shader: &[u8]) -> Result<Vec<Site>, Failure> {
        match self.ask((Request::NanSites, vec![shader]))? {
            (Answer::NanSites(sites), _) => Ok(sites),
            _ => Err(wrong_answer()),
        }
    }

    /// Does what [`describe::reflection`](crate::pipeline::describe::reflection) does.
    pub fn reflection(&mut self, shader: &[u8]) -> Result<Reflection, Failure> {
        match self.ask((Request::Reflection, vec![shader]))? {
            (Answer::Reflection(reflection), _) => Ok(*reflection),
            _ => Err(wrong_answer()),
        }
    }

    fn ask(&mut self, work: Work<'_>) -> Result<(Answer, Vec<u8>), Failure> {
        let mut only = None;
        self.ask_each(&[work], |answer| only = Some(answer));
        only.expect("an answer to each request")
    }

    fn ask_each(&mut self, all: &[Work<'_>], take: impl FnMut(Result<(Answer, Vec<u8>), Failure>)) {
        use Failure::{Crashed, OutOfMemory, Panicked};
        let limits = self.limits;
        let fits = |(_, inputs): &Work<'_>| {
            inputs.iter().try_for_each(|input| limits.check_size(input.len() as u64))
        };
        let accepted: Vec<_> = all.iter().filter(|work| fits(work).is_ok()).cloned().collect();
        let mut pending = &accepted[..];
        let ask = |work| {
            fits(work)?;
            let is_used = self.process.is_some();
            let result = match self.attempt(pending) {
                // An earlier, damaged input may have corrupted the process: only a fresh one can tell.
                Err(Crashed(_) | Panicked(_) | OutOfMemory { .. }) if is_used => {
                    self.attempt(pending)
                }
                result => result,
            };
            pending = &pending[1..];
            result
        };
        all.iter().map(ask).for_each(take);
    }

    /// The answer to the first of the `pending` requests.
    fn attempt(&mut self, pending: &[Work<'_>]) -> Result<(Answer, Vec<u8>), Failure> {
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

fn outputs((answer, payload): (Answer, Vec<u8>)) -> Result<Vec<Output>, Failure> {
    let Answer::Outputs(reports) = answer else { return Err(wrong_answer()) };
    let mut rest = &payload[..];
    let output = |(report, size)| Some(Output { bytes: rest.split_off(..size)?.to_vec(), report });
    reports.into_iter().map(output).collect::<Option<_>>().ok_or_else(wrong_answer)
}

fn wrong_answer() -> Failure {
    Failure::Crashed("it answered another request".into())
}
