//! Loops, dominators and uniformity, on functions whose names say the answers.

use std::rc::Rc;

use dxil_opt::analysis::Scope;
use dxil_opt::dxil::Shader;
use dxil_opt::inkwell::basic_block::BasicBlock;
use dxil_opt::llvm::{self, Value};
use dxil_opt::pass::Outcome::{self, Changed, Unchanged};

use crate::run;

/// Values are named `same` if they are so in a group, `wave` if only in a wave, and else `differs`.
/// Blocks are named `all` if all threads run them equally often.
const MODULE: &str = "
    define void @main() {
    all.entry:
      %same.group = call i32 @dx.op.groupId.i32(i32 94, i32 0)
      %differs.thread = call i32 @dx.op.threadId.i32(i32 93, i32 0)
      %wave.first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %differs.thread)
      %differs.odd = trunc i32 %differs.thread to i1
      br i1 %differs.odd, label %outer, label %all.joined
    outer:
      %same.i = phi i32 [ 0, %all.entry ], [ %same.next, %latch ]
      br label %inner
    inner:
      %same.j = phi i32 [ 0, %outer ], [ %same.step, %inner ]
      %same.step = add i32 %same.j, 1
      %differs.found = icmp eq i32 %same.j, %differs.thread
      br i1 %differs.found, label %latch, label %inner
    latch:
      %differs.steps = add i32 %same.step, 0
      %same.next = add i32 %same.i, 1
      %same.done = icmp eq i32 %same.next, %same.group
      br i1 %same.done, label %all.joined, label %outer
    all.joined:
      %differs.choice = phi i32 [ 1, %all.entry ], [ 2, %latch ]
      %same.either = phi i32 [ 3, %all.entry ], [ 3, %latch ]
      %same.even = trunc i32 %same.group to i1
      br i1 %same.even, label %all.taken, label %all.end
    all.taken:
      br label %all.end
    all.end:
      %same.choice = phi i32 [ 1, %all.joined ], [ 2, %all.taken ]
      ret void
    }
    define void @tangled(i1 %c) {
      br i1 %c, label %a, label %b
    a:
      br label %b
    b:
      br label %a
    }
    declare i32 @dx.op.groupId.i32(i32, i32)
    declare i32 @dx.op.threadId.i32(i32, i32)
    declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)";

fn name(block: BasicBlock<'_>) -> String {
    block.get_name().to_string_lossy().into()
}

#[test]
fn loops_nest_and_know_their_exits() {
    run(
        MODULE,
        &[|shader| {
            let loops_of = |name| shader.loops(shader.module().get_function(name).unwrap());
            let loops = loops_of("main");
            let found = loops.all().iter().map(|it| {
                let blocks = Vec::from_iter(it.blocks.iter().copied().map(name)).join(" ");
                let exits = Vec::from_iter(it.exits.iter().map(|&(_, to)| name(to))).join(" ");
                format!("{blocks}, from {} to {exits}, in {:?}", name(it.latches[0]), it.parent)
            });
            let expected = [
                "outer inner latch, from latch to all.joined, in None",
                "inner, from inner to latch, in Some(0)",
            ];
            assert_eq!(Vec::from_iter(found), expected);
            let (flow, [outer, inner]) = (loops.control_flow(), [0, 1].map(|it| &loops.all()[it]));
            assert_eq!(Vec::from_iter(loops.around(inner.header)), [1, 0]);
            assert!(
                flow.dominates(outer.header, outer.latches[0])
                    && !flow.dominates(outer.header, outer.exits[0].1)
            );
            assert_eq!(flow.immediate_dominator(outer.exits[0].1).map(name).unwrap(), "all.entry");
            assert!(loops.is_reducible() && !loops_of("tangled").is_reducible());
            Unchanged
        }],
    )
    .unwrap();
}

#[test]
fn differences_spread_through_operands_joins_and_loop_exits() {
    run(
        MODULE,
        &[|shader| {
            let main = shader.module().get_function("main").unwrap();
            let [wave, group] =
                [Scope::Wave, Scope::Group].map(|scope| shader.uniformity(main, scope));
            for value in llvm::instructions(main).filter(|it| !it.name().is_empty()) {
                let expected = [!value.name_starts_with("differs"), value.name_starts_with("same")];
                assert_eq!(
                    [&wave, &group].map(|it| it.is_uniform_at(value, value)),
                    expected,
                    "{value}"
                );
            }
            let after_loop =
                llvm::instructions(main).find(|it| it.name() == "differs.steps").unwrap();
            assert!(!wave.is_uniform_at(after_loop.operand(0).unwrap(), after_loop));
            for block in main.get_basic_blocks() {
                assert_eq!(
                    group.runs_uniformly(block),
                    name(block).starts_with("all"),
                    "{}",
                    name(block)
                );
            }
            Unchanged
        }],
    )
    .unwrap();
}

#[test]
fn an_analysis_is_kept_until_a_pass_changes_the_module() {
    fn ask_twice(shader: &mut Shader<'_>) -> Outcome {
        let main = shader.module().get_function("main").unwrap();
        assert!(Rc::ptr_eq(&shader.loops(main), &shader.loops(main)));
        assert_eq!(shader.loops(main).all().len(), 2);
        Unchanged
    }
    fn cut_the_inner_loop(shader: &mut Shader<'_>) -> Outcome {
        let main = shader.module().get_function("main").unwrap();
        let branch = Value::from(shader.loops(main).all()[1].header.get_terminator().unwrap());
        branch.set_operand(1, branch.operand(2).unwrap());
        Changed
    }
    fn ask_again(shader: &mut Shader<'_>) -> Outcome {
        assert_eq!(shader.loops(shader.module().get_function("main").unwrap()).all().len(), 1);
        Unchanged
    }
    // The cut leaves a phi with an entry too many, which only the end of the run notices.
    let end = run(MODULE, &[ask_twice, cut_the_inner_loop, ask_again]).unwrap_err();
    assert!(end.to_string().contains("invalid module"), "{end}");
}
