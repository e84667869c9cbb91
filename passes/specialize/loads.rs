//! Replaces what is loaded from constant buffers.

use inkwell::IntPredicate::EQ;

use super::choice::Chooser;
use super::constants::{Bytes, Constants, Word};
use super::index::forms;
use super::reach::Reach;
use super::reads::{Read, reads};
use crate::dxil::resources::Resource;
use crate::dxil::{Call, Operands, Shader};
use crate::llvm::Value;
use crate::llvm::optimizer::build_copy;
use crate::passes::optimizer::emit::Emitter;
use crate::{Error, Result};

/// The constants that a read may meet in one buffer.
#[derive(PartialEq)]
enum Met {
    /// The same, wherever it reads.
    Always(Word),
    /// By the read's index.
    Sometimes(Vec<(u32, Word)>),
}

/// Makes every read of the constants give them. Tells whether there was one.
pub fn replace(
    shader: &Shader<'_>,
    constants: &Constants,
    warnings: &mut Vec<String>,
) -> Result<bool> {
    let (map, emitter) = (shader.resource_map()?, Emitter::new(shader));
    let group_size = shader.entry_points()?[0].group_size();
    let mut changed = false;
    for read in Vec::from_iter(reads(shader)) {
        let buffers = Vec::from_iter(map.resources_of(read.handle()));
        for buffer in buffers.iter().filter(|it| it.binding.is_some() && it.is_constant_buffer()) {
            let mut elements = met(&read, buffer, constants, group_size, warnings);
            if elements.is_empty() {
                continue;
            }
            let unclear =
                || Error::Refused(format!("cannot tell when `{}` reads {buffer}", read.value));
            if buffers.len() > 1 {
                return Err(unclear());
            }
            let are_all_alike = buffer.binding.is_some_and(|it| it.size as usize == elements.len())
                && elements.iter().all(|(_, met)| *met == elements[0].1);
            let selector = match are_all_alike {
                true => None,
                false => Some(selector(read.handle(), buffer).ok_or_else(unclear)?),
            };
            if let Some((index, first)) = selector {
                let may_be = |element: u32| {
                    index.as_u32().is_none_or(|it| it.wrapping_sub(first) == element)
                };
                elements.retain(|&(element, _)| may_be(element));
            } else {
                elements.truncate(1);
            }
            if !elements.is_empty() {
                substitute(shader, &emitter, &read, selector, &elements)?;
                changed = true;
            }
        }
    }
    Ok(changed)
}

/// What the read meets in each buffer of an array that has something for it.
fn met(
    read: &Read<'_>,
    buffer: &Resource<'_>,
    constants: &Constants,
    group_size: Option<[u32; 3]>,
    warnings: &mut Vec<String>,
) -> Vec<(u32, Met)> {
    let mut elements = constants.buffers.range((buffer.id, 0)..=(buffer.id, u32::MAX)).peekable();
    if elements.peek().is_none() {
        return Vec::new();
    }
    let layout = constants.layouts.get(&buffer.id).map(Vec::as_slice);
    let forms = forms(read.index(), group_size);
    let Reach { offsets, neighbour } = Reach::of(read, &forms, layout, buffer.ty.cbuffer_size);
    let path = |offset: u32| Some(&layout?.iter().find(|it| it.offset == offset)?.path);
    // Shaders declare an array of one element to index a buffer of any length.
    let is_bounded = offsets.len() > 1 || read.index().is_constant();
    let in_element = |(&(_, element), bytes): (_, &Bytes)| {
        let word = |&offset: &u32| read.index_for(offset).zip(bytes.word(offset, read.size));
        let words = Vec::from_iter(offsets.iter().filter_map(word));
        let &(_, first) = words.first()?;
        let is_always =
            is_bounded && words.len() == offsets.len() && words.iter().all(|it| it.1 == first);
        let differs = |&offset: &u32| is_always && bytes.word(offset, read.size) != Some(first);
        let paths = neighbour.filter(differs).and_then(|it| path(*offsets.last()?).zip(path(it)));
        warnings.extend(paths.map(|(last, next)| {
            format!(
                "specialize: an indexed load was folded, on the assumption that its index ends at \
                 `{last}` and does not run on into `{next}`"
            )
        }));
        Some((element, if is_always { Met::Always(first) } else { Met::Sometimes(words) }))
    };
    elements.filter_map(in_element).collect()
}

/// For an array of buffers, the index from which a handle is made, and that of the first buffer.
fn selector<'ctx>(handle: Value<'ctx>, buffer: &Resource<'ctx>) -> Option<(Value<'ctx>, u32)> {
    match Call::of(handle)?.operands() {
        Operands::AnnotateHandle { res, .. } => selector(res.get(), buffer),
        Operands::CreateHandleForLib { Resource: resource, .. } => {
            let address = resource.get().operand(0).filter(|it| it.operand_count() == 3)?;
            Some((address.operand(2)?, 0))
        }
        Operands::CreateHandle { index, .. } | Operands::CreateHandleFromBinding { index, .. } => {
            Some((index.get(), buffer.binding?.lower_bound))
        }
        _ => None,
    }
}

fn substitute<'ctx>(
    shader: &Shader<'ctx>,
    emitter: &Emitter<'ctx>,
    read: &Read<'ctx>,
    selector: Option<(Value<'ctx>, u32)>,
    elements: &[(u32, Met)],
) -> Result<()> {
    // The new code uses a copy of the read, so that all uses of the original can be replaced.
    let loaded = build_copy(emitter.before(read.value), read.value);
    let chooser = Chooser { shader, emitter, read, loaded };
    let mut value = loaded;
    for (element, met) in elements {
        let own = match met {
            Met::Always(word) => chooser.merged(*word)?,
            Met::Sometimes(words) => chooser.by_index(words)?,
        };
        value = match selector.filter(|(index, _)| !index.is_constant()) {
            Some((index, first)) => {
                let number = index.ty().integer(first.wrapping_add(*element).into());
                emitter.select(emitter.compare(EQ, index, number)?, own, value)?
            }
            None => own,
        };
    }
    read.value.replace_all_uses_with(value);
    Ok(())
}
