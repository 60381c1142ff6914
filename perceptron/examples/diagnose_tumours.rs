//! Your perceptron on real data: is a breast tumour benign or malignant?

use basics::{BinaryLearner, Scorer};
use perceptron::Perceptron;

fn main() -> basics::Result<()> {
    // ANCHOR: fit
    let (train, test) = datasets::breast_cancer().split_standardised(0.25, 0);
    let perceptron = Perceptron { epochs: 50, pocket: true, ..Perceptron::default() };
    let model = perceptron.fit(&train.x, &train.labels.signs()?)?;
    let predicted = model.signs(&test.x)?;
    // ANCHOR_END: fit

    println!("Your perceptron made {} updates and {}.", model.updates, model.stop);
    println!("That is usual on real data, so it kept the best plane in its pocket.");
    let percent = 100.0 * test.accuracy_of_signs(&predicted);
    println!(
        "It is right about {percent:.1}% of {} tumours that it has never seen.",
        test.x.rows()
    );
    Ok(())
}
