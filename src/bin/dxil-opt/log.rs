//! Tells the user what happened: diagnostics, the progress bar, the summary and the report.
//!
//! Everything comes in the order of the inputs, whichever worker finishes first.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use dxil_opt::{Diagnostic, Emit, Severity, Status, printable, printable_lines};
use indicatif::{ProgressBar, ProgressStyle};

use crate::files::Sink;
use crate::job::{Fatal, Outcome, Task};
use crate::manifest::Manifest;
use crate::permutations::Twins;
use crate::plan::{Job, Plan};
use crate::report;
use crate::warnings::{Names, Repeats};

/// A file so named was surely meant as an input, so skipping it draws a warning.
const SHADER_EXTENSIONS: [&str; 5] = ["dxil", "cso", "dxo", "dxbc", "dxc"];

pub struct Log<'a> {
    plan: &'a Plan,
    task: &'a Task,
    progress: ProgressBar,
    started: Instant,
    /// The outcomes that wait for an earlier input's.
    waiting: BTreeMap<usize, Outcome>,
    next: usize,
    counts: Counts,
    repeats: Repeats,
    names: Names,
    report: Vec<u8>,
    manifest: Manifest,
    twins: Twins<'a>,
    /// What has been said of each input, which its other permutations need not repeat.
    told: HashSet<(String, String)>,
}

#[derive(Default)]
struct Counts {
    changed: usize,
    unchanged: usize,
    not_applicable: usize,
    not_containers: usize,
    failed: usize,
}

impl<'a> Log<'a> {
    pub fn new(plan: &'a Plan, task: &'a Task) -> Self {
        // The bar draws itself only on a terminal.
        let progress = if shows_progress(plan, task) {
            let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {eta} left");
            ProgressBar::new(plan.jobs.len() as u64).with_style(style.expect("a valid template"))
        } else {
            ProgressBar::hidden()
        };
        Self {
            plan,
            task,
            progress,
            started: Instant::now(),
            waiting: BTreeMap::new(),
            next: 0,
            counts: Counts::default(),
            repeats: Repeats::default(),
            names: Names::default(),
            report: Vec::new(),
            manifest: Manifest::default(),
            twins: Twins::default(),
            told: HashSet::new(),
        }
    }

    pub fn record(&mut self, index: usize, outcome: Outcome) {
        self.progress.inc(1);
        self.waiting.insert(index, outcome);
        while let Some(outcome) = self.waiting.remove(&self.next) {
            self.tell(self.next, outcome);
            self.next += 1;
        }
    }

    /// Whether every input succeeded.
    pub fn finish(self) -> Result<bool> {
        self.progress.finish_and_clear();
        for (inputs, diagnostic) in self.repeats.lines() {
            self.say(diagnostic.severity, &inputs, diagnostic);
        }
        let mut has_failed = self.counts.failed > 0;
        for unmatched in self.names.unmatched() {
            if self.task.warnings_are_errors {
                self.say(Severity::Error, "", Fatal(unmatched));
                has_failed = true;
            } else {
                self.say(Severity::Warning, "", unmatched);
            }
        }
        let is_undecodable = self.plan.manifest == Sink::Nowhere && !self.manifest.lines.is_empty();
        if is_undecodable && self.task.settings.emit == Emit::Container {
            self.say(Severity::Note, "", "decoding the log takes a manifest: add --manifest FILE");
        }
        if shows_progress(self.plan, self.task) {
            let seconds = self.started.elapsed().as_secs_f64();
            let twins = match self.twins.count {
                0 => String::new(),
                count => format!("; {count} identical to an earlier permutation"),
            };
            let counts = self.counts.summary();
            print_to_stderr(&format!("dxil-opt: {counts} in {seconds:.2} s{twins}\n"));
        }
        self.plan.manifest.write(&self.manifest.lines)?;
        self.plan.report.write(&self.report)?;
        Ok(!has_failed)
    }

