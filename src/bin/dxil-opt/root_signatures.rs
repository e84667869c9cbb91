//! Keeps a batch from giving different root signatures to shaders that shared one.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::OnceLock;

use dxil_opt::Emit;
use dxil_opt::container::{Container, FourCc, Strip};

use crate::job::Task;
use crate::plan::{Job, Obstacle};
use crate::threads::spread;

/// Tries the pipeline on the inputs that share a root signature, before anything is written. If
/// they would come out with several, none of them is done.
pub fn stop_those_that_would_part(
    jobs: &mut [Job],
    task: &Task,
    program: &Path,
    threads: Option<NonZeroUsize>,
) {
    // An input that cannot be read or run fails later, by itself.
    let read = |job: &Job| job.source.read(task.limits).ok();
    let mut sharers = BTreeMap::<_, Vec<usize>>::new();
    for (index, job) in jobs.iter().enumerate().filter(|(_, job)| job.can_be_read_twice()) {
        if let Some(signature) = read(job).as_deref().and_then(root_signature) {
            sharers.entry(signature).or_default().push(index);
        }
    }
    sharers.retain(|_, indices| indices.len() > 1);

    let mut trial = task.clone();
    (trial.settings.emit, trial.settings.strip) = (Emit::Container, Strip::empty());
    let tried: Vec<_> = sharers.values().flatten().collect();
    let results: Vec<_> = jobs.iter().map(|_| OnceLock::new()).collect();
    spread(
        tried.len(),
        threads,
        || trial.worker(program),
        |worker, share| {
            for &&index in &tried[share] {
                let run = |input: Vec<u8>| {
                    let mut output = None;
                    worker
                        .run_each([(&input[..], jobs[index].permutation())], |it| output = it.ok());
                    output
                };
                if let Some(output) = read(&jobs[index]).and_then(run) {
                    results[index].get_or_init(|| root_signature(&output.bytes));
                }
            }
        },
    );

    for indices in sharers.values() {
        let done = || indices.iter().filter_map(|&index| Some((index, results[index].get()?)));
        let Some((first, usual)) = done().next() else { continue };
        let Some((odd, _)) = done().find(|(_, result)| *result != usual) else { continue };
        for (index, result) in done() {
            let other = &jobs[if result == usual { odd } else { first }];
            jobs[index].obstacle = Some(Obstacle::PartsFrom(other.subject(&other.source)));
        }
    }
}

fn root_signature(container: &[u8]) -> Option<Vec<u8>> {
    Container::parse(container).ok()?.remove_part(FourCc::RTS0)
}
