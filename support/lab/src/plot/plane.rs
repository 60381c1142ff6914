//! The flat slice of feature space that a picture shows.

use anyhow::Result;
use basics::Features;
use ndarray::{Array1, Array2, ArrayView2, Axis};
use plots::Point;

use super::short;
use crate::Model;

/// Rounds of power iteration. If two components have not parted by then, either will do.
const ROUNDS: usize = 60;
const SLICE: &str =
    "A slice with the other features at their means, so a point may lie in another class's region";

/// The points origin + x·steps₀ + y·steps₁.
#[derive(Debug)]
pub struct Plane {
    origin: Array1<f64>,
    /// In each of two rows, how the features change with one coordinate.
    steps: Array2<f64>,
    /// In each of two rows, how one coordinate changes with the features.
    readings: Array2<f64>,
    /// The names of the two axes.
    pub axes: [String; 2],
    /// How the picture relates to the whole space, if it is not all of it.
    pub caveat: &'static str,
}

impl Plane {
    /// The plane of two features, with the others at their means. A second feature past the last
    /// one is no feature: it only gives a picture of one feature some height.
    pub fn of_columns(model: &Model, x: ArrayView2<f64>, columns: [usize; 2]) -> Self {
        let steps =
            Array2::from_shape_fn((2, x.ncols()), |(axis, at)| f64::from(at == columns[axis]));
        let origin = mean(x) * (1.0 - steps.sum_axis(Axis(0)));
        let names = model.schema.feature_names();
        Self {
            origin,
            readings: steps.clone(),
            steps,
            axes: columns.map(|at| names.get(at).map_or(String::new(), |name| short(name, 50))),
            caveat: if x.ncols() > 2 { SLICE } else { "" },
        }
    }

    /// The plane of the first two principal components, of the features as the model scales them.
    pub fn of_components(model: &Model, x: ArrayView2<f64>) -> Self {
        let origin = mean(x);
        let scale =
            model.scaler.as_ref().map_or(Array1::ones(x.ncols()), |s| s.scale.clone().into());
        let mut left = (&x - &origin) / &scale;
        let total = left.pow2().sum().max(f64::MIN_POSITIVE);
        let mut directions = Array2::zeros((2, x.ncols()));
        let axes = [0, 1].map(|axis| {
            let direction = widest_direction(left.view());
            let along = left.dot(&direction);
            left -= &(&along.view().insert_axis(Axis(1)) * &direction);
            directions.row_mut(axis).assign(&direction);
            let share = 100.0 * along.dot(&along) / total;
            format!("principal component {} ({share:.0}% of the variance)", axis + 1)
        });
        Self {
            origin,
            steps: &directions * &scale,
            readings: &directions / &scale,
            axes,
            caveat: "Points are projected onto this plane, so one may lie in another class's region",
        }
    }

    /// Where each row appears in the picture.
    pub fn project(&self, x: ArrayView2<f64>) -> Vec<Point> {
        (&x - &self.origin).dot(&self.readings.t()).outer_iter().map(|at| (at[0], at[1])).collect()
    }

    /// The features at each point of the picture.
    pub fn lift(&self, points: ArrayView2<f64>) -> Result<Features> {
        Ok(Features::dense(points.dot(&self.steps) + &self.origin)?)
    }
}

fn mean(x: ArrayView2<f64>) -> Array1<f64> {
    x.mean_axis(Axis(0)).expect("there are rows")
}

/// The unit vector along which centred rows vary most, or zero if they do not vary.
fn widest_direction(x: ArrayView2<f64>) -> Array1<f64> {
    let unit = |v: Array1<f64>| &v / v.dot(&v).sqrt().max(f64::MIN_POSITIVE);
    let start = Array1::from_shape_fn(x.ncols(), |at| 1.0 / (1.0 + at as f64).sqrt());
    (0..ROUNDS).fold(start, |direction, _| {
        let mut next = Array1::zeros(x.ncols());
        let along = unit(x.dot(&direction));
        x.outer_iter().zip(along).for_each(|(row, weight)| next.scaled_add(weight, &row));
        unit(next)
    })
}

#[cfg(test)]
mod tests {
    use approx::assert_abs_diff_eq;
    use ndarray::array;

    use super::*;

    #[test]
    fn the_first_component_is_the_long_axis() {
        let x = array![[6.0, 8.0], [-6.0, -8.0], [-0.8, 0.6], [0.8, -0.6]];
        let direction = widest_direction(x.view());
        assert_abs_diff_eq!(direction.as_slice().unwrap(), &[0.6, 0.8][..], epsilon = 1e-9);
    }
}
