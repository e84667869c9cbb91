//! Calls to `dx.op` functions.

mod accesses;
mod handles;
mod limits;
mod mesh;
mod operands;
mod overloads;
mod prototypes;
mod signature_access;
mod stores;

use handles::Handles;
use inkwell::values::FunctionValue;
use rustc_hash::FxHashSet;
use signature_access::Written;

use super::findings::Findings;
use super::rule::{Checked, fault, require};
use super::subject::Subject;
use crate::dxil::{Call, Op, Stage};
use crate::llvm::{self, Value};

/// The bit that marks the operations of a preview of the next shader model.
const PREVIEW: u32 = 1 << 31;

pub fn check(subject: &Subject<'_, '_>, findings: &mut Findings) {
    let mut calls = Calls {
        subject,
        sound: FxHashSet::default(),
        handles: Handles::new(subject),
        written: Written::default(),
    };
    for function in subject.bodies() {
        calls.check_function(function, findings);
    }
    // A store that is wrong writes nothing, and saying so as well would not help.
    if !findings.has_errors() {
        calls.written.check_required(subject, findings);
    }
}

struct Calls<'a, 'ctx> {
    subject: &'a Subject<'a, 'ctx>,
    /// The functions that were found to be the right ones for an opcode, and fit for a stage.
    sound: FxHashSet<(FunctionValue<'ctx>, u32, Stage)>,
    handles: Handles<'a, 'ctx>,
    written: Written<'ctx>,
}

impl<'ctx> Calls<'_, 'ctx> {
    fn check_function(&mut self, function: FunctionValue<'ctx>, findings: &mut Findings) {
        let subject = self.subject;
        let stage = subject.stage_of(function);
        let mut mesh_calls = Vec::new();
        for instruction in llvm::instructions(function) {
            let callee =
                instruction.callee().filter(|&it| Value::from(it).name_starts_with("dx.op."));
            let Some(callee) = callee else { continue };
            let place = || instruction.into();
            let Some(Some(call)) = findings.check(self.identify(instruction, callee, stage), place)
            else {
                continue;
            };
            if findings.check(self.check_call(call, function, stage), place).is_some() {
                findings.doubt(self.doubt_call(call, function), place);
            }
            if (Op::SetMeshOutputCounts..=Op::DispatchMesh).contains(&call.op()) {
                mesh_calls.push(call);
            }
        }
        mesh::check(subject, function, &mesh_calls, findings);
    }

    /// The operation, if the call is a proper one; `None` for one of a preview, whose operands are not known.
    fn identify(
        &mut self,
        instruction: Value<'ctx>,
        callee: FunctionValue<'ctx>,
        stage: Stage,
    ) -> Checked<Option<Call<'ctx>>> {
        let opcode = instruction.operand(0).filter(|first| first.ty().integer_width() == Some(32));
        let opcode = opcode
            .and_then(Value::as_u32)
            .ok_or_else(|| fault!(Opcode, "the opcode is not a constant `i32`"))?;
        if !self.sound.contains(&(callee, opcode, stage)) {
            match Op::from_repr(opcode) {
                Some(op) => overloads::check(self.subject, op, instruction, callee)?,
                None => require!(
                    opcode >= PREVIEW && self.subject.model >= 10,
                    Opcode,
                    "there is no operation {opcode}"
                ),
            }
            limits::check_opcode(self.subject, opcode, stage)?;
            self.sound.insert((callee, opcode, stage));
        }
        Ok(Call::of(instruction))
    }

    fn check_call(
        &mut self,
        call: Call<'ctx>,
        function: FunctionValue<'ctx>,
        stage: Stage,
    ) -> Checked {
        limits::check_call(self.subject, call, function, stage)?;
        operands::check(call)?;
        self.handles.check(call)?;
        accesses::check(self.subject, &mut self.handles, call)?;
        signature_access::check(self.subject, &mut self.written, call, function)
    }

    fn doubt_call(&mut self, call: Call<'ctx>, function: FunctionValue<'ctx>) -> Checked {
        operands::doubt(call)?;
        self.handles.doubt(call)?;
        signature_access::doubt(self.subject, call, function)
    }
}
