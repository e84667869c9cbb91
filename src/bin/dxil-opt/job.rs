//! What is done to one input: read it, have a worker run the pipeline, write the output.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, bail};
use dxil_opt::container::is_container;
use dxil_opt::runner::{Failure, Limits, Worker};
use dxil_opt::{Emit, Output, Pipeline, Report, Settings};

use crate::info;
use crate::options::Options;
use crate::plan::{Job, Obstacle};

/// Inputs go to a worker together until they are this large.
const BYTES_AT_ONCE: usize = 256 << 10;

/// What the command line asks of every input.
pub struct Task {
    pipeline: String,
    pub settings: Settings,
    limits: Limits,
    shows_info: bool,
    /// Whether `--info` or `--resources` is all that was asked for.
    pub only_describes: bool,
}

impl Task {
    pub fn new(options: &Options) -> Result<Self> {
        let pipeline = options.pipeline();
        // Each worker parses it again; parsing here makes a mistake a wrong call.
        Pipeline::parse(&pipeline)?;
        Ok(Self {
            pipeline,
            settings: options.settings(),
            limits: options.limits(),
            shows_info: options.info,
            only_describes: options.only_describes(),
        })
    }

    fn reports_resources(&self) -> bool {
        self.settings.resource_table || self.settings.describe_resources
    }

    /// Whether, passes aside, the input is the answer.
    fn can_copy(&self, input: &[u8]) -> bool {
        is_container(input)
            && matches!(self.settings.emit, Emit::Container | Emit::Nothing)
            && self.settings.strip.is_empty()
            && !self.reports_resources()
    }
}

pub enum Outcome {
    Done(Report),
    /// A batch's shader that a pass does not apply to, written without the passes.
    NotApplicable {
        cause: String,
        report: Report,
    },
    NotAContainer,
    Failed(anyhow::Error),
}

/// One thread's means of doing jobs.
pub struct Executor<'a> {
    task: &'a Task,
    worker: Worker,
    /// Runs no pass, for the shaders that a batch skips. Its process starts only if it is needed.
    passless_worker: Option<Worker>,
}

impl<'a> Executor<'a> {
    pub fn new(program: &Path, task: &'a Task, is_batch: bool) -> Self {
        let mut passless = task.settings.clone();
        passless.rewrite = false;
        Self {
            task,
            worker: Worker::new(program, &task.pipeline, &task.settings, task.limits),
            passless_worker: is_batch.then(|| Worker::new(program, "", &passless, task.limits)),
        }
    }

    /// Does the jobs in order, and hands each outcome to `record` with its index among them.
    pub fn execute(&mut self, jobs: &[Job], mut record: impl FnMut(usize, Outcome)) {
        let mut loaded = Vec::new();
        for (index, job) in jobs.iter().enumerate() {
            match self.load(job) {
                Ok(ControlFlow::Continue(input)) => loaded.push((index, input)),
                Ok(ControlFlow::Break(outcome)) => record(index, outcome),
                Err(error) => record(index, Outcome::Failed(error)),
            }
            let held: usize = loaded.iter().map(|(_, input)| input.bytes.len()).sum();
            if held >= BYTES_AT_ONCE || index + 1 == jobs.len() {
                let inputs: Vec<_> = loaded.iter().map(|(_, input)| &input.bytes[..]).collect();
                let results = self.worker.run_all(&inputs);
                for ((index, input), result) in loaded.drain(..).zip(results) {
                    let outcome = self.conclude(&jobs[index], &input, result);
                    record(index, outcome.unwrap_or_else(Outcome::Failed));
                }
            }
        }
    }

    /// Reads a job's input, unless the job ends without a worker.
    fn load(&self, job: &Job) -> Result<ControlFlow<Outcome, Input>> {
        match &job.obstacle {
            Some(Obstacle::NotAContainer) => return Ok(ControlFlow::Break(Outcome::NotAContainer)),
            Some(Obstacle::Unreadable(cause)) => bail!("cannot read: {cause}"),
            None => {}
        }
        let task = self.task;
        let bytes = job.source.read(task.limits)?;
        let info = if task.shows_info { info::describe(&bytes)? } else { String::new() };
        let input = Input { bytes, info };
        if task.only_describes && !task.reports_resources() {
            let report = input.finish(job, &[], Report::default())?;
            return Ok(ControlFlow::Break(Outcome::Done(report)));
        }
        Ok(ControlFlow::Continue(input))
    }

    fn conclude(
        &mut self,
        job: &Job,
        input: &Input,
        result: Result<Output, Failure>,
    ) -> Result<Outcome> {
        match (result, &mut self.passless_worker) {
            (Ok(output), _) => input.finish(job, &output.bytes, output.report).map(Outcome::Done),
            (Err(Failure::NotApplicable(cause)), Some(passless_worker)) => {
                let report = if self.task.can_copy(&input.bytes) {
                    input.finish(job, &input.bytes, Report::default())?
                } else {
                    let output = passless_worker.run(&input.bytes)?;
                    input.finish(job, &output.bytes, output.report)?
                };
                Ok(Outcome::NotApplicable { cause, report })
            }
            (Err(failure), _) => Err(failure.into()),
        }
    }
}

struct Input {
    bytes: Vec<u8>,
    /// What `--info` says of it.
    info: String,
}

impl Input {
    fn finish(&self, job: &Job, output: &[u8], mut report: Report) -> Result<Report> {
        report.printed.insert_str(0, &self.info);
        job.sink.write(output).map(|()| report)
    }
}
