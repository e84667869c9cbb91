//! `dxil-decode pixel-hits`.

use std::collections::BTreeSet;
use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::{Args, ValueEnum};
use dxil_opt::capture::pixel_hits::Hits;
use dxil_opt::dxil::Instrumentation;
use serde::Deserialize;

use crate::files::{self, Output};

#[derive(Args)]
pub struct Arguments {
    /// The raw bytes read back from the GPU
    buffer: PathBuf,
    /// The render target's width [default: the table's]
    #[arg(long, value_name = "W", required_unless_present_any = ["report", "rt_width"])]
    width: Option<NonZeroU32>,
    /// The render target's height [default: the table's]
    #[arg(long, value_name = "H", required_unless_present_any = ["report", "num_pixels"])]
    height: Option<NonZeroU32>,
    /// The pass's rt-width, if the table is wider than the render target
    #[arg(long, value_name = "W", conflicts_with = "report")]
    rt_width: Option<NonZeroU32>,
    /// The pass's num-pixels, if that is more than its rt-width times the height
    #[arg(long, value_name = "N", conflicts_with = "report")]
    num_pixels: Option<NonZeroU32>,
    /// Take the pass's rt-width and num-pixels from what dxil-opt --report wrote
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Read the costs of add-pixel-cost too; the heat map then shows those
    #[arg(long)]
    cost: bool,
    /// End the colour scale here, so that heat maps compare [default: the highest value]
    #[arg(long, value_name = "N")]
    max: Option<NonZeroU32>,
    /// Write a .png heat map, a .csv or a .json file; may be repeated
    #[arg(short, long, value_name = "FILE", value_parser = Output::<Format>::parser())]
    output: Vec<Output<Format>>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Png,
    Csv,
    Json,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let [width, height, table_width, pixels] =
        [arguments.width, arguments.height, arguments.rt_width, arguments.num_pixels]
            .map(|size| size.map(NonZeroU32::get));
    let reported =
        arguments.report.as_deref().map(|path| files::read(path, table_in)).transpose()?;
    let (table_width, pixels) = reported.map_or((table_width, pixels), |[w, n]| (Some(w), Some(n)));
    let hits = files::read(&arguments.buffer, |buffer| {
        // The parser has required a width and a height, of the frame or of the table.
        let stride = table_width.or(width).unwrap_or(1);
        let height = height.or(pixels.map(|pixels| (pixels / stride).max(1))).unwrap_or(1);
        let frame = [width.unwrap_or(stride), height];
        Ok(match (table_width, pixels) {
            (None, None) => Hits::decode(buffer, stride, height, arguments.cost),
            _ => {
                let pixels = pixels.unwrap_or(stride.saturating_mul(height));
                Hits::decode_frame(buffer, [stride, pixels], frame, arguments.cost)
            }
        }?)
    })?;
    for output in &arguments.output {
        output.write(|out| match output.format {
            Format::Png => hits.write_png(out, arguments.max),
            Format::Csv => hits.write_csv(out),
            Format::Json => hits.write_json(out),
        })?;
    }
    crate::print_summary(hits.summary())
}

/// The `rt-width` and `num-pixels` that a report gives.
fn table_in(report: &[u8]) -> Result<[u32; 2]> {
    #[derive(Deserialize)]
    struct Line {
        instrumentation: Vec<Instrumentation>,
    }
    let text = encoding_rs::UTF_8.decode(report).0;
    let lines = serde_json::Deserializer::from_str(&text).into_iter::<Line>();
    let lines = lines.collect::<Result<Vec<_>, _>>().context("not a report of dxil-opt")?;
    let buffers =
        lines.iter().flat_map(|line| &line.instrumentation).filter(|it| it.pass == "pixel-hit");
    let table = |buffer: &Instrumentation| {
        let size = |name| buffer.details.get(name).copied().filter(|&size| size != 0);
        Some([size("rt-width")?, size("num-pixels")?])
    };
    match Vec::from_iter(buffers.map(table).collect::<BTreeSet<_>>())[..] {
        [Some(table)] => Ok(table),
        [] => bail!("it lists no buffer of pixel-hit"),
        [None] => {
            bail!("it does not give the sizes; leave out --report and give --width and --height")
        }
        _ => bail!("its shaders were instrumented with different sizes"),
    }
}
