//! One signature of one stage, as it is being trimmed.

use std::slice;

use crate::Result;
use crate::analysis::linkage::Row;
use crate::analysis::signature_use::{Signature, SignatureAccess};
use crate::dxil::{Call, EntryPoint, OutputStore, Shader, SignatureElement, Stage};
use crate::pass::Outcome;

#[derive(Clone)]
pub struct Side {
    signature: Signature,
    /// They keep their old ids until they are applied.
    pub elements: Vec<SignatureElement>,
    /// For each element that must stay, the columns whose values matter.
    pub needed_columns: Vec<Option<u32>>,
    pub has_lost_any: bool,
    pub has_minimum_precision: bool,
    is_absent: bool,
}

impl Side {
    /// Stands for a stage that is not there.
    pub fn empty(signature: Signature) -> Self {
        let (elements, needed_columns) = Default::default();
        Self {
            signature,
            elements,
            needed_columns,
            has_lost_any: false,
            has_minimum_precision: true,
            is_absent: true,
        }
    }

    /// The signature, with what the shader itself reads of it.
    pub fn of(shader: &Shader<'_>, signature: Signature) -> Result<Self> {
        let mut entry = shader.entry_points()?.swap_remove(0);
        let elements = signature.of(&mut entry).clone();
        // A hull shader with no function of its own passes its control points through.
        let passes_all = entry.stage == Stage::Hull && entry.function.is_none();
        let mut needed_columns = vec![passes_all.then_some(u32::MAX); elements.len()];
        for (call, _) in accesses(&entry, signature).filter(|&(_, is_read)| is_read) {
            let id = call.arguments().next().and_then(|id| id.as_u32());
            let columns = SignatureAccess::of(call).and_then(|it| 1u32.checked_shl(it.column));
            if let Some(index) = elements.iter().position(|element| Some(element.id) == id) {
                *needed_columns[index].get_or_insert(0) |= columns.unwrap_or(u32::MAX);
            }
        }
        let has_minimum_precision = shader.has_minimum_precision()?;
        Ok(Self {
            elements,
            needed_columns,
            has_minimum_precision,
            is_absent: false,
            ..Self::empty(signature)
        })
    }

    /// Comes to need what the next stage needs. Returns whether that is more than before.
    pub fn supply(&mut self, next: &Self) -> bool {
        self.need(next, |own, other, columns| {
            let [own, other] = [own, other].map(|it| it.start_column.unwrap_or(0) & 3);
            // After a mesh shader the two start anywhere, and their first columns correspond.
            columns | ((columns & 0xf) << other >> own)
        })
    }

    /// Comes to declare what the stage before does. Returns whether that is more than before.
    pub fn declare_like(&mut self, before: &Self) -> bool {
        self.need(before, |_, _, _| 0)
    }

    fn need(
        &mut self,
        other: &Self,
        convert: impl Fn(&SignatureElement, &SignatureElement, u32) -> u32,
    ) -> bool {
        let before = self.needed_columns.clone();
        for (own, needed) in self.elements.iter().zip(&mut self.needed_columns) {
            for (element, &columns) in other.elements.iter().zip(&other.needed_columns) {
                let meet = Row::all(slice::from_ref(element))
                    .any(|row| row.counterpart(slice::from_ref(own)).is_some());
                if let Some(columns) = columns.filter(|_| meet) {
                    *needed.get_or_insert(0) |= convert(own, element, columns);
                }
            }
        }
        self.needed_columns != before
    }

    pub fn drop_unneeded(&mut self) {
        self.has_lost_any |= self.needed_columns.contains(&None);
        let mut needs = self.needed_columns.iter();
        self.elements.retain(|_| needs.next().is_some_and(Option::is_some));
        self.needed_columns.retain(Option::is_some);
    }

    /// Makes the shader's signature, loads and stores follow. A column that stays though nobody
    /// reads it is given zero, which frees the code that computed it.
    pub fn apply(&self, shader: &mut Shader<'_>) -> Result<Outcome> {
        if self.is_absent {
            return Ok(Outcome::Unchanged);
        }
        let mut entry = shader.entry_points()?.swap_remove(0);
        let (builder, mut outcome) = (shader.builder(), Outcome::Unchanged);
        for (call, _) in accesses(&entry, self.signature).collect::<Vec<_>>() {
            let Some(id) = call.each_operand().next() else { continue };
            let old_id = id.constant()?;
            let Some(index) = self.elements.iter().position(|element| element.id == old_id) else {
                call.erase();
                continue;
            };
            let is_unread = |store: &OutputStore<'_>| {
                self.needed_columns[index]
                    .is_some_and(|it| it.checked_shr(store.column).is_some_and(|it| it & 1 == 0))
            };
            if let Some(store) =
                OutputStore::of(call)?.filter(|it| is_unread(it) && !it.value.is_constant())
            {
                store.stored().set(store.value.ty().zero());
                outcome = Outcome::Changed;
            }
            id.set(builder.u32(index as u32));
        }
        let renumbered =
            (0..).zip(&self.elements).map(|(id, it)| SignatureElement { id, ..it.clone() });
        let renumbered: Vec<_> = renumbered.collect();
        if *self.signature.of(&mut entry) == renumbered {
            return Ok(outcome);
        }
        *self.signature.of(&mut entry) = renumbered;
        shader.update_entry_point(&entry);
        shader.forget_dependences(entry.stage);
        Ok(Outcome::Changed)
    }
}

/// Each call that accesses the signature, and whether it reads.
fn accesses<'ctx>(
    entry: &EntryPoint<'ctx>,
    signature: Signature,
) -> impl Iterator<Item = (Call<'ctx>, bool)> + use<'ctx> {
    let stage = entry.stage;
    entry.calls().filter_map(move |call| {
        let (accessed, is_read) = Signature::accessed_by(call.op(), stage)?;
        (accessed == signature).then_some((call, is_read))
    })
}
