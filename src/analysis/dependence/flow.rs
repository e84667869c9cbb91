//! How values flow from a shader's inputs to its outputs, through operands, variables and branches.
//!
//! A variable counts as a whole, whatever the order of its loads and stores. What goes through a
//! resource is not followed: the state does not describe it.

use inkwell::basic_block::BasicBlock;
use inkwell::values::{FunctionValue, InstructionOpcode};
use rustc_hash::FxHashMap;

use super::graph::Certainty::{self, Certain, Possible};
use super::graph::{Graph, NodeId};
use super::tables::MAX_SCALARS;
use crate::analysis::signature_use::SignatureAccess;
use crate::dxil::{Call, EntryPoint, Op, SignatureElement, Stage};
use crate::llvm::{self, Value};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node<'ctx> {
    View,
    Input(u32),
    /// A stream and a scalar.
    Output(u32, u32),
    /// Or a mesh's per-primitive output.
    PatchConstant(u32),
    /// What an instruction does, or what a parameter is.
    Value(Value<'ctx>),
    /// The contents of the variable behind a pointer.
    Memory(Value<'ctx>),
    /// Whether a block runs.
    Runs(BasicBlock<'ctx>),
    /// Which block ran before this one.
    Predecessor(BasicBlock<'ctx>),
    /// What a function returns.
    Result(FunctionValue<'ctx>),
    /// Whether a function is called.
    Called(FunctionValue<'ctx>),
}

/// The graph of all that an entry point runs, with its outputs marked in the order of the tables.
pub fn of<'ctx>(entry: &EntryPoint<'ctx>, functions: &[FunctionValue<'ctx>]) -> Graph<Node<'ctx>> {
    let instructions = functions.iter().copied().flat_map(llvm::instructions).count();
    let mut tracer = Tracer { graph: Graph::with_capacity(instructions + instructions / 4), entry };
    functions.iter().for_each(|&function| tracer.add_function(function));
    tracer.graph
}

struct Tracer<'a, 'ctx> {
    graph: Graph<Node<'ctx>>,
    entry: &'a EntryPoint<'ctx>,
}

impl<'ctx> Tracer<'_, 'ctx> {
    fn add_function(&mut self, function: FunctionValue<'ctx>) {
        for block in function.get_basic_block_iter() {
            let runs = self.graph.id(Node::Runs(block));
            self.depends(runs, Node::Called(function), Possible);
            for instruction in llvm::instructions_in(block) {
                let node = self.graph.id(Node::Value(instruction));
                self.graph.add_cause(node, runs, Certain);
                match Call::of(instruction) {
                    Some(call) => self.add_operation(node, call),
                    None => self.add_instruction(node, instruction, block),
                }
            }
        }
        for (block, branch) in llvm::control_dependences(function) {
            let runs = self.graph.id(Node::Runs(block));
            self.depends(runs, Node::Value(branch), Certain);
        }
    }

    fn add_instruction(&mut self, node: NodeId, instruction: Value<'ctx>, block: BasicBlock<'ctx>) {
        use InstructionOpcode::*;
        self.uses(node, instruction.operands(), Certain);
        let memory = |index| instruction.operand(index).map(memory_behind);
        match instruction.opcode() {
            Some(Load) => self.depends_on_all(node, memory(0), Certain),
            Some(Store) => self.causes_all(node, memory(1), Certain),
            Some(AtomicRMW | AtomicCmpXchg) => {
                self.depends_on_all(node, memory(0), Certain);
                self.causes_all(node, memory(0), Certain);
            }
            Some(Br | Switch) => {
                self.causes_all(node, instruction.successors().map(Node::Predecessor), Possible);
            }
            Some(Return) => self.causes_all(node, block.get_parent().map(Node::Result), Certain),
            Some(Call) => self.add_call(node, instruction, block),
            Some(Phi) => self.add_phi(node, instruction, block),
            Some(Select) => {
                instruction.operands().for_each(|choice| self.may_alias(instruction, choice))
            }
            _ => {}
        }
    }

    fn add_phi(&mut self, node: NodeId, phi: Value<'ctx>, block: BasicBlock<'ctx>) {
        self.depends(node, Node::Predecessor(block), Possible);
        let mut occurrences = FxHashMap::<_, u32>::default();
        phi.operands().for_each(|choice| *occurrences.entry(choice).or_default() += 1);
        for (index, choice) in (0..).zip(phi.operands()) {
            self.may_alias(phi, choice);
            // A constant has no block of its own to carry the branches that choose it.
            if choice.is_constant() && !choice.is_undef() {
                // A branch between two paths that bring the same constant decides nothing.
                let certainty = if occurrences[&choice] == 1 { Certain } else { Possible };
                self.depends_on_all(node, phi.incoming_block(index).map(Node::Runs), certainty);
            }
        }
    }

    fn add_call(&mut self, node: NodeId, call: Value<'ctx>, block: BasicBlock<'ctx>) {
        // What is only declared, such as a lifetime marker, would tie all its arguments together.
        let Some(callee) = call.callee().filter(|f| f.get_first_basic_block().is_some()) else {
            return;
        };
        self.depends(node, Node::Result(callee), Certain);
        let called = self.graph.id(Node::Called(callee));
        self.depends(called, Node::Runs(block), Possible);
        let parameters = (0..).map_while(|index| Value::from(callee).parameter(index));
        for (parameter, argument) in parameters.zip(call.operands()) {
            let received = self.graph.id(Node::Value(parameter));
            self.uses(received, [argument], Possible);
            self.may_alias(parameter, argument);
        }
    }

    fn add_operation(&mut self, node: NodeId, call: Call<'ctx>) {
        let EntryPoint { inputs, outputs, patch_constants, stage, .. } = self.entry;
        let input = |(_, scalar)| Node::Input(scalar);
        match call.op() {
            Op::StoreOutput | Op::StoreVertexOutput => {
                let targets = scalars(outputs, call)
                    .map(|(stream, scalar)| (Node::Output(stream, scalar), stream, scalar));
                return self.add_store(node, call, targets);
            }
            Op::StorePatchConstant | Op::StorePrimitiveOutput => {
                let targets = scalars(patch_constants, call)
                    .map(|(_, scalar)| (Node::PatchConstant(scalar), 1, scalar));
                return self.add_store(node, call, targets);
            }
            Op::ViewID => self.depends(node, Node::View, Certain),
            Op::LoadOutputControlPoint if *stage == Stage::Hull => {
                let sources = scalars(outputs, call).map(|(_, scalar)| Node::Output(0, scalar));
                self.depends_on_all(node, sources, Certain);
            }
            Op::LoadInput | Op::LoadOutputControlPoint => {
                self.depends_on_all(node, scalars(inputs, call).map(input), Certain);
            }
            Op::EvalSnapped | Op::EvalSampleIndex | Op::EvalCentroid | Op::AttributeAtVertex => {
                self.depends_on_all(node, scalars(inputs, call).map(input), Possible);
            }
            Op::LoadPatchConstant => {
                let sources =
                    scalars(patch_constants, call).map(|(_, scalar)| Node::PatchConstant(scalar));
                self.depends_on_all(
                    node,
                    sources,
                    if *stage == Stage::Domain { Certain } else { Possible },
                );
            }
            _ => {}
        }
        self.uses(node, call.arguments(), Certain);
    }

    /// Each target is a node, its table and its scalar.
    fn add_store(
        &mut self,
        node: NodeId,
        store: Call<'ctx>,
        targets: impl Iterator<Item = (Node<'ctx>, u32, u32)>,
    ) {
        const VALUE: usize = 3;
        self.uses(node, store.arguments().nth(VALUE), Certain);
        self.uses(node, store.arguments(), Possible);
        for (target, table, scalar) in targets {
            let target = self.graph.id(target);
            self.graph.add_cause(target, node, Certain);
            self.graph.mark_output(target, table as usize, scalar);
        }
    }

    fn may_alias(&mut self, first: Value<'ctx>, second: Value<'ctx>) {
        if first.address_space().is_some() && second.address_space().is_some() {
            let [first, second] =
                [first, second].map(|pointer| self.graph.id(memory_behind(pointer)));
            self.graph.add_cause(first, second, Possible);
            self.graph.add_cause(second, first, Possible);
        }
    }

    fn uses(
        &mut self,
        effect: NodeId,
        values: impl IntoIterator<Item = Value<'ctx>>,
        certainty: Certainty,
    ) {
        let variables = values.into_iter().filter(|value| !value.is_constant());
        self.depends_on_all(effect, variables.map(Node::Value), certainty);
    }

    fn depends(&mut self, effect: NodeId, cause: Node<'ctx>, certainty: Certainty) {
        let cause = self.graph.id(cause);
        self.graph.add_cause(effect, cause, certainty);
    }

    fn depends_on_all(
        &mut self,
        effect: NodeId,
        causes: impl IntoIterator<Item = Node<'ctx>>,
        certainty: Certainty,
    ) {
        causes.into_iter().for_each(|cause| self.depends(effect, cause, certainty));
    }

    fn causes_all(
        &mut self,
        cause: NodeId,
        effects: impl IntoIterator<Item = Node<'ctx>>,
        certainty: Certainty,
    ) {
        for effect in effects {
            let effect = self.graph.id(effect);
            self.graph.add_cause(effect, cause, certainty);
        }
    }
}

fn memory_behind(pointer: Value<'_>) -> Node<'_> {
    Node::Memory(pointer.base_pointer())
}

/// The stream and the number of each scalar that an access may touch.
fn scalars(signature: &[SignatureElement], access: Call<'_>) -> impl Iterator<Item = (u32, u32)> {
    let located =
        SignatureAccess::of(access).and_then(|SignatureAccess { element, row, column }| {
            let element = signature.iter().find(|candidate| candidate.id == element)?;
            let (first, count) = row.map_or((0, usize::MAX), |row| (row as usize, 1));
            let rows = element.row_range().skip(first).take(count);
            let column = column.checked_add(element.start_column?.into())?;
            Some(
                rows.map(move |row| (element.stream, row.saturating_mul(4).saturating_add(column))),
            )
        });
    located.into_iter().flatten().filter(|&(stream, scalar)| stream < 4 && scalar < MAX_SCALARS)
}
