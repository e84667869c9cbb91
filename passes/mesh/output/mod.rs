//! Makes a mesh shader record every vertex and primitive that it emits.

mod event;
mod recorder;

use inkwell::values::IntValue;

use super::numbering::{self, DISPATCH_Y, DISPATCH_Z, Numbering, RECORDS};
use super::{AmplificationId, calls_in, payload, state};
use crate::capture::mesh::{Layout, Origin, Records};
use crate::dxil::resources::Resource;
use crate::dxil::{Builder, EntryPoint, Op, Shader, Stage};
use crate::pass::buffer::{Buffer, BufferSlot, REGISTER, SPACE};
use crate::pass::{OptionInfo, Options, Outcome, Pass, PassInfo, PipelineState};
use crate::passes::span::Span;
use crate::probe::move_outputs_after;
use crate::{Diagnostic, Error, Result, llvm};
use recorder::Recorder;

const UAV_SIZE: OptionInfo = OptionInfo::integer(
    "uav-size",
    Layout::MIN_SIZE,
    Layout::MAX_SIZE,
    "The buffer's size in bytes; the last 64 KiB hold no records",
)
.aliases(&["UAVSize"])
.default("1048576");
const EXPAND_PAYLOAD: OptionInfo = OptionInfo::flag(
    "expand-payload",
    "Read who launched the group from the words that amplification-id appends",
);
const GROUPS: OptionInfo =
    Span::option("groups", "Keep only the groups with this X in their id, such as `100-199`");
const GROUPS_Y: OptionInfo = Span::option("groups-y", "Keep only the groups with this Y");
const GROUPS_Z: OptionInfo = Span::option("groups-z", "Keep only the groups with this Z");
const LAUNCHERS: OptionInfo = Span::option(
    "amplification-groups",
    "With expand-payload, keep only what amplification groups with this X launched; \
     in pix records, it is the amplification id",
);

#[derive(Clone, Copy)]
pub struct MeshOutput {
    slot: BufferSlot,
    layout: Layout,
    numbering: Numbering,
    expand_payload: bool,
    groups: [Option<Span>; 3],
    launchers: Option<Span>,
}

impl Pass for MeshOutput {
    const INFO: PassInfo =
        PassInfo::new("mesh-output", "Record the vertices and primitives that a mesh shader emits")
            .dxc_names(&["hlsl-dxil-pix-meshshader-output-instrumentation"])
            .stages(&[Stage::Mesh])
            .options(&[
                UAV_SIZE,
                EXPAND_PAYLOAD,
                RECORDS,
                DISPATCH_Y,
                DISPATCH_Z,
                GROUPS,
                GROUPS_Y,
                GROUPS_Z,
                LAUNCHERS,
                REGISTER,
                SPACE,
            ])
            .only_observes();

    fn new(options: &Options) -> Result<Self> {
        let span = |option| Span::new(options, &option);
        let layout = Layout::new(options.u32(&UAV_SIZE)?.into());
        Ok(Self {
            slot: BufferSlot::new(options)?,
            layout: layout.map_err(|error| Error::Pipeline(error.to_string()))?,
            numbering: Numbering::new(options)?,
            expand_payload: options.flag(&EXPAND_PAYLOAD),
            groups: [span(GROUPS)?, span(GROUPS_Y)?, span(GROUPS_Z)?],
            launchers: span(LAUNCHERS)?,
        })
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        let buffer = self.slot.add_raw_uav(shader, "PIX_DebugUAV", self.layout.size_in_bytes())?;
        for entry in shader.entry_points_of(Stage::Mesh)? {
            self.instrument(shader, &entry, &buffer)?;
        }
        Ok(Outcome::Changed)
    }

    fn buffers(&self) -> Vec<Buffer> {
        vec![self.slot.raw_uav(self.layout.size_in_bytes())]
    }

    fn run_on_state(&self, state: &mut PipelineState<'_, '_>) -> Result<()> {
        let payload_size = |stage| -> Result<_> {
            let entries = state.shader(stage).map(Shader::entry_points).transpose()?;
            entries.map(|entries| state::payload_size(&entries[0])).transpose()
        };
        let (sent, received) = (payload_size(Stage::Amplification)?, payload_size(Stage::Mesh)?);
        // Where the sizes differ, `amplification-id` has been named before this pass.
        if sent == received {
            let sender = AmplificationId { numbering: self.numbering };
            state.edit(Stage::Amplification, |shader| sender.run(shader))?;
        }
        state.each(|shader| Self { expand_payload: sent.is_some(), ..*self }.run(shader))
    }
}

