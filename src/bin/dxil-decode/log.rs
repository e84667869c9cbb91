//! `dxil-decode log`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use dxil_opt::capture::log::{Decoded, Manifest};
use dxil_opt::capture::mesh::Geometry;
use dxil_opt::runner::expand_wildcards;

use crate::drawing::Drawing;
use crate::files::{self, Output};

#[derive(Args)]
pub struct Arguments {
    /// The raw bytes read back from the GPU
    buffer: PathBuf,
    /// What `dxil-opt --manifest` wrote, in each run that instrumented a shader of the frame
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    manifest: Vec<PathBuf>,
    /// Write everything as .json or .html, the findings as .sarif, the profile as lcov's .info, or
    /// the vertices as .glb, .gltf or .obj; may be repeated
    #[arg(short, long, value_name = "FILE", value_parser = Output::<Format>::parser())]
    output: Vec<Output<Format>>,
    /// Exit with 1 if there is a finding
    #[arg(long)]
    fail: bool,
    #[command(flatten)]
    drawing: Drawing,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Json,
    Html,
    Sarif,
    Info,
    Glb,
    Gltf,
    Obj,
}

/// Shows and writes all that can be decoded, and fails afterwards if that was not everything.
pub fn run(arguments: &Arguments) -> Result<()> {
    let (mut manifest, mut errors) = (Manifest::default(), Vec::new());
    for path in &expand_wildcards(&arguments.manifest)? {
        match files::read(path, |file| Ok(manifest.read(file))) {
            Ok(problem) => errors.extend(problem.map(|it| format!("{}: {it}", path.display()))),
            Err(error) => errors.push(format!("{error:#}")),
        }
    }
    if manifest.shaders().is_empty() {
        ensure!(errors.is_empty(), errors.join(NEXT_ERROR));
        errors.extend(arguments.manifest.iter().map(|path| path.display().to_string()));
        bail!("{}: {}", errors.join(", "), Manifest::EMPTY);
    }

    let buffer = arguments.buffer.display();
    let mut decoded = files::read(&arguments.buffer, |bytes| Ok(Decoded::new(bytes, &manifest)?))?;
    errors.extend(decoded.errors.iter().map(|error| format!("{buffer}: {error}")));
    decoded.errors = errors;
    let gaps = write_outputs(arguments, &decoded, &manifest)?;
    crate::print_summary(&decoded)?;
    for warning in decoded.warnings.iter().chain(&gaps) {
        crate::print_to_stderr(format_args!("dxil-decode: warning: {buffer}: {warning}\n"));
    }
    ensure!(decoded.errors.is_empty(), decoded.errors.join(NEXT_ERROR));
    ensure!(!arguments.fail || decoded.findings.is_empty(), "{buffer} has findings (--fail)");
    Ok(())
}

/// Returns what the files lack.
fn write_outputs(
    arguments: &Arguments,
    decoded: &Decoded<'_>,
    manifest: &Manifest,
) -> Result<Vec<String>> {
    use Format::*;
    let wants = |formats: &[Format]| arguments.output.iter().any(|it| formats.contains(&it.format));
    let draws = wants(&[Glb, Gltf, Obj]);
    let geometry = match draws {
        true => decoded.geometry(&arguments.drawing.options()?)?,
        false => Geometry::default(),
    };
    for output in &arguments.output {
        output.write(|out| match output.format {
            Json => decoded.write_json(out),
            Html => decoded.write_html(manifest, out),
            Sarif => decoded.write_sarif(out),
            Info => decoded.write_lcov(out),
            Glb => geometry.write_glb(out),
            Gltf => geometry.write_gltf(out),
            Obj => geometry.write_obj(out),
        })?;
    }
    let mut gaps = geometry.warnings();
    if draws && decoded.vertices.is_empty() {
        gaps.push("there is nothing to draw: no vertex went through `vertex-output`".into());
    }
    if wants(&[Info]) && decoded.lines.is_empty() {
        gaps.push(
            "there is no coverage: no shader with source lines went through `profile`".into(),
        );
    }
    Ok(gaps)
}

const NEXT_ERROR: &str = "\ndxil-decode: error: ";
