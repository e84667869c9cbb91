//! inkwell's builder for code that treats scalars and vectors of any type alike.

use std::ops::Deref;

use inkwell::IntPredicate;
use inkwell::types::BasicTypeEnum;
use inkwell::values::{BasicValueEnum, InstructionOpcode as Opcode};

use crate::dxil::{Builder, Op, Shader};
use crate::llvm::{self, Type, TypeKind, Value};
use crate::{Error, Result};

pub struct Emitter<'ctx>(Builder<'ctx>);

impl<'ctx> Deref for Emitter<'ctx> {
    type Target = Builder<'ctx>;

    fn deref(&self) -> &Builder<'ctx> {
        &self.0
    }
}

impl<'ctx> Emitter<'ctx> {
    pub fn new(shader: &Shader<'ctx>) -> Self {
        Self(shader.builder())
    }

    /// Emits just before an instruction from now on.
    pub fn before(&self, instruction: Value<'ctx>) -> &Self {
        instruction.as_instruction().inspect(|instruction| self.position_before(instruction));
        self
    }

    /// Emits just after an instruction from now on, or for a phi after all of its block's.
    pub fn after(&self, instruction: Value<'ctx>) -> &Self {
        let next = instruction.as_instruction().and_then(llvm::place_after);
        next.inspect(|next| self.position_before(next));
        self
    }

