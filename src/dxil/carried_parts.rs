//! Carries a container's parts inside a module, so that text and bare bitcode lose nothing.
//!
//! ```text
//! !dxil-opt.parts = !{!{i32 VERSION}, !{!"RTS0", !"HEX"}…, !{!"removed", i32 CLASS, i32 ID}…}
//! ```

use super::Shader;
use super::fields::Fields;
use super::resources::ResourceClass;
use crate::container::{Container, FourCc, Part, Program};
use crate::llvm::Metadata;
use crate::{Error, Result};

const NAME: &str = "dxil-opt.parts";
const VERSION: u32 = 1;

impl Shader<'_> {
    /// Takes over the parts that [`Self::embed_parts`] left in the module, if any.
    pub(crate) fn extract_parts(&mut self) -> Result<()> {
        let nodes = self.module().named_metadata(NAME);
        let Some((&header, records)) = nodes.split_first() else { return Ok(()) };
        let version = Fields::of("the header of !dxil-opt.parts", header)?.u32(0)?;
        if version != VERSION {
            return Err(Error::Malformed(format!(
                "!{NAME} has version {version}, which needs a newer dxil-opt"
            )));
        }
        let mut parts = Vec::new();
        for &record in records {
            let fields = Fields::of("a record of !dxil-opt.parts", record)?;
            match fields.string(0)?.as_str() {
                "removed" => {
                    let class = fields.read(1, "a resource class", |field| {
                        ResourceClass::from_repr(field.as_u32()?)
                    })?;
                    self.removed_resources.push((class, fields.u32(2)?));
                }
                _ => parts.push(Part {
                    name: fields
                        .read(0, "a part's name", |field| decode_name(&field.as_string()?))?,
                    data: fields
                        .read(1, "hexadecimal", |field| hex::decode(field.as_string()?).ok())?,
                }),
            }
        }
        *self.container_mut() = Container::from_iter(parts);
        self.module().erase_named_metadata(NAME);
        Ok(())
    }

    /// Stores the parts in the module. Programs keep only their headers: the module is their code.
    pub(crate) fn embed_parts(&self) -> Result<()> {
        if self.container().parts().is_empty() {
            return Ok(());
        }
        let context = self.context();
        let (text, word) =
            (|text: &str| Metadata::string(context, text), |word| Metadata::u32(context, word));
        let mut records = vec![vec![word(VERSION)]];
        for Part { name, data } in self.container().parts() {
            let data = match *name {
                FourCc::DXIL | FourCc::ILDB => {
                    hex::encode(Program { bitcode: &[], ..Program::parse(*name, data)? }.to_bytes())
                }
                _ => hex::encode(data),
            };
            records.push(vec![text(&encode_name(*name)), text(&data)]);
        }
        records.extend(
            self.removed_resources
                .iter()
                .map(|&(class, id)| vec![text("removed"), word(class as u32), word(id)]),
        );
        for (index, record) in (0..).zip(records) {
            self.module().set_named_operand(NAME, index, Metadata::tuple(context, record));
        }
        Ok(())
    }
}

/// One character for each byte, since a part's name need not be text.
fn encode_name(name: FourCc) -> String {
    name.0.into_iter().map(char::from).collect()
}

fn decode_name(text: &str) -> Option<FourCc> {
    let bytes: Option<Vec<u8>> = text.chars().map(|character| character.try_into().ok()).collect();
    Some(FourCc(bytes?.try_into().ok()?))
}
