//! Layers, activations, and the network made of them.

use basics::{Error, Features, Result, limits, require, simd};
use ndarray::{Array1, Array2, ArrayView2, Axis};
use rayon::prelude::*;

use crate::exercises::activation::{relu, relu_slope, sigmoid, sigmoid_slope, tanh, tanh_slope};
use crate::exercises::forward::forward;

/// How many rows pass through a network at once when it only predicts.
pub(crate) const BLOCK_ROWS: usize = 256;

// ANCHOR: types
/// A dense layer, Z = AW + b. A layer's gradient has the same shapes, and so the same type.
#[derive(Debug, Clone, PartialEq)]
pub struct Layer {
    /// The weights: a row for each input, a column for each unit.
    pub w: Array2<f64>,
    /// The biases: one for each unit.
    pub b: Array1<f64>,
}

/// Layers in a row. All but the last are hidden.
#[derive(Debug, Clone, PartialEq)]
pub struct Network {
    /// The layers, starting with the one that reads the features.
    pub layers: Vec<Layer>,
    /// What every hidden unit does to its score.
    pub activation: Activation,
}
// ANCHOR_END: types

/// What a hidden unit does to its score.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Activation {
    /// Nothing, which leaves the whole network linear.
    Identity,
    /// Squashes it to between 0 and 1.
    Sigmoid,
    /// Squashes it to between −1 and 1.
    Tanh,
    /// Replaces a negative score by 0.
    #[default]
    Relu,
}

impl Activation {
    /// Your activation function, at every entry of the scores `z`.
    pub fn apply(self, z: Array2<f64>) -> Array2<f64> {
        match self {
            Self::Identity => z,
            Self::Sigmoid => map(z, sigmoid),
            Self::Tanh => map(z, tanh),
            Self::Relu => map(z, relu),
        }
    }

    /// Your activation's slope, at every entry of the outputs `a`.
    pub fn slope(self, a: ArrayView2<f64>) -> Array2<f64> {
        match self {
            Self::Identity => Array2::ones(a.dim()),
            Self::Sigmoid => map(a.to_owned(), sigmoid_slope),
            Self::Tanh => map(a.to_owned(), tanh_slope),
            Self::Relu => map(a.to_owned(), relu_slope),
        }
    }
}

/// Runs a formula over a matrix with the processor's vector instructions.
fn map(mut matrix: Array2<f64>, formula: impl Fn(f64) -> f64) -> Array2<f64> {
    match matrix.as_slice_memory_order_mut() {
        Some(values) => simd::map(values, formula),
        None => matrix.mapv_inplace(formula),
    }
    matrix
}

impl Network {
    /// The number of features that it reads.
    pub fn inputs(&self) -> usize {
        self.layers.first().map_or(0, |layer| layer.w.nrows())
    }

    /// The number of units in its last layer.
    pub fn outputs(&self) -> usize {
        self.layers.last().map_or(0, |layer| layer.w.ncols())
    }

    /// The number of its weights and biases.
    pub fn parameters(&self) -> usize {
        self.layers.iter().map(|layer| layer.w.len() + layer.b.len()).sum()
    }

    /// Refuses a network whose layers do not fit together, or hold a number that is not finite.
    pub fn check(&self) -> Result<()> {
        if self.layers.is_empty() || self.layers.iter().any(|layer| layer.w.is_empty()) {
            return Err(Error::Empty);
        }
        let mut width = self.inputs();
        for Layer { w, b } in &self.layers {
            require::same_size("inputs to a layer", width, w.nrows())?;
            require::same_size("biases in a layer", w.ncols(), b.len())?;
            require::no_overflow(w.iter().chain(b))?;
            width = w.ncols();
        }
        Ok(())
    }

    /// The last layer's scores: a row for each sample.
    pub fn scores(&self, x: &Features) -> Result<Array2<f64>> {
        self.layer_outputs(x, self.layers.len().saturating_sub(1))
    }

    /// What the units of `layer`, counted from 0, put out: a row for each sample.
    pub fn layer_outputs(&self, x: &Features, layer: usize) -> Result<Array2<f64>> {
        self.check()?;
        require::same_size("features", self.inputs(), x.columns())?;
        let chosen = self.layers.get(layer).ok_or(Error::Index { what: "layer", index: layer })?;
        limits::check_matrix(x.rows(), chosen.b.len())?;

        let x = x.to_dense()?;
        let mut outputs = Array2::zeros((x.nrows(), chosen.b.len()));
        let blocks: Vec<_> = (x.axis_chunks_iter(Axis(0), BLOCK_ROWS))
            .zip(outputs.axis_chunks_iter_mut(Axis(0), BLOCK_ROWS))
            .collect();
        blocks.into_par_iter().for_each(|(x, mut block)| block.assign(&forward(self, x)[layer]));
        require::no_overflow(&outputs)?;
        Ok(outputs)
    }
}
