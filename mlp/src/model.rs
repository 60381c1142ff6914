//! Fitted networks.

use basics::{Classifier, Features, Regressor, Result, Stop, require};
use ndarray::{Array2, ArrayView1};

use crate::Network;
use crate::exercises::softmax::softmax;

/// A network fitted to classes.
#[derive(Debug, Clone, PartialEq)]
pub struct MlpClassifier {
    /// The network. Its last layer has a unit for each class, whose score is that class's logit.
    pub network: Network,
    /// Why the fit stopped.
    pub stop: Stop,
    /// The number of epochs that it ran.
    pub epochs: usize,
}

impl MlpClassifier {
    /// The probabilities: a row for each sample, a column for each class.
    pub fn probabilities(&self, x: &Features) -> Result<Array2<f64>> {
        Ok(softmax(self.network.scores(x)?.view()))
    }
}

impl Classifier for MlpClassifier {
    /// The [`likeliest`] class of each sample.
    fn predict(&self, x: &Features) -> Result<Vec<usize>> {
        Ok(self.network.scores(x)?.outer_iter().map(likeliest).collect())
    }
}

/// The class with the highest probability, or logit.
///
/// A tie goes to the earlier class, but of two classes to the later, which is the label +1.
pub fn likeliest(p: ArrayView1<f64>) -> usize {
    match p.len() {
        2 => usize::from(p[1] >= p[0]),
        classes => (0..classes).max_by(|&j, &k| p[j].total_cmp(&p[k]).then(k.cmp(&j))).unwrap_or(0),
    }
}

/// A network fitted to numbers.
#[derive(Debug, Clone, PartialEq)]
pub struct MlpRegressor {
    /// The network. The score of its one last unit is the prediction.
    pub network: Network,
    /// Why the fit stopped.
    pub stop: Stop,
    /// The number of epochs that it ran.
    pub epochs: usize,
}

impl Regressor for MlpRegressor {
    fn predict(&self, x: &Features) -> Result<Vec<f64>> {
        require::same_size("outputs", 1, self.network.outputs())?;
        Ok(self.network.scores(x)?.into_iter().collect())
    }
}
