//! Spreads a plan's jobs over threads, each with a worker process of its own.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::{env, fs, thread};

use anyhow::{Context, Result};
use dxil_opt::printable;

use crate::files;
use crate::job::{Executor, Task};
use crate::log::Log;
use crate::plan::Plan;

/// Waking a worker for each shader would cost a good part of what the shader does.
const JOBS_AT_ONCE: usize = 16;

/// Whether every input succeeded.
pub fn run(plan: &Plan, task: &Task, threads: Option<NonZeroUsize>) -> Result<bool> {
    files::exit_cleanly_when_interrupted()?;
    let program = env::current_exe().context("cannot find this program, to start workers")?;
    if let Some(folder) = &plan.output_folder {
        let context = || format!("cannot create the folder {}", printable(folder.display()));
        fs::create_dir_all(folder).with_context(context)?;
    }

    let log = Mutex::new(Log::new(plan, task));
    let threads = threads.or_else(|| thread::available_parallelism().ok());
    let threads = threads.map_or(1, NonZeroUsize::get).min(plan.jobs.len());
    let next = Mutex::new(0);
    let take = || {
        let mut next = next.lock().expect("no thread panics");
        // Shares shrink towards the end, so that the threads finish together.
        let share = (plan.jobs.len() - *next).div_ceil(threads.max(1) * 4).min(JOBS_AT_ONCE);
        *next += share;
        (share > 0).then(|| *next - share..*next)
    };
    let work = || {
        let mut executor = Executor::new(&program, task, plan.is_batch);
        while let Some(share) = take() {
            executor.execute(&plan.jobs[share.clone()], |index, outcome| {
                log.lock().expect("no thread panics").record(share.start + index, outcome);
            });
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            scope.spawn(work);
        }
        work();
    });
    log.into_inner().expect("no thread panics").finish()
}
