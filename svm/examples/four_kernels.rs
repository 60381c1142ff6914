//! Your SVM with your four kernels, on two rings that no line separates.

use basics::{BinaryLearner, Scorer};
use svm::{Kernel, Svm};

fn main() -> basics::Result<()> {
    let (train, test) = datasets::circles(400, 0.1, 0).split(0.25, 0);
    // ANCHOR: kernels
    let gamma = kernels::default_gamma(&train.x);
    let kernels = [
        Kernel::Linear,
        Kernel::polynomial(2),
        Kernel::Rbf { gamma },
        Kernel::Sigmoid { gamma, coef0: -1.0 },
    ];
    // ANCHOR_END: kernels
    for kernel in kernels {
        let model = Svm { kernel, ..Svm::default() }.fit(&train.x, &train.labels.signs()?)?;
        let percent = 100.0 * test.accuracy_of_signs(&model.signs(&test.x)?);
        println!("{percent:3.0}% right with {kernel:.2?}");
    }
    Ok(())
}
