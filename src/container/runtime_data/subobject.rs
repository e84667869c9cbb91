//! A library's subobjects: the only contents of `RDAT` that the module does not hold.

use super::{Builder, Section, Sections, join};
use crate::container::bytes::Reader;
use crate::container::{Container, FourCc, Result};

/// A piece of a state object that a library defines.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Subobject {
    /// The name that it is exported by.
    pub name: String,
    /// What it is.
    pub kind: SubobjectKind,
}

/// What a [`Subobject`] is. Fields are those of the Direct3D structure of the same name.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SubobjectKind {
    StateObjectConfig { flags: u32 },
    GlobalRootSignature(Vec<u8>),
    LocalRootSignature(Vec<u8>),
    Association { subobject: String, exports: Vec<String> },
    ShaderConfig { max_payload_size: u32, max_attribute_size: u32 },
    PipelineConfig { max_recursion_depth: u32 },
    HitGroup { group_type: u32, any_hit: String, closest_hit: String, intersection: String },
    PipelineConfig1 { max_recursion_depth: u32, flags: u32 },
}

/// The numbers of the kinds, in `RDAT` and in `dx.subobjects` alike.
impl SubobjectKind {
    pub(crate) const STATE_OBJECT_CONFIG: u32 = 0;
    pub(crate) const GLOBAL_ROOT_SIGNATURE: u32 = 1;
    pub(crate) const LOCAL_ROOT_SIGNATURE: u32 = 2;
    pub(crate) const ASSOCIATION: u32 = 8;
    pub(crate) const SHADER_CONFIG: u32 = 9;
    pub(crate) const PIPELINE_CONFIG: u32 = 10;
    pub(crate) const HIT_GROUP: u32 = 11;
    pub(crate) const PIPELINE_CONFIG_1: u32 = 12;
}

impl Container {
    /// A library's subobjects, in order. Other shaders have none.
    pub fn subobjects(&self) -> Result<Vec<Subobject>> {
        let Some(data) = self.part(FourCc::RDAT) else { return Ok(Vec::new()) };
        let sections = Sections::parse(data)?;
        let Some(mut table) = sections.get(Section::Subobjects) else { return Ok(Vec::new()) };
        let [count, stride] = table.words("the subobject table")?;
        let mut parser = Parser { sections, budget: Container::MAX_SIZE / 4 };
        table.records(count, stride as usize, "subobjects", |record| parser.subobject(record))
    }

    /// Replaces the subobjects in `RDAT`, which is made if it is absent, and keeps its other
    /// tables.
    pub(crate) fn set_subobjects(&mut self, subobjects: &[Subobject]) -> Result<()> {
        const REPLACED: [Section; 4] =
            [Section::Strings, Section::Arrays, Section::Blobs, Section::Subobjects];
        let empty = Builder::new(false).finish();
        let old = Sections::parse(self.part(FourCc::RDAT).unwrap_or(&empty))?;
        let pool = |section| old.get(section).map_or(&[][..], |reader| reader.rest());
        let mut builder = Builder::resume(pool(Section::Strings), pool(Section::Arrays));
        builder.subobjects(subobjects);

        let mut sections: Vec<_> =
            old.0.iter().map(|(number, reader)| (*number, reader.rest().to_vec())).collect();
        for section in REPLACED {
            let data = builder.take(section);
            match sections.iter_mut().find(|(number, _)| *number == section as u32) {
                Some((_, old_data)) => *old_data = data,
                None => sections.push((section as u32, data)),
            }
        }
        self.set_part(FourCc::RDAT, join(sections));
        Ok(())
    }
}

