//! inkwell's builder, extended with `dx.op` calls.

use std::ops::Deref;

use inkwell::basic_block::BasicBlock;
use inkwell::context::ContextRef;
use inkwell::debug_info::DILocation;
use inkwell::types::{BasicMetadataTypeEnum, BasicType, BasicTypeEnum, StructType};
use inkwell::values::{
    BasicMetadataValueEnum, BasicValueEnum, FunctionValue, InstructionOpcode, InstructionValue,
    IntValue, StructValue,
};

use super::{Op, OutputStore};
use crate::llvm::{self, ModuleRef, Type, TypeKind, Value};
use crate::{Error, Result};

/// What an atomic operation does with the word in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
#[allow(missing_docs)]
pub enum AtomicOp {
    Add,
    And,
    Or,
    Xor,
    SignedMin,
    SignedMax,
    UnsignedMin,
    UnsignedMax,
    Exchange,
}

/// inkwell's builder, which it dereferences to, extended with `dx.op` calls.
///
/// New instructions take the source location of the one that it was last positioned before.
#[derive(Debug)]
pub struct Builder<'ctx> {
    builder: inkwell::builder::Builder<'ctx>,
    module: ModuleRef<'ctx>,
}

impl<'ctx> Deref for Builder<'ctx> {
    type Target = inkwell::builder::Builder<'ctx>;

    fn deref(&self) -> &Self::Target {
        &self.builder
    }
}

impl<'ctx> Builder<'ctx> {
    pub(super) fn new(module: ModuleRef<'ctx>) -> Self {
        Self { builder: module.get_context().create_builder(), module }
    }

