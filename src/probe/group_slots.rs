//! A slot of the log's scratch space, which a group holds while it runs. No group waits for one.
//!
//! The word before a slot counts the threads that still use it, so it is free when that is zero.

use inkwell::IntPredicate::{EQ, NE};
use inkwell::types::BasicTypeEnum;
use inkwell::values::{BasicValueEnum, InstructionOpcode, IntValue, PointerValue};

use super::group::Group;
use super::log::{Log, Variable};
use crate::analysis::needs::Barrier;
use crate::capture::log::layout::LOST_GROUPS;
use crate::dxil::{AtomicOp, Builder, Call, Op, memory};
use crate::llvm::{self, Type, TypeKind, Value};
use crate::{Error, Result};

/// How many slots a group may try.
const PROBES: u32 = 32;

impl<'ctx> Log<'_, 'ctx> {
    /// A variable with the byte offset of the group's slot, or 0 if all were taken.
    ///
    /// Group-shared memory may be full, so the first thread tells the others through one of the
    /// shader's `variables`, which have no value yet. A barrier must follow before its own code.
    pub(super) fn hold_slot(
        &mut self,
        group: &Group<'ctx>,
        thread: IntValue<'ctx>,
        variables: &[(Value<'ctx>, u32)],
    ) -> Result<Variable<'ctx>> {
        let (handle, builder, slots) =
            (self.handle()?, self.builder(), self.layout().group_slots());
        let slot = self.variable()?;
        self.at_start(|log| {
            let (ty, mailbox) = mailbox(&builder, variables)?;
            log.when(builder.compare(EQ, thread, 0)?, |log| {
                let number = log.claim_slot(group.threads)?;
                let message: BasicValueEnum<'ctx> = match ty {
                    BasicTypeEnum::FloatType(ty) => {
                        builder.build_unsigned_int_to_float(number, ty, "")?.into()
                    }
                    _ => builder.build_int_cast(number, ty.into_int_type(), "")?.into(),
                };
                Ok(builder.build_store(mailbox, message).map(drop)?)
            })?;
            builder.barrier(Barrier::SYNC_MODE | Barrier::GROUP_FENCE_MODE)?;
            let word = builder.context().i32_type();
            let number = match builder.build_load(ty, mailbox, "")? {
                BasicValueEnum::FloatValue(it) => {
                    builder.build_float_to_unsigned_int(it, word, "")?
                }
                other => builder.build_int_cast(other.into_int_value(), word, "")?,
            };
            let offset = builder.build_int_mul(number, builder.u32(4 * slots.stride()), "")?;
            let offset =
                builder.offset(offset, (4 * slots.first()).wrapping_sub(4 * slots.stride()))?;
            let has_none = builder.compare(EQ, number, 0)?;
            slot.set(&builder, builder.choose(has_none, builder.u32(0), offset)?)
        })?;

        let is_end = |it: &Value<'_>| {
            it.opcode() == Some(InstructionOpcode::Return)
                || Call::of(*it).is_some_and(|call| call.op() == Op::DispatchMesh)
        };
        let ends = Vec::from_iter(llvm::instructions(group.function).filter(is_end));
        self.elsewhere(|log| {
            ends.into_iter().try_for_each(|end| {
                log.before(end)?;
                let offset = slot.get(&builder)?;
                slot.set(&builder, builder.u32(0))?;
                log.when(builder.compare(NE, offset, 0)?, |_| {
                    builder.barrier(Barrier::UAV_FENCE_MODE)?;
                    let users = builder.offset(offset, 4u32.wrapping_neg())?;
                    builder
                        .atomic(AtomicOp::Add, handle, users, builder.u32(u32::MAX), "")
                        .map(drop)
                })
            })
        })?;
        Ok(slot)
    }

    /// The number of a slot that was free, counted from 1, or 0 and a note for the decoder.
    fn claim_slot(&mut self, threads: u32) -> Result<IntValue<'ctx>> {
        let (handle, builder, slots) =
            (self.handle()?, self.builder(), self.layout().group_slots());
        let (zero, one) = (builder.u32(0), builder.u32(1));
        let add = |word: u32, value| {
            builder.atomic(AtomicOp::Add, handle, builder.u32(4 * word), value, "")
        };
        let ticket = add(slots.ticket, one)?;
        let number = self.repeat(zero, 1, |_, attempt| {
            let index = builder.build_int_add(ticket, attempt, "")?;
            let index = builder.build_int_unsigned_rem(index, builder.u32(slots.count), "")?;
            let users = builder.build_int_mul(index, builder.u32(4 * slots.stride()), "")?;
            let users = builder.offset(users, 4 * (slots.first() - 1))?;
            let earlier = builder.compare_exchange(handle, users, zero, builder.u32(threads))?;
            let is_ours = builder.compare(EQ, earlier, 0)?;
            let is_last = builder.compare(EQ, attempt, PROBES.min(slots.count) - 1)?;
            let number = builder.choose(is_ours, builder.offset(index, 1)?, zero)?;
            Ok((builder.any([is_ours, is_last])?, number))
        })?;
        self.when(builder.compare(EQ, number, 0)?, |_| add(LOST_GROUPS, one).map(drop))?;
        Ok(number)
    }
}

/// The first number in one of `variables`. A narrow one is best: converting to a `double` is a
/// feature that the GPU may lack.
fn mailbox<'ctx>(
    builder: &Builder<'ctx>,
    variables: &[(Value<'ctx>, u32)],
) -> Result<(BasicTypeEnum<'ctx>, PointerValue<'ctx>)> {
    let first_member = |ty: &Type<'ctx>| match ty.kind() {
        TypeKind::Array(element, 1..) | TypeKind::Vector(element, _) => Some(element),
        TypeKind::Struct(fields) => fields.first().copied(),
        _ => None,
    };
    let candidates = variables.iter().filter_map(|&(variable, _)| {
        let types = Vec::from_iter(std::iter::successors(variable.global_type(), first_member));
        let (whole, scalar) = (*types.first()?, *types.last()?);
        let is_number = matches!(scalar.kind(), TypeKind::Integer(16..) | TypeKind::Float(_));
        let pointer = variable.as_global().filter(|_| is_number)?.as_pointer_value();
        Some((scalar.as_basic()?, whole.as_basic()?, pointer, types.len() - 1))
    });
    let (scalar, whole, pointer, depth) = candidates
        .min_by_key(|it| memory::size_of(it.0.into(), true))
        .ok_or_else(|| Error::Refused("no group-shared variable begins with a number".into()))?;
    Ok((scalar, llvm::build_member_pointer(builder, whole, pointer, &vec![0; depth])?))
}
