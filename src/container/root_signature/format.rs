//! The serialised form of a root signature, laid out as Direct3D and DXC lay it out.

use super::{
    Descriptor, DescriptorFlags, Flags, Parameter, ParameterKind, Range, RangeKind, RootSignature,
    StaticSampler, Version, Visibility,
};
use crate::container::bytes::{Reader, Writer};
use crate::container::{FourCc, Result};

const HEADER_SIZE: usize = 24;
const SAMPLERS_OFFSET_FIELD: usize = 16;
const PARAMETER_SIZE: usize = 12;

const TABLE: u32 = 0;
const CONSTANTS: u32 = 1;
const CBV: u32 = 2;
const SRV: u32 = 3;
const UAV: u32 = 4;

impl RootSignature {
    /// Reads the contents of an `RTS0` part or of a root signature subobject.
    pub fn parse(data: &[u8]) -> Result<Self> {
        Self::parse_in(FourCc::RTS0, data)
    }

    /// Errors name `part`, and count their offsets from the start of the root signature.
    pub(super) fn parse_in(part: FourCc, data: &[u8]) -> Result<Self> {
        let part = Reader::new(part, data);
        let [version, parameter_count, parameters_offset, sampler_count, samplers_offset, flags] =
            { part }.words("the header")?;
        let version = part.known(version, Version::from_repr, "root signature version")?;
        let mut parser = Parser { part, version, unclaimed: data.len() };
        let sampler_size = if version >= Version::V1_2 { 56 } else { 52 };
        Ok(Self {
            version,
            flags: Flags::from_bits_retain(flags),
            parameters: part.at(parameters_offset).records(
                parameter_count,
                PARAMETER_SIZE,
                "parameters",
                |record| parser.parameter(record),
            )?,
            static_samplers: part.at(samplers_offset).records(
                sampler_count,
                sampler_size,
                "static samplers",
                |record| parser.static_sampler(record),
            )?,
        })
    }

    /// The contents of the part. Flags that the version lacks are left out.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        bytes.put(&[
            self.version as u32,
            self.parameters.len() as u32,
            HEADER_SIZE as u32,
            self.static_samplers.len() as u32,
            0,
            self.flags.bits(),
        ]);
        bytes.resize(HEADER_SIZE + PARAMETER_SIZE * self.parameters.len(), 0);
        for (index, parameter) in self.parameters.iter().enumerate() {
            let record = HEADER_SIZE + PARAMETER_SIZE * index;
            bytes.patch(record + 4, parameter.visibility as u32);
            bytes.patch(record + 8, bytes.offset());
            let kind = self.write_payload(&parameter.kind, &mut bytes);
            bytes.patch(record, kind);
        }
        bytes.patch(SAMPLERS_OFFSET_FIELD, bytes.offset());
        for sampler in &self.static_samplers {
            bytes.put(&sampler.state);
            bytes.put(&[sampler.register, sampler.space, sampler.visibility as u32]);
            if self.version >= Version::V1_2 {
                bytes.put(&[sampler.flags]);
            }
        }
        bytes
    }

    /// Appends what a parameter points to, and returns the number of its kind.
    fn write_payload(&self, kind: &ParameterKind, bytes: &mut Vec<u8>) -> u32 {
        let put_binding = |bytes: &mut Vec<u8>, register, space, flags: DescriptorFlags| {
            bytes.put(&[register, space]);
            if self.version >= Version::V1_1 {
                bytes.put(&[flags.bits()]);
            }
        };
        let (number, descriptor) = match kind {
            ParameterKind::Table(ranges) => {
                bytes.put(&[ranges.len() as u32, bytes.offset() + 8]);
                for range in ranges {
                    bytes.put(&[range.kind as u32, range.count]);
                    put_binding(bytes, range.register, range.space, range.flags);
                    bytes.put(&[range.offset]);
                }
                return TABLE;
            }
            &ParameterKind::Constants { register, space, count } => {
                bytes.put(&[register, space, count]);
                return CONSTANTS;
            }
            ParameterKind::Cbv(descriptor) => (CBV, descriptor),
            ParameterKind::Srv(descriptor) => (SRV, descriptor),
            ParameterKind::Uav(descriptor) => (UAV, descriptor),
        };
        put_binding(bytes, descriptor.register, descriptor.space, descriptor.flags);
        number
    }
}

struct Parser<'a> {
    part: Reader<'a>,
    version: Version,
    /// Bytes that no table has used yet: tables that share ranges could exhaust memory.
    unclaimed: usize,
}

impl Parser<'_> {
    fn parameter(&mut self, record: Reader<'_>) -> Result<Parameter> {
        let [kind, visibility, offset] = { record }.words("a parameter")?;
        let mut payload = self.part.at(offset);
        let kind = match kind {
            TABLE => ParameterKind::Table(self.table(payload)?),
            CONSTANTS => {
                let [register, space, count] = payload.words("a root constants record")?;
                ParameterKind::Constants { register, space, count }
            }
            CBV => ParameterKind::Cbv(self.descriptor(&mut payload)?),
            SRV => ParameterKind::Srv(self.descriptor(&mut payload)?),
            UAV => ParameterKind::Uav(self.descriptor(&mut payload)?),
            _ => return Err(record.error(format!("unknown parameter type {kind}"))),
        };
        let visibility = record.known(visibility, Visibility::from_repr, "visibility")?;
        Ok(Parameter { visibility, kind })
    }

    fn table(&mut self, table: Reader<'_>) -> Result<Vec<Range>> {
        let [count, offset] = { table }.words("a descriptor table")?;
        let size = if self.version >= Version::V1_1 { 24 } else { 20 };
        let ranges = self.part.at(offset).records(count, size, "ranges", |mut record| {
            let start = record;
            let [kind, count] = record.words("a range")?;
            let kind = start.known(kind, RangeKind::from_repr, "range type")?;
            let Descriptor { register, space, flags } = self.descriptor(&mut record)?;
            Ok(Range { kind, count, register, space, flags, offset: record.word("a range")? })
        })?;
        self.unclaimed = (self.unclaimed.checked_sub(size * ranges.len()))
            .ok_or_else(|| table.error("the table's ranges overlap those of another"))?;
        Ok(ranges)
    }

    fn descriptor(&self, record: &mut Reader<'_>) -> Result<Descriptor> {
        let [register, space] = record.words("a descriptor")?;
        let flags = if self.version >= Version::V1_1 { record.word("a descriptor")? } else { 0 };
        Ok(Descriptor { register, space, flags: DescriptorFlags::from_bits_retain(flags) })
    }

    fn static_sampler(&self, mut record: Reader<'_>) -> Result<StaticSampler> {
        let start = record;
        let [state @ .., register, space, visibility] = record.words::<13>("a static sampler")?;
        let visibility = start.known(visibility, Visibility::from_repr, "visibility")?;
        let flags =
            if self.version >= Version::V1_2 { record.word("a static sampler")? } else { 0 };
        Ok(StaticSampler { state, register, space, visibility, flags })
    }
}
