//! Decides which wires close loops and so lead upward, and orders blocks so that all other wires lead onward.

use smallvec::SmallVec;

/// How one block leads to another, in the order of their claims to stand right below it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Way {
    Down,
    /// From a LINK to where its parked transacts go on, with no wire.
    Resumption,
    Jump,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: usize,
    pub way: Way,
    /// Whether it closes a loop.
    pub is_back: bool,
}

/// The ways out of one block, the straightest first.
pub(super) type Edges = SmallVec<Edge, 2>;

/// Marks the edges that close loops, and gives an order in which all the others lead onward.
///
/// No way down to the next block is ever marked. `sources` are the GENERATE blocks.
pub(super) fn flow_order(edges: &mut [Edges], sources: &[usize]) -> Vec<usize> {
    mark_loops(edges, sources);
    let mut waits = vec![0_u32; edges.len()];
    edges.iter().flatten().filter(|edge| !edge.is_back).for_each(|edge| waits[edge.to] += 1);
    let mut ready: Vec<usize> = (0..edges.len()).rev().filter(|block| waits[*block] == 0).collect();
    let mut order = Vec::with_capacity(edges.len());
    while let Some(block) = ready.pop() {
        order.push(block);
        for edge in edges[block].iter().rev().filter(|edge| !edge.is_back) {
            waits[edge.to] -= 1;
            ready.extend((waits[edge.to] == 0).then_some(edge.to));
        }
    }
    order
}

/// A depth-first search from each source in turn, which enters a strand only at its head.
///
/// It keeps out of the main line of a later source, so that sources which feed each other stand level. A jump
/// into such a line closes a loop if the later search finds any way back to an earlier one.
fn mark_loops(edges: &mut [Edges], sources: &[usize]) {
    let count = edges.len();
    let mut heads: Vec<usize> = (0..count).collect();
    for block in 0..count {
        if let Some(&Edge { to, way: Way::Down, .. }) = edges[block].first() {
            heads[to] = heads[block];
        }
    }
    let owners = main_lines(edges, sources, &heads);
    // For each block, the number of the search that reached it.
    let mut searches: Vec<Option<usize>> = vec![None; count];
    let mut is_open = vec![false; count];
    let mut leads_back = vec![false; sources.len() + count];
    for (search, root) in sources.iter().copied().chain(0..count).enumerate() {
        if searches[root].is_some() {
            continue;
        }
        (searches[root], is_open[root]) = (Some(search), true);
        let mut stack = vec![(root, 0)];
        while let Some((block, done)) = stack.pop() {
            let Some(edge) = edges[block].get_mut(done) else {
                is_open[block] = false;
                continue;
            };
            stack.push((block, done + 1));
            edge.is_back = is_open[edge.to];
            leads_back[search] |= searches[edge.to].is_some_and(|other| other < search);
            if searches[edge.to].is_none() && owners[heads[edge.to]].is_none_or(|owner| owner <= search) {
                let next = if edge.way == Way::Down { edge.to } else { heads[edge.to] };
                (searches[next], is_open[next]) = (Some(search), true);
                stack.push((next, 0));
            }
        }
    }
    let mut is_fed = vec![false; leads_back.len()];
    for (block, edge) in
        edges.iter_mut().enumerate().flat_map(|(block, edges)| edges.iter_mut().map(move |edge| (block, edge)))
    {
        if let Some(search) = searches[edge.to].filter(|search| Some(*search) > searches[block] && leads_back[*search])
        {
            (edge.is_back, is_fed[search]) = (true, true);
        }
    }
    // The side exits that lead the other way close the same loops.
    for (block, edges) in
        edges.iter_mut().enumerate().filter(|(block, _)| searches[*block].is_some_and(|search| is_fed[search]))
    {
        edges
            .iter_mut()
            .filter(|edge| !edge.is_back)
            .skip(1)
            .for_each(|edge| edge.is_back = searches[edge.to] < searches[block]);
    }
}

/// For the head of each strand, the first source from which the straightest way on runs through it.
fn main_lines(edges: &[Edges], sources: &[usize], heads: &[usize]) -> Vec<Option<usize>> {
    let mut owners = vec![None; edges.len()];
    sources.iter().enumerate().for_each(|(number, source)| owners[*source] = Some(number));
    for (number, &source) in sources.iter().enumerate() {
        let mut block = source;
        while let Some(edge) = edges[block].first()
            && (edge.way == Way::Down || owners[heads[edge.to]].is_none())
        {
            block = edge.to;
            owners[heads[block]] = Some(number);
        }
    }
    owners
}
