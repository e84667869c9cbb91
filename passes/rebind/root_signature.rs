//! Makes embedded root signatures follow the resources. Each parameter keeps its index, and each
//! descriptor its place in its table, so the application binds as it did.

use std::{iter, mem};

use super::moves::Moves;
use super::overlap;
use crate::container::root_signature::{ParameterKind, Range, Visibility};
use crate::container::{RootSignature, RootSignatureSite};
use crate::dxil::resources::{Binding, ResourceClass};
use crate::dxil::{Shader, Verdict, range_binding, root_bindings, share_a_stage};
use crate::{Error, Result};

/// Returns whether any was edited.
pub fn follow(shader: &mut Shader<'_>, moves: &mut Moves<'_>) -> Result<bool> {
    let mut editor = Editor { moves };
    let mut is_edited = false;
    shader.edit_root_signatures(|site, signature| {
        let original = signature.clone();
        editor.edit(signature)?;
        if *signature == original {
            return Ok(Verdict::Keep);
        }
        is_edited = true;
        refuse_overlap(site, signature)?;
        let reserved = root_bindings(signature)
            .find(|bound| bound.binding.space >= RootSignature::FIRST_RESERVED_SPACE);
        Ok(reserved.map_or(Verdict::Keep, |bound| {
            Verdict::Drop(format!("it cannot bind the reserved space {:#X}", bound.binding.space))
        }))
    })?;
    Ok(is_edited)
}

struct Editor<'a, 'rules> {
    moves: &'a mut Moves<'rules>,
}

impl Editor<'_, '_> {
    fn edit(&mut self, signature: &mut RootSignature) -> Result<()> {
        use ResourceClass::{CBuffer, Sampler, Srv, Uav};
        for parameter in &mut signature.parameters {
            let seen_by = parameter.visibility;
            match &mut parameter.kind {
                ParameterKind::Table(ranges) => self.move_table(ranges, seen_by)?,
                ParameterKind::Constants { register, space, .. } => {
                    self.move_one(CBuffer, register, space, seen_by)?
                }
                ParameterKind::Cbv(view) => {
                    self.move_one(CBuffer, &mut view.register, &mut view.space, seen_by)?
                }
                ParameterKind::Srv(view) => {
                    self.move_one(Srv, &mut view.register, &mut view.space, seen_by)?
                }
                ParameterKind::Uav(view) => {
                    self.move_one(Uav, &mut view.register, &mut view.space, seen_by)?
                }
            }
        }
        for sampler in &mut signature.static_samplers {
            self.move_one(Sampler, &mut sampler.register, &mut sampler.space, sampler.visibility)?;
        }
        Ok(())
    }

    fn move_one(
        &mut self,
        class: ResourceClass,
        register: &mut u32,
        space: &mut u32,
        seen_by: Visibility,
    ) -> Result<()> {
        let pieces = self.moves.pieces_of(class, Binding::single(*register, *space), seen_by)?;
        (*register, *space) = (pieces[0].lower_bound, pieces[0].space);
        Ok(())
    }

    /// A range's later pieces each follow the one before, so they fill just what it filled.
    fn move_table(&mut self, ranges: &mut Vec<Range>, seen_by: Visibility) -> Result<()> {
        for range in mem::take(ranges) {
            let (class, registers) = range_binding(&range);
            let pieces = self.moves.pieces_of(class, registers, seen_by)?;
            let offsets = iter::once(range.offset).chain(iter::repeat(Range::APPEND));
            ranges.extend(pieces.into_iter().zip(offsets).map(|(piece, offset)| Range {
                count: piece.size,
                register: piece.lower_bound,
                space: piece.space,
                offset,
                ..range
            }));
        }
        Ok(())
    }
}

fn refuse_overlap(site: RootSignatureSite<'_>, signature: &RootSignature) -> Result<()> {
    let bound: Vec<_> = root_bindings(signature).collect();
    let ranges = bound.iter().map(|bound| Some((bound.class, bound.binding)));
    let found = overlap::find(ranges, |left, right| {
        share_a_stage(bound[left].visibility, bound[right].visibility)
    });
    let Some((left, right)) = found.map(|(left, right)| (bound[left], bound[right])) else {
        return Ok(());
    };
    let owners = if left.owner == right.owner {
        format!("two ranges of {}", left.owner)
    } else {
        format!("{} and {}", left.owner, right.owner)
    };
    Err(Error::Refused(format!(
        "{owners} of {site} would overlap at {}",
        right.binding.to_hlsl(right.class)
    )))
}
