//! Where in the source an instruction is.

use std::collections::{BTreeMap, BTreeSet};
use std::iter;

use inkwell::values::InstructionOpcode::ExtractValue;

use crate::capture::log::{Caller, Location, Place, Site};
use crate::dxil::{Call, Shader};
use crate::llvm::{Frame, Value};

/// How far to look for a line around an instruction that the compiler left without one.
const NEIGHBOURS: usize = 16;

/// Describes the instruction that has `number` in its function.
pub(super) fn of(instruction: Value<'_>, number: u32) -> Place {
    let has_line = |frame: &Frame| frame.line != 0;
    let following = iter::successors(instruction.as_instruction(), |it| it.get_next_instruction());
    // A note about a variable has the line of its declaration.
    let following = following.map(Value::from).filter(|it| it.described_variable().is_none());
    let mut frames = (following.take(NEIGHBOURS).chain(instruction.operands()))
        .map(Value::source_frames)
        .find(|frames| frames.first().is_some_and(has_line))
        .into_iter()
        .flatten()
        .filter(has_line)
        .map(|Frame { file, function, line, column }| Caller {
            location: Location { file, line, column },
            function,
        });
    let (location, function) = frames.next().map(|own| (own.location, own.function)).unzip();
    Place {
        location,
        inlined_at: frames.collect(),
        function: function
            .or_else(|| Some(readable_name(instruction.function()?.into())))
            .unwrap_or_default(),
        instruction: number,
        operation: match (Call::of(whole(instruction)), instruction.opcode()) {
            (Some(call), _) => call.op().name().into(),
            (None, opcode) => opcode.map(|it| format!("{it:?}").to_lowercase()).unwrap_or_default(),
        },
    }
}

/// The call whose result an instruction takes apart, or else the instruction.
fn whole(part: Value<'_>) -> Value<'_> {
    part.operand(0).filter(|_| part.opcode() == Some(ExtractValue)).unwrap_or(part)
}

/// `shade` for the mangled `\01?shade@@YAMM@Z`.
pub(crate) fn readable_name(value: Value<'_>) -> String {
    let name = value.name();
    let unmangled = name.strip_prefix("\u{1}?").and_then(|rest| rest.split('@').next());
    unmangled.unwrap_or(&name).into()
}

/// A variable's name in the source. DXC splits an array of structures or vectors, or flattens it,
/// and adds to its name.
pub(crate) fn variable_name(variable: Value<'_>) -> Option<String> {
    let is_addition = |part: &&str| {
        ["v", "1dim", "hca"].contains(part)
            || part.trim_start_matches('i').bytes().all(|it| it.is_ascii_digit())
    };
    let name = readable_name(variable);
    let mut parts = name.split('.');
    let first = parts.next()?;
    let name = parts.rfind(|part| !is_addition(part)).unwrap_or(first);
    (!["", "dx"].contains(&name)).then(|| name.into())
}

/// The embedded text of each file that `sites` name.
pub(super) fn sources(shader: &Shader<'_>, sites: &[Site]) -> BTreeMap<String, String> {
    let locations = sites.iter().flat_map(|Site { place, .. }| {
        place.location.iter().chain(place.inlined_at.iter().map(|caller| &caller.location))
    });
    let wanted: BTreeSet<_> = locations.map(|location| &location.file).collect();
    let embedded = shader.module().named_metadata("dx.source.contents");
    let embedded: BTreeMap<_, _> = (embedded.into_iter())
        .filter_map(|file| match file.as_tuple()?[..] {
            [Some(name), Some(text)] => Some((spelling(&name.as_string()?), text)),
            _ => None,
        })
        .collect();
    let text = |file: &String| Some((file.clone(), embedded.get(&spelling(file))?.as_string()?));
    wanted.into_iter().filter_map(text).collect()
}

/// DXC normalises the paths of the files that it embeds, but not those in its line tables.
fn spelling(path: &str) -> Vec<String> {
    let mut steps = Vec::new();
    for step in path.split(['/', '\\']).filter(|step| !["", "."].contains(step)) {
        if step != ".." || steps.pop_if(|last| last != "..").is_none() {
            steps.push(step.to_owned());
        }
    }
    steps
}
