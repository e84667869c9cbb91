//! Names the operation and operands of each `dx.op` call in a comment, as DXC's disassembly does.

use super::lexer::tokens;
use crate::dxil::Op;

/// The printed module with a comment after every call of a known operation.
pub fn annotate(text: &str) -> String {
    let mut annotated = String::with_capacity(text.len() + text.len() / 4);
    for line in text.lines() {
        annotated += line;
        if let Some(op) = called_op(line) {
            annotated.extend(["  ; ", op.name(), "(", &op.operand_names().join(", "), ")"]);
        }
        annotated.push('\n');
    }
    annotated
}

fn called_op(line: &str) -> Option<Op> {
    // Only instructions are indented.
    let words = tokens(line.strip_prefix(' ')?).map(|token| token.text);
    let mut call = words.skip_while(|word| !word.starts_with("@dx.op.")).skip(1);
    match [call.next()?, call.next()?, call.next()?] {
        ["(", "i32", opcode] => Op::from_repr(opcode.parse().ok()?),
        _ => None,
    }
}
