//! Turns LLVM 16's bitcode into LLVM 3.7's, in the dialect of DXC.
//!
//! Types and values keep their numbers. Attributes, metadata and its kinds are numbered anew, as
//! DXC would. A record that is not listed is refused. `outline` reads all but the bodies, `dialect`
//! holds DXC's abbreviations, and each other file handles one block.

mod attributes;
mod constants;
mod debug_index;
mod debug_info;
mod dialect;
mod function;
mod globals;
mod instruction;
mod kinds;
mod metadata;
mod numbering;
mod outline;
mod table;
mod types;

pub use table::ANCHOR_METADATA;

use self::constants::Constants;
use self::dialect::Dialect;
use self::function::Bodies;
use self::globals::Globals;
use self::kinds::Kinds;
use self::outline::Outline;
use self::types::Types;
use super::Result;
use super::codes::{block, module};
use super::stream::Writer;

/// The module version with relative value numbers and no string table.
const VERSION_OF_3_7: u64 = 1;

/// Turns bitcode that LLVM 16 wrote, with typed pointers, into DXIL's bitcode.
///
/// Arrays of `half` and debug info need the module to be prepared before it is written, which
/// [`write_dxil`](crate::llvm::io::write_dxil) does.
pub fn transcode(bitcode: &[u8]) -> Result<Vec<u8>> {
    let (outline, first_body) = Outline::read(bitcode)?;
    let types = Types::new(&outline.types)?;
    let dialect = Dialect::new(types.count());
    let mut output = Writer::default();
    let writer = &mut output;

    dialect::open(writer, block::MODULE);
    writer.plain(module::VERSION, &[VERSION_OF_3_7]);
    dialect.write_block_info(writer);
    let attributes =
        attributes::write(writer, &outline.attribute_groups, &outline.attribute_lists)?;
    types::write(writer, &dialect, &outline.types);
    let globals = Globals::write(writer, outline.globals, outline.string_table, &attributes)?;
    let constants = Constants::new(&dialect, &types, &outline.constants, globals.count());
    constants.write_module(writer, &outline.constants)?;
    let metadata =
        metadata::write_module(writer, outline.metadata, &outline.constants, globals.count())?;

    let bodies_start = writer.offset();
    let mut kinds = Kinds::default();
    if let Some(mut reader) = first_body {
        let mut bodies = Bodies {
            dialect: &dialect,
            types: &types,
            attributes: &attributes,
            constants: &constants,
            metadata: &metadata,
            kinds: &mut kinds,
        };
        let mut body_types = globals.body_types.iter();
        loop {
            bodies.write(&mut reader, writer, body_types.next().copied())?;
            if !outline::next_body(&mut reader)? {
                break;
            }
        }
    }
    // Only the bodies show which kinds are in use, but 3.7 stops reading at the first of them.
    let bodies_end = writer.offset();
    kinds.write(writer, &outline.metadata_kinds)?;
    globals.write_names(writer, &dialect);
    writer.move_back(bodies_end, bodies_start);
    Ok(output.finish())
}
