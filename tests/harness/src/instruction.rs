//! Just enough of SPIR-V's encoding to read and patch the translator's output.

use spirv::Op;

pub const HEADER_WORDS: usize = 5;

/// The place in the header of the first unused id.
pub const ID_BOUND: usize = 3;

/// Each instruction of a module, as its opcode and operands. Opcodes newer than the `spirv` crate
/// are numbers too, so they pass through.
pub fn all(module: &[u32]) -> impl Iterator<Item = (u32, &[u32])> {
    let mut rest = &module[HEADER_WORDS..];
    std::iter::from_fn(move || {
        let head = *rest.first()?;
        Some((head & 0xFFFF, &rest.split_off(..(head >> 16) as usize)?[1..]))
    })
}

/// The operands of each instruction with one opcode.
pub fn find(module: &[u32], op: Op) -> impl Iterator<Item = &[u32]> {
    all(module).filter(move |&(opcode, _)| opcode == op as u32).map(|(_, operands)| operands)
}

pub fn append(module: &mut Vec<u32>, opcode: u32, operands: &[u32]) {
    module.push((operands.len() as u32 + 1) << 16 | opcode);
    module.extend(operands);
}
