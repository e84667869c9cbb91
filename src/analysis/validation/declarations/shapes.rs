//! The lengths of metadata tuples and the tags in their lists, which the typed view overlooks.

use crate::analysis::validation::findings::{Findings, declaration};
use crate::analysis::validation::rule::{Checked, fault, require};
use crate::dxil::{Property, Shader, ShaderModel};
use crate::llvm::Metadata;

pub type Node<'ctx> = Option<Metadata<'ctx>>;

/// By class: how many fields a resource has, and the last tag that the final one may list.
const RESOURCES: [(&str, usize, u32); 4] =
    [("an SRV", 9, 1), ("a UAV", 11, 4), ("a constant buffer", 8, 0), ("a sampler", 8, u32::MAX)];

/// How many fields a property has.
const PROPERTIES: [(Property, &str, usize); 7] = [
    (Property::GeometryState, "a geometry shader's state", 5),
    (Property::DomainState, "a domain shader's state", 2),
    (Property::HullState, "a hull shader's state", 7),
    (Property::MeshState, "a mesh shader's state", 5),
    (Property::AmplificationState, "an amplification shader's state", 2),
    (Property::WaveSize, "a wave size", 1),
    (Property::WaveSizeRange, "a range of wave sizes", 3),
];

/// The properties that are no tuples.
const INTEGERS: [Property; 9] = [
    Property::ShaderFlags,
    Property::RayPayloadSize,
    Property::RayAttributeSize,
    Property::Stage,
    Property::NodeLaunchType,
    Property::NodeIsProgramEntry,
    Property::NodeLocalRootArgumentsTableIndex,
    Property::NodeMaxRecursionDepth,
    Property::GroupSharedLimit,
];

pub fn check(shader: &Shader<'_>, model: ShaderModel, findings: &mut Findings) {
    let module = shader.module();
    for (name, length) in
        [("dx.version", 2), ("dx.valver", 2), ("dx.shaderModel", 3), ("dx.resources", 4)]
    {
        let nodes = module.named_metadata(name);
        findings.check(single(&nodes, length), || declaration(format!("!{name}")));
    }
    let resources = module.named_operand("dx.resources", 0);
    findings.check(resource_lists(resources), || declaration("!dx.resources"));
    let entries = module.named_metadata("dx.entryPoints");
    findings.check(entry_points(&entries, resources, model), || declaration("!dx.entryPoints"));
}

/// The fields of a tuple that must have `length` of them.
pub fn fields<'ctx>(what: &str, node: Node<'ctx>, length: usize) -> Checked<Vec<Node<'ctx>>> {
    let fields = node.and_then(Metadata::as_tuple);
    let fields = fields.ok_or_else(|| fault!(Metadata, "{what} is not a tuple"))?;
    require!(fields.len() == length, Metadata, "{what} has {} fields, not {length}", fields.len());
    Ok(fields)
}

/// The items of a tuple that may be `null`.
pub fn list<'ctx>(what: &str, node: Node<'ctx>) -> Checked<Vec<Node<'ctx>>> {
    let items = node.map_or(Some(Vec::new()), Metadata::as_tuple);
    items.ok_or_else(|| fault!(Metadata, "{what} is not a tuple"))
}

/// The pairs in a list of tags, none beyond `last`, and values.
pub fn tagged<'ctx>(
    what: &str,
    node: Node<'ctx>,
    last: u32,
) -> Checked<Vec<(u32, Metadata<'ctx>)>> {
    let pair = |pair: &[Node<'ctx>]| {
        let tag = pair[0].and_then(Metadata::as_u32);
        let tag = tag.ok_or_else(|| fault!(Metadata, "{what} has a tag that is no integer"))?;
        require!(tag <= last, Metadata, "{what} has the unknown tag {tag}");
        let value = pair.get(1).copied().flatten();
        Ok((tag, value.ok_or_else(|| fault!(Metadata, "{what} has no value for the tag {tag}"))?))
    };
    list(what, node)?.chunks(2).map(pair).collect()
}

fn single(nodes: &[Metadata<'_>], length: usize) -> Checked {
    require!(nodes.len() <= 1, Metadata, "it has {} nodes, not one", nodes.len());
    nodes.iter().try_for_each(|&node| fields("its node", Some(node), length).map(drop))
}

fn resource_lists(lists: Node<'_>) -> Checked {
    for (resources, (what, length, last_tag)) in list("its node", lists)?.into_iter().zip(RESOURCES)
    {
        for resource in list("a list of resources", resources)? {
            let fields = fields(what, resource, length)?;
            require!(
                fields[1].and_then(Metadata::as_value).is_some(),
                Metadata,
                "{what} has no symbol"
            );
            tagged(what, fields[length - 1], last_tag)?;
        }
    }
    Ok(())
}

fn entry_points<'ctx>(
    nodes: &[Metadata<'ctx>],
    resources: Node<'ctx>,
    model: ShaderModel,
) -> Checked {
    require!(
        model.is_library() || nodes.len() <= 1,
        Metadata,
        "only a library has several entry points"
    );
    for (index, &node) in nodes.iter().enumerate() {
        let entry = fields("an entry point", Some(node), 5)?;
        require!(
            index > 0 || entry[3] == resources,
            Metadata,
            "the first entry point's resources are not those of !dx.resources"
        );
        if entry[2].is_some() {
            for signature in fields("an entry point's list of signatures", entry[2], 3)? {
                list("a signature", signature)?.into_iter().try_for_each(signature_element)?;
            }
        }
        properties(entry[4], model)?;
    }
    Ok(())
}

fn signature_element(node: Node<'_>) -> Checked {
    const WHAT: &str = "a signature element";
    let element = fields(WHAT, node, 11)?;
    require!(element[4].is_some(), Metadata, "{WHAT} has no list of semantic indices");
    tagged(WHAT, element[10], 3).map(drop)
}

fn properties(node: Node<'_>, model: ShaderModel) -> Checked {
    let last = if model.version.minor >= 10 {
        Property::GroupSharedLimit
    } else {
        Property::WaveSizeRange
    };
    for (tag, value) in tagged("an entry point", node, last as u32)? {
        if let Some(&(_, what, length)) = PROPERTIES.iter().find(|it| it.0 as u32 == tag) {
            fields(what, Some(value), length)?;
        } else {
            let is_integer = INTEGERS.iter().any(|&property| property as u32 == tag);
            require!(
                if is_integer { value.as_u64().is_some() } else { value.as_tuple().is_some() },
                Metadata,
                "an entry point's property {tag} is not {}",
                if is_integer { "an integer" } else { "a tuple" }
            );
        }
    }
    Ok(())
}