impl MeshOutput {
    fn instrument<'ctx>(
        &self,
        shader: &mut Shader<'ctx>,
        entry: &EntryPoint<'ctx>,
        buffer: &Resource<'ctx>,
    ) -> Result<()> {
        let builder = shader.builder();
        builder.position_at_start(entry.body()?);
        let handle = builder.create_handle(shader.model()?, buffer, "PIX_DebugUAV_Handle")?;
        let launcher = self.launcher(shader, entry, &builder)?;
        let group = numbering::group_id(&builder)?;
        let origin = self.origin(entry, &builder, launcher, group)?;
        let is_kept = self.keeps(&builder, launcher, group)?;
        let recorder = Recorder::start(&builder, self.layout, handle, origin)?;

        let has_minimum_precision = shader.has_minimum_precision()?;
        if is_kept.is_some() {
            calls_in(entry, &[Op::SetMeshOutputCounts])?.into_iter().for_each(move_outputs_after);
        }
        for call in calls_in(entry, event::sources(self.numbering.records))? {
            builder.position_before(&call.instruction());
            if call.op() == Op::SetMeshOutputCounts {
                // Every thread makes this call, but only the first one's counts matter.
                // The validator lets a store precede the call in its block, so the split follows it.
                let next = builder.position_after(call.instruction())?;
                numbering::branch_if_first_thread(&builder, next, "RecordCounts")?;
            }
            if let Some(event) = event::of(&builder, call, has_minimum_precision)? {
                if let Some((is_kept, next)) = is_kept.zip(llvm::insertion_point(&builder)) {
                    builder.branch_if(is_kept, next, "Record")?;
                }
                recorder.write(event)?;
            }
        }
        Ok(())
    }

    /// Whether this group is recorded; `None` if all are.
    fn keeps<'ctx>(
        &self,
        builder: &Builder<'ctx>,
        launcher: Option<payload::Words<'ctx>>,
        group: [IntValue<'ctx>; 3],
    ) -> Result<Option<IntValue<'ctx>>> {
        if self.launchers.is_some() && launcher.is_none() {
            let (option, needed) = (LAUNCHERS.name, EXPAND_PAYLOAD.name);
            return Err(Error::Refused(format!("`{option}` needs a payload, and `{needed}`")));
        }
        let launcher = launcher.map(|[first, ..]| (self.launchers, first));
        Span::keep(builder, self.groups.into_iter().zip(group).chain(launcher))
    }

    /// Works out which group this is.
    fn origin<'ctx>(
        &self,
        entry: &EntryPoint<'ctx>,
        builder: &Builder<'ctx>,
        launcher: Option<payload::Words<'ctx>>,
        group: [IntValue<'ctx>; 3],
    ) -> Result<Origin<IntValue<'ctx>>> {
        let zero = builder.u32(0);
        if self.numbering.records == Records::Pix {
            let (amplification, counts) = match launcher {
                Some([id, counts @ ..]) => (id, counts),
                None => (zero, self.numbering.dispatch_counts(builder)),
            };
            return Ok(Origin::Pix {
                amplification,
                group: numbering::flatten(builder, group, counts)?,
            });
        }
        // A shader that ignores the view emits the same for each, and must not come to need one.
        let reads_view = !calls_in(entry, &[Op::ViewID])?.is_empty();
        Ok(Origin::All {
            view: if reads_view { builder.call_i32(Op::ViewID, &[], "ViewId")? } else { zero },
            amplification: numbering::pack(builder, launcher.unwrap_or([zero; 3]))?,
            group: numbering::pack(builder, group)?,
        })
    }

    /// The words that `amplification-id` appended, if they are to be read.
    fn launcher<'ctx>(
        &self,
        shader: &mut Shader<'ctx>,
        entry: &EntryPoint<'ctx>,
        builder: &Builder<'ctx>,
    ) -> Result<Option<payload::Words<'ctx>>> {
        if !self.expand_payload {
            return Ok(None);
        }
        if state::payload_size(entry)? == 0 {
            let message = format!(
                "`{}` declares no payload, so it is captured without expand-payload",
                entry.name
            );
            shader.diagnose(Diagnostic::warning("no-payload", message).at(entry));
            return Ok(None);
        }
        payload::receive(shader, entry, builder).map(Some)
    }
}
