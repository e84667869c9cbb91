//! What a module asks of a root signature.

use crate::Result;
use crate::container::RootSignature;
use crate::container::root_signature::{Flags, Gap, Need, Needs, RangeKind};
use crate::dxil::resources::{Resource, ResourceClass, ResourceKind};
use crate::dxil::{Operands, Shader};

impl Shader<'_> {
    /// What keeps Direct3D from using `signature` with this shader, which is no library, each with
    /// a sentence. `resources` are the shader's own, and the sentences use any names they have.
    pub fn root_signature_gaps(
        &self,
        signature: &RootSignature,
        resources: &[Resource<'_>],
    ) -> Result<Vec<(Gap, String)>> {
        let heaps = self.calls().filter_map(|call| match call.operands() {
            Operands::CreateHandleFromHeap { samplerHeap: is_sampler, .. } => {
                Some(match is_sampler.get().as_u32() {
                    Some(1) => Flags::SAMPLER_HEAP_DIRECTLY_INDEXED,
                    _ => Flags::CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED,
                })
            }
            _ => None,
        });
        let model = self.model()?;
        let needs = Needs {
            stage: model.stage.visibility(),
            bindings: resources.iter().filter_map(need).collect(),
            heaps: if model.annotates_handles() { heaps.collect() } else { Flags::empty() },
        };
        let describe = |gap: Gap| {
            let resource =
                resources.iter().find(|it| gap.need().is_some() && need(it) == gap.need());
            (gap, gap.with_name(resource.map_or("", |it| &it.name)))
        };
        Ok(signature.gaps(&needs).into_iter().map(describe).collect())
    }
}

fn need(resource: &Resource<'_>) -> Option<Need> {
    use ResourceKind::{CBuffer, RTAccelerationStructure, RawBuffer, Sampler, StructuredBuffer};
    let (ty, binding) = (resource.ty, resource.binding?);
    Some(Need {
        kind: match ty.class {
            ResourceClass::Srv => RangeKind::Srv,
            ResourceClass::Uav => RangeKind::Uav,
            ResourceClass::CBuffer => RangeKind::Cbv,
            ResourceClass::Sampler => RangeKind::Sampler,
        },
        space: binding.space,
        register: binding.lower_bound,
        last: binding.upper_bound(),
        needs_descriptor: match ty.kind {
            StructuredBuffer => ty.has_counter,
            kind => !matches!(kind, CBuffer | Sampler | RawBuffer | RTAccelerationStructure),
        },
    })
}
