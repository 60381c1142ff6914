//! Your SVM on real data: is a breast tumour benign or malignant?

use basics::{BinaryLearner, Scorer};
use svm::exercises::margin::margin_width;
use svm::{Kernel, Margin, Svm};

fn main() -> basics::Result<()> {
    let (train, test) = datasets::breast_cancer().split_standardised(0.25, 0);
    println!("Your SVM, on {} tumours that it has never seen:", test.x.rows());
    for c in [0.001, 0.01, 0.1, 1.0] {
        // ANCHOR: fit
        let svm = Svm { kernel: Kernel::Linear, margin: Margin::Soft { c }, ..Svm::default() };
        let model = svm.fit(&train.x, &train.labels.signs()?)?;
        let predicted = model.signs(&test.x)?;
        // ANCHOR_END: fit

        let right = 100.0 * test.accuracy_of_signs(&predicted);
        let width = model.hyperplane(0).map_or(0.0, |plane| margin_width(&plane));
        let support = model.support_rows.len();
        println!("C = {c:<5}  margin {width:.2}, {support:3} support vectors, {right:.1}% right");
    }
    Ok(())
}
