//! The group-shared scalars of one entry point, numbered, and the instructions that use them.

use inkwell::AtomicRMWBinOp::Xchg;
use inkwell::values::InstructionOpcode::{Load, Store};
use inkwell::values::IntValue;

use crate::Result;
use crate::dxil::{Builder, memory};
use crate::llvm::{Type, TypeKind, Value};
use crate::probe::{escape, variable_name};

/// In the order in which they displace each other from the shadow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Read = 1,
    Atomic,
    Write,
}

pub struct Accesses<'ctx> {
    pub all: Vec<Access<'ctx>>,
    /// How many scalars their variables have together.
    pub scalars: u32,
}

pub struct Access<'ctx> {
    pub instruction: Value<'ctx>,
    pub pointer: Value<'ctx>,
    pub kind: Kind,
    /// More than one for a vector, or a number that is wider than others in its variable.
    pub scalars: u32,
    pub variable: Variable<'ctx>,
    has_minimum_precision: bool,
}

#[derive(Clone, Copy)]
pub struct Variable<'ctx> {
    global: Value<'ctx>,
    /// The number of its first scalar among those of all variables.
    pub first: u32,
    pub scalars: u32,
    /// The size of the narrowest number that is accessed.
    scalar_bytes: u32,
    pub has_atomics: bool,
}

impl<'ctx> Accesses<'ctx> {
    pub fn of(code: &[Value<'ctx>], has_minimum_precision: bool) -> Self {
        let size = |ty| memory::size_of(ty, has_minimum_precision).max(1);
        let uses = Vec::from_iter(code.iter().filter_map(|&instruction| {
            let pointer = memory::accessed(instruction)?;
            let (kind, value) = match instruction.opcode()? {
                Load => (Kind::Read, instruction),
                Store => (Kind::Write, instruction.operand(0)?),
                _ => (Kind::Atomic, instruction.operand(1)?),
            };
            Some((instruction, pointer, pointer.base_pointer(), kind, value.ty()))
        }));
        let (mut variables, mut accesses) = (Vec::<Variable<'ctx>>::new(), Vec::new());
        let mut total = 0u32;
        for &(instruction, pointer, global, kind, ty) in &uses {
            let Some(whole) = global.global_type() else { continue };
            let known = variables.iter().copied().find(|variable| variable.global == global);
            let variable = known.unwrap_or_else(|| {
                let mut own = uses.iter().filter(|it| it.2 == global);
                let scalar_bytes = own.clone().map(|it| size(it.4.scalar())).min().unwrap_or(1);
                let (first, scalars) = (total, size(whole).div_ceil(scalar_bytes));
                let has_atomics = own.any(|it| it.3 == Kind::Atomic);
                total = total.saturating_add(scalars);
                variables.push(Variable { global, first, scalars, scalar_bytes, has_atomics });
                variables[variables.len() - 1]
            });
            let scalars = size(ty).div_ceil(variable.scalar_bytes);
            accesses.push(Access {
                instruction,
                pointer,
                kind,
                scalars,
                variable,
                has_minimum_precision,
            });
        }
        Self { all: accesses, scalars: total }
    }
}

impl<'ctx> Access<'ctx> {
    /// Where it begins, in scalars from the start of its variable.
    pub fn first_scalar(&self, builder: &Builder<'ctx>) -> Result<IntValue<'ctx>> {
        let (steps, scalar_bytes) = (memory::steps(self.pointer), self.variable.scalar_bytes);
        let (mut constant, mut terms) = (0u32, Vec::new());
        for step in steps {
            match step.constant_offset(self.has_minimum_precision) {
                Some(offset) => constant = constant.wrapping_add(offset),
                None => terms.extend(
                    step.index
                        .as_int()
                        .zip(Some(memory::size_of(step.member, self.has_minimum_precision))),
                ),
            }
        }
        // With opaque pointers LLVM may count in bytes.
        let unit =
            if terms.iter().all(|term| term.1 % scalar_bytes == 0) { scalar_bytes } else { 1 };
        let mut sum = None;
        for (index, stride) in terms {
            let mut term = builder.build_int_cast(index, builder.context().i32_type(), "")?;
            if stride != unit {
                term = builder.build_int_mul(term, builder.u32(stride / unit), "")?;
            }
            sum = Some(sum.map_or(Ok(term), |sum| builder.build_int_add(sum, term, ""))?);
        }
        let constant = constant.cast_signed().wrapping_div(unit.cast_signed()).cast_unsigned();
        let sum = sum.map_or(Ok(builder.u32(constant)), |sum| builder.offset(sum, constant))?;
        match scalar_bytes / unit {
            1 => Ok(sum),
            bytes => Ok(builder.build_int_unsigned_div(sum, builder.u32(bytes), "")?),
        }
    }

    /// Whether the earlier value matters, and has to come from the shader.
    pub fn needs_value(&self) -> bool {
        let operation = self.instruction.as_instruction().and_then(|it| it.get_atomic_rmw_bin_op());
        let only_replaces = operation == Some(Xchg) && !self.instruction.is_used();
        let has_initial_value = self.variable.global.initializer().is_some_and(|it| !it.is_undef());
        self.kind != Kind::Write && !only_replaces && !has_initial_value
    }

    /// How a message begins, and whether that takes the scalar's number.
    pub fn describe(&self) -> (String, bool) {
        let Variable { global, scalars, .. } = self.variable;
        let verb = match self.kind {
            Kind::Read => "read",
            Kind::Atomic => "atomic operation",
            Kind::Write => "write",
        };
        let name =
            variable_name(global).map(|name| format!("the group-shared `{}`", escape(&name)));
        let name = name.unwrap_or("group-shared memory".into());
        let is_plain = |ty: Type<'_>| match ty.kind() {
            TypeKind::Array(element, _) => element.element_count() == 0,
            _ => false,
        };
        let is_flattened = [".1dim", ".v"].iter().any(|it| global.name().contains(it));
        let unit = if global.global_type().is_some_and(is_plain) && !is_flattened {
            "index"
        } else {
            "scalar"
        };
        match scalars {
            1 => (format!("{verb} of {name}"), false),
            _ => (format!("{verb} at {unit} %u of {name}"), true),
        }
    }
}
