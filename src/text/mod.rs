//! Shaders as `.ll` text.

mod comments;
mod declarations;
mod edits;
mod errors;
mod floats;
mod lexer;
mod numbering;
mod old_attributes;
mod old_debug_info;

use inkwell::context::Context;
use inkwell::module::Module;

use crate::llvm::io;
use crate::{Error, Result};

/// Parses and verifies a module: what [`print()`] writes, DXC's disassembly, or LLVM 16's assembly
/// with typed or opaque pointers. The context must be fresh.
///
/// The text is UTF-8, or UTF-16 with a byte-order mark. Numbered values may have gaps, decimal
/// constants are rounded, and `dx.op` functions need no declaration. A syntax error shows its line.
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
    floats::round(&tokens, &mut edits);
    let declared = declarations::declare(&text, &tokens, &mut edits);
    let is_renumbered = numbering::loosen(&text, &tokens, &mut edits);
    let edited = edits.apply(&text);

    let module =
        io::read_assembly(context, &edited.text, opaque_pointers, warnings).map_err(|error| {
            let message = error.message.replace(numbering::PREFIX, "");
            Error::Parse(errors::describe(&text, &tokens, edited.position(error.offset), &message))
        })?;
    declarations::give_effects(&module, &declared);
    // Until they are restored, values have the numbers that the user sees.
    io::verify(&module)
        .map_err(|it| Error::Malformed(it.to_string().replace(numbering::PREFIX, "")))?;
    if is_renumbered {
        numbering::restore(&module);
    }
    Ok(module)
}

/// The module as text that [`parse`] and `opt-16 -opaque-pointers=0` read. A comment names the
/// operation and operands of each `dx.op` call.
pub fn print(module: &Module<'_>) -> String {
    comments::annotate(&module.to_string())
}
