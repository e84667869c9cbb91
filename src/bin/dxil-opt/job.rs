//! What is done to one input: read it, have a worker run the pipeline, write the output.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::{iter, mem};

use anyhow::{Context, Result, bail};
use dxil_opt::dxil::Lookup;
use dxil_opt::runner::{Failure, Limits, Worker};
use dxil_opt::{Diagnostic, Output, Permutation, Pipeline, Report, Settings, Severity};

use crate::inspection::{self, Question};
use crate::options::Options;
use crate::plan::{Job, Obstacle};
use crate::{files, info};

/// Inputs go to a worker together until they are this large.
const BYTES_AT_ONCE: usize = 256 << 10;

/// What the command line asks of every input.
#[derive(Clone)]
pub struct Task {
    pipeline: String,
    /// Empty unless it has choices.
    pub permutations: Vec<Arc<Permutation>>,
    pub settings: Settings,
    pub limits: Limits,
    shows_info: bool,
    pub question: Option<Question>,
    pub warnings_are_errors: bool,
    pub is_quiet: bool,
    pub may_part_root_signatures: bool,
    /// Whether only flags that print were given.
    pub only_describes: bool,
}

impl Task {
    pub fn new(options: &Options) -> Result<Self> {
        let pipeline = options.pipeline();
        // Each worker parses it again; parsing here makes a mistake a wrong call.
        let parsed = Pipeline::parse(&pipeline)?;
        let (mut settings, limits) = (options.settings(), options.limits());
        if let Some(path) = &options.set_root_signature {
            let version = options.root_signature_version;
            settings.root_signature = Some(inspection::root_signature_file(path, version, limits)?);
        }
        Ok(Self {
            question: options.question(),
            warnings_are_errors: options.warnings_are_errors,
            is_quiet: options.quiet,
            may_part_root_signatures: parsed.may_part_root_signatures(),
            permutations: (parsed.permutations().filter(|_| parsed.has_choices()))
                .map(Arc::new)
                .collect(),
            pipeline,
            settings,
            limits,
            shows_info: options.info,
            only_describes: options.only_describes(),
        })
    }

    fn describes_result(&self) -> bool {
        self.settings.resource_table || self.settings.describe_resources || self.settings.reflect
    }

    pub fn worker(&self, program: &Path) -> Worker {
        Worker::new(program, &self.pipeline, &self.settings, self.limits)
    }

    /// Whether a diagnostic concerns one input. In a batch, a name that it lacks may be another's.
    pub fn is_about_one_input(&self, diagnostic: &Diagnostic) -> bool {
        !(self.settings.batch && diagnostic.name == Lookup::WARNING)
    }

    fn conclude(
        &self,
        job: &Job,
        input: &Input,
        result: Result<Output, Failure>,
    ) -> Result<Outcome> {
        let Output { bytes, mut report, .. } = result?;
        let is_batch = self.settings.batch;
        self.question.iter().try_for_each(|it| it.check(&mut report, is_batch))?;
        self.check_warnings(&report)?;
        job.sink.write(&bytes)?;
        job.variant.iter().for_each(|variant| variant.remember(&bytes));
        Ok(Outcome::Done(input.describe(report)))
    }

    /// Under `-Werror`, turns the first warning into a failure.
    fn check_warnings(&self, report: &Report) -> Result<()> {
        let is_fatal = |it: &&Diagnostic| {
            self.warnings_are_errors
                && it.severity == Severity::Warning
                && self.is_about_one_input(it)
        };
        report.diagnostics.iter().find(is_fatal).map_or(Ok(()), |it| Err(Fatal(it.clone()).into()))
    }
}

/// A warning under `-Werror`.
#[derive(Debug, thiserror::Error)]
#[error("{0} (-Werror)")]
pub struct Fatal(pub Diagnostic);

pub enum Outcome {
    Done(Box<Report>),
    NotAContainer,
    /// The members of a pipeline state share one error.
    Failed(Arc<anyhow::Error>),
}

impl From<anyhow::Error> for Outcome {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(error.into())
    }
}

/// One thread's means of doing jobs.
pub struct Executor<'a> {
    task: &'a Task,
    worker: Worker,
}

impl<'a> Executor<'a> {
    pub fn new(program: &Path, task: &'a Task) -> Self {
        Self { task, worker: task.worker(program) }
    }

