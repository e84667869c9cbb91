//! Calls that hide a value from LLVM.

use inkwell::attributes::AttributeLoc;
use inkwell::types::BasicType;
use inkwell::values::FunctionValue;
use rustc_hash::FxHashMap;

use super::stand_ins::attribute;
use crate::Result;
use crate::dxil::Shader;
use crate::llvm::optimizer::Attachment;
use crate::llvm::{Effects, ModuleRef, Type, Value};
use crate::passes::optimizer::emit::{Emitter, basic, basic_type, operand};

/// No function of HLSL's can have it.
const NAME: &str = "dxil-opt.veil";

pub fn is_veil(value: Value<'_>) -> bool {
    value.callee().is_some_and(|callee| Value::from(callee).name_starts_with(NAME))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Veil {
    /// May be merged, moved or removed, like arithmetic.
    Plain,
    /// Stays where it is.
    Fixed,
    /// Stands for the `undef` of an operand that an operation ignores.
    Unused,
    /// Covers the index of a resource, in place of the `!dx.nonuniform` that LLVM would lose.
    NonUniform,
}

pub struct Veils<'ctx> {
    module: ModuleRef<'ctx>,
    emitter: Emitter<'ctx>,
    /// Few, and in a fixed order, so that lifting them is repeatable.
    functions: Vec<(Veil, Type<'ctx>, FunctionValue<'ctx>)>,
    unused: FxHashMap<(FunctionValue<'ctx>, Type<'ctx>), Value<'ctx>>,
    non_uniform_kind: Option<u32>,
    non_uniform_node: Option<Attachment<'ctx>>,
}

impl<'ctx> Veils<'ctx> {
    pub fn new(shader: &Shader<'ctx>) -> Self {
        let is_library = shader.model().is_ok_and(|model| model.is_library());
        Self {
            module: shader.module().clone(),
            emitter: Emitter::new(shader),
            functions: Vec::new(),
            unused: FxHashMap::default(),
            non_uniform_kind: is_library.then(|| shader.context().get_kind_id("dx.nonuniform")),
            non_uniform_node: None,
        }
    }

    pub fn cover_operand(&mut self, user: Value<'ctx>, index: u32, veil: Veil) -> Result<()> {
        self.emitter.before(user);
        user.set_operand(index, self.call(veil, operand(user, index)?)?);
        Ok(())
    }

    pub fn cover_result(&mut self, instruction: Value<'ctx>) -> Result<()> {
        self.emitter.after(instruction);
        let veiled = self.call(Veil::Plain, instruction)?;
        instruction.replace_all_uses_with(veiled);
        veiled.set_operand(0, instruction);
        Ok(())
    }

    pub fn mark_unused(&mut self, call: Value<'ctx>, index: u32) -> Result<()> {
        let (Some(function), undef) = (call.function(), operand(call, index)?) else {
            return Ok(());
        };
        let key = (function, undef.ty());
        if !self.unused.contains_key(&key) {
            self.emitter.position_at_start(function);
            let mark = self.call(Veil::Unused, undef)?;
            self.unused.insert(key, mark);
        }
        call.set_operand(index, self.unused[&key]);
        Ok(())
    }

    pub fn cover_non_uniform(&mut self, instruction: Value<'ctx>) -> Result<()> {
        let Some(node) = self.non_uniform_kind.and_then(|kind| instruction.attachment(kind)) else {
            return Ok(());
        };
        self.non_uniform_node = Some(node);
        for (index, operand) in (0..).zip(instruction.operands()).skip(1) {
            if !operand.is_constant() {
                self.cover_operand(instruction, index, Veil::NonUniform)?;
            }
        }
        Ok(())
    }

    /// Removes the veils of the kinds for which `is_chosen` holds.
    pub fn lift(&self, is_chosen: impl Fn(Veil) -> bool) {
        let chosen = self.functions.iter().filter(|(veil, ..)| is_chosen(*veil));
        chosen.for_each(|&(veil, _, function)| self.remove(veil, function));
    }

    fn remove(&self, veil: Veil, function: FunctionValue<'ctx>) {
        for call in Value::from(function).users() {
            if let (Veil::NonUniform, Some(kind)) = (veil, self.non_uniform_kind) {
                let addresses = call.users().into_iter().filter(|it| it.indexed_type().is_some());
                addresses.for_each(|address| address.set_attachment(kind, self.non_uniform_node));
            }
            // Unreachable code may use its own result.
            match call.operand(0).filter(|&hidden| hidden != call) {
                Some(hidden) => call.replace_by(hidden),
                None => call.erase(),
            }
        }
        Value::from(function).erase_global();
    }

    fn call(&mut self, veil: Veil, value: Value<'ctx>) -> Result<Value<'ctx>> {
        let known = self.functions.iter().find(|known| (known.0, known.1) == (veil, value.ty()));
        let function = match known {
            Some(&(.., function)) => function,
            None => self.declare(veil, value.ty())?,
        };
        Ok(self.emitter.build_call(function, &[basic(value)?.into()], "")?.into())
    }

    fn declare(&mut self, veil: Veil, ty: Type<'ctx>) -> Result<FunctionValue<'ctx>> {
        let (context, basic) = (self.module.get_context(), basic_type(ty)?);
        let function = self.module.add_function(NAME, basic.fn_type(&[basic.into()], false), None);
        let add = |attribute| function.add_attribute(AttributeLoc::Function, attribute);
        add(attribute(context, "willreturn"));
        if veil == Veil::Fixed {
            Effects::Writes.declare_on(function);
        } else {
            Effects::Pure.declare_on(function);
            add(attribute(context, "speculatable"));
        }
        self.functions.push((veil, ty, function));
        Ok(function)
    }
}
