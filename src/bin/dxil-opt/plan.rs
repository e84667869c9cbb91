//! Pairs each input with its output, and refuses a call whose outputs would destroy something.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{self, Component, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use dxil_opt::container::is_container;
use dxil_opt::runner::{expand_wildcards, names_windows_device};
use dxil_opt::{Emit, Permutation, printable};
use walkdir::WalkDir;

use crate::files::{Sink, Source, has_extension};
use crate::options::Options;
use crate::permutations::{self, Variant};
use crate::states::{self, StateFiles};

pub struct Job {
    pub source: Source,
    pub sink: Sink,
    /// Why the input is not to be read, if planning already showed that.
    pub obstacle: Option<Obstacle>,
    pub variant: Option<Variant>,
}

impl Job {
    /// The index of the permutation that it makes.
    pub fn permutation(&self) -> Option<usize> {
        self.variant.as_ref().map(|variant| variant.permutation.index)
    }

    /// `name`, and the values of its permutation.
    pub fn subject(&self, name: impl std::fmt::Display) -> String {
        format!("{name}{}", printable(self.variant.as_ref().map_or(String::new(), Variant::values)))
    }

    /// A pipe cannot.
    pub fn can_be_read_twice(&self) -> bool {
        self.obstacle.is_none() && matches!(&self.source, Source::File(path) if path.is_file())
    }

    fn spare_unread_shader(&mut self) {
        if let (Source::File(input), Sink::File(output)) = (&self.source, &self.sink)
            && let existing = PathBuf::from(identity(output))
            && existing.is_file()
            && may_be_container(&existing)
            && existing != identity(input)
        {
            self.sink = Sink::Unread(output.clone());
        }
    }
}

pub enum Obstacle {
    /// A file in a folder that is something else.
    NotAContainer,
    Unreadable(String),
    /// Its output would no longer share a root signature with that of this other input.
    PartsFrom(String),
}

/// Jobs that succeed or fail together.
pub struct State {
    /// Empty for the one state of `--pso`.
    pub name: String,
    pub jobs: Range<usize>,
}

pub struct Plan {
    pub jobs: Vec<Job>,
    /// If there are any, every job is in one.
    pub states: Vec<State>,
    /// Whether the call names several inputs or a folder, however many files that comes to.
    pub is_batch: bool,
    pub output_folder: Option<PathBuf>,
    pub report: Sink,
    pub manifest: Sink,
}

impl Plan {
    /// `permutations` is empty unless the pipeline has choices.
    pub fn new(options: &Options, emit: Emit, permutations: &[Arc<Permutation>]) -> Result<Self> {
        let inputs = &expand_wildcards(&options.inputs)?;
        let output = options.output.as_deref().filter(|_| emit != Emit::Nothing);
        let states = states::requested(options)?;
        let is_batch = states.is_some()
            || inputs.len() > 1
            || *inputs != options.inputs
            || inputs.iter().any(|input| input.is_dir());
        let makes_many = is_batch || !permutations.is_empty();
        let output_folder = output.filter(|&output| makes_many || names_a_folder(output));
        let [report, manifest] = [&options.report, &options.manifest]
            .map(|path| path.as_deref().map_or(Sink::Nowhere, Sink::named));
        let mut plan = Self {
            jobs: Vec::new(),
            states: Vec::new(),
            is_batch,
            output_folder: None,
            report,
            manifest,
        };

        if makes_many || output_folder.is_some() {
            ensure!(
                states.is_some()
                    || (!inputs.is_empty() && !inputs.iter().any(|input| input == "-")),
                "standard input has no name to give a file in an output folder"
            );
            ensure!(
                emit == Emit::Nothing
                    || output.is_some_and(|folder| folder != "-" && !folder.is_file()),
                "with {}, -o must name a folder (or pass -disable-output)",
                if is_batch { "several inputs or a folder" } else { "permutations" }
            );
            plan.output_folder = output_folder.map(Path::to_owned);
            let mut skipped_output_folder = false;
            match states {
                Some(states) => states.into_iter().for_each(|state| plan.add_state(state, emit)),
                None => {
                    inputs.iter().for_each(|input| skipped_output_folder |= plan.add(input, emit))
                }
            }
            if !permutations.is_empty() {
                permutations::multiply(&mut plan, permutations)?;
            }
            if skipped_output_folder {
                plan.jobs.iter_mut().for_each(Job::spare_unread_shader);
            }
        } else {
            let file = inputs.first().filter(|&input| input != "-");
            let default = if emit == Emit::Nothing { Sink::Nowhere } else { Sink::Stdout };
            plan.jobs.push(Job {
                source: file.cloned().map_or(Source::Stdin, Source::File),
                sink: output.map_or(default, Sink::named),
                obstacle: None,
                variant: None,
            });
        }
        plan.check_for_clashes()?;
        Ok(plan)
    }

    pub fn writes_to_stdout(&self) -> bool {
        self.jobs.iter().any(|job| job.sink == Sink::Stdout)
    }

    /// The pipeline state that a job is part of.
    pub fn state_of(&self, job: usize) -> Option<&State> {
        self.states.get(self.states.partition_point(|state| state.jobs.end <= job))
    }

    fn add_state(&mut self, StateFiles { name, files }: StateFiles, emit: Emit) {
        let first = self.jobs.len();
        for file in files {
            let output = Path::new(&name).join(file.file_name().unwrap_or_default());
            self.push(file, Ok(&output), emit);
        }
        self.states.push(State { name, jobs: first..self.jobs.len() });
    }

