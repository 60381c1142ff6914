//! Loops that use the widest vector instructions of the processor they run on.

use std::cell::Cell;

use fearless_simd::{Level, dispatch, prelude::*};

/// Runs `work` compiled for this processor's vector instructions.
///
/// Only code that is inlined into `work` gains, so mark the closure `#[inline(always)]`.
#[inline(always)]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    // An unoptimised build would compile a copy for each instruction set, and gain nothing.
    if cfg!(debug_assertions) { work() } else { dispatch!(Level::new(), _ => work()) }
}

/// Replaces each of `values` by what `formula` makes of it.
pub fn map(values: &mut [f64], formula: impl Fn(f64) -> f64) {
    vectorised(
        #[inline(always)]
        move || {
            for value in values {
                *value = formula(*value);
            }
        },
    );
}

/// The dot product of two slices of one length.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    assert_eq!(a.len(), b.len(), "a dot product needs two vectors of one length");
    dispatch!(Level::new(), simd => dot_with(simd, a, b))
}

#[inline(always)]
fn dot_with<S: Simd>(simd: S, a: &[f64], b: &[f64]) -> f64 {
    let lanes = S::f64s::LEN;
    let product = |sum: S::f64s, a: &[f64], b: &[f64]| {
        S::f64s::from_slice(simd, a).mul_add(S::f64s::from_slice(simd, b), sum)
    };
    // Four sums, because each addition must wait for the one before it.
    let mut sums = [S::f64s::splat(simd, 0.0); 4];
    let (a, b) = (a.chunks_exact(4 * lanes), b.chunks_exact(4 * lanes));
    let (a_rest, b_rest) = (a.remainder().chunks_exact(lanes), b.remainder().chunks_exact(lanes));
    let last: f64 = a_rest.remainder().iter().zip(b_rest.remainder()).map(|(a, b)| a * b).sum();
    for (a, b) in a.zip(b) {
        for (k, sum) in sums.iter_mut().enumerate() {
            *sum = product(*sum, &a[k * lanes..][..lanes], &b[k * lanes..][..lanes]);
        }
    }
    for (a, b) in a_rest.zip(b_rest) {
        sums[0] = product(sums[0], a, b);
    }
    ((sums[0] + sums[1]) + (sums[2] + sums[3])).reduce_sum() + last
}

/// Adds `factor` times `values` to `sum`, which has the same length.
pub fn add_scaled(sum: &mut [f64], factor: f64, values: &[f64]) {
    assert_eq!(sum.len(), values.len(), "only vectors of one length can be added");
    vectorised(
        #[inline(always)]
        move || sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value),
    );
}

thread_local! {
    static CANDIDATES: Cell<Vec<f64>> = const { Cell::new(Vec::new()) };
}

/// The position of the largest number, or `None` if there is no number.
///
/// `None`s, NaN and −∞ are passed over, and the first of equal numbers wins.
#[inline]
pub fn argmax(candidates: impl ExactSizeIterator<Item = Option<f64>>) -> Option<usize> {
    // Storing the numbers and then searching them are two loops that can each be vectorised.
    let mut numbers = CANDIDATES.take();
    numbers.resize(candidates.len(), 0.0);
    let slots = numbers.as_mut_slice();
    vectorised(
        #[inline(always)]
        move || {
            for (slot, candidate) in slots.iter_mut().zip(candidates) {
                *slot = candidate.unwrap_or(f64::NEG_INFINITY);
            }
        },
    );
    let position = position_of_largest(&mut numbers);
    CANDIDATES.set(numbers);
    position
}

fn position_of_largest(numbers: &mut Vec<f64>) -> Option<usize> {
    dispatch!(Level::new(), simd => position_of_largest_with(simd, numbers))
}

#[inline(always)]
fn position_of_largest_with<S: Simd>(simd: S, numbers: &mut Vec<f64>) -> Option<usize> {
    let lanes = S::f64s::LEN;
    numbers.resize(numbers.len().next_multiple_of(8 * lanes), f64::NEG_INFINITY);
    let mut best = [S::f64s::splat(simd, f64::NEG_INFINITY); 8];
    for group in numbers.chunks_exact(8 * lanes) {
        for (best, vector) in best.iter_mut().zip(group.chunks_exact(lanes)) {
            let vector = S::f64s::from_slice(simd, vector);
            *best = vector.simd_gt(*best).select(vector, *best);
        }
    }
    let mut overall = best[0];
    for best in best {
        overall = overall.max(best);
    }
    let largest = overall.reduce_max();
    if largest == f64::NEG_INFINITY {
        return None;
    }
    for (index, vector) in numbers.chunks_exact(lanes).enumerate() {
        if S::f64s::from_slice(simd, vector).simd_eq(largest).any_true() {
            return Some(index * lanes + vector.iter().position(|&number| number == largest)?);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_largest_number_is_found_anywhere() {
        for at in 0..70 {
            let number = |k: usize| [None, Some(f64::NAN), Some(-2.0)][k % 3];
            let candidates =
                (0..70).map(|k| if k == at || k == 69 { Some(-1.0) } else { number(k) });
            assert_eq!(argmax(candidates), Some(at));
        }
        assert_eq!(argmax([None, Some(f64::NAN)].into_iter()), None);
    }

    #[test]
    fn every_length_is_summed_whole() {
        for length in 0..100 {
            let values: Vec<f64> = (1..=length).map(f64::from).collect();
            let squares = length * (length + 1) * (2 * length + 1) / 6;
            assert_eq!(dot(&values, &values), f64::from(squares));
            let mut sum = values.clone();
            add_scaled(&mut sum, -1.0, &values);
            assert!(sum.iter().all(|&value| value == 0.0));
        }
    }
}
