//! Whether a root signature gives a shader all that it binds.

use std::fmt;

use super::slots::{Owner, Slot};
use super::{Flags, RangeKind, RootSignature, Visibility};
use crate::container::bytes::Reader;
use crate::container::{Container, Error, FourCc, Result};

/// The bits of `SFI0` that say which heaps a shader indexes.
const HEAP_FEATURES: [(u32, Flags); 2] = [
    (1 << 25, Flags::CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED),
    (1 << 26, Flags::SAMPLER_HEAP_DIRECTLY_INDEXED),
];

/// One resource, or one array of them, that a shader binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Need {
    /// The class of its registers.
    pub kind: RangeKind,
    /// Its space.
    pub space: u32,
    /// Its first register.
    pub register: u32,
    /// Its last register, or `u32::MAX` if it is unbounded.
    pub last: u32,
    /// Whether an address is not enough: it is a texture, is typed, or has a counter.
    pub needs_descriptor: bool,
}

/// Prints as `t3, space1` or `t3 to t6, space1`.
impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = self.kind.letter();
        write!(f, "{letter}{}", self.register)?;
        if ![self.register, u32::MAX].contains(&self.last) {
            write!(f, " to {letter}{}", self.last)?;
        }
        write!(f, ", space{}", self.space)
    }
}

/// What one shader asks of a root signature.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs {
    /// Its stage; `All` for a compute shader.
    pub stage: Visibility,
    /// What it binds.
    pub bindings: Vec<Need>,
    /// The flags for the heaps that it indexes.
    pub heaps: Flags,
}

impl Needs {
    /// Reads what Direct3D reads: `PSV0` and `SFI0`. A library has no `PSV0`, which is an error.
    pub fn of(shader: &Container) -> Result<Self> {
        use Visibility::*;
        let stage = match shader.program(FourCc::DXIL)?.shader_kind {
            kind @ 0..=4 => [Pixel, Vertex, Geometry, Hull, Domain][usize::from(kind)],
            13 => Mesh,
            14 => Amplification,
            _ => All,
        };
        let features =
            shader.part(FourCc::SFI0).map(|it| Reader::new(FourCc::SFI0, it).word("the flags"));
        let features = features.transpose()?.unwrap_or(0);
        let heaps = HEAP_FEATURES.iter().filter(|(bit, _)| features & bit != 0).map(|it| it.1);

        let data = shader.part(FourCc::PSV0).ok_or(Error::MissingPart(FourCc::PSV0))?;
        let mut part = Reader::new(FourCc::PSV0, data);
        let size = part.word("the header")?;
        part.bytes(size as usize, "the stage's state")?;
        let count = part.word("the count of bindings")?;
        let stride = if count == 0 { 0 } else { part.word("the size of a binding")? };
        let bindings = part.records(count, stride as usize, "bindings", |record| {
            let [ty, space, register, last] = { record }.words("a binding")?;
            let kind = match ty {
                1 => RangeKind::Sampler,
                2 => RangeKind::Cbv,
                3..=5 => RangeKind::Srv,
                6..=9 => RangeKind::Uav,
                _ => return Err(record.error(format!("unknown binding type {ty}"))),
            };
            Ok(Need { kind, space, register, last, needs_descriptor: matches!(ty, 3 | 6 | 9) })
        })?;
        Ok(Self { stage, bindings, heaps: heaps.collect() })
    }
}

/// Something that a shader needs and a root signature does not give. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gap {
    /// Nothing binds the resource's first register.
    Missing(Need),
    /// Only other stages see the piece that binds it.
    Hidden(Need, Owner),
    /// The piece binds only some of an array, which one range must hold whole.
    Partial(Need, Owner),
    /// The piece is a root descriptor, and the resource needs more than an address.
    RootDescriptor(Need, Owner),
    /// The flag denies the stage all bindings.
    Denied(Need, Flags),
    /// The shader indexes a heap, and this flag is absent. Microsoft's validator does not check
    /// that, but Direct3D does.
    Heap(Flags),
    /// The root signature is a local one. Microsoft's validator does not check that either.
    Local,
}

impl Gap {
    /// The resource that it concerns.
    pub fn need(&self) -> Option<Need> {
        match *self {
            Self::Missing(need)
            | Self::Hidden(need, _)
            | Self::Partial(need, _)
            | Self::RootDescriptor(need, _)
            | Self::Denied(need, _) => Some(need),
            Self::Heap(_) | Self::Local => None,
        }
    }

    /// The sentence, with the resource's name unless that is empty.
    pub fn with_name(&self, name: &str) -> String {
        let place = self.need().map(|need| need.to_string()).unwrap_or_default();
        let it = if name.is_empty() { place } else { format!("`{name}` ({place})") };
        let word = |flag: &Flags| flag.iter_names().next().map_or("", |(name, _)| name);
        let cause = match self {
            Self::Missing(_) => format!("does not bind {it}"),
            Self::Hidden(_, owner) => format!("binds {it} only for another stage, in {owner}"),
            Self::Partial(_, owner) => {
                format!("binds only part of {it} in {owner}, and one range must hold it all")
            }
            Self::RootDescriptor(_, owner) => format!(
                "binds {it} by address in {owner}, but textures, typed buffers and counters need a table"
            ),
            Self::Denied(_, flag) => format!("hides {it} with {}", word(flag)),
            Self::Heap(flag) => format!("lacks {}, and the shader indexes that heap", word(flag)),
            Self::Local => "is a local one, which only ray tracing takes".into(),
        };
        format!("the root signature {cause}")
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with_name(""))
    }
}

impl RootSignature {
    /// All that keeps Direct3D from using this root signature with a shader.
    pub fn gaps(&self, needs: &Needs) -> Vec<Gap> {
        let slots = Vec::from_iter(self.slots());
        let denial = self.flags & needs.stage.deny_flag();
        let of_binding = |&need: &Need| {
            gap(&slots, needs.stage, need)
                .or((!denial.is_empty()).then_some(Gap::Denied(need, denial)))
        };
        let local = self.flags.contains(Flags::LOCAL_ROOT_SIGNATURE).then_some(Gap::Local);
        let heaps = (needs.heaps - self.flags).iter().map(Gap::Heap);
        needs.bindings.iter().filter_map(of_binding).chain(heaps).chain(local).collect()
    }
}

fn gap(slots: &[Slot], stage: Visibility, need: Need) -> Option<Gap> {
    let holds_first = |slot: &&Slot| {
        (slot.kind, slot.space) == (need.kind, need.space)
            && (slot.register.into()..slot.end()).contains(&u64::from(need.register))
    };
    let is_seen = |slot: &Slot| [Visibility::All, stage].contains(&slot.visibility);
    let Some(slot) = slots.iter().filter(holds_first).min_by_key(|it| !is_seen(it)) else {
        return Some(Gap::Missing(need));
    };
    if !is_seen(slot) {
        Some(Gap::Hidden(need, slot.owner))
    } else if need.last != u32::MAX && u64::from(need.last) >= slot.end() {
        // Of an unbounded array only the first element must be bound.
        Some(Gap::Partial(need, slot.owner))
    } else {
        (need.needs_descriptor && slot.is_root_descriptor)
            .then_some(Gap::RootDescriptor(need, slot.owner))
    }
}
