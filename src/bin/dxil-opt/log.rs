//! Tells the user what happened: diagnostics, the progress bar, the summary and the report.
//!
//! Everything comes in the order of the inputs, whichever worker finishes first.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use dxil_opt::{Status, printable_lines};
use indicatif::{ProgressBar, ProgressStyle};

use crate::files::{Sink, Source};
use crate::job::{Outcome, Task};
use crate::plan::Plan;
use crate::report;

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
    report: Vec<u8>,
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
        let progress = if plan.is_batch && !task.only_describes {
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
            report: Vec::new(),
        }
    }

    pub fn record(&mut self, index: usize, outcome: Outcome) {
        self.progress.inc(1);
        self.waiting.insert(index, outcome);
        while let Some(outcome) = self.waiting.remove(&self.next) {
            self.tell(&self.plan.jobs[self.next].source, outcome);
            self.next += 1;
        }
    }

    /// Whether every input succeeded.
    pub fn finish(self) -> Result<bool> {
        self.progress.finish_and_clear();
        if self.plan.is_batch && !self.task.only_describes {
            let seconds = self.started.elapsed().as_secs_f64();
            print_to_stderr(&format!("dxil-opt: {} in {seconds:.2} s\n", self.counts.summary()));
        }
        self.plan.report.write(&self.report)?;
        Ok(self.counts.failed == 0)
    }

    fn tell(&mut self, source: &Source, mut outcome: Outcome) {
        if let Outcome::Done(report) | Outcome::NotApplicable { report, .. } = &outcome {
            for warning in &report.warnings {
                self.diagnose(source, "warning", warning);
            }
            if let Err(error) = self.print(source, &report.printed) {
                outcome = Outcome::Failed(error);
            }
        }
        match &outcome {
            Outcome::Failed(error) => self.diagnose(source, "error", &format!("{error:#}")),
            Outcome::NotAContainer if source.has_extension(&SHADER_EXTENSIONS) => {
                self.diagnose(source, "warning", "skipped, since it is not a container");
            }
            _ => {}
        }
        self.counts.add(&outcome);
        if self.plan.report != Sink::Nowhere {
            report::append_line(&mut self.report, source, &outcome);
        }
    }

    fn diagnose(&self, source: &Source, severity: &str, message: &str) {
        let line = format!("dxil-opt: {severity}: {source}: {message}\n");
        self.progress.suspend(|| print_to_stderr(&line));
    }

    fn print(&self, source: &Source, printed: &str) -> Result<()> {
        if printed.is_empty() {
            return Ok(());
        }
        let text = if self.plan.is_batch { &format!("{source}:\n{printed}\n") } else { printed };
        if self.task.only_describes && self.plan.report != Sink::Stdout {
            return Sink::Stdout.write(printable_lines(text).as_bytes());
        }
        self.progress.suspend(|| print_to_stderr(text));
        Ok(())
    }
}

impl Counts {
    fn add(&mut self, outcome: &Outcome) {
        *match outcome {
            Outcome::Done(report) if report.status == Status::Changed => &mut self.changed,
            Outcome::Done(_) => &mut self.unchanged,
            Outcome::NotApplicable { .. } => &mut self.not_applicable,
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
