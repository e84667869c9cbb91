//! The order of metadata. LLVM 16 sorts it by kind. DXC writes each node after its operands, so
//! that only a cycle refers forward, and a reader can count on that.

use crate::bitcode::codes::metadata::*;
use crate::bitcode::stream::Records;
use crate::bitcode::{Error, Result};

const UNSEEN: u64 = u64::MAX;
/// A node whose operands are being numbered.
const OPEN: u64 = u64::MAX - 1;

/// The new numbers of the module's metadata. What no root reaches is left out.
pub struct Numbering {
    /// By old number.
    new: Vec<u64>,
    /// The old numbers, in the new order.
    pub order: Vec<usize>,
}

impl Numbering {
    /// Numbers all that `roots` reach. `convert` gives a record its 3.7 form when it is reached.
    pub fn new<'a>(
        records: &mut Records<'a>,
        roots: impl Iterator<Item = u64>,
        mut convert: impl FnMut(&mut Records<'a>, usize) -> Result<()>,
    ) -> Result<Self> {
        let mut numbering = Self { new: vec![UNSEEN; records.len()], order: Vec::new() };
        // Each open node, with how many of its references have been followed.
        let mut path = Vec::new();
        for root in roots {
            let mut reached = Some(root);
            loop {
                if let Some(old) = reached {
                    let state = numbering.new.get_mut(old as usize).ok_or(DANGLING)?;
                    if *state == UNSEEN {
                        *state = OPEN;
                        convert(records, old as usize)?;
                        path.push((old as usize, 0));
                    }
                }
                let Some((node, followed)) = path.last_mut() else { break };
                let (code, operands) = records.get(*node);
                reached = match reference(code, operands, *followed) {
                    Some((field, bias)) => {
                        *followed += 1;
                        operands[field].checked_sub(bias)
                    }
                    None => {
                        numbering.new[*node] = numbering.order.len() as u64;
                        numbering.order.push(*node);
                        path.pop();
                        None
                    }
                };
            }
        }
        Ok(numbering)
    }

    /// Replaces an old number. Those of a function's own metadata follow the module's.
    pub fn renumber(&self, number: &mut u64) -> Result<()> {
        *number = match self.new.get(*number as usize) {
            Some(&UNSEEN) => return Err(DANGLING),
            Some(&new) => new,
            None => *number - (self.new.len() - self.order.len()) as u64,
        };
        Ok(())
    }

    /// Replaces an old number plus one, where 0 stands for none.
    pub fn renumber_optional(&self, reference: &mut u64) -> Result<()> {
        if let Some(mut number) = reference.checked_sub(1) {
            self.renumber(&mut number)?;
            *reference = number + 1;
        }
        Ok(())
    }

    /// Replaces every reference in a record of 3.7.
    pub fn renumber_operands(&self, code: u32, operands: &mut [u64]) -> Result<()> {
        if matches!(code, NODE | DISTINCT_NODE) {
            return operands.iter_mut().try_for_each(|operand| self.renumber_optional(operand));
        }
        for position in 0.. {
            match reference(code, operands, position) {
                Some((field, 0)) => self.renumber(&mut operands[field])?,
                Some((field, _)) => self.renumber_optional(&mut operands[field])?,
                None => break,
            }
        }
        Ok(())
    }
}

const DANGLING: Error = Error::Operands { code: NODE };

/// The field of a record's reference at `position`, in the order in which DXC follows them, and
/// what is added to the number in it.
#[inline(always)]
fn reference(code: u32, operands: &[u64], position: usize) -> Option<(usize, u64)> {
    let among = |fields: &[usize]| fields.get(position).copied();
    let field = match code {
        NODE | DISTINCT_NODE => Some(position),
        GENERIC_DEBUG => Some(position + 3),
        LOCATION => among(&[3, 4]),
        ENUMERATOR | BASIC_TYPE | SUBROUTINE_TYPE => among(&[2]),
        FILE | TEMPLATE_TYPE => among(&[1, 2]),
        DERIVED_TYPE => among(&[3, 5, 2, 6, 11]),
        COMPOSITE_TYPE => among(&[3, 5, 2, 6, 11, 13, 14, 15]),
        COMPILE_UNIT => among(&[2, 3, 5, 7, 9, 10, 11, 12, 13]),
        SUBPROGRAM => among(&[4, 1, 2, 3, 6, 10, 15, 16, 17, 18]),
        LEXICAL_BLOCK | LEXICAL_BLOCK_FILE => among(&[2, 1]),
        NAMESPACE => among(&[2, 1, 3]),
        TEMPLATE_VALUE => among(&[2, 3, 4]),
        GLOBAL_VAR => among(&[1, 2, 4, 6, 3, 9, 10]),
        LOCAL_VAR => among(&[2, 3, 4, 6]),
        IMPORTED_ENTITY => among(&[2, 3, 5]),
        _ => None,
    };
    // A location's scope is never absent.
    let bias = u64::from((code, position) != (LOCATION, 0));
    field.filter(|&field| field < operands.len()).map(|field| (field, bias))
}