    /// Returns whether the output folder lies inside `input`, and so was left out.
    fn add(&mut self, input: &Path, emit: Emit) -> bool {
        if !input.is_dir() {
            let name = input.file_name().unwrap_or_default();
            self.push(input.to_owned(), Ok(name.as_ref()), emit);
            return false;
        }
        // An output folder inside the input may hold the results of an earlier run.
        let output_folder = self.output_folder.as_deref().map(identity);
        let mut holds_output_folder = false;
        let mut is_output_folder = |entry: &walkdir::DirEntry| {
            let is_it = entry.file_type().is_dir()
                && output_folder.as_ref().is_some_and(|folder| *folder == identity(entry.path()));
            holds_output_folder |= is_it;
            is_it
        };
        let walk = WalkDir::new(input).min_depth(1).follow_links(true).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(|entry| !is_output_folder(entry)) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() && may_be_container(entry.path()) => {
                    let name = entry.path().strip_prefix(input).expect("a path in the folder");
                    self.push(entry.path().to_owned(), Ok(name), emit);
                }
                Ok(entry) => self.push(entry.into_path(), Err(Obstacle::NotAContainer), emit),
                Err(error) => {
                    let cause = error.io_error().map_or(error.to_string(), ToString::to_string);
                    let path = error.path().unwrap_or(input).to_owned();
                    self.push(path, Err(Obstacle::Unreadable(cause)), emit);
                }
            }
        }
        holds_output_folder
    }

    fn push(&mut self, input: PathBuf, name: Result<&Path, Obstacle>, emit: Emit) {
        let sink = match (&self.output_folder, &name) {
            (Some(folder), Ok(name)) => Sink::File(folder.join(output_name(name, emit))),
            _ => Sink::Nowhere,
        };
        self.jobs.push(Job {
            source: Source::File(input),
            sink,
            obstacle: name.err(),
            variant: None,
        });
    }

    /// A file may be written once, and read only by the job that writes it.
    fn check_for_clashes(&self) -> Result<()> {
        ensure!(
            !(self.report == Sink::Stdout && self.writes_to_stdout()),
            "the output and the report cannot both go to standard output"
        );
        ensure!(
            self.manifest != Sink::Stdout
                || (self.report != Sink::Stdout && !self.writes_to_stdout()),
            "the manifest cannot share standard output with the output or the report"
        );
        let mut writers = HashMap::new();
        let lists = [(&self.report, "the report"), (&self.manifest, "the manifest")];
        let lists = lists.into_iter().filter_map(|(sink, name)| Some((sink.path()?, Err(name))));
        let outputs = self
            .jobs
            .iter()
            .enumerate()
            .filter_map(|(index, job)| Some((job.sink.path()?, Ok(index))));
        let describe = |writer: Result<usize, &str>| {
            writer.map_or_else(str::to_owned, |index| self.jobs[index].source.to_string())
        };
        for (path, writer) in lists.chain(outputs) {
            if let Some(first) = writers.insert(identity(path), writer)
                // A device such as `/dev/null` takes any number of writes.
                && (path.is_file() || !path.exists())
&& !names_windows_device(path)
            {
                let (first, second) = (describe(first), describe(writer));
                bail!(
                    "{first} and {second} would both be written to {}",
                    printable(path.display())
                );
            }
        }
        for (index, job) in self.jobs.iter().enumerate().filter(|(_, job)| job.obstacle.is_none()) {
            if let Source::File(input) = &job.source
                && let Some(&writer) = writers.get(&identity(input))
                && writer != Ok(index)
            {
                bail!("{} would be written over the input {}", describe(writer), job.source);
            }
        }
        Ok(())
    }
}

fn names_a_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(path::is_separator)
}

/// An unreadable file counts as a container, so that it fails by name rather than being skipped.
fn may_be_container(path: &Path) -> bool {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(4).read_to_end(&mut start)).is_err()
        || is_container(&start)
}

/// A file keeps its name, unless its extension would then lie about its form.
fn output_name(input: &Path, emit: Emit) -> PathBuf {
    match emit {
        Emit::Text => input.with_extension("ll"),
        Emit::Bitcode => input.with_extension("bc"),
        Emit::RootSignature => input.with_extension("rootsig"),
        _ if has_extension(input, &["ll", "bc"]) => input.with_extension("dxil"),
        _ => input.to_owned(),
    }
}

/// Equal for two spellings of one path.
fn identity(path: &Path) -> OsString {
    let absolute = path.canonicalize().or_else(|_| path::absolute(path).map(without_detours));
    let absolute = absolute.unwrap_or_else(|_| path.to_owned()).into_os_string();
    if cfg!(any(windows, target_os = "macos")) {
        absolute.to_string_lossy().to_lowercase().into()
    } else {
        absolute
    }
}

/// `new/../old` leads nowhere yet, but to `old` once the run has made the folder `new`.
fn without_detours(path: PathBuf) -> PathBuf {
    if !path.components().any(|step| step == Component::ParentDir) {
        return path;
    }
    path.components().fold(PathBuf::new(), |mut reached, step| {
        match step {
            Component::ParentDir => _ = reached.pop(),
            _ => reached.push(step),
        }
        reached.canonicalize().unwrap_or(reached)
    })
}