    pub fn binary(&self, opcode: Opcode, a: Value<'ctx>, b: Value<'ctx>) -> Result<Value<'ctx>> {
        Ok(self.build_binop(opcode, basic(a)?, basic(b)?, "")?.into())
    }

    /// [`Self::binary`] with an integer constant.
    pub fn with(&self, opcode: Opcode, a: Value<'ctx>, b: u64) -> Result<Value<'ctx>> {
        self.binary(opcode, a, a.ty().integer(b))
    }

    /// The constant from which DXIL subtracts to negate.
    pub fn negative_zero(&self, ty: Type<'ctx>) -> Result<Value<'ctx>> {
        match basic(ty.zero())? {
            BasicValueEnum::FloatValue(zero) => Ok(self.build_float_neg(zero, "")?.into()),
            BasicValueEnum::VectorValue(zero) => Ok(self.build_float_neg(zero, "")?.into()),
            _ => Err(not_dxil(ty)),
        }
    }

    /// Converts, unless the value has the type already.
    pub fn cast(&self, opcode: Opcode, value: Value<'ctx>, ty: Type<'ctx>) -> Result<Value<'ctx>> {
        Ok(self.build_cast(opcode, basic(value)?, basic_type(ty)?, "")?.into())
    }

    /// Truncates an integer, or widens it with `extension`.
    pub fn resize(
        &self,
        extension: Opcode,
        value: Value<'ctx>,
        ty: Type<'ctx>,
    ) -> Result<Value<'ctx>> {
        self.cast(if width(value.ty()) > width(ty) { Opcode::Trunc } else { extension }, value, ty)
    }

    pub fn compare(
        &self,
        predicate: IntPredicate,
        a: Value<'ctx>,
        b: Value<'ctx>,
    ) -> Result<Value<'ctx>> {
        use BasicValueEnum::{IntValue, VectorValue};
        match (basic(a)?, basic(b)?) {
            (IntValue(a), IntValue(b)) => Ok(self.build_int_compare(predicate, a, b, "")?.into()),
            (VectorValue(a), VectorValue(b)) => {
                Ok(self.build_int_compare(predicate, a, b, "")?.into())
            }
            _ => Err(not_dxil(a)),
        }
    }

    pub fn select(
        &self,
        condition: Value<'ctx>,
        then: Value<'ctx>,
        otherwise: Value<'ctx>,
    ) -> Result<Value<'ctx>> {
        let (then, otherwise) = (basic(then)?, basic(otherwise)?);
        match basic(condition)? {
            BasicValueEnum::IntValue(c) => Ok(self.build_select(c, then, otherwise, "")?.into()),
            BasicValueEnum::VectorValue(c) => Ok(self.build_select(c, then, otherwise, "")?.into()),
            _ => Err(not_dxil(condition)),
        }
    }

    /// The bits of a number, as an integer.
    pub fn bits_of(&self, number: Value<'ctx>) -> Result<Value<'ctx>> {
        self.cast(Opcode::BitCast, number, self.integer_like(number.ty()))
    }

    /// The integer type that is as wide as a number's.
    pub fn integer_like(&self, ty: Type<'ctx>) -> Type<'ctx> {
        match ty.kind() {
            TypeKind::Float(16) => self.context().i16_type().into(),
            TypeKind::Float(32) => self.context().i32_type().into(),
            TypeKind::Float(_) => self.context().i64_type().into(),
            _ => ty,
        }
    }

    /// The number of the type `ty` that starts at bit `start` of a row of numbers, each of which
    /// comes with the place of its first bit.
    pub fn join_bits(
        &self,
        parts: &[(u32, Value<'ctx>)],
        start: u32,
        ty: Type<'ctx>,
    ) -> Result<Value<'ctx>> {
        let (integer, mut joined) = (self.integer_like(ty), None);
        for &(at, part) in parts {
            if at >= start + width(integer) || at + width(self.integer_like(part.ty())) <= start {
                continue;
            }
            let shift = |opcode, value, count: u32| match count {
                0 => Ok(value),
                _ => self.with(opcode, value, count.into()),
            };
            let bits = shift(Opcode::LShr, self.bits_of(part)?, start.saturating_sub(at))?;
            let bits = shift(
                Opcode::Shl,
                self.resize(Opcode::ZExt, bits, integer)?,
                at.saturating_sub(start),
            )?;
            joined = Some(joined.map_or(Ok(bits), |low| self.binary(Opcode::Or, low, bits))?);
        }
        self.cast(Opcode::BitCast, joined.unwrap_or(integer.zero()), ty)
    }

    /// The elements of a vector; any other value alone.
    pub fn lanes(&self, value: Value<'ctx>) -> Result<Vec<Value<'ctx>>> {
        let BasicValueEnum::VectorValue(vector) = basic(value)? else { return Ok(vec![value]) };
        let lane = |index| Ok(self.build_extract_element(vector, self.u32(index), "")?.into());
        (0..vector.get_type().get_size()).map(lane).collect()
    }

    /// The reverse of [`Self::lanes`], with each lane made by `lane`.
    pub fn gather(
        &self,
        ty: Type<'ctx>,
        lane: impl Fn(u32) -> Result<Value<'ctx>>,
    ) -> Result<Value<'ctx>> {
        let BasicValueEnum::VectorValue(mut vector) = basic(ty.undef())? else { return lane(0) };
        for index in 0..vector.get_type().get_size() {
            vector =
                self.build_insert_element(vector, basic(lane(index)?)?, self.u32(index), "")?;
        }
        Ok(vector.into())
    }

    pub fn load(&self, ty: Type<'ctx>, pointer: Value<'ctx>) -> Result<Value<'ctx>> {
        Ok(self.build_load(basic_type(ty)?, basic(pointer)?.into_pointer_value(), "")?.into())
    }

    /// Calls an operation that is overloaded on the type of its first argument.
    pub fn operation(
        &self,
        op: Op,
        returns: Type<'ctx>,
        arguments: &[Value<'ctx>],
    ) -> Result<Value<'ctx>> {
        let overload = arguments.first().map(|first| first.ty());
        let arguments = arguments.iter().copied().map(basic).collect::<Result<Vec<_>>>()?;
        self.call::<BasicValueEnum<'_>>(op, overload, basic_type(returns)?, &arguments, "")
            .map(Value::from)
    }

    /// A phi or select like `merge`, but of another type, and with `undef` for every choice.
    pub fn merge_like(&self, merge: Value<'ctx>, ty: Type<'ctx>) -> Result<Value<'ctx>> {
        self.before(merge);
        if merge.opcode() == Some(Opcode::Phi) {
            let (phi, undef) = (self.build_phi(basic_type(ty)?, "")?, basic(ty.undef())?);
            for block in (0..).map_while(|index| merge.incoming_block(index)) {
                phi.add_incoming(&[(&undef, block)]);
            }
            return Ok(phi.as_instruction().into());
        }
        self.unfolded(ty, |any| self.select(operand(merge, 0)?, any, any))
    }

    /// The instruction that `build` makes of an unknown value, which then becomes `undef`.
    /// Given a constant, the builder would evaluate the instruction instead.
    pub fn unfolded(
        &self,
        ty: Type<'ctx>,
        build: impl FnOnce(Value<'ctx>) -> Result<Value<'ctx>>,
    ) -> Result<Value<'ctx>> {
        let unknown = Value::from(self.build_phi(basic_type(ty)?, "")?.as_instruction());
        let built = build(unknown);
        unknown.erase();
        built
    }
}

/// The positions of the operands between which a phi or select chooses.
pub fn choices(merge: Value<'_>) -> std::ops::Range<u32> {
    u32::from(merge.opcode() == Some(Opcode::Select))..merge.operand_count()
}

/// The bits of an integer, or of each in a vector; 0 for other types.
pub fn width(ty: Type<'_>) -> u32 {
    ty.scalar().integer_width().unwrap_or(0)
}

pub fn operand(value: Value<'_>, index: u32) -> Result<Value<'_>> {
    value.operand(index).ok_or_else(|| not_dxil(value))
}

pub fn basic(value: Value<'_>) -> Result<BasicValueEnum<'_>> {
    value.as_basic().ok_or_else(|| not_dxil(value))
}

pub fn basic_type(ty: Type<'_>) -> Result<BasicTypeEnum<'_>> {
    ty.as_basic().ok_or_else(|| not_dxil(ty))
}

pub fn not_dxil(what: impl std::fmt::Display) -> Error {
    Error::Refused(format!("`{what}` has no equivalent in DXIL"))
}
