//! Words that the threads of one group share. They are group-shared memory where that has room,
//! and otherwise a [slot of the log](super::group_slots).

use inkwell::IntPredicate::{NE, UGE};
use inkwell::module::Linkage;
use inkwell::types::ArrayType;
use inkwell::values::{FunctionValue, IntValue, PointerValue, StructValue};
use inkwell::{AtomicOrdering, AtomicRMWBinOp};

use super::log::{Log, Variable};
use super::readable_name;
use crate::Result;
use crate::analysis::memory::{group_shared, group_shared_in};
use crate::analysis::needs::Barrier;
use crate::dxil::stage_state::StageState;
use crate::dxil::{AtomicOp, Builder, EntryPoint, Op, memory};
use crate::llvm::{self, Value};

const MODULE_LIMIT: u64 = 32 << 10;

/// An entry point whose threads run in groups.
pub(crate) struct Group<'ctx> {
    pub function: FunctionValue<'ctx>,
    pub threads: u32,
    pub(super) entry: EntryPoint<'ctx>,
}

/// Words that are zero when the shader's own code begins.
pub(crate) struct GroupMemory<'ctx> {
    /// This thread's number in the group.
    pub thread: IntValue<'ctx>,
    pub length: u32,
    threads: u32,
    home: Home<'ctx>,
}

#[derive(Clone, Copy)]
enum Home<'ctx> {
    Shared(ArrayType<'ctx>, PointerValue<'ctx>),
    /// The variable has the slot's byte offset, or 0 in a group that found none.
    Log(StructValue<'ctx>, Variable<'ctx>),
}

/// A [`GroupMemory`], in code that runs only if the group has it.
pub(crate) struct GroupWords<'b, 'ctx> {
    builder: &'b Builder<'ctx>,
    home: Home<'ctx>,
}

impl<'ctx> Log<'_, 'ctx> {
    /// Each entry point that has groups, with those of its own instructions that `is_wanted`.
    /// Warns that `subject` goes unchecked in any other function that has some.
    pub(crate) fn groups(
        &mut self,
        subject: &str,
        is_wanted: impl Fn(Value<'ctx>) -> bool,
    ) -> Result<Vec<(Group<'ctx>, Vec<Value<'ctx>>)>> {
        let wanted = Vec::from_iter(self.instructions().into_iter().filter(|&it| is_wanted(it)));
        let (entries, mut groups) = (self.shader.entry_points()?, Vec::new());
        for code in wanted.chunk_by(|left, right| left.function() == right.function()) {
            let Some(function) = code[0].function() else { continue };
            let entry = entries.iter().find(|entry| entry.function == Some(function)).cloned();
            match entry.and_then(|entry| Some((entry.group_size()?, entry))) {
                Some((size, entry)) => {
                    let threads = size.into_iter().fold(1, u32::saturating_mul).max(1);
                    groups.push((Group { function, threads, entry }, code.to_vec()));
                }
                None => self.warn_unchecked(subject, function, "it is no entry point"),
            }
        }
        Ok(groups)
    }

    pub(crate) fn warn_unchecked(&mut self, subject: &str, function: FunctionValue<'_>, why: &str) {
        let name = readable_name(function.into());
        self.shader.warn(format!("`{name}` is not checked for {subject}, since {why}"));
    }

    /// Gives each group the first of `lengths` that there is room for, or warns that `subject` goes
    /// unchecked.
    pub(crate) fn group_memory(
        &mut self,
        group: &Group<'ctx>,
        subject: &str,
        lengths: &[u32],
    ) -> Result<Option<GroupMemory<'ctx>>> {
        let variables = group_shared_in(self.shader, group.function)?;
        let spare = self.spare_words(group, &variables)?;
        let in_log = if variables.is_empty() { 0 } else { self.layout().group_slots().words };
        let Some(&length) = lengths.iter().find(|&&length| length <= spare.max(in_log)) else {
            let why = "neither group-shared memory nor the log has room; see the option `size`";
            self.warn_unchecked(subject, group.function, why);
            return Ok(None);
        };
        self.builder.position_at_start(group.function);
        let thread =
            self.at_start(|log| log.builder.call_i32(Op::FlattenedThreadIdInGroup, &[], ""))?;
        let home = if length <= spare {
            let ty = self.builder.context().i32_type().array_type(length);
            let space = Some(memory::GROUP_SHARED_SPACE.into());
            let global = self.shader.module().add_global(ty, space, &format!("DxilOpt.{subject}"));
            global.set_linkage(Linkage::Internal);
            global.set_initializer(&ty.get_undef());
            global.set_alignment(4);
            Home::Shared(ty, global.as_pointer_value())
        } else {
            Home::Log(self.handle()?, self.hold_slot(group, thread, &variables)?)
        };
        let memory = GroupMemory { thread, threads: group.threads, length, home };
        let zero = self.builder.u32(0);
        self.at_start(|log| memory.sweep(log, |words, index| words.store(index, zero)))?;
        Ok(Some(memory))
    }

    /// The room that is left by the entry point's `variables` and payload, and by all the variables
    /// of a library, which the validator adds up.
    fn spare_words(&self, group: &Group<'ctx>, variables: &[(Value<'ctx>, u32)]) -> Result<u32> {
        let payload = match StageState::of(&group.entry)? {
            StageState::Mesh { payload, .. } | StageState::Amplification { payload, .. } => payload,
            _ => 0,
        };
        let bytes = |variables: &[(Value<'_>, u32)]| {
            variables.iter().map(|it| u64::from(it.1)).sum::<u64>()
        };
        let limit = group.entry.group_shared_limit();
        let own = limit.saturating_sub(bytes(variables) + u64::from(payload));
        let all = bytes(&group_shared(self.shader, &*self.shader.inventory()?));
        Ok((own.min(limit.max(MODULE_LIMIT).saturating_sub(all)) / 4) as u32)
    }
}

