//! How large an integer can be, by how it is computed. An index that always fits needs no check.

use inkwell::values::InstructionOpcode as Opcode;
use rustc_hash::FxHashMap;

use crate::analysis::counted;
use crate::dxil::{Call, Operands};
use crate::llvm::Value;

const MAX_DEPTH: u32 = 32;

#[derive(Default)]
pub struct Ranges<'ctx> {
    group_size: Option<[u32; 3]>,
    known: FxHashMap<Value<'ctx>, u64>,
    depth: u32,
}

impl<'ctx> Ranges<'ctx> {
    pub fn new(group_size: Option<[u32; 3]>) -> Self {
        Self { group_size, ..Self::default() }
    }

    /// The most that `value` can be, taken as unsigned.
    pub fn most(&mut self, value: Value<'ctx>) -> u64 {
        if let Some(known) = value.as_u64().or_else(|| self.known.get(&value).copied()) {
            return known;
        }
        // A minimum-precision integer may have 32 bits.
        let any = match value.ty().integer_width() {
            Some(1) => 1,
            Some(..=32) => u32::MAX.into(),
            _ => u64::MAX,
        };
        // This answers for the value if it depends on itself.
        self.known.insert(value, any);
        self.depth += 1;
        let derived = (self.depth < MAX_DEPTH).then(|| self.derive(value)).flatten();
        self.depth -= 1;
        let most = derived.map_or(any, |most| most.min(any));
        self.known.insert(value, most);
        most
    }

    /// A result past the type's range means that the value may wrap, and so be anything.
    fn derive(&mut self, value: Value<'ctx>) -> Option<u64> {
        if let Some(call) = Call::of(value) {
            return self.derive_call(call);
        }
        let constant = |index| value.operand(index)?.as_u64();
        let mut most = |index| Some(self.most(value.operand(index)?));
        match value.opcode()? {
            Opcode::Add => most(0)?.checked_add(most(1)?),
            Opcode::Mul => most(0)?.checked_mul(most(1)?),
            Opcode::Shl => most(0)?.checked_mul(1 << constant(1).filter(|&shift| shift < 32)?),
            Opcode::LShr => Some(most(0)? >> constant(1).filter(|&shift| shift < 32)?),
            Opcode::UDiv => most(0)?.checked_div(constant(1)?),
            Opcode::URem => constant(1)?.checked_sub(1),
            Opcode::And => Some(most(0)?.min(most(1)?)),
            Opcode::Or | Opcode::Xor => {
                let (left, right) = (most(0)?, most(1)?);
                Some(
                    left.checked_add(right)?
                        .min(u64::MAX.checked_shr((left | right).leading_zeros())?),
                )
            }
            Opcode::ZExt | Opcode::Trunc => most(0),
            Opcode::Select => Some(most(1)?.max(most(2)?)),
            Opcode::Phi => match counted(value) {
                Some(range) => Some(range.end - 1),
                None => value.operands().map(|it| self.most(it)).max(),
            },
            _ => None,
        }
    }

    fn derive_call(&mut self, call: Call<'ctx>) -> Option<u64> {
        let size = self.group_size.map(|size| size.map(u64::from));
        match call.operands() {
            Operands::UMin { a, b } => Some(self.most(a.get()).min(self.most(b.get()))),
            Operands::ThreadIdInGroup { component } => {
                size?.get(component.constant().ok()? as usize)?.checked_sub(1)
            }
            Operands::FlattenedThreadIdInGroup {} => {
                size?.into_iter().try_fold(1, u64::checked_mul)?.checked_sub(1)
            }
            _ => None,
        }
    }
}
