//! Checks that each operand is defined on every path to its use, and that each phi has a value for every path.
//!
//! The paths are those of the branches themselves, so that the constructs are checked too, not trusted.

use spirv::Op;

use super::Broken;
use crate::handle::Table;
use crate::ir::instruction::Home;
use crate::ir::{Block, Function, Id, Liveness, Module};

/// Checks the order of the declarations, and the code of each function.
pub fn check(module: &Module, live: &Liveness) -> Result<(), Broken> {
    check_declarations(module, live)?;
    for function in &module.functions {
        Graph::of(module, live, function)?.check_uses(module, live)?;
    }
    Ok(())
}

fn broken<T>(id: Id, rule: &str) -> Result<T, Broken> {
    Err(Broken { id, rule: rule.to_owned() })
}

fn check_declarations(module: &Module, live: &Liveness) -> Result<(), Broken> {
    let mut is_declared: Table<Id, bool> = Table::filled(false, module.len());
    for &id in &module.globals {
        if module.op(id) == Op::TypeForwardPointer {
            is_declared[module.operand(id, 0)] = true;
        } else if live.has(id) {
            let ty = module.type_of(id);
            if (ty.is_some() && !is_declared[ty]) || module.references(id).any(|used| !is_declared[used]) {
                return broken(id, "uses something that is not declared before it");
            }
            is_declared[id] = true;
        }
    }
    Ok(())
}

/// The live blocks of a function. Each is known by its position in the order in which they are written.
struct Graph<'m> {
    nodes: Vec<Node<'m>>,
    definitions: Table<Id, Option<Point>>,
}

struct Node<'m> {
    block: &'m Block,
    predecessors: Vec<usize>,
    /// The immediate dominator. The first block is its own, and one that control never gets to has none.
    dominator: Option<usize>,
}

/// The place of an instruction: its block, and its position in that.
#[derive(Clone, Copy)]
struct Point {
    node: usize,
    position: usize,
}

impl<'m> Graph<'m> {
    fn of(module: &'m Module, live: &Liveness, function: &Function) -> Result<Self, Broken> {
        let mut graph = Self { nodes: Vec::new(), definitions: Table::filled(None, module.len()) };
        for &id in function.params.iter().chain(&function.variables) {
            graph.definitions[id] = Some(Point { node: 0, position: 0 });
        }
        for (node, block) in live.blocks(module, function).into_iter().enumerate() {
            let block = &module.blocks[block];
            if !block.terminator.is_some() {
                return broken(block.label, "begins a block that has no terminator");
            }
            graph.nodes.push(Node { block, predecessors: Vec::new(), dominator: None });
            graph.definitions[block.label] = Some(Point { node, position: 0 });
            for (position, id) in (1..).zip(live_code(block, live)) {
                graph.definitions[id] = Some(Point { node, position });
            }
        }
        graph.add_edges(module, live)?;
        graph.find_dominators();
        Ok(graph)
    }

    fn add_edges(&mut self, module: &Module, live: &Liveness) -> Result<(), Broken> {
        for from in 0..self.nodes.len() {
            let block = self.nodes[from].block;
            if live.falls_through(block) {
                self.nodes[from + 1].predecessors.push(from);
                continue;
            }
            for label in module.references(block.terminator).filter(|&id| module.op(id) == Op::Label) {
                let Some(Point { node: to, .. }) = self.definitions[label] else {
                    return broken(block.terminator, "leads to a block that is not in the function");
                };
                let is_loop_header = self.nodes[to].block.merge.is_some_and(|merge| module.op(merge) == Op::LoopMerge);
                if to <= from && !is_loop_header {
                    return broken(block.terminator, "leads back to a block that is no loop's header");
                }
                if self.nodes[to].predecessors.last() != Some(&from) {
                    self.nodes[to].predecessors.push(from);
                }
            }
        }
        Ok(())
    }

    /// One pass is enough: only a loop's back edge leads to an earlier block, and it changes no dominator.
    fn find_dominators(&mut self) {
        self.nodes[0].dominator = Some(0);
        for node in 1..self.nodes.len() {
            let reached = self.nodes[node].predecessors.iter().copied().filter(|&from| self.is_reached(from));
            self.nodes[node].dominator = reached.reduce(|first, second| self.common_dominator(first, second));
        }
    }

    fn is_reached(&self, node: usize) -> bool {
        self.nodes[node].dominator.is_some()
    }

    fn common_dominator(&self, mut first: usize, mut second: usize) -> usize {
        while first != second {
            let later = if first > second { &mut first } else { &mut second };
            // A block that is never reached has only the first block in common with others.
            *later = self.nodes[*later].dominator.unwrap_or(0);
        }
        first
    }

    fn check_uses(&self, module: &Module, live: &Liveness) -> Result<(), Broken> {
        for (node, Node { block, .. }) in self.nodes.iter().enumerate() {
            for (position, id) in (1..).zip(live_code(block, live)) {
                if module.op(id) == Op::Phi {
                    self.check_phi(module, id, node)?;
                    continue;
                }
                for used in module.references(id) {
                    self.check_use(module, id, used, Point { node, position })?;
                }
            }
        }
        Ok(())
    }

    /// A phi uses each of its values at the end of the block that the value comes from.
    fn check_phi(&self, module: &Module, phi: Id, node: usize) -> Result<(), Broken> {
        let mut sources = Vec::new();
        let operands: Vec<_> = module.references(phi).collect();
        for &[value, label] in operands.as_chunks().0 {
            let Some(source) = self.definitions[label] else {
                return broken(phi, "names a block that is not in the function");
            };
            self.check_use(module, phi, value, Point { node: source.node, position: usize::MAX })?;
            sources.push(source.node);
        }
        sources.sort_unstable();
        if sources != self.nodes[node].predecessors {
            return broken(phi, "does not have one value for each block that leads to it");
        }
        Ok(())
    }

    fn check_use(&self, module: &Module, user: Id, used: Id, at: Point) -> Result<(), Broken> {
        if matches!(module.inst(used).home, Home::Global) {
            return Ok(());
        }
        let Some(definition) = self.definitions[used] else {
            return broken(user, "uses something that is not in the function");
        };
        let dominates = if definition.node == at.node {
            definition.position < at.position
        } else {
            // As in SPIR-V, everything dominates a block that control never gets to.
            !self.is_reached(at.node) || self.common_dominator(definition.node, at.node) == definition.node
        };
        if dominates || module.op(used) == Op::Label {
            return Ok(());
        }
        broken(user, "uses a value that does not dominate it")
    }
}

/// The instructions of a block that are written, in order.
fn live_code(block: &Block, live: &Liveness) -> impl Iterator<Item = Id> {
    let all = block.phis.iter().chain(&block.body).chain(&block.merge).chain([&block.terminator]);
    all.copied().filter(|&id| live.has(id))
}
