//! Shaders as `.ll` text.

mod lexer;

use inkwell::context::Context;
use inkwell::module::Module;

use crate::Result;
use crate::llvm::io;

/// Parses and verifies a module: what [`print`] writes, DXC's disassembly, or LLVM 16's assembly
/// with typed or opaque pointers. The context must be fresh.
///
/// A syntax error gives its line and column.
pub fn parse<'ctx>(
    context: &'ctx Context,
    text: &[u8],
    _warnings: &mut Vec<String>,
) -> Result<Module<'ctx>> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let opaque_pointers = lexer::tokens(text).any(|token| token.text == b"ptr");
    let module = io::read_assembly(context, text, opaque_pointers)?;
    io::verify(&module)?;
    Ok(module)
}

/// The module as text that [`parse`] and `opt-16 -opaque-pointers=0` read.
pub fn print(module: &Module<'_>) -> String {
    module.to_string()
}
