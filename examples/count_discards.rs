//! A pass of your own: counts the pixels that a shader discards, in a buffer that it adds.
//!
//! ```sh
//! cargo run --example count_discards -- shader.dxil counted.dxil 'count-discards<space=9>'
//! ```
//!
//! The shader flags, the root signature, `PSV0`, reflection and the checksum all follow by
//! themselves. `docs/writing-a-pass.md` walks through this file.

use std::{env, fs};

use dxil_opt::dxil::{AtomicOp, Op, Operands, Shader, Stage};
use dxil_opt::pass::buffer::{self, Buffer, BufferSlot};
use dxil_opt::pass::{Options, Outcome, Pass, PassInfo, Registration};
use dxil_opt::{Pipeline, Result, Settings};

struct CountDiscards {
    slot: BufferSlot,
}

impl Pass for CountDiscards {
    const INFO: PassInfo = PassInfo::new("count-discards", "Count the pixels that are discarded")
        .stages(&[Stage::Pixel])
        .options(&[buffer::REGISTER, buffer::SPACE]);

    fn new(options: &Options) -> Result<Self> {
        Ok(Self { slot: BufferSlot::new(options)? })
    }

    fn buffers(&self) -> Vec<Buffer> {
        vec![self.slot.raw_uav(4)]
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        let discards: Vec<_> = shader.calls_to(Op::Discard).collect();
        if discards.is_empty() {
            return Ok(Outcome::Unchanged);
        }
        let counter = self.slot.add_raw_uav(shader, "DiscardCount", 4)?;
        let builder = shader.builder();
        for discard in discards {
            let Operands::Discard { condition } = discard.operands() else { continue };
            // A discarded pixel writes nothing more, so it is counted once, and before it goes.
            builder.branch_if(condition.int()?, discard.instruction(), "discarded")?;
            let handle = builder.create_handle(shader.model()?, &counter, "counter")?;
            builder.atomic(AtomicOp::Add, handle, builder.u32(0), builder.u32(1), "earlier")?;
        }
        Ok(Outcome::Changed)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [input, output, pipeline] = &arguments[..] else {
        return Err("usage: count_discards INPUT OUTPUT PIPELINE".into());
    };
    let pipeline = Pipeline::parse_with(pipeline, &[Registration::of::<CountDiscards>()])?;
    let result = pipeline.run(&fs::read(input)?, &Settings::default())?;
    fs::write(output, result.bytes)?;

    for warning in result.report.warnings {
        eprintln!("warning: {warning}");
    }
    for buffer in result.report.instrumentation {
        println!("{} needs {} bytes at {}", buffer.pass, buffer.buffer_size, buffer.binding);
    }
    Ok(())
}
