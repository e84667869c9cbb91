//! Counts how often each pixel is shaded.

mod position;

use inkwell::IntPredicate::ULT;
use inkwell::values::{InstructionValue, IntValue, StructValue};

use self::position::Position;
use super::force_early_z::ForceEarlyZ;
use crate::capture::pixel_hits::Layout;
use crate::dxil::{AtomicOp, Builder, EntryPoint, Shader, SignatureElement, Stage};
use crate::pass::buffer::{Buffer, BufferSlot, REGISTER, SPACE};
use crate::pass::{OptionInfo, Options, Outcome, Pass, PassInfo, PipelineState};
use crate::{Result, llvm};

const WIDTH: OptionInfo =
    OptionInfo::integer("rt-width", 1, Layout::MAX_PIXELS, "The render target's width in pixels")
        .dxc_default("1024");
const PIXELS: OptionInfo = OptionInfo::integer(
    "num-pixels",
    1,
    Layout::MAX_PIXELS,
    "How many pixels to count: width times height",
)
.dxc_default("128");
const COST: OptionInfo = OptionInfo::flag(
    "add-pixel-cost",
    "Also add the weight in the buffer's last word to each pixel's cost",
);
const EARLY_Z: OptionInfo = OptionInfo::flag(
    "force-early-z",
    "Count only the pixels that pass the depth and stencil tests",
);
const ROW: OptionInfo = OptionInfo::integer(
    "sv-position-row",
    0,
    SignatureElement::MAX_ROWS - 1,
    "Where to add a missing SV_Position; left out or -1, the first free row",
)
.aliases(&["sv-position-index", "upstream-sv-position-row"])
.absent_if("-1");

pub struct PixelHit {
    width: u32,
    layout: Layout,
    adds_cost: bool,
    forces_early_z: bool,
    position_row: Option<u32>,
    slot: BufferSlot,
}

impl Pass for PixelHit {
    const INFO: PassInfo = PassInfo::new("pixel-hit", "Count how often each pixel is shaded")
        .dxc_names(&[
            "hlsl-dxil-add-pixel-hit-instrmentation",
            "hlsl-dxil-add-pixel-hit-instrumentation",
        ])
        .stages(&[Stage::Pixel])
        .options(&[WIDTH, PIXELS, COST, EARLY_Z, ROW, REGISTER, SPACE])
        .only_observes();

    fn new(options: &Options) -> Result<Self> {
        Ok(Self {
            width: options.u32(&WIDTH)?,
            layout: Layout { pixels: options.u32(&PIXELS)? },
            adds_cost: options.flag(&COST),
            forces_early_z: options.flag(&EARLY_Z),
            position_row: options.optional_u32(&ROW),
            slot: BufferSlot::new(options)?,
        })
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        self.instrument(shader, None)
    }

    fn buffers(&self) -> Vec<Buffer> {
        vec![self.buffer()]
    }

    fn run_on_state(&self, state: &mut PipelineState<'_, '_>) -> Result<()> {
        let before = state.before(Stage::Pixel).and_then(|stage| state.shader(stage));
        let before = before.map(|shader| shader.entry_points()).transpose()?;
        state.each(|shader| self.instrument(shader, before.as_ref().and_then(|it| it.first())))
    }
}

impl PixelHit {
    fn buffer(&self) -> Buffer {
        (self.slot.raw_uav(self.layout.size_in_bytes(self.adds_cost)))
            .with_detail(WIDTH.name, self.width)
            .with_detail(PIXELS.name, self.layout.pixels)
            .with_detail(COST.name, self.adds_cost.into())
    }

    /// `before` is the stage that feeds the shader, if that is known.
    fn instrument(
        &self,
        shader: &mut Shader<'_>,
        before: Option<&EntryPoint<'_>>,
    ) -> Result<Outcome> {
        let buffer = self.buffer().add_raw_uav(shader, "PIX_CountUAV")?;
        let builder = shader.builder();
        for mut entry in shader.entry_points_of(Stage::Pixel)? {
            let position = Position::find_or_add(shader, &mut entry, self.position_row, before)?;
            let body = entry.body()?;
            builder.position_at_start(body);
            let handle = builder.create_handle(shader.model()?, &buffer, "PIX_CountUAV_Handle")?;
            for exit in llvm::returns(body) {
                self.count_hit(&builder, exit, position, handle)?;
            }
        }
        if self.forces_early_z {
            _ = ForceEarlyZ.run(shader)?;
        }
        Ok(Outcome::Changed)
    }

    /// A discarded pixel may still reach `exit`, but as a helper, whose writes have no effect.
    fn count_hit<'ctx>(
        &self,
        builder: &Builder<'ctx>,
        exit: InstructionValue<'ctx>,
        position: Position<'ctx>,
        buffer: StructValue<'ctx>,
    ) -> Result<()> {
        builder.position_before(&exit);
        let [x, y] = position.load_pixel(builder)?;
        let row_start = builder.build_int_mul(y, builder.u32(self.width), "YOffset")?;
        let pixel = builder.build_int_add(x, row_start, "ElementOffset")?;
        let offset = builder.build_int_mul(pixel, builder.u32(4), "ByteIndex")?;

        builder.branch_if(self.is_counted(builder, x, y, pixel)?, exit, "CountHit")?;
        builder.atomic(AtomicOp::Add, buffer, offset, builder.u32(1), "UAVIncResult")?;
        if self.adds_cost {
            let loaded = builder.buffer_load(
                buffer,
                builder.u32(4 * self.layout.weight_word()),
                "WeightStruct",
            )?;
            let weight = builder.build_extract_value(loaded, 0, "Weight")?.into_int_value();
            let offset = builder.build_int_add(
                offset,
                builder.u32(4 * self.layout.cost_word_offset()),
                "OffsetByteIndex",
            )?;
            builder.atomic(AtomicOp::Add, buffer, offset, weight, "UAVIncResult2")?;
        }
        Ok(())
    }

    fn is_counted<'ctx>(
        &self,
        builder: &Builder<'ctx>,
        x: IntValue<'ctx>,
        y: IntValue<'ctx>,
        pixel: IntValue<'ctx>,
    ) -> Result<IntValue<'ctx>> {
        let below =
            |value, limit, name| builder.build_int_compare(ULT, value, builder.u32(limit), name);
        let in_width = below(x, self.width, "InWidth")?;
        // Far enough down, the pixel's number wraps around into the count.
        let in_height = below(y, self.layout.pixels.div_ceil(self.width), "InHeight")?;
        let in_count = below(pixel, self.layout.pixels, "InCount")?;
        let in_target = builder.build_and(in_width, in_height, "InTarget")?;
        Ok(builder.build_and(in_target, in_count, "IsCounted")?)
    }
}
