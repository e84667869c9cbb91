//! Skipping an instruction, so that the GPU lives to report it.

use inkwell::values::{InstructionOpcode, IntValue};

use super::log::Log;
use crate::dxil::{Call, Op};
use crate::llvm::{self, Value};
use crate::{Error, Result};

impl<'ctx> Log<'_, 'ctx> {
    /// Skips `instruction` if `is_wrong` holds, and makes its result zero. The builder is left
    /// before it, where code now runs only if the instruction does.
    pub fn skip_if(&mut self, is_wrong: IntValue<'ctx>, instruction: Value<'ctx>) -> Result<()> {
        let builder = self.before(instruction)?;
        if is_wrong == builder.bool(false) {
            return Ok(());
        }
        let first = self.next_instruction()?;
        let parts = self.with_parts(instruction);
        parts.windows(2).for_each(|pair| pair[1].move_after(pair[0]));
        self.after(parts[parts.len() - 1])?;
        let next = self.next_instruction()?;

        let body = builder.open_block_before(first, "")?;
        let head = builder.get_insert_block();
        let head = head.ok_or_else(|| Error::Malformed(format!("cannot skip `{instruction}`")))?;
        let rest = builder.open_block_before(next, "")?;
        builder.build_unconditional_branch(rest)?;
        builder.position_at_end(head);
        builder.build_conditional_branch(is_wrong, rest, body)?;

        builder.position_before(&next);
        for &part in &parts {
            let inside: Vec<_> = llvm::instructions_in(body).collect();
            let mut outside = part.users();
            outside.retain(|user| !inside.contains(user));
            let Some(result) = part.as_basic().filter(|_| !outside.is_empty()) else { continue };
            let merged = builder.build_phi(result.get_type(), "")?;
            for user in outside {
                let uses = (0..).zip(user.operands()).filter(|&(_, operand)| operand == part);
                for (index, _) in Vec::from_iter(uses) {
                    user.set_operand(index, merged.as_basic_value());
                }
            }
            merged.add_incoming(&[(&result, body), (&result.get_type().const_zero(), head)]);
        }
        self.before(instruction).map(drop)
    }

    /// An instruction, and those that take its result apart, since DXIL merges no structures.
    fn with_parts(&self, instruction: Value<'ctx>) -> Vec<Value<'ctx>> {
        let is_part = |user: &Value<'ctx>| {
            user.opcode() == Some(InstructionOpcode::ExtractValue)
                || Call::of(*user).is_some_and(|call| call.op() == Op::CheckAccessFullyMapped)
        };
        let mut parts = vec![instruction];
        let mut next = 0;
        while let Some(whole) = parts.get(next) {
            let mut users: Vec<_> = whole.users().into_iter().filter(is_part).collect();
            users.sort_by_key(|user| self.numbers.get(user));
            parts.append(&mut users);
            next += 1;
        }
        parts
    }
}
