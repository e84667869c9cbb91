//! Follows the bits that are fixed in a word of flags, to the code that tests them.

use inkwell::values::InstructionOpcode::{AShr, And, LShr, Or, Shl};

use crate::llvm::Value;

const DEPTH: u32 = 4;

/// The constant that a test of fixed bits gives. One of other bits gets the word as it was loaded.
pub fn tested(instruction: Value<'_>) -> Option<Value<'_>> {
    // A 16-bit integer may really have more.
    let width = instruction.ty().integer_width().filter(|it| [32, 64].contains(it))?;
    let (zeros, ones) = known(instruction, width, DEPTH);
    if (zeros | ones).count_ones() == width {
        return Some(instruction.ty().integer(ones));
    }
    let (mut word, wanted) =
        with_constant(instruction).filter(|_| instruction.opcode() == Some(And))?;
    for _ in 0..DEPTH {
        word = match (word.opcode(), with_constant(word)) {
            (Some(Or), Some((inner, set))) if set & wanted == 0 => inner,
            (Some(And), Some((inner, kept))) if kept & wanted == wanted => inner,
            _ => break,
        };
        instruction.set_operand(0, word);
    }
    None
}

fn with_constant(value: Value<'_>) -> Option<(Value<'_>, u64)> {
    value.operand(0).zip(value.operand(1)?.as_u64())
}

/// The bits that are surely 0, and those that are surely 1.
fn known(value: Value<'_>, width: u32, depth: u32) -> (u64, u64) {
    let opcode = value.opcode().filter(|it| matches!(it, And | Or | Shl | LShr | AShr));
    let Some((inner, number)) = opcode.and_then(|_| with_constant(value)).filter(|_| depth > 0)
    else {
        return (0, 0);
    };
    let (zeros, ones) = known(inner, width, depth - 1);
    let (spare, all) = (64 - width, u64::MAX >> (64 - width));
    let extended = |bits: u64| ((bits << spare).cast_signed() >> spare >> number).cast_unsigned();
    let (zeros, ones) = match opcode {
        Some(And) => (zeros | !number, ones & number),
        Some(Or) => (zeros & !number, ones | number),
        _ if number >= width.into() => (0, 0),
        Some(Shl) => (!(!zeros << number), ones << number),
        Some(LShr) => (zeros >> number | !(all >> number), ones >> number),
        _ => (extended(zeros), extended(ones)),
    };
    (zeros & all, ones & all)
}
