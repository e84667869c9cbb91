//! Follows a resource forward, from where its handles are made to where they are used.

use inkwell::values::InstructionOpcode as Opcode;
use rustc_hash::FxHashSet;

use crate::dxil::{Call, Op};
use crate::llvm::Value;

bitflags::bitflags! {
    /// What a shader does with a resource. Asking for its size counts as reading.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Access: u8 {
        /// Loaded from, sampled or queried.
        const READ = 1;
        /// Stored to.
        const WRITE = 2;
    }
}

impl Access {
    /// What a call does with one of its arguments.
    pub(crate) fn by(call: Call<'_>, handle: Value<'_>) -> Self {
        access_by(call, handle)
    }

    /// All that may be done with a handle or a resource that `user` passes on or stores.
    pub(crate) fn after<'ctx>(user: Value<'ctx>, carrier: Value<'ctx>) -> Self {
        let (mut first, mut pending) = (Flow::default(), Vec::new());
        first.visit(carrier, user, &mut pending);
        first.access | Flow::from(pending).access
    }
}

/// Everything that may stand for one resource, and what is done with it.
#[derive(Default)]
pub(super) struct Flow<'ctx> {
    /// Handles, and the memory and aggregates that hold them.
    pub carriers: FxHashSet<Value<'ctx>>,
    /// The `annotateHandle` calls that were met.
    pub annotations: Vec<Call<'ctx>>,
    pub access: Access,
}

impl<'ctx> Flow<'ctx> {
    pub fn from(sources: impl IntoIterator<Item = Value<'ctx>>) -> Self {
        let mut flow = Self::default();
        let mut pending: Vec<_> = sources.into_iter().collect();
        while let Some(carrier) = pending.pop() {
            if flow.carriers.insert(carrier) {
                for user in carrier.users() {
                    flow.visit(carrier, user, &mut pending);
                }
            }
        }
        flow
    }

    fn visit(&mut self, carrier: Value<'ctx>, user: Value<'ctx>, pending: &mut Vec<Value<'ctx>>) {
        if let Some(call) = Call::of(user) {
            match call.op() {
                Op::AnnotateHandle => {
                    self.annotations.push(call);
                    pending.push(user);
                }
                Op::CreateHandleForLib => pending.push(user),
                _ => self.access |= access_by(call, carrier),
            }
            return;
        }
        match user.opcode() {
            Some(Opcode::Call) => self.visit_call(carrier, user, pending),
            Some(Opcode::Store) if user.operand(0) == Some(carrier) => {
                pending.extend(user.operand(1).map(Value::base_pointer))
            }
            Some(Opcode::Return) => pending.extend(
                user.function().into_iter().flat_map(|function| Value::from(function).users()),
            ),
            Some(
                Opcode::Phi
                | Opcode::Select
                | Opcode::Load
                | Opcode::GetElementPtr
                | Opcode::BitCast,
            ) => pending.push(user),
            Some(
                Opcode::AddrSpaceCast | Opcode::InsertValue | Opcode::ExtractValue | Opcode::Freeze,
            ) => pending.push(user),
            _ => {}
        }
    }

    fn visit_call(
        &mut self,
        carrier: Value<'ctx>,
        call: Value<'ctx>,
        pending: &mut Vec<Value<'ctx>>,
    ) {
        let Some(function) = call.callee() else { return };
        let callee = Value::from(function);
        if function.get_first_basic_block().is_some() {
            let positions = (0..).zip(call.operands()).filter(|&(_, argument)| argument == carrier);
            pending.extend(positions.filter_map(|(index, _)| callee.parameter(index)));
        } else if callee.name_starts_with("llvm.dx.") {
            let name = callee.name().to_ascii_lowercase();
            self.access |= match () {
                () if name.contains(".getpointer") => access_through(call),
                () if name.contains("store") => Access::WRITE,
                () if name.contains("counter") || name.contains("atomic") => Access::all(),
                () => Access::READ,
            };
        } else if !callee.name_starts_with("llvm.") {
            // Code that is not here may do anything.
            self.access = Access::all();
        }
    }
}

fn access_by(call: Call<'_>, handle: Value<'_>) -> Access {
    use Op::*;
    match call.op() {
        TextureStore | TextureStoreSample | BufferStore | RawBufferStore | RawBufferVectorStore => {
            Access::WRITE
        }
        AtomicBinOp | AtomicCompareExchange | BufferUpdateCounter => Access::all(),
        WriteSamplerFeedback
        | WriteSamplerFeedbackBias
        | WriteSamplerFeedbackLevel
        | WriteSamplerFeedbackGrad
            if call.arguments().next() == Some(handle) =>
        {
            Access::WRITE
        }
        BarrierByMemoryHandle => Access::empty(),
        _ => Access::READ,
    }
}

/// What is done through a pointer into a buffer, in LLVM's form.
fn access_through(pointer: Value<'_>) -> Access {
    let access = |user: Value<'_>| match user.opcode() {
        Some(Opcode::Load) => Access::READ,
        Some(Opcode::Store) => Access::WRITE,
        Some(Opcode::GetElementPtr) if user != pointer => access_through(user),
        _ => Access::all(),
    };
    pointer.users().into_iter().map(access).collect()
}
