//! Makes an amplification shader tell its mesh groups who launched them.

use super::numbering::{self, DISPATCH_Y, DISPATCH_Z, Numbering, RECORDS};
use super::payload::{self, Words};
use super::{calls_in, state};
use crate::capture::mesh::Records;
use crate::dxil::{Call, EntryPoint, Op, Operand, Operands, Shader, Stage, memory};
use crate::pass::{Options, Outcome, Pass, PassInfo};
use crate::{Error, Result};

pub struct AmplificationId {
    pub(super) numbering: Numbering,
}

impl Pass for AmplificationId {
    const INFO: PassInfo = PassInfo::new(
        "amplification-id",
        "Append the group's id to the payload, for mesh-output<expand-payload>",
    )
    .dxc_names(&["hlsl-dxil-PIX-add-tid-to-as-payload"])
    .stages(&[Stage::Amplification])
    .options(&[RECORDS, DISPATCH_Y, DISPATCH_Z]);

    fn new(options: &Options) -> Result<Self> {
        Ok(Self { numbering: Numbering::new(options)? })
    }

    fn run(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        for entry in shader.entry_points_of(Stage::Amplification)? {
            let calls = calls_in(&entry, &[Op::DispatchMesh])?;
            let calls: Vec<_> = calls.into_iter().map(|call| (call, call.operands())).collect();
            let [
                (
                    dispatch,
                    Operands::DispatchMesh {
                        threadGroupCountY, threadGroupCountZ, payload, ..
                    },
                ),
            ] = calls[..]
            else {
                let name = &entry.name;
                return Err(Error::Malformed(format!(
                    "`{name}` must call DispatchMesh exactly once"
                )));
            };
            let words = self.identify(
                shader,
                &entry,
                dispatch,
                payload,
                [threadGroupCountY, threadGroupCountZ],
            )?;
            payload::send(shader, &entry, dispatch, payload, words)?;
        }
        Ok(Outcome::Changed)
    }
}

impl AmplificationId {
    fn identify<'ctx>(
        &self,
        shader: &Shader<'ctx>,
        entry: &EntryPoint<'ctx>,
        dispatch: Call<'ctx>,
        payload: Operand<'ctx>,
        [count_y, count_z]: [Operand<'ctx>; 2],
    ) -> Result<Words<'ctx>> {
        let builder = shader.builder();
        builder.position_before(&dispatch.instruction());
        let group = numbering::group_id(&builder)?;
        if self.numbering.records == Records::All {
            return Ok(group);
        }
        let group = numbering::flatten(&builder, group, self.numbering.dispatch_counts(&builder))?;
        let threads = builder.u32(state::threads_per_group(entry)?);
        let first_thread =
            builder.build_int_mul(group, threads, "FlatGroupIDWithSpaceForThreadInGroupId")?;
        // A payload that the group shares must not depend on which thread's copy is sent.
        let is_shared = memory::is_group_shared(payload.get());
        let thread = if is_shared { builder.u32(0) } else { numbering::thread_in_group(&builder)? };
        let id = builder.build_int_add(first_thread, thread, "FlatId")?;
        Ok([id, count_y.int()?, count_z.int()?])
    }
}
