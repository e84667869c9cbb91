//! Replaces the magic constants that engines plant in order to patch them later.
//!
//! Godot leaves `0x456789NN` as a plain operand. O3DE stores it to a volatile local, so that the
//! compiler cannot fold it; before O3DE's own tool has run, that store has only the number `NN`.

use inkwell::values::InstructionOpcode::{Alloca, BitCast, Load, Phi, Select, Store, Switch};
use rustc_hash::{FxHashMap, FxHashSet};

use super::PASS;
use super::assignment::{Assignment, Target};
use super::literal::Literal;
use super::reads::is_used_as_float;
use super::slot::Slot;
use crate::Result;
use crate::dxil::{Call, ComponentType, Lookup, Shader};
use crate::llvm::{TypeKind, Value};
use crate::passes::optimizer::emit::basic;

/// An engine's placeholders differ only in these bits, which alone are too common to be one.
const NUMBER_BITS: u64 = 0xFF;

/// An instruction, and the index of one of its operands.
type Use<'ctx> = (Value<'ctx>, u32);

#[derive(Default)]
pub struct Placeholders<'ctx> {
    operands: Vec<(Use<'ctx>, Value<'ctx>)>,
    /// Global variables, with their new contents.
    tables: Vec<(Value<'ctx>, Value<'ctx>)>,
    /// Those of the same engine that get no value, and so must not be folded.
    pub others: Vec<Use<'ctx>>,
}

impl<'ctx> Placeholders<'ctx> {
    /// Finds all before any is replaced, so that one's value is never taken for another.
    pub fn find(
        shader: &Shader<'ctx>,
        assignments: &[Assignment],
        lookups: &mut Vec<Lookup>,
    ) -> Result<Self> {
        let mut search = Search::new(shader, assignments)?;
        let mut found = Self::default();
        if search.wanted.is_empty() {
            return Ok(found);
        }
        for user in shader.module().instructions() {
            for (index, operand) in (0..).zip(user.operands()).filter(|it| may_vary(user, it.0)) {
                match search.replacement(operand, Some(user))? {
                    Some(value) => found.operands.push(((user, index), value)),
                    None if search.is_relative(operand) => found.others.push((user, index)),
                    None => {}
                }
            }
        }
        for table in shader.module().get_globals().map(Value::from) {
            let contents = table.initializer().map(|it| search.replacement(it, None));
            found.tables.extend(contents.transpose()?.flatten().map(|it| (table, it)));
        }
        for Assignment { text, target, .. } in assignments {
            let Target::Placeholder(magic) = target else { continue };
            let what = if *magic > NUMBER_BITS { "no code has" } else { "no volatile local gets" };
            lookups.push(match search.met.contains(magic) {
                true => Lookup::found(PASS, text),
                false => Lookup::missed(PASS, text, format!("{PASS}: {what} `{text}`"), None),
            });
        }
        Ok(found)
    }

    pub fn is_empty(&self) -> bool {
        self.operands.is_empty() && self.tables.is_empty()
    }

    pub fn replace(&self) -> Result<()> {
        for &((user, index), value) in &self.operands {
            user.set_operand(index, value);
            for access in accesses_beside(user).into_iter().filter_map(Value::as_instruction) {
                // It fails only for other instructions.
                _ = access.set_volatile(false);
            }
        }
        for &(table, contents) in &self.tables {
            let contents = basic(contents)?;
            table.as_global().inspect(|table| table.set_initializer(&contents));
        }
        Ok(())
    }
}

struct Search<'a, 'ctx> {
    shader: &'a Shader<'ctx>,
    wanted: FxHashMap<u64, &'a Assignment>,
    met: FxHashSet<u64>,
}

impl<'a, 'ctx> Search<'a, 'ctx> {
    fn new(shader: &'a Shader<'ctx>, assignments: &'a [Assignment]) -> Result<Self> {
        let mut wanted = FxHashMap::default();
        for assignment in assignments {
            if let Target::Placeholder(magic) = assignment.target
                && let Some(earlier) = wanted.insert(magic, assignment)
                && earlier.values != assignment.values
            {
                return Err(assignment.refusal("is given two different values"));
            }
        }
        Ok(Self { shader, wanted, met: FxHashSet::default() })
    }

