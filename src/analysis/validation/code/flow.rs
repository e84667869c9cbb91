//! Control flow within functions and between them.

use inkwell::values::FunctionValue;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Place;
use crate::analysis::validation::findings::Findings;
use crate::analysis::validation::rule::{Checked, fault, require};
use crate::analysis::validation::subject::{Subject, in_function};
use crate::llvm::Value;

pub fn check(subject: &Subject<'_, '_>, findings: &mut Findings) {
    for function in subject.bodies().filter(|&function| branches_back(function)) {
        let loops = subject.shader.loops(function);
        findings.check(reducible(loops.is_reducible()), || in_function(function));
        for endless in loops.all().iter().filter(|it| it.exits.is_empty()) {
            let branch = endless.latches.first().and_then(|latch| latch.get_terminator());
            let place = || branch.map_or_else(Place::default, |branch| Value::from(branch).into());
            findings.add(fault!(EndlessLoop, "the loop has no exit"), place);
        }
    }
    if let Some(call) = recursive_call(subject) {
        findings.add(fault!(Recursion, "the call leads back to its caller"), || call.into());
    }
}

fn reducible(is_reducible: bool) -> Checked {
    require!(is_reducible, IrreducibleFlow, "a loop can be entered at more than one block");
    Ok(())
}

/// Most functions have no such branch, and so no cycle.
fn branches_back(function: FunctionValue<'_>) -> bool {
    let mut passed = FxHashSet::default();
    function.get_basic_block_iter().any(|block| {
        passed.insert(block);
        let mut targets =
            block.get_terminator().into_iter().flat_map(|end| Value::from(end).successors());
        targets.any(|target| passed.contains(&target))
    })
}

/// The first call that closes a cycle, in a walk of the functions in order.
fn recursive_call<'ctx>(subject: &Subject<'_, 'ctx>) -> Option<Value<'ctx>> {
    let called: FxHashSet<_> = subject.bodies().filter(|&it| Value::from(it).is_used()).collect();
    let calls = |function| {
        let calls = crate::llvm::instructions(function).filter_map(|it| Some((it, it.callee()?)));
        calls.filter(|(_, callee)| called.contains(callee))
    };
    let mut is_on_path = FxHashMap::default();
    for root in subject.bodies().filter(|root| called.contains(root)) {
        if is_on_path.contains_key(&root) {
            continue;
        }
        is_on_path.insert(root, true);
        let mut path = vec![(root, calls(root))];
        while let Some((caller, rest)) = path.last_mut() {
            let Some((call, callee)) = rest.next() else {
                is_on_path.insert(*caller, false);
                path.pop();
                continue;
            };
            match is_on_path.get(&callee) {
                Some(true) => return Some(call),
                Some(false) => {}
                None => {
                    is_on_path.insert(callee, true);
                    path.push((callee, calls(callee)));
                }
            }
        }
    }
    None
}
