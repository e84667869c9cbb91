//! The two words of `annotateHandle`.

use super::{FeedbackType, ResourceClass, ResourceKind, ResourceType, SamplerType};
use crate::dxil::{Call, ComponentType, Operands};
use crate::{Error, Result};

const ALIGNMENT_SHIFT: u32 = 8;
const UAV: u32 = 1 << 12;
const RASTERIZER_ORDERED: u32 = 1 << 13;
const GLOBALLY_COHERENT: u32 = 1 << 14;
const COMPARISON_OR_COUNTER: u32 = 1 << 15;
const REORDER_COHERENT: u32 = 1 << 16;

impl ResourceType {
    /// Reads annotation words; `None` if they hold an unknown kind or type.
    pub fn from_annotation([basic, detail]: [u32; 2]) -> Option<Self> {
        let kind = ResourceKind::from_repr(basic & 0xff)?;
        let class = match kind {
            ResourceKind::CBuffer => ResourceClass::CBuffer,
            ResourceKind::Sampler => ResourceClass::Sampler,
            _ if basic & UAV != 0 => ResourceClass::Uav,
            _ => ResourceClass::Srv,
        };
        let mut ty = Self {
            alignment_log2: (basic >> ALIGNMENT_SHIFT) & 0xf,
            rasterizer_ordered: basic & RASTERIZER_ORDERED != 0,
            globally_coherent: basic & GLOBALLY_COHERENT != 0,
            reorder_coherent: basic & REORDER_COHERENT != 0,
            has_counter: class == ResourceClass::Uav && basic & COMPARISON_OR_COUNTER != 0,
            ..Self::new(class, kind)
        };
        match kind {
            ResourceKind::Sampler if basic & COMPARISON_OR_COUNTER != 0 => {
                ty.sampler_type = SamplerType::Comparison
            }
            ResourceKind::StructuredBuffer => ty.stride = detail,
            ResourceKind::CBuffer | ResourceKind::TBuffer => ty.cbuffer_size = detail,
            _ if kind.is_feedback() => ty.feedback_type = FeedbackType::from_repr(detail)?,
            _ if kind.is_typed() => {
                let [element_type, element_count, sample_count, _] =
                    detail.to_le_bytes().map(u32::from);
                ty.element_type = Some(ComponentType::from_repr(element_type)?);
                (ty.element_count, ty.sample_count) = (element_count, sample_count);
            }
            _ => {}
        }
        Some(ty)
    }

    /// The words that annotate a handle to such a resource.
    pub fn to_annotation(&self) -> [u32; 2] {
        let flags = [
            (self.class == ResourceClass::Uav, UAV),
            (self.rasterizer_ordered, RASTERIZER_ORDERED),
            (self.globally_coherent, GLOBALLY_COHERENT),
            (
                self.has_counter || self.sampler_type == SamplerType::Comparison,
                COMPARISON_OR_COUNTER,
            ),
            (self.reorder_coherent, REORDER_COHERENT),
        ];
        let flags: u32 =
            flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).sum();
        let detail = match self.kind {
            ResourceKind::StructuredBuffer => self.stride,
            ResourceKind::CBuffer | ResourceKind::TBuffer => self.cbuffer_size,
            kind if kind.is_feedback() => self.feedback_type as u32,
            kind if kind.is_typed() => {
                let element_type = self.element_type.map_or(0, |ty| ty as u8);
                u32::from_le_bytes([
                    element_type,
                    self.element_count as u8,
                    self.sample_count as u8,
                    0,
                ])
            }
            _ => 0,
        };
        [self.kind as u32 | (self.alignment_log2 & 0xf) << ALIGNMENT_SHIFT | flags, detail]
    }

    /// The type that an `annotateHandle` call gives its handle.
    pub fn annotated_by(call: Call<'_>) -> Result<Self> {
        let Operands::AnnotateHandle { props, .. } = call.operands() else {
            return Err(Error::Malformed(format!("`{}` annotates no handle", call.value())));
        };
        let words = props.get().as_integers().and_then(|words| words.try_into().ok());
        words.and_then(Self::from_annotation).ok_or_else(|| props.wrong("a known resource type"))
    }

    /// Takes from an annotation what only annotations say.
    pub(crate) fn refine(&mut self, annotation: &Self) {
        if annotation.kind == self.kind {
            self.alignment_log2 = annotation.alignment_log2;
            self.element_count = annotation.element_count;
            self.has_counter |= annotation.has_counter;
            if self.class == ResourceClass::Uav {
                self.sample_count = annotation.sample_count;
            }
            if self.kind == ResourceKind::TBuffer {
                self.cbuffer_size = annotation.cbuffer_size;
            }
        }
    }
}
