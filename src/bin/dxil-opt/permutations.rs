//! Turns each job into one for every combination of the pipeline's choices.

use std::collections::HashMap;
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, ensure};
use dxil_opt::Permutation;
use md5::{Digest, Md5};

use crate::files::{Sink, Source};
use crate::plan::{Job, Plan, State};

/// Each takes memory until the run ends.
const MAX_OUTPUTS: usize = 1 << 20;

/// What a job has if it makes one permutation.
pub struct Variant {
    pub permutation: Arc<Permutation>,
    /// Of its output, once that is made.
    digest: OnceLock<[u8; 16]>,
}

impl Variant {
    pub fn remember(&self, output: &[u8]) {
        self.digest.get_or_init(|| Md5::digest(output).into());
    }

    /// Its values as a pipeline has them, for messages.
    pub fn values(&self) -> String {
        let values = self.permutation.values.iter().map(|(name, value)| format!("{name}={value}"));
        format!("<{}>", Vec::from_iter(values).join(";"))
    }
}

/// `uber.dxil` gives `uber.NAME.dxil`, and a pipeline state gets a folder `NAME` for each.
pub fn multiply(plan: &mut Plan, permutations: &[Arc<Permutation>]) -> Result<()> {
    let inputs = || plan.jobs.iter().filter(|job| job.obstacle.is_none());
    let (count, each) = (inputs().count(), permutations.len());
    ensure!(
        count.saturating_mul(each) <= MAX_OUTPUTS,
        "{count} inputs with {each} permutations each pass the limit of {MAX_OUTPUTS} outputs"
    );
    for job in inputs() {
        let is_missing = matches!(&job.source, Source::File(path) if !path.exists());
        ensure!(
            is_missing || job.can_be_read_twice(),
            "{} is no ordinary file, which permutations need",
            job.source
        );
    }

    let (jobs, states) = (mem::take(&mut plan.jobs), mem::take(&mut plan.states));
    for state in &states {
        for permutation in permutations {
            let first = plan.jobs.len();
            let stages = jobs[state.jobs.clone()].iter();
            plan.jobs.extend(stages.map(|job| permuted(job, permutation, in_folder)));
            plan.states.push(State { name: state.name.clone(), jobs: first..plan.jobs.len() });
        }
    }
    for job in jobs.into_iter().filter(|_| states.is_empty()) {
        match job.obstacle {
            Some(_) => plan.jobs.push(job),
            None => plan.jobs.extend(permutations.iter().map(|it| permuted(&job, it, with_infix))),
        }
    }
    Ok(())
}

fn permuted(job: &Job, permutation: &Arc<Permutation>, rename: fn(&Path, &str) -> PathBuf) -> Job {
    let path = job.sink.path().map(|path| rename(path, &permutation.name));
    Job {
        source: job.source.clone(),
        sink: path.map_or(Sink::Nowhere, Sink::File),
        obstacle: None,
        variant: Some(Variant { permutation: Arc::clone(permutation), digest: OnceLock::new() }),
    }
}

fn in_folder(path: &Path, name: &str) -> PathBuf {
    path.with_file_name(name).join(path.file_name().unwrap_or_default())
}

fn with_infix(path: &Path, name: &str) -> PathBuf {
    let mut file = path.file_stem().unwrap_or_default().to_owned();
    for piece in [name.as_ref()].into_iter().chain(path.extension()) {
        file.push(".");
        file.push(piece);
    }
    path.with_file_name(file)
}

/// Finds the outputs that equal an earlier one of the same input.
#[derive(Default)]
pub struct Twins<'a> {
    /// By the name of the pipeline state, that of the input, and the digest.
    firsts: HashMap<(&'a str, String, [u8; 16]), &'a Job>,
    pub count: usize,
}

impl<'a> Twins<'a> {
    pub fn earlier(&mut self, job: &'a Job, state: Option<&'a State>) -> Option<&'a Job> {
        let digest = *job.variant.as_ref()?.digest.get()?;
        let key = (state.map_or("", |it| &it.name), job.source.name().into_owned(), digest);
        let first = *self.firsts.entry(key).or_insert(job);
        (!std::ptr::eq(first, job)).then_some(first).inspect(|_| self.count += 1)
    }
}
