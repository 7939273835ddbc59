//! GPSS World's order for time ties: while more than one is left, the one at a drawn index goes next.

/// Up to this many, closing the gap in a vector is quicker than a tree.
const MOST_BY_SHIFTING: usize = 2048;
/// So many draws go down the tree together, a level at a time, so that none waits for its own last step.
const DESCENTS_AT_ONCE: usize = 256;

/// Moves the batch to the empty `order`, in the drawn order. `below(n)` draws an index under `n`.
pub(in crate::engine) fn shuffle(batch: &mut Vec<u32>, mut below: impl FnMut(u32) -> u32, order: &mut Vec<u32>) {
    if batch.len() <= MOST_BY_SHIFTING {
        while !batch.is_empty() {
            order.push(batch.remove(below(batch.len() as u32) as usize));
        }
        return;
    }
    // A binary tree laid out as a heap. Each node counts those still left in its left half.
    let leaves = batch.len().next_power_of_two();
    let mut left_counts: Vec<u32> = (0..leaves).map(|node| (leaves >> node.max(1).bit_width()) as u32).collect();
    let mut lefts = (1..=batch.len() as u32).rev();
    let mut descents: Vec<(u32, usize)> = Vec::new();
    while order.len() < batch.len() {
        descents.extend(lefts.by_ref().take(DESCENTS_AT_ONCE).map(|left| (below(left), 1)));
        for _ in 0..leaves.ilog2() {
            for (index, node) in &mut descents {
                let count = &mut left_counts[*node];
                let goes_right = *index >= *count;
                *index -= *count * u32::from(goes_right);
                *count -= u32::from(!goes_right);
                *node = 2 * *node + usize::from(goes_right);
            }
        }
        order.extend(descents.drain(..).map(|(_, node)| batch[node - leaves]));
    }
    batch.clear();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_batch_comes_out_as_it_would_from_a_vector() {
        let draw = |left: u32| left.wrapping_mul(2_654_435_761).rotate_left(13) % left;
        for size in [1, 2, 2048, 2049, 4096, 5001] {
            let mut plain: Vec<u32> = (0..size).collect();
            let mut order = Vec::new();
            shuffle(&mut plain.clone(), draw, &mut order);
            let expected: Vec<u32> = (1..=size).rev().map(|left| plain.remove(draw(left) as usize)).collect();
            assert_eq!(order, expected);
        }
    }
}
