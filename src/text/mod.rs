//! Shaders as `.ll` text.

mod comments;
mod dxc_debug_syntax;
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
    warnings: &mut Vec<String>,
) -> Result<Module<'ctx>> {
    let (text, ..) = encoding_rs::UTF_8.decode(text);
    let opaque_pointers = lexer::tokens(&text).any(|token| token.text == "ptr");
    let text = dxc_debug_syntax::upgrade(&text);
    let module = io::read_assembly(context, text.as_bytes(), opaque_pointers, warnings)?;
    io::verify(&module)?;
    Ok(module)
}

/// The module as text that [`parse`] and `opt-16 -opaque-pointers=0` read. A comment names the
/// operation and operands of each `dx.op` call.
pub fn print(module: &Module<'_>) -> String {
    comments::annotate(&module.to_string())
}
