//! Speed and memory, as ratios within one run. `scripts/bench FOLDER` starts it.
//!
//! `rivals` sets dxil-opt against DXC, LLVM alone and `opt`; `scaling` sets it against itself on
//! larger shaders and larger batches, and `decoding` one format of `dxil-decode` against another.
//! `overhead` sets instrumented shaders against their originals, and `permutations` specialising
//! against compiling. `prints` sets a large log against a small one.

#[path = "../../tests/support/mod.rs"]
mod support;

mod decoding;
mod generated;
mod measure;
mod overhead;
mod permutations;
mod prints;
mod rivals;
mod scaling;
mod validation;

use std::path::PathBuf;
use std::{fs, thread};

use clap::{Parser, ValueEnum};
use dxil_opt::container::{Container, FourCc};
use dxil_opt::dxil::Stage;

const PIXEL_HIT: &str = "pixel-hit<rt-width=1920;num-pixels=2073600>";

#[derive(Parser)]
#[command(name = "scripts/bench", bin_name = "scripts/bench")]
struct Arguments {
    /// A folder of .dxil containers, whose pixel shaders are measured
    folder: PathBuf,
    /// Run only these sections
    #[arg(long, value_delimiter = ',')]
    only: Vec<Section>,
    /// How often each time is measured; the shortest counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Passed by Cargo
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    Throughput,
    StartUp,
    ShaderSize,
    Branches,
    BatchSize,
    MeshFiles,
    Prints,
    Validation,
    Overhead,
    Permutations,
    /// Only when asked for, since it builds for Windows
    Windows,
}

/// The one that `dxil-opt` has.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let Arguments { folder, only, runs, .. } = Arguments::parse();
    let mut shaders = support::files_under(&folder, "dxil");
    shaders.retain(|path| is_pixel_shader(&fs::read(path).expect("reading a shader")));
    assert!(!shaders.is_empty(), "{} holds no pixel shader", folder.display());

    let cores = thread::available_parallelism().expect("counting cores");
    let build = if cfg!(debug_assertions) { "an UNOPTIMISED build" } else { "a release build" };
    println!("{} pixel shaders, {cores} cores, {build}, best of {runs} runs.", shaders.len());
    let mut usual = Section::value_variants().to_vec();
    usual.retain(|section| *section != Section::Windows);
    let sections = if only.is_empty() { &usual } else { &only };
    for section in sections {
        match section {
            Section::Throughput => rivals::throughput(&shaders, runs),
            Section::Windows => rivals::on_windows(&shaders, runs),
            Section::StartUp => rivals::start_up(runs),
            Section::ShaderSize => scaling::shader_size(runs),
            Section::Branches => scaling::branches(runs),
            Section::Validation => validation::cost(&folder, runs),
            Section::Overhead => overhead::on_lavapipe(runs),
            Section::Permutations => permutations::against_dxc(runs),
            Section::BatchSize => scaling::batch_size(&shaders),
            Section::Prints => prints::growth(runs),
            Section::MeshFiles => decoding::mesh_files(),
        }
    }
}

fn is_pixel_shader(bytes: &[u8]) -> bool {
    let kind = |container: Container| Some(container.program(FourCc::DXIL).ok()?.shader_kind);
    Container::parse(bytes).ok().and_then(kind) == Some(Stage::Pixel as u16)
}

/// Starts a Markdown table.
fn print_heading(title: &str, columns: &[&str]) {
    println!("\n## {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
