//! Trains an RBF SVM on breast tumours, and tests it on a quarter that it has not seen.

use basics::{BinaryLearner, Scorer};

fn main() -> basics::Result<()> {
    let (train, test) = datasets::breast_cancer().split_standardised(0.25, 0);
    let kernel = svm::Kernel::Rbf { gamma: kernels::default_gamma(&train.x) };
    let model = svm::Svm { kernel, ..Default::default() }.fit(&train.x, &train.labels.signs()?)?;
    println!("accuracy {:.2}", test.accuracy_of_signs(&model.signs(&test.x)?));
    Ok(())
}
