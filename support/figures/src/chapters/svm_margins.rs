//! What the SVM's answer looks like: margins, support vectors, tubes and probabilities.

use anyhow::Result;
use basics::{Regressor, Scorer, Silent};
use ndarray::Array1;
use plots::Stroke::{Dashed, Dotted, Solid, Thin};
use plots::{BLUE, CLASSES, Corner, GREEN, INK, Marker, ORANGE, PURPLE, Plot, point};
use svm::exercises::hinge::hinge_loss;
use svm::exercises::margin::margin_width;
use svm::exercises::objective::primal_objective;
use svm::exercises::probability::probability;
use svm::{Kernel, Svm, SvmModel, fit_sigmoid};

use super::examples::{arrays, fit, moons_map, opening, opening_map, plane, short};
use super::examples::{
    one_feature, overlapping, plane_of, square, svm_map, tight, tuple, two_classes,
};
use crate::Book;

const HARD: f64 = f64::INFINITY;

pub fn draw(book: &mut Book) -> Result<()> {
    widest(book)?;
    outlier(book)?;
    losses(book)?;
    kkt(book)?;
    bias(book)?;
    support_only(book)?;
    regression(book)?;
    platt(book)
}

fn width(model: &SvmModel) -> Result<f64> {
    Ok(margin_width(&plane_of(model)?))
}

fn widest(book: &mut Book) -> Result<()> {
    let clouds = datasets::blobs(40, 0.35, 1);
    let model = fit(&tight(Kernel::Linear, HARD), &clouds)?;
    book.figure("svm-margin", 1, &[svm_map(square(2.2), &model, &clouds)?])?;

    let model = fit(&tight(Kernel::Linear, HARD), &opening())?;
    let plot = svm_map(opening_map().with_axes(), &model, &opening())?
        .line(Solid(GREEN), [(1.0, 2.0), (3.0, 3.0)])
        .text(GREEN, (2.7, 2.4), "2/‖w‖")
        .text(BLUE, (4.9, 0.7), "f = +1")
        .text(ORANGE, (0.8, 0.1), "f = −1");
    book.figure("svm-opening", 1, &[plot])?;
    let line = plane_of(&model)?;
    book.quote("svm/margin.md", &format!("$w = {}$ and $b = {}$", tuple(&line.w), short(line.b)))?;
    book.quote("svm/margin.md", &format!(r"\sqrt5 \approx {:.3}$", width(&model)?))
}

fn outlier(book: &mut Book) -> Result<()> {
    let clouds = datasets::blobs(30, 0.35, 5);
    let class = |first| (first..30).step_by(2).map(|row| point(&clouds, row).into()).collect();
    let (negative, positive): (Vec<[f64; 2]>, Vec<[f64; 2]>) = (class(0), class(1));
    let clean = two_classes(&positive, &negative);
    let spoilt = two_classes(&[&positive[..], &[[-0.9, 0.1]]].concat(), &negative);

    let (mut panels, mut widths) = (Vec::new(), Vec::new());
    for (name, data, c) in [
        ("hard", &clean, HARD),
        ("hard, one outlier", &spoilt, HARD),
        ("soft, C = 0.5", &spoilt, 0.5),
    ] {
        let model = fit(&tight(Kernel::Linear, c), data)?;
        let wide = width(&model)?;
        panels.push(svm_map(square(2.2), &model, data)?.title(format!("{name}\nwidth {wide:.2}")));
        widths.push(wide);
    }
    book.claim(3.0 * widths[1] < widths[0].min(widths[2]), "an outlier wrecks only a hard margin");
    book.figure("outlier", 3, &panels)
}

fn losses(book: &mut Book) -> Result<()> {
    let plot = Plot::graph("functional margin y·f(x)", -2.0..3.0, "loss", -0.1..3.1)
        .curve(Solid(BLUE), |margin| hinge_loss(1.0, margin))
        .label("hinge")
        .curve(Dashed(ORANGE), |margin| hinge_loss(1.0, margin + 1.0))
        .label("perceptron")
        .curve(Dotted(GREEN), |margin| (1.0 + (-margin).exp()).log2())
        .label("logistic")
        .line(Thin(PURPLE), [(-2.0, 1.0), (0.0, 1.0), (0.0, 0.0), (3.0, 0.0)])
        .label("count of mistakes");
    book.figure("losses", 1, &[plot])
}

fn kkt(book: &mut Book) -> Result<()> {
    let data = overlapping();
    let model = fit(&tight(Kernel::Linear, 1.0), &data)?;
    let mut alpha = vec![0.0; data.x.rows()];
    for (&support, beta) in model.tasks[0].support.iter().zip(&model.tasks[0].beta) {
        alpha[model.support_rows[support]] = beta.abs();
    }
    let margins = &model.scores(&data.x)?.column(0) * Array1::from(data.labels.signs()?);
    let mut graph = Plot::graph("functional margin y·f(x)", -2.0..4.0, "α", -0.1..1.1)
        .title("the conditions")
        .line(Thin(INK), [(-2.0, 1.0), (1.0, 1.0), (1.0, 0.0), (4.0, 0.0)]);
    for class in [0, 1] {
        let rows = (class..data.x.rows()).step_by(2);
        graph = graph.dots(CLASSES[class], rows.map(|row| (margins[row], alpha[row])));
    }
    let map = svm_map(square(3.0), &model, &data)?.title("a soft margin, C = 1");
    book.figure("kkt", 2, &[map, graph])
}

