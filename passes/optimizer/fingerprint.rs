//! Tells whether code changed. LLVM's own answer is no use, since legalising may undo its work.

use std::hash::{Hash, Hasher};
use std::mem;

use inkwell::values::InstructionOpcode as Opcode;
use rustc_hash::{FxHashMap, FxHasher};

use crate::llvm::{ModuleRef, Value};

/// A hash of every instruction. It may be compared only within one context.
pub fn fingerprint<'ctx>(module: &ModuleRef<'ctx>) -> u64 {
    let mut hasher = FxHasher::default();
    // Local values go by the order in which they are met, since a copy has another address.
    let mut numbers = FxHashMap::default();
    let mut add = |value: Value<'ctx>, hasher: &mut FxHasher| {
        if value.is_constant() {
            value.hash(hasher);
        } else {
            let next = numbers.len();
            numbers.entry(value).or_insert(next).hash(hasher);
        }
    };
    for value in module.instructions() {
        let Some(instruction) = value.as_instruction() else { continue };
        let opcode = instruction.get_opcode();
        (mem::discriminant(&opcode), value.ty()).hash(&mut hasher);
        match opcode {
            Opcode::ICmp => instruction.get_icmp_predicate().map(|it| it as u32).hash(&mut hasher),
            Opcode::FCmp => instruction.get_fcmp_predicate().map(|it| it as u32).hash(&mut hasher),
            Opcode::ExtractValue => instruction.get_indices().hash(&mut hasher),
            _ => {}
        }
        [value].into_iter().chain(value.operands()).for_each(|each| add(each, &mut hasher));
    }
    module.get_globals().for_each(|global| (global.get_linkage() as u32).hash(&mut hasher));
    hasher.finish()
}
