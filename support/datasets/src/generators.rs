//! Toy data in two dimensions, with the classes −1 and +1 in alternate rows.
//!
//! Each generator adds Gaussian noise with the standard deviation `noise` to both coordinates.

use std::f64::consts::{PI, TAU};

use basics::random::{self, Generator};
use basics::{Features, Labels};
use ndarray::Array2;
use rand::RngExt;

use crate::Dataset;

/// Two clouds around (−1, −1) and (1, 1). A line separates them if the noise is small.
pub fn blobs(rows: usize, noise: f64, seed: u64) -> Dataset {
    generate(rows, noise, seed, |y, _| [y, y])
}

/// Two interlocking half circles of radius 1.
pub fn moons(rows: usize, noise: f64, seed: u64) -> Dataset {
    generate(rows, noise, seed, |y, along| {
        let [across, up] = polar(1.0, PI * along);
        [y * (0.5 - across), y * (0.25 - up)]
    })
}

/// A ring of radius ½, the class +1, inside a ring of radius 1.
pub fn circles(rows: usize, noise: f64, seed: u64) -> Dataset {
    generate(rows, noise, seed, |y, along| polar(if y > 0.0 { 0.5 } else { 1.0 }, TAU * along))
}

/// Two arms that wind one and a half times around each other, out to radius 2.
pub fn spirals(rows: usize, noise: f64, seed: u64) -> Dataset {
    generate(rows, noise, seed, |y, along| {
        // The square root spaces the points evenly along an arm that lengthens with each turn.
        let out = (0.01 + 0.99 * along).sqrt();
        polar(2.0 * y * out, 1.5 * TAU * out)
    })
}

/// Four clouds around (±1, ±1). The class is +1 where the signs differ.
pub fn xor(rows: usize, noise: f64, seed: u64) -> Dataset {
    let mut row = 0;
    generate(rows, noise, seed, |y, _| {
        let side = if row % 4 < 2 { -1.0 } else { 1.0 };
        row += 1;
        [side, -y * side]
    })
}

/// Places each row by `point`, which gets its label and a random number from 0 to 1.
fn generate(
    rows: usize,
    noise: f64,
    seed: u64,
    mut point: impl FnMut(f64, f64) -> [f64; 2],
) -> Dataset {
    let mut rng = random::seeded(seed);
    let classes: Vec<usize> = (0..rows).map(|row| row % 2).collect();
    let points: Vec<[f64; 2]> = classes
        .iter()
        .map(|&class| point([-1.0, 1.0][class], rng.random()).map(|v| v + noise * normal(&mut rng)))
        .collect();
    Dataset {
        x: Features::dense(Array2::from(points)).expect("the noise must be finite"),
        labels: Labels { names: vec!["-1".into(), "1".into()], classes },
        feature_names: vec!["x1".into(), "x2".into()],
    }
}

fn polar(radius: f64, angle: f64) -> [f64; 2] {
    [radius * angle.cos(), radius * angle.sin()]
}

/// A standard normal number, by the Box–Muller transform.
fn normal(rng: &mut Generator) -> f64 {
    let radius = (-2.0 * (1.0 - rng.random::<f64>()).ln()).sqrt();
    polar(radius, TAU * rng.random::<f64>())[0]
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn the_seed_decides_the_data() {
        for generator in [blobs, moons, circles, spirals, xor] {
            assert_eq!(generator(20, 0.1, 7), generator(20, 0.1, 7));
            assert_ne!(generator(20, 0.1, 7), generator(20, 0.1, 8));
        }
    }

    #[test]
    fn xor_without_noise_is_the_truth_table() {
        let data = xor(4, 0.0, 0);
        let corners = array![[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
        assert_eq!(data.x.as_dense().unwrap(), corners);
        assert_eq!(data.labels.signs().unwrap(), [-1.0, 1.0, -1.0, 1.0]);
    }

    #[test]
    fn the_noise_has_the_deviation_asked_for() {
        let negative: Vec<usize> = (0..4000).step_by(2).collect();
        let cloud = blobs(4000, 0.3, 1).x.select(&negative);
        let (mean, deviation) = cloud.means_and_deviations();
        assert!((mean[0] + 1.0).abs() < 0.03 && (deviation[1] - 0.3).abs() < 0.02);
    }
}
