//! Turns a mesh shader's output calls into the events that records hold.

use inkwell::values::{BasicValueEnum, IntValue};

use crate::Result;
use crate::capture::mesh::{Event, Rate, Records, ValueTag};
use crate::dxil::{Builder, Call, Op, Operand, Operands, OutputStore};
use crate::llvm::TypeKind;

/// The operations that a layout has records for.
pub fn sources(records: Records) -> &'static [Op] {
    match records {
        Records::Pix => &[Op::EmitIndices, Op::StoreVertexOutput],
        Records::All => &[
            Op::EmitIndices,
            Op::StoreVertexOutput,
            Op::StorePrimitiveOutput,
            Op::SetMeshOutputCounts,
        ],
    }
}

/// What `call` outputs; `None` if that is an undefined value.
pub fn of<'ctx>(
    builder: &Builder<'ctx>,
    call: Call<'ctx>,
    has_minimum_precision: bool,
) -> Result<Option<Event<IntValue<'ctx>>>> {
    // The validator rejects a buffer store of `undef`.
    let defined = |word: IntValue<'ctx>| if word.is_undef() { builder.u32(0) } else { word };
    let word = |operand: Operand<'ctx>| operand.int().map(defined);
    Ok(Some(match OutputStore::of(call)? {
        Some(store) if store.value.is_undef() => return Ok(None),
        Some(store) => {
            let (tag, bits) = to_word(builder, &store, has_minimum_precision)?;
            Event::Value {
                rate: if store.is_patch_constant() { Rate::Primitive } else { Rate::Vertex },
                index: store.index.map_or(builder.u32(0), defined),
                element: store.element as u16,
                row: defined(store.row),
                column: store.column as u16,
                tag,
                bits,
            }
        }
        None => match call.operands() {
            Operands::EmitIndices { PrimitiveIndex, VertexIndex0, VertexIndex1, VertexIndex2 } => {
                Event::Indices {
                    primitive: word(PrimitiveIndex)?,
                    indices: [word(VertexIndex0)?, word(VertexIndex1)?, word(VertexIndex2)?],
                }
            }
            Operands::SetMeshOutputCounts { numVertices, numPrimitives } => {
                Event::Counts { vertices: word(numVertices)?, primitives: word(numPrimitives)? }
            }
            _ => return Ok(None),
        },
    }))
}

fn to_word<'ctx>(
    builder: &Builder<'ctx>,
    store: &OutputStore<'ctx>,
    has_minimum_precision: bool,
) -> Result<(ValueTag, IntValue<'ctx>)> {
    let context = builder.context();
    let (word, half_word) = (context.i32_type(), context.i16_type());
    let (tag, integer) = match (store.value.ty().kind(), store.value.as_basic()) {
        (TypeKind::Integer(1 | 32), Some(value)) => (ValueTag::Int32, value),
        (TypeKind::Integer(16), Some(value)) => (ValueTag::Int16, value),
        (TypeKind::Float(32), Some(value)) => {
            (ValueTag::Float32, builder.build_bit_cast(value, word, "")?)
        }
        (TypeKind::Float(16), Some(BasicValueEnum::FloatValue(value))) if has_minimum_precision => {
            let widened = builder.build_float_ext(value, context.f32_type(), "")?;
            (ValueTag::Float32, builder.build_bit_cast(widened, word, "")?)
        }
        (TypeKind::Float(16), Some(value)) => {
            (ValueTag::Float16, builder.build_bit_cast(value, half_word, "")?)
        }
        _ => return Err(store.stored().wrong("a number of 16 or 32 bits")),
    };
    Ok((tag, builder.build_int_z_extend_or_bit_cast(integer.into_int_value(), word, "")?))
}
