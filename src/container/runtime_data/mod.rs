//! `RDAT`: what the runtime knows of a library, as a small container of tables and pools.
//!
//! The validator builds the part again and compares the bytes, so the order in which strings,
//! arrays and records are added is part of the format.

mod builder;
mod subobject;

pub use builder::Builder;
use strum::VariantArray;
pub use subobject::{Subobject, SubobjectKind};

use super::bytes::{Reader, Writer};
use super::{Container, FourCc, Result};

const VERSION: u32 = 0x10;

/// A reference to no record or array.
pub const NONE: u32 = u32::MAX;

/// A pool or a table, with its number in the part. They are declared in the order of the part.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, strum::VariantArray)]
pub enum Section {
    Strings = 1,
    Resources = 3,
    Functions = 4,
    Arrays = 2,
    Blobs = 5,
    Subobjects = 6,
    NodeIds = 7,
    NodeAttributes = 9,
    PortAttributes = 8,
    Ports = 10,
    Nodes = 11,
    SignatureElements = 13,
    VertexShaders = 14,
    PixelShaders = 15,
    HullShaders = 16,
    DomainShaders = 17,
    GeometryShaders = 18,
    ComputeShaders = 19,
    MeshShaders = 20,
    AmplificationShaders = 21,
}

/// The sections of an existing part, by number.
struct Sections<'a>(Vec<(u32, Reader<'a>)>);

impl<'a> Sections<'a> {
    fn parse(data: &'a [u8]) -> Result<Self> {
        let part = Reader::new(FourCc::RDAT, data);
        let mut header = part;
        let [version, count] = header.words("the header")?;
        if version != VERSION {
            return Err(part.error(format!("unknown version {version:#x}")));
        }
        let mut unclaimed = data.len();
        let sections = header.records(count, 4, "section offsets", |mut entry| {
            let mut section = part.at(entry.word("a section offset")?);
            let [number, size] = section.words("a section header")?;
            let section = section.section(size, "a section")?;
            unclaimed = (unclaimed.checked_sub(size as usize))
                .ok_or_else(|| section.error("the section overlaps another"))?;
            Ok((number, section))
        })?;
        Ok(Self(sections))
    }

    fn get(&self, section: Section) -> Option<Reader<'a>> {
        self.0.iter().find(|(number, _)| *number == section as u32).map(|&(_, reader)| reader)
    }
}

/// The known sections that an existing part has.
pub fn sections(data: &[u8]) -> Result<Vec<Section>> {
    let sections = Sections::parse(data)?;
    Ok(Section::VARIANTS.iter().copied().filter(|&known| sections.get(known).is_some()).collect())
}

/// The class, id and name of each resource in an existing part.
pub fn resource_names(data: &[u8]) -> Result<Vec<(u32, u32, String)>> {
    let sections = Sections::parse(data)?;
    let (Some(mut table), Some(strings)) =
        (sections.get(Section::Resources), sections.get(Section::Strings))
    else {
        return Ok(Vec::new());
    };
    let [count, stride] = table.words("the resource table")?;
    let mut budget = Container::MAX_SIZE;
    table.records(count, stride as usize, "resources", |mut record| {
        let [class, _kind, id, _space, _lower_bound, _upper_bound, name] =
            record.words("a resource")?;
        let name =
            strings.skip(name as usize).rest().split(|&byte| byte == 0).next().unwrap_or_default();
        budget =
            budget.checked_sub(name.len()).ok_or_else(|| record.error("the names are too long"))?;
        Ok((class, id, String::from_utf8_lossy(name).into_owned()))
    })
}

/// Makes the part from numbered sections, leaving out the empty ones.
fn join(mut sections: Vec<(u32, Vec<u8>)>) -> Vec<u8> {
    sections.retain(|(_, data)| !data.is_empty());
    let mut bytes = Vec::new();
    bytes.put(&[VERSION, sections.len() as u32]);
    let offsets = bytes.len();
    bytes.resize(offsets + 4 * sections.len(), 0);
    for (index, (number, data)) in sections.into_iter().enumerate() {
        bytes.patch(offsets + 4 * index, bytes.offset());
        bytes.put(&[number, data.len().next_multiple_of(4) as u32]);
        bytes.extend(data);
        bytes.align();
    }
    bytes
}
