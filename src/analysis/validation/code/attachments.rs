//! The metadata that instructions may carry.

use inkwell::values::InstructionOpcode::{Br, GetElementPtr, Return, Switch};
use rustc_hash::FxHashMap;

use crate::analysis::validation::rule::{Checked, fault, require};
use crate::analysis::validation::subject::Subject;
use crate::llvm::{Metadata, TypeKind, Value};

const BRANCH: u32 = 1;
const FLATTEN: u32 = 2;
const FORCE_CASE: u32 = 5;

const LOOP_HINTS: [&str; 3] =
    ["llvm.loop.unroll.full", "llvm.loop.unroll.disable", "llvm.loop.unroll.count"];

pub struct Attachments<'a, 'ctx> {
    subject: &'a Subject<'a, 'ctx>,
    names: FxHashMap<u32, String>,
}

impl<'a, 'ctx> Attachments<'a, 'ctx> {
    pub fn new(subject: &'a Subject<'a, 'ctx>) -> Self {
        Self { subject, names: FxHashMap::default() }
    }

    pub fn check(&mut self, instruction: Value<'ctx>) -> Checked {
        let subject = self.subject;
        for (kind, node) in instruction.attachments() {
            let name = self
                .names
                .entry(kind)
                .or_insert_with(|| subject.shader.module().attachment_name(kind));
            let fields = || node.as_tuple().unwrap_or_default();
            let is_one = || matches!(fields()[..], [Some(only)] if only.as_u64() == Some(1));
            match name.as_str() {
                "tbaa" => require!(
                    is_alias_tag(node),
                    Attachment,
                    "each node of !tbaa must be a name, its parent, and 0 or 1"
                ),
                "dbg" | "range" | "noalias" | "alias.scope" | "dx.dbg.varlayout" => {}
                // Writing removes the mark.
                "annotation" if instruction.is_added() => {}
                "dx.controlflow.hints" => branch_hints(instruction, &fields())?,
                "llvm.loop" => require!(
                    is_loop_hint(node),
                    Attachment,
                    "!llvm.loop must be itself and at most one hint on unrolling"
                ),
                "dx.precise" => require!(
                    !subject.has_minimum_precision
                        || !is_one()
                        || !instruction.operands().any(has_16_bits),
                    Attachment,
                    "what has minimum precision cannot be precise"
                ),
                "dx.nonuniform" => require!(
                    subject.is_library && instruction.opcode() == Some(GetElementPtr) && is_one(),
                    Attachment,
                    "!dx.nonuniform is `!{{i32 1}}`, on a `getelementptr` in a library"
                ),
                name => {
                    return Err(fault!(
                        Attachment,
                        "DXIL has no !{name}; -passes=legalize drops it"
                    ));
                }
            }
        }
        Ok(())
    }
}

fn has_16_bits(value: Value<'_>) -> bool {
    matches!(value.ty().kind(), TypeKind::Integer(16) | TypeKind::Float(16))
}

fn branch_hints(instruction: Value<'_>, fields: &[Option<Metadata<'_>>]) -> Checked {
    let opcode = instruction.opcode();
    require!(
        matches!(opcode, Some(Br | Switch | Return)),
        Attachment,
        "only a branch has hints on control flow"
    );
    // They follow the node itself and its name.
    let hints: Vec<_> =
        fields.iter().skip(2).map(|field| field.and_then(Metadata::as_u32)).collect();
    let has = |hint| hints.contains(&Some(hint));
    require!(
        hints.iter().all(|hint| matches!(hint, Some(BRANCH | FLATTEN | FORCE_CASE)))
            && !(has(BRANCH) && has(FLATTEN))
            && (!has(FORCE_CASE) || opcode == Some(Switch)),
        Attachment,
        "the hints on control flow are `branch` (1) or `flatten` (2), and on a switch `forcecase` (5)"
    );
    Ok(())
}

/// Follows the parents to the root.
fn is_alias_tag(mut node: Metadata<'_>) -> bool {
    // Parents may form a cycle.
    const MAX_DEPTH: usize = 64;
    for _ in 0..MAX_DEPTH {
        node = match node.as_tuple().unwrap_or_default()[..] {
            [Some(name)] => return name.as_string().is_some(),
            [_, Some(parent)] => parent,
            [_, Some(parent), Some(flag)] if matches!(flag.as_u64(), Some(0 | 1)) => parent,
            _ => return false,
        };
    }
    false
}

fn is_loop_hint(node: Metadata<'_>) -> bool {
    match node.as_tuple().unwrap_or_default()[..] {
        [own] => own == Some(node),
        [own, Some(hint)] if own == Some(node) => match hint.as_tuple().unwrap_or_default()[..] {
            [Some(name)] | [Some(name), _] => {
                name == hint
                    || name.as_string().is_some_and(|name| LOOP_HINTS.contains(&name.as_str()))
            }
            _ => false,
        },
        _ => false,
    }
}
