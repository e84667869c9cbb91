//! Root signatures and subobjects that a compiler left in a module's metadata.

use crate::container::{FourCc, Subobject, SubobjectKind};
use crate::dxil::Shader;
use crate::dxil::fields::Fields;
use crate::llvm::Metadata;
use crate::{Error, Result};

const ROOT_SIGNATURE: &str = "dx.rootSignature";
const SUBOBJECTS: &str = "dx.subobjects";

/// Moves `!dx.rootSignature` and `!dx.subobjects` into the container, where passes edit them and
/// the runtime looks for them. What the container already has wins.
pub fn adopt_metadata_parts(shader: &mut Shader<'_>) -> Result<()> {
    if let Some(node) = shader.module().named_operand(ROOT_SIGNATURE, 0) {
        let malformed = || Error::Malformed(format!("!{ROOT_SIGNATURE} is not an array of bytes"));
        let data = byte_array(node).ok_or_else(malformed)?;
        if shader.container().part(FourCc::RTS0).is_none() {
            shader.container_mut().set_part(FourCc::RTS0, data);
        }
        shader.module().erase_named_metadata(ROOT_SIGNATURE);
    }

    let nodes = shader.module().named_metadata(SUBOBJECTS);
    if !nodes.is_empty() && shader.container().subobjects()?.is_empty() {
        let subobjects = nodes.into_iter().map(subobject).collect::<Result<Vec<_>>>()?;
        shader.container_mut().set_subobjects(&subobjects)?;
    }
    shader.module().erase_named_metadata(SUBOBJECTS);
    Ok(())
}

fn subobject(node: Metadata<'_>) -> Result<Subobject> {
    use SubobjectKind as Kind;
    let fields = Fields::of("a subobject", node)?;
    let root_signature = || fields.read(2, "an array of bytes", byte_array);
    let kind = match fields.u32(1)? {
        Kind::STATE_OBJECT_CONFIG => Kind::StateObjectConfig { flags: fields.u32(2)? },
        Kind::GLOBAL_ROOT_SIGNATURE => Kind::GlobalRootSignature(root_signature()?),
        Kind::LOCAL_ROOT_SIGNATURE => Kind::LocalRootSignature(root_signature()?),
        Kind::ASSOCIATION => {
            let exports = Fields::of("a subobject's exports", fields.get(3))?;
            Kind::Association {
                subobject: fields.string(2)?,
                exports: exports.map(|index| exports.string(index))?,
            }
        }
        Kind::SHADER_CONFIG => Kind::ShaderConfig {
            max_payload_size: fields.u32(2)?,
            max_attribute_size: fields.u32(3)?,
        },
        Kind::PIPELINE_CONFIG => Kind::PipelineConfig { max_recursion_depth: fields.u32(2)? },
        Kind::HIT_GROUP => Kind::HitGroup {
            group_type: fields.u32(2)?,
            intersection: fields.string(3)?,
            any_hit: fields.string(4)?,
            closest_hit: fields.string(5)?,
        },
        Kind::PIPELINE_CONFIG_1 => {
            Kind::PipelineConfig1 { max_recursion_depth: fields.u32(2)?, flags: fields.u32(3)? }
        }
        kind => return Err(Error::Malformed(format!("a subobject has the unknown kind {kind}"))),
    };
    Ok(Subobject { name: fields.string(0)?, kind })
}

fn byte_array(tuple: Metadata<'_>) -> Option<Vec<u8>> {
    let integers = (*tuple.as_tuple()?.first()?)?.as_value()?.as_integers()?;
    integers.into_iter().map(|integer| integer.try_into().ok()).collect()
}
