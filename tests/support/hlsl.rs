//! The HLSL under `tests/`, compiled as its `// dxc:` line says and cached by content.

use std::fs;
use std::path::{Path, PathBuf};

use dxil_opt::runner::write_whole_file;
use dxil_opt::{Pipeline, Settings};
use md5::{Digest, Md5};

use super::{Finished, files_under, msdxc, repository};

/// The sources with a `// dxc:` line under a folder of `tests/`; `""` gives them all.
pub fn sources(folder: &str) -> Vec<PathBuf> {
    let mut sources = files_under(&repository("tests").join(folder), "hlsl");
    sources.retain(|source| dxc_arguments(source).is_some());
    assert!(!sources.is_empty(), "tests/{folder} holds no HLSL with a `// dxc:` line");
    sources
}

/// What follows `// dxc:` in a source.
pub fn dxc_arguments(source: &Path) -> Option<String> {
    let text = fs::read_to_string(source).ok()?;
    text.lines().find_map(|line| Some(line.strip_prefix("// dxc:")?.trim().to_owned()))
}

/// The container of one source, named relative to `tests/`.
pub fn container(source: &str) -> PathBuf {
    compile(&[repository("tests").join(source)]).remove(0)
}

/// The container of each source, in order. The files are shared: do not write to them.
///
/// Each is named `<source's stem>-<digest>.dxil`, so any set of them can share an output folder.
pub fn compile(sources: &[impl AsRef<Path>]) -> Vec<PathBuf> {
    let containers = try_compile(sources).into_iter();
    containers.map(|container| container.unwrap_or_else(|error| panic!("{error}"))).collect()
}

/// Like [`compile`], but a source that does not compile fails alone.
pub fn try_compile(sources: &[impl AsRef<Path>]) -> Vec<Result<PathBuf, String>> {
    if super::is_quick_tier() {
        return sources.iter().map(|source| stand_in(source.as_ref())).collect();
    }
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("hlsl");
    fs::create_dir_all(&cache).expect("creating the cache");
    let jobs: Vec<_> = sources.iter().map(|source| Job::new(source.as_ref(), &cache)).collect();

    let mut missing: Vec<_> = jobs.iter().flatten().filter(|job| !job.container.exists()).collect();
    missing.sort_by_key(|job| &job.container);
    missing.dedup_by_key(|job| &job.container);
    let messages = if missing.is_empty() { String::new() } else { run_compiler(&missing, &cache) };

    let outcome = |job: Job| match job.container.exists() {
        true => Ok(job.container),
        false => Err(format!("{} does not compile:\n{messages}", job.source.display())),
    };
    jobs.into_iter().map(|job| job.and_then(outcome)).collect()
}

/// With no compiler, a container made from the source's text in `tests/compiled`, if it has any.
fn stand_in(source: &Path) -> Result<PathBuf, String> {
    let name = source.strip_prefix(repository("tests")).unwrap_or(source);
    let text = fs::read(repository("tests/compiled").join(name).with_extension("ll"));
    let text = text.unwrap_or_else(|_| panic!("compiling {name:?} is not in the quick tier"));
    let output =
        Pipeline::default().run(&text, &Settings::default()).map_err(|error| error.to_string())?;
    let container =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("stand-ins").join(name).with_extension("dxil");
    fs::create_dir_all(container.with_file_name("")).expect("creating a folder");
    write_whole_file(&container, &output.bytes).expect("writing a container");
    Ok(container)
}

struct Job {
    source: PathBuf,
    arguments: String,
    container: PathBuf,
}

impl Job {
    fn new(source: &Path, cache: &Path) -> Result<Self, String> {
        let arguments = dxc_arguments(source)
            .ok_or_else(|| format!("{} is missing or has no `// dxc:` line", source.display()))?;

        // Debug info records the path, and the script pins the compiler's version.
        let mut digest = Md5::new_with_prefix(source.as_os_str().as_encoded_bytes());
        let mut headers = files_under(source.parent().expect("a source is in a folder"), "hlsli");
        headers.push(repository("include/dxil_opt.hlsli"));
        for file in [source.to_owned(), repository("tests/tools/msdxc")].iter().chain(&headers) {
            digest.update(fs::read(file).expect("reading a source"));
        }
        let stem = source.file_stem().expect("a source has a name").display();
        let container = cache.join(format!("{stem}-{}.dxil", hex::encode(&digest.finalize()[..6])));
        Ok(Self { source: source.to_owned(), arguments, container })
    }
}

/// Compiles the jobs in one call and returns the compiler's messages.
fn run_compiler(jobs: &[&Job], cache: &Path) -> String {
    // Other tests read the cache meanwhile, so a container enters it by a rename.
    let staging = tempfile::tempdir_in(cache).expect("creating a temporary folder");
    let staged = |job: &Job| staging.path().join(job.container.file_name().expect("a file name"));
    let lines = jobs.iter().map(|job| {
        format!("\"{}\" {} \"{}\"\n", staged(job).display(), job.arguments, job.source.display())
    });
    let list = staging.path().join("jobs.txt");
    fs::write(&list, lines.collect::<String>()).expect("writing the job list");

    let output =
        msdxc::command("compile").arg("--list").arg(&list).output().expect("running msdxc");
    for job in jobs.iter().filter(|job| staged(job).exists()) {
        fs::rename(staged(job), &job.container).expect("moving a container into the cache");
    }
    Finished::from(output).stderr
}