    fn is_relative(&self, operand: Value<'_>) -> bool {
        let is_kin = |bits: u64| self.wanted.keys().any(|magic| magic ^ bits <= NUMBER_BITS);
        operand.as_u64().is_some_and(|bits| bits > u16::MAX.into() && is_kin(bits))
    }

    /// What a constant becomes, if it is or holds a placeholder. A table has no `user`.
    fn replacement(
        &mut self,
        constant: Value<'ctx>,
        user: Option<Value<'ctx>>,
    ) -> Result<Option<Value<'ctx>>> {
        // The structures among operands describe resources.
        if matches!(constant.ty().kind(), TypeKind::Array(..) | TypeKind::Vector(..)) {
            let mut elements = Vec::from_iter((0..).map_while(|index| constant.element(index)));
            let mut is_changed = false;
            for element in &mut elements {
                if let Some(new) = self.replacement(*element, user)? {
                    (*element, is_changed) = (new, true);
                }
            }
            return Ok(is_changed.then(|| constant.ty().sequence(&elements)));
        }
        let Some((magic, size)) = bits_of(constant) else { return Ok(None) };
        let is_planted = || magic > NUMBER_BITS || user.is_some_and(is_volatile_store);
        let Some(&assignment) = self.wanted.get(&magic).filter(|_| is_planted()) else {
            return Ok(None);
        };
        self.met.insert(magic);

        let (literal, is_float) = (assignment.values[0], constant.as_f64().is_some());
        let takes_float = matches!(literal, Literal::Float(_)) && user.is_some_and(makes_a_float);
        let context = self.shader.context();
        let (integer, ty) = match (size, is_float || takes_float) {
            (4, true) => (context.i32_type(), ComponentType::F32),
            (4, false) => (context.i32_type(), ComponentType::U32),
            (_, true) => (context.i64_type(), ComponentType::F64),
            (_, false) => (context.i64_type(), ComponentType::U64),
        };
        let slot = Slot::unreflected(0, size, ty);
        let misfit = || assignment.refusal(format!("is {slot}, which cannot hold that value"));
        let bits = integer.const_int(slot.encode(literal).ok_or_else(misfit)?.bits, false);
        Ok(Some(Value::from(bits).reinterpreted(constant.ty())))
    }
}

/// The bits of a number of 4 or 8 bytes, and its size.
fn bits_of(constant: Value<'_>) -> Option<(u64, u32)> {
    match constant.ty().kind() {
        TypeKind::Integer(bits @ (32 | 64)) => Some((constant.as_u64()?, bits / 8)),
        TypeKind::Float(32) => Some(((constant.as_f64()? as f32).to_bits().into(), 4)),
        TypeKind::Float(64) => Some((constant.as_f64()?.to_bits(), 8)),
        _ => None,
    }
}

/// Opcodes, labels and sizes are part of their instruction.
fn may_vary(user: Value<'_>, index: u32) -> bool {
    match user.opcode() {
        Some(Switch) => index == 0,
        Some(Alloca) => false,
        _ => index != 0 || Call::of(user).is_none(),
    }
}

fn is_volatile_store(user: Value<'_>) -> bool {
    user.opcode() == Some(Store)
        && user.as_instruction().is_some_and(|it| it.get_volatile() == Ok(true))
}

/// Whether the integer that `user` takes is the bits of a float.
fn makes_a_float(user: Value<'_>) -> bool {
    match user.opcode() {
        Some(BitCast | Phi | Select) => is_used_as_float(user),
        _ => accesses_beside(user).into_iter().any(is_used_as_float),
    }
}

/// If `store` is one, all loads and stores of the variable that it writes.
fn accesses_beside(store: Value<'_>) -> Vec<Value<'_>> {
    let variable = store.operand(1).filter(|_| store.opcode() == Some(Store));
    let variable = variable.map(Value::base_pointer);
    let (mut accesses, mut pending) = (Vec::new(), Vec::from_iter(variable));
    let mut seen = FxHashSet::default();
    while let Some(pointer) = pending.pop() {
        for user in pointer.users().into_iter().filter(|&it| seen.insert(it)) {
            match user.opcode() {
                Some(Load | Store) => accesses.push(user),
                _ if Some(user.base_pointer()) == variable => pending.push(user),
                _ => {}
            }
        }
    }
    accesses
}