    /// Where types and constants come from.
    pub fn context(&self) -> ContextRef<'ctx> {
        self.module.get_context()
    }

    /// An `i32` constant.
    pub fn u32(&self, value: u32) -> IntValue<'ctx> {
        self.context().i32_type().const_int(value.into(), false)
    }

    /// An `i8` constant.
    pub fn u8(&self, value: u8) -> IntValue<'ctx> {
        self.context().i8_type().const_int(value.into(), false)
    }

    /// An `i1` constant.
    pub fn bool(&self, value: bool) -> IntValue<'ctx> {
        self.context().bool_type().const_int(value.into(), false)
    }

    fn unused(&self) -> BasicValueEnum<'ctx> {
        self.context().i32_type().get_undef().into()
    }

    /// The named structure, defined with `fields` unless the module has it already.
    pub fn named_struct(&self, name: &str, fields: &[BasicTypeEnum<'ctx>]) -> StructType<'ctx> {
        self.context().get_struct_type(name).unwrap_or_else(|| {
            let ty = self.context().opaque_struct_type(name);
            ty.set_body(fields, false);
            ty
        })
    }

    /// Positions the builder at the start of a function, after its local variables.
    pub fn position_at_start(&self, function: FunctionValue<'ctx>) {
        let first = llvm::instructions(function)
            .find(|value| value.opcode() != Some(InstructionOpcode::Alloca));
        if let Some(first) = first.and_then(Value::as_instruction) {
            self.position_before(&first);
        }
    }

    /// Positions the builder after `instruction`, and takes its source location.
    /// Returns the instruction that follows, passing over phis and local variables.
    pub fn position_after(
        &self,
        instruction: InstructionValue<'ctx>,
    ) -> Result<InstructionValue<'ctx>> {
        let next = llvm::place_after(instruction)
            .ok_or_else(|| Error::Malformed("a basic block has no terminator".into()))?;
        self.position_before(&next);
        self.set_location(instruction.get_debug_location());
        Ok(next)
    }

    pub(crate) fn set_location(&self, location: Option<DILocation<'ctx>>) {
        match location {
            Some(location) => self.set_current_debug_location(location),
            None => self.unset_current_debug_location(),
        }
    }

    /// Splits the block before `instruction` and leaves the builder at the first half's open end.
    /// Returns the second half, which the caller must branch to.
    pub fn open_block_before(
        &self,
        instruction: InstructionValue<'ctx>,
        name: &str,
    ) -> Result<BasicBlock<'ctx>> {
        let halves = instruction.get_parent().zip(llvm::split_block_before(instruction, name));
        let (head, tail) =
            halves.ok_or_else(|| Error::Malformed("a basic block has no terminator".into()))?;
        if let Some(branch) = head.get_terminator() {
            branch.erase_from_basic_block();
        }
        if head.get_previous_basic_block().is_none() {
            self.move_variables(tail, head);
        }
        // Takes the instruction's source location along.
        self.position_before(&instruction);
        self.position_at_end(head);
        Ok(tail)
    }

    /// DXC scatters local variables through the entry block, which they must not leave.
    fn move_variables(&self, from: BasicBlock<'ctx>, entry: BasicBlock<'ctx>) {
        let variables: Vec<_> = (from.get_instructions())
            .filter(|instruction| instruction.get_opcode() == InstructionOpcode::Alloca)
            .collect();
        let mover = self.context().create_builder();
        match entry.get_first_instruction() {
            Some(first) => mover.position_before(&first),
            None => mover.position_at_end(entry),
        }
        mover.unset_current_debug_location();
        for variable in variables {
            let name = Value::from(variable).name().into_owned();
            variable.remove_from_basic_block();
            mover.insert_instruction(&variable, Some(&name));
        }
    }

    /// Adds a block that runs just before `instruction` when `condition` holds, and positions
    /// the builder in it. The source location stays as it is.
    pub fn branch_if(
        &self,
        condition: IntValue<'ctx>,
        instruction: InstructionValue<'ctx>,
        name: &str,
    ) -> Result<()> {
        let rest_name = if name.is_empty() { String::new() } else { format!("{name}.end") };
        let location = self.get_current_debug_location();
        let rest = self.open_block_before(instruction, &rest_name)?;
        self.set_location(location);
        let taken = self.context().prepend_basic_block(rest, name);
        self.build_conditional_branch(condition, taken, rest)?;
        self.position_at_end(taken);
        self.position_before(&self.build_unconditional_branch(rest)?);
        Ok(())
    }

    /// Calls an operation that returns nothing. `arguments` follow the opcode, and `overload` is
    /// the type in the function's name, for operations that have one.
    pub fn call_void(
        &self,
        op: Op,
        overload: Option<Type<'ctx>>,
        arguments: &[BasicValueEnum<'ctx>],
    ) -> Result<()> {
        self.build_op(op, overload, None, arguments, "").map(drop)
    }

    /// Calls an operation that returns a value; see [`Self::call_void`].
    pub fn call<R: TryFrom<BasicValueEnum<'ctx>>>(
        &self,
        op: Op,
        overload: Option<Type<'ctx>>,
        returns: impl BasicType<'ctx>,
        arguments: &[BasicValueEnum<'ctx>],
        name: &str,
    ) -> Result<R> {
        let result =
            self.build_op(op, overload, Some(returns.as_basic_type_enum()), arguments, name)?;
        let wrong = || Error::Malformed(format!("`{result}` has an unexpected type"));
        result.as_basic().and_then(|result| result.try_into().ok()).ok_or_else(wrong)
    }

    /// Calls an operation whose overload and result are `i32`.
    pub fn call_i32(
        &self,
        op: Op,
        arguments: &[BasicValueEnum<'ctx>],
        name: &str,
    ) -> Result<IntValue<'ctx>> {
        let word = self.context().i32_type();
        self.call(op, Some(word.into()), word, arguments, name)
    }

    /// Reads a column of the first row of a pixel or vertex shader's input.
    pub fn load_input<R: TryFrom<BasicValueEnum<'ctx>>>(
        &self,
        ty: impl BasicType<'ctx> + Copy,
        element: u32,
        column: u8,
        name: &str,
    ) -> Result<R> {
        let arguments =
            [self.u32(element).into(), self.u32(0).into(), self.u8(column).into(), self.unused()];
        self.call(Op::LoadInput, Some(ty.into()), ty, &arguments, name)
    }

    /// Stores where `store` does, but in another row and with another value.
    pub fn store_output_like(
        &self,
        store: &OutputStore<'ctx>,
        row: u32,
        value: BasicValueEnum<'ctx>,
    ) -> Result<()> {
        let mut arguments = vec![
            self.u32(store.element).into(),
            self.u32(row).into(),
            self.u8(store.column as u8).into(),
            value,
        ];
        arguments.extend(store.index.map(BasicValueEnum::from));
        self.call_void(store.call.op(), Some(value.get_type().into()), &arguments)
    }

    /// Updates the word at a byte offset of a raw buffer, and returns its old value.
    pub fn atomic(
        &self,
        op: AtomicOp,
        buffer: StructValue<'ctx>,
        offset: IntValue<'ctx>,
        value: IntValue<'ctx>,
        name: &str,
    ) -> Result<IntValue<'ctx>> {
        let arguments = [
            buffer.into(),
            self.u32(op as u32).into(),
            offset.into(),
            self.unused(),
            self.unused(),
            value.into(),
        ];
        self.call_i32(Op::AtomicBinOp, &arguments, name)
    }

    /// Reads four words and a status at a byte offset of a raw buffer.
    pub fn buffer_load(
        &self,
        buffer: StructValue<'ctx>,
        offset: IntValue<'ctx>,
        name: &str,
    ) -> Result<StructValue<'ctx>> {
        let word = self.context().i32_type();
        let result = self.named_struct("dx.types.ResRet.i32", &[word.into(); 5]);
        self.call(
            Op::BufferLoad,
            Some(word.into()),
            result,
            &[buffer.into(), offset.into(), self.unused()],
            name,
        )
    }

    /// Writes consecutive words from a byte offset of a raw buffer.
    pub fn buffer_store(
        &self,
        buffer: StructValue<'ctx>,
        offset: IntValue<'ctx>,
        words: &[IntValue<'ctx>],
    ) -> Result<()> {
        for (skipped, chunk) in (0..).step_by(16).zip(words.chunks(4)) {
            let offset = if skipped == 0 {
                offset
            } else {
                self.build_int_add(offset, self.u32(skipped), "")?
            };
            let mut arguments = vec![buffer.into(), offset.into(), self.unused()];
            arguments.extend(
                (0..4).map(|index| chunk.get(index).map_or(self.unused(), |&word| word.into())),
            );
            arguments.push(self.u8((1 << chunk.len()) - 1).into());
            self.call_void(Op::BufferStore, Some(self.context().i32_type().into()), &arguments)?;
        }
        Ok(())
    }

    fn build_op(
        &self,
        op: Op,
        overload: Option<Type<'ctx>>,
        returns: Option<BasicTypeEnum<'ctx>>,
        arguments: &[BasicValueEnum<'ctx>],
        name: &str,
    ) -> Result<Value<'ctx>> {
        let arguments =
            || [self.u32(op as u32).into()].into_iter().chain(arguments.iter().copied());
        let parameters: Vec<BasicMetadataTypeEnum<'ctx>> =
            arguments().map(|argument: BasicValueEnum<'ctx>| argument.get_type().into()).collect();
        let ty = match returns {
            Some(returns) => returns.fn_type(&parameters, false),
            None => self.context().void_type().fn_type(&parameters, false),
        };
        let suffix = overload.map(|ty| format!(".{}", overload_name(ty))).unwrap_or_default();
        let function_name = format!("dx.op.{}{suffix}", op.family());
        let function = self.module.get_function(&function_name).unwrap_or_else(|| {
            let function = self.module.add_function(&function_name, ty, None);
            op.effects().declare_on(function);
            function
        });
        if function.get_type() != ty {
            return Err(Error::Malformed(format!("@{function_name} is not declared as {ty}")));
        }
        let arguments: Vec<BasicMetadataValueEnum<'ctx>> = arguments().map(Into::into).collect();
        Ok(self.build_call(function, &arguments, name)?.into())
    }
}

fn overload_name(ty: Type<'_>) -> String {
    match ty.kind() {
        TypeKind::Float(bits) => format!("f{bits}"),
        TypeKind::Vector(element, length) => format!("v{length}{}", overload_name(element)),
        TypeKind::Pointer(Some(pointee)) => overload_name(pointee),
        _ => ty.struct_name().unwrap_or_else(|| ty.to_string()),
    }
}
