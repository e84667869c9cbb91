//! What is done to one input: read it, have a worker run the pipeline, write the output.

use std::path::Path;

use anyhow::{Result, anyhow};
use dxil_opt::container::is_container;
use dxil_opt::runner::{Failure, Limits, Worker};
use dxil_opt::{Emit, Pipeline, Report, Settings};

use crate::info;
use crate::options::Options;
use crate::plan::{Job, Obstacle};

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

    pub fn execute(&mut self, job: &Job) -> Outcome {
        match &job.obstacle {
            Some(Obstacle::NotAContainer) => Outcome::NotAContainer,
            Some(Obstacle::Unreadable(cause)) => Outcome::Failed(anyhow!("cannot read: {cause}")),
            None => self.try_execute(job).unwrap_or_else(Outcome::Failed),
        }
    }

    fn try_execute(&mut self, job: &Job) -> Result<Outcome> {
        let task = self.task;
        let input = job.source.read(task.limits)?;
        let info = if task.shows_info { info::describe(&input)? } else { String::new() };
        let finish = |bytes: &[u8], mut report: Report| {
            report.printed.insert_str(0, &info);
            job.sink.write(bytes).map(|()| report)
        };
        if task.only_describes && !task.reports_resources() {
            return finish(&[], Report::default()).map(Outcome::Done);
        }

        match (self.worker.run(&input), &mut self.passless_worker) {
            (Ok(output), _) => finish(&output.bytes, output.report).map(Outcome::Done),
            (Err(Failure::NotApplicable(cause)), Some(passless_worker)) => {
                let report = if task.can_copy(&input) {
                    finish(&input, Report::default())?
                } else {
                    let output = passless_worker.run(&input)?;
                    finish(&output.bytes, output.report)?
                };
                Ok(Outcome::NotApplicable { cause, report })
            }
            (Err(failure), _) => Err(failure.into()),
        }
    }
}
