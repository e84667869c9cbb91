//! Calls that hide a value from LLVM.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::context::ContextRef;
use inkwell::types::BasicType;
use inkwell::values::FunctionValue;
use rustc_hash::FxHashMap;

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
    /// Like [`Self::Plain`], but never merged with one of those.
    Compared,
    /// May be merged or removed, but not moved.
    Held,
    /// Stays where it is. On a condition, it keeps the branch's hint too.
    Fixed,
    /// Stands for an `undef` that was there before the pass.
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
    hint_kind: u32,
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
            hint_kind: shader.context().get_kind_id("dx.controlflow.hints"),
            non_uniform_kind: is_library.then(|| shader.context().get_kind_id("dx.nonuniform")),
            non_uniform_node: None,
        }
    }

    /// The `[branch]`, `[flatten]` or the like of a terminator.
    pub fn hint(&self, branch: Value<'ctx>) -> Option<Attachment<'ctx>> {
        branch.attachment(self.hint_kind)
    }

    pub fn cover_operand(&mut self, user: Value<'ctx>, index: u32, veil: Veil) -> Result<()> {
        self.emitter.before(user);
        let veiled = self.call(veil, operand(user, index)?)?;
        if veil == Veil::Fixed {
            veiled.set_attachment(self.hint_kind, self.hint(user));
        }
        user.set_operand(index, veiled);
        Ok(())
    }

    /// Unlike [`Self::cover_operand`], this also serves a phi.
    pub fn cover_constant(&mut self, user: Value<'ctx>, index: u32) -> Result<()> {
        user.function().inspect(|&function| self.emitter.position_at_start(function));
        user.set_operand(index, self.call(Veil::Plain, operand(user, index)?)?);
        Ok(())
    }

    /// Adds a veil that hides nothing, and only stands in the way.
    pub fn pin_before(&mut self, instruction: Value<'ctx>, veil: Veil) -> Result<()> {
        let nothing = self.emitter.before(instruction).bool(false).into();
        self.call(veil, nothing).map(drop)
    }

    pub fn cover_result(&mut self, instruction: Value<'ctx>) -> Result<()> {
        self.emitter.after(instruction);
        let veiled = self.call(Veil::Plain, instruction)?;
        instruction.replace_all_uses_with(veiled);
        veiled.set_operand(0, instruction);
        Ok(())
    }

    pub fn mark_undefined(&mut self, user: Value<'ctx>) -> Result<()> {
        for (index, undef) in (0..).zip(user.operands()).filter(|(_, it)| it.is_undef()) {
            let Some(function) = user.function() else { break };
            let key = (function, undef.ty());
            if !self.unused.contains_key(&key) {
                self.emitter.position_at_start(function);
                let mark = self.call(Veil::Unused, undef)?;
                self.unused.insert(key, mark);
            }
            user.set_operand(index, self.unused[&key]);
        }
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
            if veil == Veil::Fixed {
                self.return_hint(call);
            }
            // Unreachable code may use its own result.
            match call.operand(0).filter(|&hidden| hidden != call) {
                Some(hidden) => call.replace_by(hidden),
                None => call.erase(),
            }
        }
        Value::from(function).erase_global();
    }

    /// A `switch` that became a branch has lost its hint.
    fn return_hint(&self, veil: Value<'ctx>) -> Option<()> {
        let hint = self.hint(veil)?;
        let end = Value::from(veil.as_instruction()?.get_parent()?.get_terminator()?);
        let tested = end.operand(0).filter(|_| end.successors().nth(1).is_some())?.operand(0)?;
        (tested == veil).then(|| end.set_attachment(self.hint_kind, Some(hint)))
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
        let effects = if veil == Veil::Fixed { Effects::Writes } else { Effects::Pure };
        effects.declare_on(function);
        if !matches!(veil, Veil::Fixed | Veil::Held) {
            add(attribute(context, "speculatable"));
        }
        self.functions.push((veil, ty, function));
        Ok(function)
    }
}

pub fn attribute(context: ContextRef<'_>, name: &str) -> Attribute {
    context.create_enum_attribute(Attribute::get_named_enum_kind_id(name), 0)
}
