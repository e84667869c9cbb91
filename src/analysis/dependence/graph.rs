//! A graph of causes, and the outputs that each of its nodes reaches.

use std::hash::Hash;
use std::{iter, mem};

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
    next: Option<u32>,
}

pub struct Graph<Node> {
    ids: FxHashMap<Node, NodeId>,
    /// Each node's latest edge.
    heads: Vec<Option<u32>>,
    edges: Vec<Edge>,
    outputs: Vec<(NodeId, Outputs)>,
}

impl<Node: Eq + Hash> Graph<Node> {
    /// A graph with room for about this many nodes.
    pub fn with_capacity(nodes: usize) -> Self {
        const EDGES_PER_NODE: usize = 3;
        Self {
            ids: FxHashMap::with_capacity_and_hasher(nodes, Default::default()),
            heads: Vec::with_capacity(nodes),
            edges: Vec::with_capacity(EDGES_PER_NODE * nodes),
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
        let next = self.heads[effect.0].replace(self.edges.len() as u32);
        self.edges.push(Edge { cause, certainty, next });
    }

    pub fn mark_output(&mut self, node: NodeId, signature: usize, scalar: u32) {
        let mut outputs = Outputs::default();
        outputs[signature] = 1 << scalar;
        self.outputs.push((node, outputs));
    }

    /// Follows the edges that are at least as sure as `least`, and returns what each node reaches.
    pub fn solve(&self, least: Certainty) -> impl Fn(Node) -> Outputs {
        let mut reached = vec![Outputs::default(); self.heads.len()];
        self.outputs.iter().for_each(|&(node, outputs)| reached[node.0] = outputs);

        // With effects before their causes, only a cycle needs a further sweep.
        let order = self.effects_first(least);
        let mut swept = vec![false; self.heads.len()];
        let mut is_settled = false;
        while !mem::replace(&mut is_settled, true) {
            swept.fill(false);
            for &effect in &order {
                swept[effect] = true;
                let outputs = reached[effect];
                for cause in self.causes(self.heads[effect], least).map(|edge| edge.cause.0) {
                    for (known, new) in reached[cause].iter_mut().zip(outputs) {
                        is_settled &= new & !*known == 0 || !swept[cause];
                        *known |= new;
                    }
                }
            }
        }
        move |node| self.ids.get(&node).map_or_else(Outputs::default, |id| reached[id.0])
    }

    fn causes(&self, first: Option<u32>, least: Certainty) -> impl Iterator<Item = &Edge> {
        let edge = |index: Option<u32>| index.map(|index| &self.edges[index as usize]);
        iter::successors(edge(first), move |last| edge(last.next))
            .filter(move |it| it.certainty >= least)
    }

    /// The nodes that reach an output, in reverse post-order.
    fn effects_first(&self, least: Certainty) -> Vec<usize> {
        let mut seen = vec![false; self.heads.len()];
        let mut order = Vec::with_capacity(self.heads.len());
        let mut path = Vec::new();
        for &(NodeId(output), _) in &self.outputs {
            if !mem::replace(&mut seen[output], true) {
                path.push((output, self.heads[output]));
            }
            while let Some((node, link)) = path.last_mut() {
                match self.causes(*link, least).find(|edge| !seen[edge.cause.0]) {
                    Some(&Edge { cause: NodeId(cause), next, .. }) => {
                        (*link, seen[cause]) = (next, true);
                        path.push((cause, self.heads[cause]));
                    }
                    None => {
                        order.push(*node);
                        path.pop();
                    }
                }
            }
        }
        order.reverse();
        order
    }
}