fn bias(book: &mut Book) -> Result<()> {
    let (x, y) = arrays(&opening())?;
    let mut panels = Vec::new();
    for (c, top, words) in [(1.0, 1.5, "and $b = "), (0.25, 0.55, "we take $b = ")] {
        let best = plane_of(&fit(&tight(Kernel::Linear, c), &opening())?)?;
        let objective = |b| primal_objective(&plane(best.w[0], best.w[1], b), x.view(), &y, c);
        let plot = Plot::graph("bias b", -3.2..-1.0, "primal objective", 0.3..top)
            .curve(Solid(BLUE), objective)
            .dots(Marker::Square(ORANGE), [(best.b, objective(best.b))]);
        panels.push(plot.title(format!("C = {c}")));
        book.quote("svm/bias.md", &format!("{words}{}$", short(best.b)))?;
        if c < 1.0 {
            book.quote("svm/objective.md", &format!("0.75 = {:.5}.", objective(best.b)))?;
        }
    }
    book.figure("bias", 2, &panels)
}

fn support_only(book: &mut Book) -> Result<()> {
    let (moons, svm) = (datasets::moons(100, 0.15, 2), tight(Kernel::Rbf { gamma: 1.0 }, 10.0));
    let model = fit(&svm, &moons)?;
    let support = moons.select(&model.support_rows);
    let refitted = fit(&svm, &support)?;
    let change = model.scores(&moons.x)? - refitted.scores(&moons.x)?;
    book.claim(change.iter().all(|it| it.abs() < 1e-3), "only the support vectors matter");
    let all = svm_map(moons_map(), &model, &moons)?.title("all 100 samples");
    let few = svm_map(moons_map(), &refitted, &support)?;
    let few = few.title(format!("only the {} support vectors", support.x.rows()));
    book.figure("support-only", 2, &[all, few])
}

fn regression(book: &mut Book) -> Result<()> {
    let (x, fine) = (Array1::linspace(0.0, 6.0, 40), Array1::linspace(-0.2, 6.2, 100));
    // The second coordinate of a cloud around −1 is a source of seeded noise.
    let cloud = datasets::blobs(80, 0.18, 1);
    let y: Vec<f64> = (0..40).map(|i| f64::sin(x[i]) + point(&cloud, 2 * i).1 + 1.0).collect();
    let mut panels = Vec::new();
    for epsilon in [0.1, 0.35] {
        let svm = tight(Kernel::Rbf { gamma: 0.5 }, 10.0);
        let model = svm.fit_regression(&one_feature(&x)?, &y, epsilon, &Silent)?;
        let curve = model.predict(&one_feature(&fine)?)?;
        let shifted = |by: f64| fine.iter().zip(&curve).map(move |(&x, &f)| (x, f + by));
        let plot = Plot::graph("x", -0.2..6.2, "y", -1.7..1.7)
            .title(format!("ε = {epsilon}\n{} support vectors", model.support_rows.len()))
            .line(Dashed(ORANGE), shifted(epsilon))
            .line(Dashed(ORANGE), shifted(-epsilon))
            .line(Solid(INK), shifted(0.0))
            .dots(CLASSES[1], (0..40).map(|i| (x[i], y[i])))
            .dots(Marker::Ring, model.support_rows.iter().map(|&i| (x[i], y[i])));
        panels.push(plot);
    }
    book.figure("svr", 2, &panels)?;

    let svm = Svm { tolerance: 1e-9, ..tight(Kernel::Linear, 100.0) };
    let two =
        svm.fit_regression(&one_feature(&ndarray::array![0.0, 2.0])?, &[0.0, 3.0], 0.5, &Silent)?;
    book.quote("svm/regression.md", &format!("$b = g_3 = {}$", short(two.tasks[0].b)))
}

fn platt(book: &mut Book) -> Result<()> {
    let model = fit(&tight(Kernel::Linear, 1.0), &datasets::blobs(200, 1.4, 1))?;
    let held_out = datasets::blobs(600, 1.4, 2);
    let (scores, y) = (model.scores(&held_out.x)?.column(0).to_vec(), held_out.labels.signs()?);
    let sigmoid = fit_sigmoid(&scores, &y);

    let mut pairs: Vec<(f64, f64)> = scores.iter().zip(&y).map(|(&f, y)| (f, y.max(0.0))).collect();
    let some_of = |first: usize| pairs[first..120].iter().step_by(2).copied().collect::<Vec<_>>();
    let (negative, positive) = (some_of(0), some_of(1));
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let shares = pairs.chunks(60).map(|group| {
        group.iter().fold((0.0, 0.0), |mean, pair| (mean.0 + pair.0 / 60.0, mean.1 + pair.1 / 60.0))
    });
    let plot = Plot::graph("score f(x)", -4.0..4.0, "probability of +1", -0.05..1.05)
        .legend(Corner::MiddleRight)
        .dots(CLASSES[0], negative)
        .dots(CLASSES[1], positive)
        .curve(Solid(INK), |score| probability(sigmoid, score))
        .label("fitted sigmoid")
        .dots(Marker::Up(GREEN), shares)
        .label("observed share");
    book.figure("platt", 1, &[plot])?;
    let by_hand = fit_sigmoid(&[1.0, -1.0], &[1.0, -1.0]);
    book.claim((by_hand.a + 2_f64.ln()).abs() < 1e-6, "two samples give A = −ln 2");
    Ok(())
}
