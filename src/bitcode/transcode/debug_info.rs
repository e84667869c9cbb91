//! Debug records. Most have only gained trailing fields since 3.7; the rest are rearranged, and
//! take what LLVM 16 has no field for from their [link](crate::bitcode::debug_links).

use super::debug_index::{DebugIndex, decode_signed};
use crate::bitcode::codes::metadata::*;
use crate::bitcode::stream::Record;
use crate::bitcode::{Error, Result};

/// The flags up to `DIFlagRValueReference`.
const FLAGS_OF_3_7: u64 = (1 << 15) - 1;

/// Rewrites the record that defines the metadata `number`.
pub fn convert(record: &mut Record<'_>, number: u64, index: &DebugIndex<'_>) -> Result<()> {
    // The first field has `distinct` in its lowest bit; LLVM 16 keeps versions and flags above it.
    let [header] = record.fields()?;
    let distinct = header & 1;
    record.operands[0] = distinct;
    let link = index.link(number + 1);
    let [target, line] = link.unwrap_or_default();
    let linked_line = index.integer(line).map(i64::cast_unsigned);
    match record.code {
        GENERIC_DEBUG | LEXICAL_BLOCK | LEXICAL_BLOCK_FILE => {}
        FILE | SUBROUTINE_TYPE | TEMPLATE_TYPE => record.operands.truncate(3),
        LOCATION => record.operands.truncate(5),
        BASIC_TYPE => record.operands.truncate(6),
        DERIVED_TYPE => convert_type::<12>(record)?,
        COMPOSITE_TYPE => convert_type::<16>(record)?,
        SUBRANGE => convert_subrange(record, index)?,
        SUBPROGRAM => convert_subprogram(record, target)?,
        EXPRESSION => convert_expression(record)?,
        COMPILE_UNIT => {
            let mut fields = record.fields::<15>()?;
            fields[11] = target;
            replace(record, fields);
        }
        ENUMERATOR => {
            const UNSIGNED: u64 = 0b10;
            let [_, width, name, bits] = record.fields()?;
            let unused = if header & UNSIGNED == 0 { 64 - width.clamp(1, 64) } else { 0 };
            replace(record, [distinct, zigzag(decode_signed(bits) << unused >> unused), name]);
        }
        NAMESPACE => {
            let [_, scope, name] = record.fields()?;
            replace(record, [distinct, scope, target, name, linked_line.unwrap_or(0)]);
        }
        TEMPLATE_VALUE => {
            let [_, tag, name, ty, _is_default, value] = record.fields()?;
            replace(record, [distinct, tag, name, ty, value]);
        }
        GLOBAL_VAR => {
            let mut fields = record.fields::<11>()?;
            let declaration = fields[9];
            fields[9..].copy_from_slice(&[target, declaration]);
            replace(record, fields);
        }
        LOCAL_VAR => {
            let [_, scope, name, file, line, ty, argument, flags] = record.fields()?;
            let tag = if argument > 0 || link.is_some() { ARGUMENT_TAG } else { AUTO_VARIABLE_TAG };
            replace(record, [distinct, tag, scope, name, file, line, ty, argument, flags]);
        }
        IMPORTED_ENTITY => {
            let mut fields = record.fields::<6>()?;
            index.unwrap_variables(&mut fields[3..=3]);
            fields[4] = linked_line.unwrap_or(fields[4]);
            replace(record, fields);
        }
        // References to it are unwrapped, so only a module with no anchor has it written.
        GLOBAL_VAR_EXPRESSION => {
            record.code = NODE;
            record.operands.clear();
        }
        _ => return Err(record.unlisted("metadata")),
    }
    Ok(())
}

fn replace<const N: usize>(record: &mut Record<'_>, fields: [u64; N]) {
    record.operands.clear();
    record.operands.extend(fields);
}

fn convert_type<const FIELDS: usize>(record: &mut Record<'_>) -> Result<()> {
    let mut fields = record.fields::<FIELDS>()?;
    fields[10] &= FLAGS_OF_3_7;
    replace(record, fields);
    Ok(())
}

/// The bounds were numbers, and are now metadata. A count of -1 is unknown.
fn convert_subrange(record: &mut Record<'_>, index: &DebugIndex<'_>) -> Result<()> {
    let [distinct, count, lower_bound] = record.fields()?;
    let count = index.integer(count).unwrap_or(-1) as u64;
    replace(record, [distinct, count, zigzag(index.integer(lower_bound).unwrap_or(0))]);
    Ok(())
}

#[rustfmt::skip]
fn convert_subprogram(record: &mut Record<'_>, function: u64) -> Result<()> {
    let [
        _distinct, scope, name, linkage_name, file, line, ty,
        scope_line, containing_type, packed, virtual_index, flags,
        _unit, template_parameters, declaration, variables,
    ] = record.fields()?;
    let virtuality = packed & 0b11;
    let [is_local, is_definition, is_optimized] = [2, 3, 4].map(|bit| packed >> bit & 1);
    // LLVM 16 makes every definition distinct; DXC makes none so.
    replace(record, [
        0, scope, name, linkage_name, file, line, ty, is_local, is_definition,
        scope_line, containing_type, virtuality, virtual_index, flags & FLAGS_OF_3_7, is_optimized,
        function, template_parameters, declaration, variables,
    ]);
    Ok(())
}

fn convert_expression(record: &mut Record<'_>) -> Result<()> {
    const DEREF: u64 = 0x06;
    const PLUS: u64 = 0x22;
    const PLUS_UCONST: u64 = 0x23;
    const BIT_PIECE: u64 = 0x9d;
    const FRAGMENT: u64 = 0x1000;
    let mut position = 1;
    while let Some(operation) = record.operands.get_mut(position) {
        let (old_operation, operands) = match *operation {
            DEREF => (DEREF, 0),
            PLUS_UCONST => (PLUS, 1),
            FRAGMENT => (BIT_PIECE, 2),
            // Calls have been rid of these, so this is the expression of a global variable, which
            // 3.7 does without.
            _ => {
                record.operands.truncate(1);
                return Ok(());
            }
        };
        *operation = old_operation;
        position += 1 + operands;
    }
    if position == record.operands.len() {
        Ok(())
    } else {
        Err(Error::Operands { code: EXPRESSION })
    }
}

/// How 3.7's debug records store a signed number.
fn zigzag(value: i64) -> u64 {
    ((value << 1) ^ (value >> 63)) as u64
}
