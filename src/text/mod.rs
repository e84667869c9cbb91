//! Shaders as `.ll` text.

mod comments;
mod declarations;
mod edits;
mod errors;
mod floats;
mod lexer;
mod new_syntax;
mod numbering;
mod old_attributes;
mod old_debug_info;
mod pointers;

use inkwell::context::Context;
use inkwell::module::Module;

use self::lexer::Token;
use crate::container::Container;
use crate::dxil::Shader;
use crate::dxil::pointees::Pointees;
use crate::llvm::{ModuleRef, io};
use crate::{Error, Result, bitcode};

const EXPORT_ADVICE: &str = "what an LLVM newer than 16 writes must be text (-S), and should end \
                             with the plugin's pass `dxil-opt-export`";
const OWN_FORM_ADVICE: &str = "LLVM's own form, with llvm.dx.* intrinsics, can only be analysed, \
                               and what a newer LLVM writes of it only by the plugin for opt-22";

/// Parses and verifies a module: what [`print()`] writes, DXC's disassembly, or the assembly of
/// LLVM 16 to 22. Compiled DXIL with opaque pointers gets typed ones. The context must be fresh.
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
    let is_dxil = has("!dx.shaderModel");
    // Text with no pointer of either kind gets LLVM's own, unless it is compiled DXIL.
    let opaque_pointers = has("ptr") || !(has_typed_pointers(&tokens) || is_dxil);
    let module = if opaque_pointers && is_dxil {
        let opaque = Context::create();
        pointers::recover(context, &assemble(&opaque, &text, &tokens, true, warnings)?, warnings)?
    } else {
        assemble(context, &text, &tokens, opaque_pointers, warnings)?
    };
    mend_metadata(&module, warnings)?;
    Ok(module)
}

/// Reads bare bitcode, and like [`parse`] gives compiled DXIL typed pointers.
pub(crate) fn read_bitcode<'ctx>(
    context: &'ctx Context,
    bytes: &[u8],
    warnings: &mut Vec<String>,
) -> Result<Module<'ctx>> {
    let mut module = None;
    if bitcode::uses_opaque_pointers(bytes)? {
        let is_newer = bitcode::is_newer_than_16(bytes)?;
        let refusal = || Error::Parse(format!("cannot read the bitcode: {EXPORT_ADVICE}"));
        let scratch = Context::create();
        let opaque = io::read_bitcode(&scratch, bytes, &mut Vec::new());
        let opaque = opaque.map_err(|error| if is_newer { refusal() } else { error })?;
        if ModuleRef::new(&opaque).named_operand("dx.shaderModel", 0).is_some() {
            // LLVM 16 takes a constant that it does not know for `undef`.
            if is_newer {
                return Err(refusal());
            }
            io::verify(&opaque)?;
            module = Some(pointers::recover(context, &opaque, warnings)?);
        }
    }
    let module = module.map_or_else(|| io::read_bitcode(context, bytes, warnings), Ok)?;
    mend_metadata(&module, warnings)?;
    Ok(module)
}

fn assemble<'ctx>(
    context: &'ctx Context,
    text: &str,
    tokens: &[Token<'_>],
    opaque_pointers: bool,
    warnings: &mut Vec<String>,
) -> Result<Module<'ctx>> {
    let mut edits = edits::Edits::default();
    if !has_typed_pointers(tokens) {
        new_syntax::downgrade(text, tokens, &mut edits);
    }
    old_attributes::upgrade(text, tokens, &mut edits);
    old_debug_info::upgrade(text, tokens, &mut edits);
    floats::round(tokens, &mut edits);
    let declared = declarations::declare(text, tokens, &mut edits);
    let is_renumbered = numbering::loosen(text, tokens, &mut edits);
    let edited = edits.apply(text);

    let module =
        io::read_assembly(context, &edited.text, opaque_pointers, warnings).map_err(|error| {
            let message = error.message.replace(numbering::PREFIX, "");
            let report = errors::describe(text, tokens, edited.position(error.offset), &message);
            Error::Parse(report + &advice(tokens))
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

fn has_typed_pointers(tokens: &[Token<'_>]) -> bool {
    tokens.iter().any(|token| token.text == "*")
}

/// Mends what LLVM's tools leave of DXIL's metadata.
fn mend_metadata(module: &Module<'_>, warnings: &mut Vec<String>) -> Result<()> {
    let mut shader = Shader::new(module, Container::default());
    let pointees = Pointees::take(shader.module())?;
    if !shader.is_dxil() {
        return Ok(());
    }
    let has = |name| shader.module().named_operand(name, 0).is_some();
    if has(bitcode::debug_links::NAME) && !has("llvm.dbg.cu") {
        warnings.push("the debug info is gone, so the embedded source is dropped too".into());
        io::strip_debug_info(module);
    }
    shader.restore_symbols(&pointees)
}

/// A line for text that a newer LLVM may have written; else nothing.
fn advice(tokens: &[Token<'_>]) -> String {
    let has = |start| tokens.iter().any(|token| token.text.starts_with(start));
    match !has_typed_pointers(tokens) {
        true if has("@llvm.dx.") => format!("\nnote: {OWN_FORM_ADVICE}"),
        true if has("!dx.shaderModel") => format!("\nnote: {EXPORT_ADVICE}"),
        _ => String::new(),
    }
}

/// The module as text that [`parse`] and `opt-16 -opaque-pointers=0` read. A comment names the
/// operation and operands of each `dx.op` call.
pub fn print(module: &Module<'_>) -> String {
    comments::annotate(&module.to_string())
}