    fn tell(&mut self, index: usize, mut outcome: Outcome) {
        let (job, state) = (&self.plan.jobs[index], self.plan.state_of(index));
        let source = &job.source;
        if let Outcome::Done(report) = &mut outcome {
            self.manifest.add(source, report);
            for diagnostic in
                report.diagnostics.iter().filter(|it| self.task.is_about_one_input(it))
            {
                self.warn(job, diagnostic);
            }
            if self.task.settings.batch {
                report.lookups.iter().for_each(|lookup| self.names.add(lookup));
            }
            let answer = self.task.question.zip(report.reflection.as_ref());
            let answer = answer.map(|(it, known)| it.answer(source, known, self.plan.is_batch));
            let print_answer =
                |text: String| self.progress.suspend(|| Sink::Stdout.write(text.as_bytes()));
            let printed = self.print(job, &report.printed);
            if let Err(error) = printed.and_then(|()| answer.map_or(Ok(()), print_answer)) {
                outcome = error.into();
            }
        }
        match (&outcome, state) {
            (Outcome::Failed(error), None) => self.fail(job, &source.to_string(), error),
            (Outcome::Failed(error), Some(state)) if state.jobs.start == index => {
                self.fail(job, &printable(&state.name), error);
            }
            (Outcome::NotAContainer, _) if source.has_extension(&SHADER_EXTENSIONS) => {
                let warning =
                    Diagnostic::warning("not-a-container", "skipped, since it is not a container");
                if self.task.warnings_are_errors {
                    return self.tell(index, anyhow::Error::from(Fatal(warning)).into());
                }
                self.warn(job, &warning);
            }
            _ => {}
        }
        self.counts.add(&outcome);
        let is_done = matches!(outcome, Outcome::Done(_));
        let twin = is_done.then(|| self.twins.earlier(job, state)).flatten();
        if self.plan.report != Sink::Nowhere {
            report::append_line(&mut self.report, job, state, twin, &outcome);
        }
    }

    fn is_news(&mut self, job: &Job, subject: &str, message: impl Display) -> bool {
        job.variant.is_none() || self.told.insert((subject.into(), message.to_string()))
    }

    fn fail(&mut self, job: &Job, subject: &str, error: &anyhow::Error) {
        if self.is_news(job, subject, format_args!("{error:#}")) {
            self.say(Severity::Error, &job.subject(subject), format_args!("{error:#}"));
        }
    }

    fn warn(&mut self, job: &Job, diagnostic: &Diagnostic) {
        let source = &job.source;
        if !self.is_news(job, &source.to_string(), diagnostic) {
            return;
        }
        if self.task.settings.batch {
            self.repeats.add(source.to_string(), diagnostic);
        } else {
            self.say(diagnostic.severity, &source.to_string(), diagnostic);
        }
    }

    /// `subject` is empty if the message names its own.
    fn say(&self, severity: Severity, subject: &str, message: impl Display) {
        if severity == Severity::Error || !self.task.is_quiet {
            let colon = if subject.is_empty() { "" } else { ": " };
            let line = format!("dxil-opt: {severity}: {subject}{colon}{message}\n");
            self.progress.suspend(|| print_to_stderr(&line));
        }
    }

    fn print(&self, job: &Job, printed: &str) -> Result<()> {
        if printed.is_empty() {
            return Ok(());
        }
        let is_one_of_many = self.plan.is_batch || job.variant.is_some();
        let headed = || format!("{}:\n{printed}\n", job.subject(&job.source));
        let text = if is_one_of_many { &headed() } else { printed };
        let is_stdout_free = self.plan.report != Sink::Stdout && self.task.question.is_none();
        if self.task.only_describes && is_stdout_free {
            return Sink::Stdout.write(printable_lines(text).as_bytes());
        }
        self.progress.suspend(|| print_to_stderr(text));
        Ok(())
    }
}

fn shows_progress(plan: &Plan, task: &Task) -> bool {
    (plan.is_batch || !task.permutations.is_empty()) && !task.only_describes && !task.is_quiet
}

impl Counts {
    fn add(&mut self, outcome: &Outcome) {
        *match outcome {
            Outcome::Done(report) if report.skipped_because.is_some() => &mut self.not_applicable,
            Outcome::Done(report) if report.status == Status::Changed => &mut self.changed,
            Outcome::Done(_) => &mut self.unchanged,
            Outcome::NotAContainer => &mut self.not_containers,
            Outcome::Failed(_) => &mut self.failed,
        } += 1;
    }

    fn summary(&self) -> String {
        let Self { changed, unchanged, not_applicable, not_containers, failed } = *self;
        let skipped = not_applicable + not_containers;
        let reasons =
            [(not_applicable, "that a pass does not serve"), (not_containers, "not a container")];
        let reasons = reasons.iter().filter(|(count, _)| *count > 0);
        let reasons: Vec<_> = reasons.map(|(count, why)| format!("{count} {why}")).collect();
        let reasons =
            if skipped > 0 { format!(" ({})", reasons.join(", ")) } else { String::new() };
        format!(
            "{changed} changed, {unchanged} unchanged, {skipped} skipped{reasons}, {failed} failed"
        )
    }
}

/// Unlike `eprint!`, this escapes control characters, and does not panic when nobody reads.
pub fn print_to_stderr(text: &str) {
    let _ = io::stderr().write_all(printable_lines(text).as_bytes());
}
