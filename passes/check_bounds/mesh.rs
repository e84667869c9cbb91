//! A mesh shader's counts, against its declaration, and its outputs, against the counts.

use inkwell::IntPredicate::{UGE, UGT};
use inkwell::values::IntValue;

use super::checker::{Checker, UNDEFINED};
use crate::Result;
use crate::dxil::stage_state::StageState;
use crate::dxil::{Call, Operand, Operands};
use crate::llvm::Value;

/// Indices into a mesh's counts, and into [`NOUNS`].
const VERTICES: usize = 0;
const PRIMITIVES: usize = 1;
const NOUNS: [&str; 2] = ["vertices", "primitives"];

pub fn check<'ctx>(checker: &mut Checker<'_, '_, 'ctx>, call: Call<'ctx>) -> Result<()> {
    let is_wrong = match call.operands() {
        Operands::SetMeshOutputCounts { numVertices, numPrimitives } => {
            return check_counts(checker, [numVertices, numPrimitives]);
        }
        Operands::StoreVertexOutput { vertexIndex, .. } => {
            check_index(checker, "write of vertex", vertexIndex, VERTICES)?
        }
        Operands::StorePrimitiveOutput { primitiveIndex, .. } => {
            check_index(checker, "write of primitive", primitiveIndex, PRIMITIVES)?
        }
        Operands::EmitIndices { PrimitiveIndex, VertexIndex0, VertexIndex1, VertexIndex2 } => {
            let is_wrong = check_index(checker, "write of primitive", PrimitiveIndex, PRIMITIVES)?;
            // A line has no third corner.
            let corners = [VertexIndex0, VertexIndex1, VertexIndex2].into_iter();
            for corner in corners.filter(|corner| !corner.get().is_undef()) {
                let is_wild = check_index(checker, "a primitive uses vertex", corner, VERTICES)?;
                corner.set(checker.builder.choose(
                    is_wild,
                    checker.builder.u32(0),
                    corner.int()?,
                )?);
            }
            is_wrong
        }
        _ => return Ok(()),
    };
    checker.skip_if(is_wrong)
}

/// The call cannot be skipped, so a count that is too large becomes the declared one.
fn check_counts<'ctx>(
    checker: &mut Checker<'_, '_, 'ctx>,
    counts: [Operand<'ctx>; 2],
) -> Result<()> {
    let state = checker.entry.as_ref().map(StageState::of).transpose()?;
    let Some(StageState::Mesh { max_vertices, max_primitives, .. }) = state else { return Ok(()) };
    let builder = checker.log.builder();
    for ((count, most), noun) in counts.into_iter().zip([max_vertices, max_primitives]).zip(NOUNS) {
        let is_wrong = builder.compare(UGT, count.int()?, most)?;
        let message = format!("the mesh is given %u {noun}, but the shader declares {most}");
        checker.log.report(UNDEFINED, is_wrong, &message, &[count.get()])?;
        count.set(builder.choose(is_wrong, builder.u32(most), count.int()?)?);
    }
    checker.mesh_counts = Some([counts[VERTICES].int()?, counts[PRIMITIVES].int()?]);
    Ok(())
}

fn check_index<'ctx>(
    checker: &mut Checker<'_, '_, 'ctx>,
    subject: &str,
    index: Operand<'ctx>,
    kind: usize,
) -> Result<IntValue<'ctx>> {
    let (index, builder) = (index.int()?, checker.log.builder());
    let Some(count) = checker.mesh_counts.map(|counts| counts[kind]) else {
        return Ok(builder.bool(false));
    };
    if Value::from(count).as_u64().is_some_and(|count| checker.most(index) < count) {
        return Ok(builder.bool(false));
    }
    let is_wrong = checker.once(("mesh", vec![index.into(), count.into()]), |checker| {
        let is_wrong = builder.build_int_compare(UGE, index, count, "")?;
        let message = format!("{subject} %d of a mesh that has %u {}", NOUNS[kind]);
        checker.log.report(UNDEFINED, is_wrong, &message, &[index.into(), count.into()])?;
        Ok(vec![is_wrong])
    })?;
    Ok(is_wrong[0])
}
