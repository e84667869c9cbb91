//! Shaders as `.ll` text.

mod comments;
mod edits;
mod lexer;
mod old_attributes;
mod old_debug_info;

use inkwell::context::Context;
use inkwell::module::Module;

use crate::llvm::io;
use crate::{Error, Result};

/// Parses and verifies a module: what [`print()`] writes, DXC's disassembly, or LLVM 16's assembly
/// with typed or opaque pointers. The context must be fresh.
///
/// The text is UTF-8, or UTF-16 with a byte-order mark. A syntax error gives its line and column.
pub fn parse<'ctx>(
    context: &'ctx Context,
    text: &[u8],
    warnings: &mut Vec<String>,
) -> Result<Module<'ctx>> {
    let (text, ..) = encoding_rs::UTF_8.decode(text);
    let tokens: Vec<_> = lexer::tokens(&text).collect();
    let has = |word| tokens.iter().any(|token| token.text == word);
    // Text with no pointer of either kind gets LLVM's own, unless it is compiled DXIL.
    let opaque_pointers = has("ptr") || !(has("*") || has("!dx.shaderModel"));

    let mut edits = edits::Edits::default();
    old_attributes::upgrade(&text, &tokens, &mut edits);
    old_debug_info::upgrade(&text, &tokens, &mut edits);
    let edited = edits.apply(&text);

    let module =
        io::read_assembly(context, &edited.text, opaque_pointers, warnings).map_err(|error| {
            let (line, column) = edited.position(error.offset);
            Error::Parse(format!("line {line}, column {column}: {}", error.message))
        })?;
    io::verify(&module)?;
    Ok(module)
}

/// The module as text that [`parse`] and `opt-16 -opaque-pointers=0` read. A comment names the
/// operation and operands of each `dx.op` call.
pub fn print(module: &Module<'_>) -> String {
    comments::annotate(&module.to_string())
}
