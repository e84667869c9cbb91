//! Spreads a plan's jobs over threads, each with a worker process of its own.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, thread};

use anyhow::{Context, Result};

use crate::files;
use crate::job::{Executor, Task};
use crate::log::Log;
use crate::plan::Plan;

/// Whether every input succeeded.
pub fn run(plan: &Plan, task: &Task, threads: Option<NonZeroUsize>) -> Result<bool> {
    files::exit_cleanly_when_interrupted()?;
    let program = env::current_exe().context("cannot find this program, to start workers")?;
    if let Some(folder) = &plan.output_folder {
        let context = || format!("cannot create the folder {}", folder.display());
        fs::create_dir_all(folder).with_context(context)?;
    }

    let log = Mutex::new(Log::new(plan, task));
    let next = AtomicUsize::new(0);
    let work = || {
        let mut executor = Executor::new(&program, task, plan.is_batch);
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = plan.jobs.get(index) else { break };
            let outcome = executor.execute(job);
            log.lock().expect("no thread panics").record(index, outcome);
        }
    };
    let threads = threads.or_else(|| thread::available_parallelism().ok());
    thread::scope(|scope| {
        for _ in 1..threads.map_or(1, NonZeroUsize::get).min(plan.jobs.len()) {
            scope.spawn(work);
        }
        work();
    });
    log.into_inner().expect("no thread panics").finish()
}
