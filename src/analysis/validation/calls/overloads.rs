//! Whether a call goes to the function that performs its operation.

use inkwell::values::FunctionValue;

use super::prototypes::{self, SCALARS, STRUCTURES};
use crate::analysis::validation::rule::{Checked, fault, require};
use crate::analysis::validation::subject::{Subject, is_struct, pointee};
use crate::dxil::Op;
use crate::llvm::{Type, TypeKind, Value};

pub fn check(
    subject: &Subject<'_, '_>,
    op: Op,
    call: Value<'_>,
    callee: FunctionValue<'_>,
) -> Checked {
    let callee_name = Value::from(callee).name().into_owned();
    let (name, family) = (op.name(), op.family());
    let suffix = callee_name["dx.op.".len()..]
        .strip_prefix(family)
        .filter(|it| it.is_empty() || it.starts_with('.'));
    let suffix = suffix.ok_or_else(|| {
        fault!(Opcode, "the operation {} is {name}, which is a call to `dx.op.{family}`", op as u32)
    })?;
    // The opcode comes first and the callee last.
    let (count, expected) = (call.operand_count() as usize - 2, op.operand_names().len());
    require!(
        count == expected && !callee.get_type().is_var_arg(),
        Overload,
        "{name} takes {expected} operands after the opcode, not {count}"
    );

    let (overloads, letters) = prototypes::of(op);
    let types =
        || letters.clone().zip([call].into_iter().chain(call.operands().skip(1)).map(Value::ty));
    let overload = types().find_map(|(letter, ty)| match (letter, ty.kind()) {
        ('R' | 'C' | 'Q', TypeKind::Struct(fields)) => fields.first().copied(),
        ('o' | 'R' | 'C' | 'Q', _) => Some(ty),
        _ => None,
    });
    let own_suffix =
        overload.map(|overload| allowed(subject, op, overloads, overload)).transpose()?;
    if overloads != "*" {
        let own_suffix = own_suffix.as_ref().map_or(String::new(), |suffix| format!(".{suffix}"));
        require!(
            suffix == own_suffix,
            Overload,
            "for these types the function is `dx.op.{family}{own_suffix}`"
        );
    }

    let overload = Overload { ty: overload, suffix: own_suffix.unwrap_or_default() };
    let roles = ["result"].iter().chain(op.operand_names());
    for ((letter, ty), role) in types().zip(roles) {
        if let Some(expected) = overload.mismatch(subject, letter, ty) {
            return Err(fault!(Overload, "the `{role}` of {name} must be `{expected}`"));
        }
    }
    Ok(())
}

fn scalar(ty: Type<'_>) -> Option<(char, &'static str, &'static str)> {
    let index = match ty.kind() {
        TypeKind::Integer(1) => 0,
        TypeKind::Integer(bits @ (8 | 16 | 32 | 64)) => bits.ilog2() - 2,
        TypeKind::Float(bits) => bits.ilog2() + 1,
        _ => return None,
    };
    Some(SCALARS[index as usize])
}

fn lanes(ty: Type<'_>) -> Option<u32> {
    if let TypeKind::Vector(_, lanes) = ty.kind() { Some(lanes) } else { None }
}

/// What the overload adds to the function's name, if the operation has it.
fn allowed(subject: &Subject<'_, '_>, op: Op, overloads: &str, ty: Type<'_>) -> Checked<String> {
    let name = op.name();
    if overloads == "*" {
        let is_opaque = ty.kind() == TypeKind::Pointer(None);
        require!(
            is_opaque || is_struct(pointee(ty).unwrap_or(ty)),
            Overload,
            "{name} takes a structure, not `{ty}`"
        );
        return Ok(String::new());
    }
    let found = scalar(ty.scalar())
        .filter(|it| overloads.contains(it.0) && (lanes(ty).is_none() || overloads.contains('<')));
    let (.., suffix) = found.ok_or_else(|| {
        let known = SCALARS.iter().filter(|it| overloads.contains(it.0)).map(|it| it.1);
        fault!(
            Overload,
            "{name} has no overload for `{ty}`, only for {}",
            Vec::from_iter(known).join(", ")
        )
    })?;
    let Some(lanes) = lanes(ty) else { return Ok(suffix.into()) };
    require!(subject.model >= 9, OperationModel, "operations on vectors need shader model 6.9");
    Ok(format!("v{lanes}{suffix}"))
}

struct Overload<'ctx> {
    ty: Option<Type<'ctx>>,
    suffix: String,
}

impl<'ctx> Overload<'ctx> {
    /// The type that `letter` stands for, unless `ty` is that.
    fn mismatch(&self, subject: &Subject<'_, '_>, letter: char, ty: Type<'ctx>) -> Option<String> {
        let same_as = |expected: Type<'ctx>| (ty != expected).then(|| expected.to_string());
        let structure = |name: &str| {
            let found = ty.struct_name();
            (found.as_deref().and_then(|it| it.strip_prefix("dx.types.")) != Some(name))
                .then(|| format!("%dx.types.{name}"))
        };
        let numbers = |letter: char, count: Option<u32>| {
            let expected = SCALARS.iter().find(|it| it.0 == letter)?;
            (scalar(ty.scalar()) != Some(*expected) || lanes(ty) != count).then(|| {
                count.map_or(expected.1.into(), |count| format!("<{count} x {}>", expected.1))
            })
        };
        let suffix = &self.suffix;
        match letter {
            'v' => (ty.kind() != TypeKind::Void).then(|| "void".into()),
            'o' => same_as(self.ty?),
            'e' => same_as(self.ty?.scalar()),
            '?' => numbers('1', lanes(self.ty?)),
            '#' => numbers('i', lanes(self.ty?)),
            'R' => structure(&format!("ResRet.{suffix}")),
            'Q' => structure(&format!("four{suffix}")),
            // A row holds eight numbers of 16 bits.
            'C' if suffix.ends_with("16") && !subject.has_minimum_precision => {
                structure(&format!("CBufRet.{suffix}.8"))
            }
            'C' => structure(&format!("CBufRet.{suffix}")),
            _ => match STRUCTURES.iter().find(|it| it.0 == letter) {
                Some((_, name)) => structure(name),
                None => numbers(letter, None),
            },
        }
    }
}
