//! Tells an input's form by its content, and reads its module.

use inkwell::context::Context;
use inkwell::module::Module;

use crate::container::{Checksum, Container, FourCc, is_container};
use crate::dxil::Stage;
use crate::llvm::io;
use crate::{Error, Result, text};

const BITCODE_MAGICS: [&[u8]; 2] = [b"BC\xc0\xde", b"\xde\xc0\x17\x0b"];

pub enum Input<'a> {
    Container { bytes: &'a [u8], container: Container, checksum: Checksum },
    Bitcode(&'a [u8]),
    Text(&'a [u8]),
}

impl<'a> Input<'a> {
    pub fn recognise(bytes: &'a [u8], warnings: &mut Vec<String>) -> Result<Self> {
        if is_container(bytes) {
            let (container, checksum) = (Container::parse(bytes)?, Checksum::of(bytes)?);
            if checksum == Checksum::Wrong {
                warnings.push("the container's checksum is wrong: it may be damaged".into());
            }
            Ok(Self::Container { bytes, container, checksum })
        } else if BITCODE_MAGICS.iter().any(|magic| bytes.starts_with(magic)) {
            Ok(Self::Bitcode(bytes))
        } else if bytes.trim_ascii().is_empty() {
            Err(Error::Parse("the input is empty".into()))
        } else {
            Ok(Self::Text(bytes))
        }
    }

    pub fn container(&self) -> Option<&Container> {
        if let Self::Container { container, .. } = self { Some(container) } else { None }
    }

    /// The stage in a container's header, unless it is a library.
    pub fn single_stage(&self) -> Option<Stage> {
        let kind = self.container()?.program(FourCc::DXIL).ok()?.shader_kind;
        Stage::from_repr(kind.into()).filter(|&stage| stage != Stage::Library)
    }

    pub fn read_module<'ctx>(
        &self,
        context: &'ctx Context,
        warnings: &mut Vec<String>,
    ) -> Result<Module<'ctx>> {
        match self {
            Self::Container { container, .. } => {
                let shipped = container.program(FourCc::DXIL)?.bitcode;
                if container.part(FourCc::ILDB).is_none() {
                    return io::read_bitcode(context, shipped, warnings);
                }
                // Passes work on the module with debug info, so that both stay true to the code.
                let debug = container.program(FourCc::ILDB)?.bitcode;
                io::read_either(context, shipped, debug, warnings)
            }
            Self::Bitcode(bytes) => text::read_bitcode(context, bytes, warnings),
            Self::Text(bytes) => text::parse(context, bytes, warnings),
        }
    }
}
