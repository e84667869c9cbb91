//! Does a plan's jobs, on all cores.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::{env, fs};

use anyhow::{Context, Result};
use dxil_opt::printable;

use crate::job::{Executor, Task};
use crate::log::Log;
use crate::plan::Plan;
use crate::threads::spread;
use crate::{files, root_signatures};

/// Whether every input succeeded.
pub fn run(mut plan: Plan, task: &Task, threads: Option<NonZeroUsize>) -> Result<bool> {
    files::exit_cleanly_when_interrupted()?;
    let program = env::current_exe().context("cannot find this program, to start workers")?;
    if plan.states.is_empty() {
        if let Some(folder) = &plan.output_folder {
            let context = || format!("cannot create the folder {}", printable(folder.display()));
            fs::create_dir_all(folder).with_context(context)?;
        }
        if task.may_part_root_signatures {
            root_signatures::stop_those_that_would_part(&mut plan.jobs, task, &program, threads);
        }
    }

    let log = Mutex::new(Log::new(&plan, task));
    let record = |index, outcome| log.lock().expect("no thread panics").record(index, outcome);
    let executor = || Executor::new(&program, task);
    if plan.states.is_empty() {
        spread(plan.jobs.len(), threads, executor, |executor, share| {
            let jobs = &plan.jobs[share.clone()];
            executor.execute(jobs, |index, outcome| record(share.start + index, outcome));
        });
    } else {
        spread(plan.states.len(), threads, executor, |executor, share| {
            for jobs in plan.states[share].iter().map(|state| state.jobs.clone()) {
                let outcomes = executor.execute_state(&plan.jobs[jobs.clone()]);
                jobs.zip(outcomes).for_each(|(index, outcome)| record(index, outcome));
            }
        });
    }
    log.into_inner().expect("no thread panics").finish()
}