impl Builder {
    /// Fills the table of subobjects, which comes after the functions.
    pub fn subobjects(&mut self, subobjects: &[Subobject]) {
        use SubobjectKind as Kind;
        for Subobject { name, kind } in subobjects {
            let name = self.string(name);
            let short = |number, [first, second]: [u32; 2]| [number, name, first, second, 0, 0];
            let record = match *kind {
                Kind::StateObjectConfig { flags } => short(Kind::STATE_OBJECT_CONFIG, [flags, 0]),
                Kind::GlobalRootSignature(ref data) => {
                    short(Kind::GLOBAL_ROOT_SIGNATURE, self.blob(data))
                }
                Kind::LocalRootSignature(ref data) => {
                    short(Kind::LOCAL_ROOT_SIGNATURE, self.blob(data))
                }
                Kind::Association { ref subobject, ref exports } => {
                    let subobject = self.string(subobject);
                    let exports: Vec<_> = exports.iter().map(|name| self.string(name)).collect();
                    short(Kind::ASSOCIATION, [subobject, self.array(&exports)])
                }
                Kind::ShaderConfig { max_payload_size, max_attribute_size } => {
                    short(Kind::SHADER_CONFIG, [max_payload_size, max_attribute_size])
                }
                Kind::PipelineConfig { max_recursion_depth } => {
                    short(Kind::PIPELINE_CONFIG, [max_recursion_depth, 0])
                }
                Kind::HitGroup { group_type, ref any_hit, ref closest_hit, ref intersection } => {
                    let [any_hit, closest_hit, intersection] =
                        [any_hit, closest_hit, intersection].map(|shader| self.string(shader));
                    [Kind::HIT_GROUP, name, group_type, any_hit, closest_hit, intersection]
                }
                Kind::PipelineConfig1 { max_recursion_depth, flags } => {
                    short(Kind::PIPELINE_CONFIG_1, [max_recursion_depth, flags])
                }
            };
            self.record(Section::Subobjects, &record);
        }
    }
}

struct Parser<'a> {
    sections: Sections<'a>,
    /// Bytes that may still be copied: many records can point at one long item.
    budget: usize,
}

impl<'a> Parser<'a> {
    fn subobject(&mut self, record: Reader<'a>) -> Result<Subobject> {
        use SubobjectKind as Kind;
        let [kind, name, first, second, third, fourth] = { record }.words("a subobject")?;
        let name = self.string(record, name)?;
        let kind = match kind {
            Kind::STATE_OBJECT_CONFIG => Kind::StateObjectConfig { flags: first },
            Kind::GLOBAL_ROOT_SIGNATURE => {
                Kind::GlobalRootSignature(self.blob(record, first, second)?)
            }
            Kind::LOCAL_ROOT_SIGNATURE => {
                Kind::LocalRootSignature(self.blob(record, first, second)?)
            }
            Kind::ASSOCIATION => Kind::Association {
                subobject: self.string(record, first)?,
                exports: self.strings(record, second)?,
            },
            Kind::SHADER_CONFIG => {
                Kind::ShaderConfig { max_payload_size: first, max_attribute_size: second }
            }
            Kind::PIPELINE_CONFIG => Kind::PipelineConfig { max_recursion_depth: first },
            Kind::HIT_GROUP => Kind::HitGroup {
                group_type: first,
                any_hit: self.string(record, second)?,
                closest_hit: self.string(record, third)?,
                intersection: self.string(record, fourth)?,
            },
            Kind::PIPELINE_CONFIG_1 => {
                Kind::PipelineConfig1 { max_recursion_depth: first, flags: second }
            }
            _ => return Err(record.error(format!("unknown subobject kind {kind}"))),
        };
        Ok(Subobject { name, kind })
    }

    fn string(&mut self, record: Reader<'a>, offset: u32) -> Result<String> {
        let start = self.pool(record, Section::Strings)?.skip(offset as usize);
        let length = (start.rest().iter().position(|&byte| byte == 0))
            .ok_or_else(|| record.error(format!("the string at {offset:#x} has no end")))?;
        self.spend(record, size_of::<String>() + length)?;
        String::from_utf8(start.rest()[..length].to_vec())
            .map_err(|_| start.error("the string is not UTF-8"))
    }

    fn strings(&mut self, record: Reader<'a>, index: u32) -> Result<Vec<String>> {
        let mut array =
            self.pool(record, Section::Arrays)?.skip((index as usize).saturating_mul(4));
        let count = array.word("an array's length")?;
        array.records(count, 4, "exports", |mut item| self.string(record, item.word("an export")?))
    }

    fn blob(&mut self, record: Reader<'a>, offset: u32, size: u32) -> Result<Vec<u8>> {
        let mut start = self.pool(record, Section::Blobs)?.skip(offset as usize);
        let bytes = start.bytes(size as usize, "a root signature")?;
        self.spend(record, bytes.len())?;
        Ok(bytes.to_vec())
    }

    fn pool(&self, record: Reader<'a>, section: Section) -> Result<Reader<'a>> {
        let missing = || record.error(format!("the subobject's section, {section:?}, is missing"));
        self.sections.get(section).ok_or_else(missing)
    }

    fn spend(&mut self, record: Reader<'a>, size: usize) -> Result<()> {
        self.budget = (self.budget.checked_sub(size))
            .ok_or_else(|| record.error("the subobjects pass the limit of 64 MiB"))?;
        Ok(())
    }
}
