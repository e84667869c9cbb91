//! `dxil-decode mesh`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use dxil_opt::capture::mesh::{Capture, GeometryOptions};
use dxil_opt::printable;

use crate::files::{self, Output};

#[derive(Args)]
pub struct Arguments {
    /// The raw bytes read back from the GPU: all uav-size of them
    buffer: PathBuf,
    /// The mesh shader, before or after it was instrumented
    #[arg(long, value_name = "FILE")]
    shader: PathBuf,
    /// Which mesh shader of a library ran
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// The output that places vertices in glTF and OBJ [default: SV_Position divided by its w]
    #[arg(long, value_name = "SEMANTIC")]
    position: Option<String>,
    /// Draw the primitives that have SV_CullPrimitive set too
    #[arg(long)]
    keep_culled: bool,
    /// Write a .glb, .gltf, .obj or .json file; may be repeated
    #[arg(short, long, value_name = "FILE", value_parser = Output::<Format>::parser())]
    output: Vec<Output<Format>>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Glb,
    Gltf,
    Obj,
    Json,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let interface = files::read_shader(&arguments.shader, |worker, shader| {
        worker.mesh_interface(shader, arguments.entry.as_deref())
    })?;
    let capture = files::read(&arguments.buffer, |buffer| Ok(Capture::decode(buffer, interface)?))?;
    let mut options = GeometryOptions::default();
    options.position.clone_from(&arguments.position);
    options.keep_culled = arguments.keep_culled;
    let geometry = capture.geometry(&options)?;

    for output in &arguments.output {
        output.write(|out| match output.format {
            Format::Glb => geometry.write_glb(out),
            Format::Gltf => geometry.write_gltf(out),
            Format::Obj => geometry.write_obj(out),
            Format::Json => capture.write_json(out),
        })?;
    }
    let mut warnings = capture.warnings();
    if arguments.output.iter().any(|output| output.format != Format::Json) {
        warnings.extend(geometry.warnings());
    }
    for warning in warnings {
        let buffer = printable(arguments.buffer.display());
        crate::print_to_stderr(format_args!("dxil-decode: warning: {buffer}: {warning}\n"));
    }
    crate::print_summary(capture.summary())
}