impl<'ctx> GroupMemory<'ctx> {
    /// Has `build` add code that uses the words, if `condition` holds.
    pub fn with(
        &self,
        log: &mut Log<'_, 'ctx>,
        mut condition: IntValue<'ctx>,
        build: impl FnOnce(&mut Log<'_, 'ctx>, &GroupWords<'_, 'ctx>) -> Result<()>,
    ) -> Result<()> {
        let builder = &*log.builder();
        if let Home::Log(_, slot) = self.home {
            condition = builder.all([condition, builder.compare(NE, slot.get(builder)?, 0)?])?;
        }
        let words = &GroupWords { builder, home: self.home };
        match condition == builder.bool(true) {
            true => build(log, words),
            false => log.when(condition, |log| build(log, words)),
        }
    }

    /// Has the group visit each word at least once, and then wait. All its threads must be here.
    pub fn sweep(
        &self,
        log: &mut Log<'_, 'ctx>,
        visit: impl Fn(&GroupWords<'_, 'ctx>, IntValue<'ctx>) -> Result<()>,
    ) -> Result<()> {
        let builder = &*log.builder();
        let visit = |words: &GroupWords<'_, 'ctx>, index: IntValue<'ctx>| {
            let last = builder.u32(self.length - 1);
            visit(words, builder.call_i32(Op::UMin, &[index.into(), last.into()], "")?)
        };
        self.with(log, builder.bool(true), |log, words| {
            if self.length <= 2 * self.threads {
                let mut starts = (0..self.length).step_by(self.threads as usize);
                return starts.try_for_each(|it| visit(words, builder.offset(self.thread, it)?));
            }
            log.repeat(self.thread, self.threads, |_, index| {
                visit(words, index)?;
                Ok((builder.compare(UGE, index, self.length - self.threads)?, ()))
            })
        })?;
        builder.barrier(Barrier::SYNC_MODE | Barrier::GROUP_FENCE_MODE | self.fence())
    }

    /// Makes one of the shader's barriers order these words too. Building goes on after it.
    pub fn order_by(&self, log: &mut Log<'_, 'ctx>, barrier: Value<'ctx>) -> Result<()> {
        if matches!(self.home, Home::Shared(..))
            && Barrier::syncing(barrier).is_some_and(Barrier::fences_group_memory)
        {
            return log.after(barrier).map(drop);
        }
        log.before(barrier)?.barrier(self.fence())?;
        log.after(barrier)?.barrier(self.fence())
    }

    fn fence(&self) -> u32 {
        match self.home {
            Home::Shared(..) => Barrier::GROUP_FENCE_MODE,
            Home::Log(..) => Barrier::UAV_FENCE_MODE,
        }
    }
}

/// In the log all accesses are atomic, since a slot passes between groups that share no cache.
impl<'ctx> GroupWords<'_, 'ctx> {
    pub fn load(&self, index: IntValue<'ctx>) -> Result<IntValue<'ctx>> {
        let Home::Shared(ty, array) = self.home else {
            return self.update(AtomicOp::Or, index, self.builder.u32(0));
        };
        let word = llvm::build_element_pointer(self.builder, ty, array, index, "")?;
        Ok(self.builder.build_load(ty.get_element_type(), word, "")?.into_int_value())
    }

    pub fn store(&self, index: IntValue<'ctx>, value: IntValue<'ctx>) -> Result<()> {
        let Home::Shared(ty, array) = self.home else {
            return self.update(AtomicOp::Exchange, index, value).map(drop);
        };
        let word = llvm::build_element_pointer(self.builder, ty, array, index, "")?;
        Ok(self.builder.build_store(word, value).map(drop)?)
    }

    /// Updates a word atomically, and returns its old value.
    pub fn update(
        &self,
        op: AtomicOp,
        index: IntValue<'ctx>,
        value: IntValue<'ctx>,
    ) -> Result<IntValue<'ctx>> {
        let builder = self.builder;
        match self.home {
            Home::Shared(ty, array) => {
                let word = llvm::build_element_pointer(builder, ty, array, index, "")?;
                let ordering = AtomicOrdering::SequentiallyConsistent;
                Ok(builder.build_atomicrmw(instruction_for(op), word, value, ordering)?)
            }
            Home::Log(handle, slot) => {
                let offset = builder.build_left_shift(index, builder.u32(2), "")?;
                let offset = builder.build_int_add(slot.get(builder)?, offset, "")?;
                builder.atomic(op, handle, offset, value, "")
            }
        }
    }
}

fn instruction_for(op: AtomicOp) -> AtomicRMWBinOp {
    match op {
        AtomicOp::Add => AtomicRMWBinOp::Add,
        AtomicOp::And => AtomicRMWBinOp::And,
        AtomicOp::Or => AtomicRMWBinOp::Or,
        AtomicOp::Xor => AtomicRMWBinOp::Xor,
        AtomicOp::SignedMin => AtomicRMWBinOp::Min,
        AtomicOp::SignedMax => AtomicRMWBinOp::Max,
        AtomicOp::UnsignedMin => AtomicRMWBinOp::UMin,
        AtomicOp::UnsignedMax => AtomicRMWBinOp::UMax,
        AtomicOp::Exchange => AtomicRMWBinOp::Xchg,
    }
}

impl Builder<'_> {
    pub(super) fn barrier(&self, mode: u32) -> Result<()> {
        self.call_void(Op::Barrier, None, &[self.u32(mode).into()])
    }
}