    /// Does the jobs of one pipeline state, and returns their outcomes.
    pub fn execute_state(&mut self, jobs: &[Job]) -> Vec<Outcome> {
        match self.try_state(jobs) {
            Ok(reports) => reports.into_iter().map(Outcome::Done).collect(),
            Err(error) => {
                iter::repeat_n(Arc::new(error), jobs.len()).map(Outcome::Failed).collect()
            }
        }
    }

    #[allow(clippy::vec_box, reason = "outcomes hold them so")]
    fn try_state(&mut self, jobs: &[Job]) -> Result<Vec<Box<Report>>> {
        let read = |job: &Job| self.read(job).with_context(|| job.source.to_string());
        let inputs = jobs.iter().map(read).collect::<Result<Vec<_>>>()?;
        let names: Vec<_> = jobs.iter().map(|job| job.source.name()).collect();
        let named: Vec<_> =
            names.iter().zip(&inputs).map(|(name, it)| (&**name, &it.bytes[..])).collect();
        let outputs = match jobs[0].permutation() {
            Some(index) => self.worker.run_permutation_of_state(&named, index)?,
            None => self.worker.run_on_state(&named)?,
        };
        let mut files = Vec::new();
        for (job, output) in jobs.iter().zip(&outputs) {
            self.task.check_warnings(&output.report).with_context(|| job.source.to_string())?;
            job.variant.iter().for_each(|variant| variant.remember(&output.bytes));
            files.extend(job.sink.path().map(|path| (path, &output.bytes[..])));
        }
        files::write_together(&files)?;
        Ok(inputs
            .iter()
            .zip(outputs)
            .map(|(input, output)| input.describe(output.report))
            .collect())
    }

    /// Does the jobs in order, and hands each outcome to `record` with its index among them.
    pub fn execute(&mut self, jobs: &[Job], mut record: impl FnMut(usize, Outcome)) {
        let mut loaded = Vec::new();
        for (index, job) in jobs.iter().enumerate() {
            match self.load(job) {
                Ok(ControlFlow::Continue(input)) => loaded.push((index, input)),
                Ok(ControlFlow::Break(outcome)) => record(index, outcome),
                Err(error) => record(index, error.into()),
            }
            let held: usize = loaded.iter().map(|(_, input)| input.bytes.len()).sum();
            if held >= BYTES_AT_ONCE || index + 1 == jobs.len() {
                let loaded = mem::take(&mut loaded);
                let inputs =
                    loaded.iter().map(|(index, it)| (&it.bytes[..], jobs[*index].permutation()));
                let mut waiting = loaded.iter();
                self.worker.run_each(inputs, |result| {
                    let (index, input) = waiting.next().expect("an input for each result");
                    let outcome = self.task.conclude(&jobs[*index], input, result);
                    record(*index, outcome.unwrap_or_else(Outcome::from));
                });
            }
        }
    }

    /// Reads a job's input, unless the job ends without a worker.
    fn load(&mut self, job: &Job) -> Result<ControlFlow<Outcome, Input>> {
        match &job.obstacle {
            Some(Obstacle::NotAContainer) => return Ok(ControlFlow::Break(Outcome::NotAContainer)),
            Some(Obstacle::Unreadable(cause)) => bail!("cannot read: {cause}"),
            Some(Obstacle::PartsFrom(other)) => bail!(
                "it shares its root signature with {other}, and would no longer, since what the \
                 pipeline names differs between them; run them with --pso or --pso-list"
            ),
            None => {}
        }
        let input = self.read(job)?;
        if self.task.only_describes
            && !self.task.describes_result()
            && self.task.settings.validate != Some(true)
        {
            return Ok(ControlFlow::Break(Outcome::Done(input.describe(Report::default()))));
        }
        Ok(ControlFlow::Continue(input))
    }

    fn read(&mut self, job: &Job) -> Result<Input> {
        let bytes = job.source.read(self.task.limits)?;
        let reflect = || self.worker.reflection(&bytes);
        let shows_info = self.task.shows_info && job.permutation().is_none_or(|index| index == 0);
        let info = if shows_info { info::describe(&bytes, reflect)? } else { String::new() };
        Ok(Input { bytes, info })
    }
}

struct Input {
    bytes: Vec<u8>,
    /// What `--info` says of it.
    info: String,
}

impl Input {
    fn describe(&self, mut report: Report) -> Box<Report> {
        report.printed.insert_str(0, &self.info);
        report.into()
    }
}
