//! A graph of causes, and the outputs that each of its nodes reaches.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// A set of outputs: for each of up to four signatures, a bit for each scalar.
pub type Outputs = [u128; 4];

/// How surely an effect depends on a cause.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// It may matter, but compilers differ on whether they record it.
    Possible,
    /// Every compiler that traces dependencies records it.
    Certain,
}

#[derive(Clone, Copy)]
pub struct NodeId(usize);

struct Edge {
    cause: NodeId,
    certainty: Certainty,
    /// The effect's previous edge.
    next: Option<usize>,
}

pub struct Graph<Node> {
    ids: FxHashMap<Node, NodeId>,
    /// Each node's latest edge.
    heads: Vec<Option<usize>>,
    edges: Vec<Edge>,
    outputs: Vec<(NodeId, Outputs)>,
}

impl<Node: Eq + Hash> Graph<Node> {
    pub fn new() -> Self {
        Self {
            ids: FxHashMap::default(),
            heads: Vec::new(),
            edges: Vec::new(),
            outputs: Vec::new(),
        }
    }

    pub fn id(&mut self, node: Node) -> NodeId {
        *self.ids.entry(node).or_insert_with(|| {
            self.heads.push(None);
            NodeId(self.heads.len() - 1)
        })
    }

    pub fn add_cause(&mut self, effect: NodeId, cause: NodeId, certainty: Certainty) {
        let next = self.heads[effect.0].replace(self.edges.len());
        self.edges.push(Edge { cause, certainty, next });
    }

    pub fn mark_output(&mut self, node: NodeId, signature: usize, scalar: u32) {
        let mut outputs = Outputs::default();
        outputs[signature] = 1 << scalar;
        self.outputs.push((node, outputs));
    }

    /// Follows the edges that are at least as sure as `least`, and returns what each node reaches.
    ///
    /// A node is only visited again when it gains an output, so the work is linear in the edges.
    pub fn solve(&self, least: Certainty) -> impl Fn(Node) -> Outputs {
        let mut reached = vec![Outputs::default(); self.heads.len()];
        self.outputs.iter().for_each(|&(node, outputs)| reached[node.0] = outputs);

        // Most effects are added after their causes, so in this order one visit is usually enough.
        let marked = self.outputs.iter().map(|(node, _)| node.0);
        let mut pending: VecDeque<_> = marked.chain((0..self.heads.len()).rev()).collect();
        let mut is_pending = vec![true; self.heads.len()];
        while let Some(effect) = pending.pop_front() {
            is_pending[effect] = false;
            let (outputs, mut link) = (reached[effect], self.heads[effect]);
            while let Some(&Edge { cause: NodeId(cause), certainty, next }) =
                link.map(|index| &self.edges[index])
            {
                let merged = std::array::from_fn(|index| reached[cause][index] | outputs[index]);
                if certainty >= least && merged != reached[cause] {
                    reached[cause] = merged;
                    if !std::mem::replace(&mut is_pending[cause], true) {
                        pending.push_back(cause);
                    }
                }
                link = next;
            }
        }
        move |node| self.ids.get(&node).map_or_else(Outputs::default, |id| reached[id.0])
    }
}
