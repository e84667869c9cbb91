//! Keeps every output written.
//!
//! The signature marks the columns that no code writes, and Direct3D refuses to link a stage that
//! reads one. Where the last store has gone the value is undefined, so zero will do.

use inkwell::IntPredicate::NE;
use inkwell::values::{BasicValue, FunctionValue, IntValue};
use rustc_hash::FxHashSet;

use super::emit::{basic, not_dxil};
use crate::Result;
use crate::dxil::{Builder, Call, Op, Operands, OutputStore, Shader};
use crate::llvm::{self, Type, Value};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Column<'ctx> {
    function: FunctionValue<'ctx>,
    op: Op,
    element: u32,
    index: u32,
    ty: Type<'ctx>,
}

/// What a shader writes: each column with each of its rows, once and in order.
pub struct Outputs<'ctx>(Vec<(Column<'ctx>, u32)>);

impl<'ctx> Outputs<'ctx> {
    pub fn of(shader: &Shader<'ctx>) -> Result<Self> {
        let mut places = Vec::new();
        for call in shader.calls() {
            let Some((store, function)) = OutputStore::of(call)?.zip(call.value().function())
            else {
                continue;
            };
            let (op, ty) = (call.op(), store.value.ty());
            let column = Column { function, op, element: store.element, index: store.column, ty };
            places.push((column, Value::from(store.row).as_u32().unwrap_or(0)));
        }
        let mut seen = FxHashSet::default();
        places.retain(|&place| seen.insert(place));
        Ok(Self(places))
    }

    /// Stores zero to the columns that the shader no longer writes.
    pub fn restore(mut self, shader: &Shader<'ctx>) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        let written = FxHashSet::from_iter(Self::of(shader)?.0.into_iter().map(|place| place.0));
        self.0.retain(|(column, _)| !written.contains(column));
        let builder = shader.builder();
        for (Column { function, op, element, index, ty }, row) in self.0 {
            builder.position_at_start(function);
            let is_meshed = matches!(op, Op::StoreVertexOutput | Op::StorePrimitiveOutput);
            let member = is_meshed.then(|| position_in_mesh(&builder, function, op)).transpose()?;
            let place = [builder.u32(element), builder.u32(row), builder.u8(index as u8)];
            let mut arguments = Vec::from_iter(place.map(Into::into));
            arguments.push(basic(ty.zero())?);
            arguments.extend(member.map(|member| member.as_basic_value_enum()));
            builder.call_void(op, Some(ty), &arguments)?;
        }
        Ok(())
    }
}

/// Moves the builder to where a vertex or a primitive exists, and returns which one.
fn position_in_mesh<'ctx>(
    builder: &Builder<'ctx>,
    function: FunctionValue<'ctx>,
    op: Op,
) -> Result<IntValue<'ctx>> {
    let is_vertex = op == Op::StoreVertexOutput;
    let calls = || llvm::instructions(function).filter_map(Call::of);
    for call in calls() {
        let member = match (call.operands(), is_vertex) {
            (Operands::StoreVertexOutput { vertexIndex: member, .. }, true)
            | (Operands::StorePrimitiveOutput { primitiveIndex: member, .. }, false)
            | (Operands::EmitIndices { PrimitiveIndex: member, .. }, false) => member,
            _ => continue,
        };
        builder.position_before(&call.instruction());
        return member.int();
    }

    let counting = || calls().find(|call| call.op() == Op::SetMeshOutputCounts);
    if counting().is_none() {
        builder.call_void(Op::SetMeshOutputCounts, None, &[builder.u32(0).into(); 2])?;
    }
    let counting = counting().ok_or_else(|| not_dxil(op.name()))?;
    let count =
        counting.each_operand().nth(usize::from(!is_vertex)).ok_or_else(|| not_dxil(op.name()))?;
    let next = builder.position_after(counting.instruction())?;
    builder.branch_if(
        builder.build_int_compare(NE, count.int()?, builder.u32(0), "")?,
        next,
        "",
    )?;
    Ok(builder.u32(0))
}
