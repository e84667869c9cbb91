//! The types that variables and memory may have.

use rustc_hash::FxHashSet;

use crate::analysis::validation::rule::{Checked, fault, require};
use crate::analysis::validation::subject::{Subject, without_arrays};
use crate::llvm::{Type, TypeKind};

/// The only structures of DXIL's own that may be stored.
const STORABLE: [&str; 3] = ["dx.types.Handle", "dx.types.HitObject", "dx.types.LinAlgMatrix"];

pub struct Types<'ctx> {
    is_library: bool,
    has_vectors: bool,
    /// What was found fit to be a field or an element.
    known: FxHashSet<Type<'ctx>>,
}

impl<'ctx> Types<'ctx> {
    pub fn new(subject: &Subject<'_, 'ctx>) -> Self {
        Self {
            is_library: subject.is_library,
            has_vectors: subject.model >= 9,
            known: FxHashSet::default(),
        }
    }

    /// Checks the type of a variable, or of what is loaded, stored or pointed at.
    pub fn check(&mut self, ty: Type<'ctx>) -> Checked {
        if self.known.contains(&ty) {
            return Ok(());
        }
        let held = match ty.kind() {
            TypeKind::Pointer(Some(pointee)) => pointee,
            TypeKind::Pointer(None) => return Ok(()),
            _ => ty,
        };
        if let TypeKind::Array(element, _) = held.kind() {
            let is_flat = without_arrays(element) == element;
            require!(
                is_flat,
                Type,
                "`{held}` has several dimensions, which DXIL allows only within a structure"
            );
        }
        self.check_member(held)
    }

    fn check_member(&mut self, member: Type<'ctx>) -> Checked {
        let mut pending = vec![member];
        let mut seen = FxHashSet::default();
        while let Some(ty) = pending.pop().map(without_arrays) {
            if self.known.contains(&ty) || !seen.insert(ty) {
                continue;
            }
            match ty.kind() {
                TypeKind::Integer(bits) => check_width(bits)?,
                TypeKind::Float(_) => {}
                TypeKind::Pointer(_) => {
                    return Err(fault!(Type, "memory cannot hold the pointer `{ty}`"));
                }
                TypeKind::Struct(fields) => {
                    match ty.struct_name().filter(|it| it.starts_with("dx.")) {
                        Some(name) => require!(
                            STORABLE.iter().any(|start| name.starts_with(start)),
                            Type,
                            "memory cannot hold `{name}`: names that start with `dx.` are for operations"
                        ),
                        None => pending.extend(fields),
                    }
                }
                _ if self.is_library => {}
                TypeKind::Vector(_, length) => require!(
                    self.has_vectors && length > 1,
                    Type,
                    "`{ty}` is a vector, which needs shader model 6.9 and two elements"
                ),
                _ => return Err(fault!(Type, "DXIL has no type `{ty}`")),
            }
        }
        self.known.extend(seen);
        Ok(())
    }
}

pub fn check_width(bits: u32) -> Checked {
    require!(
        matches!(bits, 1 | 8 | 16 | 32 | 64),
        Type,
        "DXIL has no `i{bits}`; -passes=legalize widens it"
    );
    Ok(())
}
