//! The `RDAT` tables that describe the nodes of a work graph.

use crate::Result;
use crate::container::runtime_data::{Builder, Section};
use crate::dxil::fields::Fields;
use crate::dxil::stage_state::counts;
use crate::dxil::{EntryPoint, Property};
use crate::llvm::Metadata;

/// What an attribute of a node says, by its number in `RDAT`.
enum NodeAttribute {
    Id = 1,
    Threads,
    SharesInputOf,
    DispatchGrid,
    MaxRecursionDepth,
    LocalRootArguments,
    MaxDispatchGrid,
}

/// What an attribute of a node's input or output says, by its number in `RDAT`.
enum PortAttribute {
    OutputId = 1,
    MaxRecords,
    MaxRecordsSharedWith,
    RecordSize,
    RecordDispatchGrid,
    OutputArraySize,
    AllowSparseNodes,
    RecordAlignment,
}

/// The tags of an input's or output's metadata.
enum PortTag {
    OutputId,
    Flags,
    RecordType,
    MaxRecords,
    MaxRecordsSharedWith,
    OutputArraySize,
    AllowSparseNodes,
}

/// The tags of a record type's metadata.
enum RecordTag {
    Size,
    DispatchGrid,
    Alignment,
}

/// The flags of the function's record: whether a graph can start at this node.
pub fn flags(entry: &EntryPoint<'_>) -> u32 {
    entry.property(Property::NodeIsProgramEntry).and_then(Metadata::as_u32).unwrap_or(0) & 1
}

/// Returns the index of the node's record.
pub fn add(part: &mut Builder, entry: &EntryPoint<'_>, group_shared_bytes: u32) -> Result<u32> {
    use NodeAttribute::*;
    let word = |property| entry.property(property).and_then(Metadata::as_u32);
    let id = |part: &mut Builder, property| {
        entry.property(property).map(|id| add_id(part, Some(id))).transpose()
    };
    let grid = |part: &mut Builder, property| -> Result<_> {
        let counts = counts(entry.property(property))?;
        Ok((counts != [0; 3]).then(|| part.array(&counts)))
    };
    let attributes = [
        (Id, id(part, Property::NodeId)?),
        (Threads, grid(part, Property::NumThreads)?),
        (LocalRootArguments, word(Property::NodeLocalRootArgumentsTableIndex).filter(is_index)),
        (SharesInputOf, id(part, Property::NodeShareInputOf)?),
        (DispatchGrid, grid(part, Property::NodeDispatchGrid)?),
        (MaxRecursionDepth, word(Property::NodeMaxRecursionDepth).filter(is_set)),
        (MaxDispatchGrid, grid(part, Property::NodeMaxDispatchGrid)?),
    ];
    let attributes = attributes.map(|(kind, value)| (kind as u32, value));
    let attributes = add_attributes(part, Section::NodeAttributes, attributes);

    let inputs = add_ports(part, entry.property(Property::NodeInputs), false)?;
    let outputs = add_ports(part, entry.property(Property::NodeOutputs), true)?;
    let launch = word(Property::NodeLaunchType).unwrap_or(0);
    Ok(part.record(Section::Nodes, &[launch, group_shared_bytes, attributes, outputs, inputs]))
}

fn add_ports(part: &mut Builder, list: Option<Metadata<'_>>, are_outputs: bool) -> Result<u32> {
    let ports = Fields::of("a node's inputs or outputs", list)?;
    let records = ports.map(|index| add_port(part, ports.get(index), are_outputs))?;
    Ok(part.array(&records))
}

fn add_port(part: &mut Builder, port: Option<Metadata<'_>>, is_output: bool) -> Result<u32> {
    use PortAttribute::*;
    let port = Fields::of("a node's input or output", port)?;
    let word = |tag: PortTag| port.tagged_u32(tag as u32);
    let max_records = word(PortTag::MaxRecords)?.filter(is_set);
    let mut attributes = if is_output {
        let shared_with = word(PortTag::MaxRecordsSharedWith)?.filter(is_index);
        vec![
            (OutputId, Some(add_id(part, tagged(&port, PortTag::OutputId as u32)?)?)),
            (OutputArraySize, word(PortTag::OutputArraySize)?.or(Some(0))),
            (MaxRecords, max_records),
            (MaxRecordsSharedWith, shared_with.filter(|_| max_records.is_none())),
            (AllowSparseNodes, word(PortTag::AllowSparseNodes)?.filter(is_set)),
        ]
    } else {
        vec![(MaxRecords, max_records)]
    };

    let record = Fields::of("a node's record type", tagged(&port, PortTag::RecordType as u32)?)?;
    if let Some(size) = record.tagged_u32(RecordTag::Size as u32)?.filter(is_set) {
        let grid = tagged(&record, RecordTag::DispatchGrid as u32)?.map(pack_grid).transpose()?;
        let alignment = record.tagged_u32(RecordTag::Alignment as u32)?.filter(is_set);
        attributes.extend([
            (RecordSize, Some(size)),
            (RecordDispatchGrid, grid),
            (RecordAlignment, alignment),
        ]);
    }
    let attributes = attributes.into_iter().map(|(kind, value)| (kind as u32, value));
    let attributes = add_attributes(part, Section::PortAttributes, attributes);
    Ok(part.record(Section::Ports, &[word(PortTag::Flags)?.unwrap_or(0), attributes]))
}

/// Adds the attributes that have a value, and returns the list of them.
fn add_attributes(
    part: &mut Builder,
    table: Section,
    attributes: impl IntoIterator<Item = (u32, Option<u32>)>,
) -> u32 {
    let records = attributes.into_iter().filter_map(|(kind, value)| Some([kind, value?]));
    let indices: Vec<_> = records.map(|record| part.record(table, &record)).collect();
    part.array(&indices)
}

fn add_id(part: &mut Builder, id: Option<Metadata<'_>>) -> Result<u32> {
    let fields = Fields::of("a node's id", id)?;
    let record = match id {
        Some(_) => [part.string(&fields.string(0)?), fields.u32(1)?],
        None => [part.string(""), 0],
    };
    Ok(part.record(Section::NodeIds, &record))
}

/// Where a record has its `SV_DispatchGrid`, and of how many components of which type.
fn pack_grid(node: Metadata<'_>) -> Result<u32> {
    let fields = Fields::of("a record's dispatch grid", node)?;
    let (offset, component_type, count) = (fields.u32(0)?, fields.u32(1)?, fields.u32(2)?);
    Ok((offset & 0xffff) | ((count & 3) << 16) | (component_type << 18))
}

fn tagged<'ctx>(list: &Fields<'ctx>, tag: u32) -> Result<Option<Metadata<'ctx>>> {
    Ok(list.tagged()?.into_iter().find(|&(other, _)| other == tag).and_then(|(_, value)| value))
}

fn is_set(word: &u32) -> bool {
    *word != 0
}

/// Metadata has -1 where there is no index.
fn is_index(word: &u32) -> bool {
    word.cast_signed() >= 0
}
