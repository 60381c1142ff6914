//! The four kernels, their feature spaces and their Gram matrices.

use anyhow::Result;
use basics::Features;
use kernels::exercises::feature_map::feature_map;
use kernels::exercises::linear::{linear, squared_distance};
use kernels::exercises::{polynomial::polynomial, rbf::rbf, sigmoid::sigmoid};
use kernels::{Kernel, eigenvalues};
use ndarray::{array, aview1};
use plots::Stroke::{Solid, Thin};
use plots::{BLUE, CLASSES, Corner, GREEN, INK, Plot, SERIES, point};

use super::examples::{accuracy, fit, moons_map, short, square, tight};
use crate::Book;

pub fn draw(book: &mut Book) -> Result<()> {
    gallery(book)?;
    dot_and_distance(book)?;
    shapes(book)?;
    lift(book)?;
    gram(book)?;
    series(book)
}

fn gallery(book: &mut Book) -> Result<()> {
    let moons = datasets::moons(80, 0.13, 1);
    let mut panels = Vec::new();
    for (name, kernel, follows) in [
        ("linear", Kernel::Linear, false),
        ("polynomial, d = 3", Kernel::polynomial(3), true),
        ("RBF, γ = 1", Kernel::Rbf { gamma: 1.0 }, true),
        ("sigmoid, γ = 0.2, c = −1", Kernel::Sigmoid { gamma: 0.2, coef0: -1.0 }, false),
    ] {
        let model = fit(&tight(kernel, 10.0), &moons)?;
        let fits = accuracy(&model, &moons)? > 97.0;
        book.claim(fits == follows, "only the polynomial and RBF kernels follow the moons");
        panels.push(moons_map().boundary(&moons_map().scores(&model)?).samples(&moons).title(name));
    }
    book.figure("kernel-gallery", 2, &panels)
}

fn dot_and_distance(book: &mut Book) -> Result<()> {
    let (map, z) = (Plot::map(-2.5..3.5, -2.0..3.0), [1.0, 0.5]);
    let dots = map.field(|(x, y)| linear(aview1(&[x, y]), aview1(&z)));
    let distances = map.field(|(x, y)| squared_distance(aview1(&[x, y]), aview1(&z)));
    let mut left = map.clone().title("x·z");
    for level in [-1.0, 0.0, 1.0, 2.0, 3.0] {
        let words = level.to_string().replace('-', "−");
        left = left.level(Thin(INK), &dots, level).text(INK, (level - 0.8, 2.15), words);
    }
    let mut right = map.title("‖x − z‖²");
    for level in [1.0_f64, 4.0, 9.0] {
        let at = (z[0] - level.sqrt() - 0.2, z[1]);
        right = right.level(Thin(INK), &distances, level).text(INK, at, level.to_string());
    }
    let mark = |plot: Plot| plot.dots(CLASSES[1], [z.into()]).text(BLUE, (1.35, 0.65), "z");
    let panels = [mark(left.arrow(BLUE, (0.0, 0.0), z.into())), mark(right)];
    book.figure("kernel-linear", 2, &panels)
}

fn shapes(book: &mut Book) -> Result<()> {
    let mut powers = Plot::graph("x·z", -3.0..2.0, "K(x, z)", -8.0..16.0).legend(Corner::UpperLeft);
    for (stroke, d) in SERIES.into_iter().zip(1..=3) {
        powers = powers.curve(stroke, |dot| polynomial(dot, 1.0, 1.0, d)).label(format!("d = {d}"));
    }
    book.figure("kernel-polynomial", 1, &[powers])?;

    let mut bells = Plot::graph("x − z", -4.0..4.0, "K(x, z)", 0.0..1.05);
    for (stroke, gamma) in SERIES.into_iter().zip([0.25, 1.0, 8.0]) {
        bells = bells.curve(stroke, |x| rbf(x * x, gamma)).label(format!("γ = {gamma}"));
    }
    book.figure("kernel-rbf", 1, &[bells])?;

    let mut steps = Plot::graph("x·z", -4.0..4.0, "K(x, z)", -1.1..1.1).legend(Corner::UpperLeft);
    for (stroke, (gamma, c)) in SERIES.into_iter().zip([(1.0, 0.0), (0.3, 0.0), (1.0, -1.0)]) {
        let label = format!("γ = {gamma}, c = {c}").replace('-', "−");
        steps = steps.curve(stroke, |dot| sigmoid(dot, gamma, c)).label(label);
    }
    book.figure("kernel-sigmoid", 1, &[steps])?;

    let [x, z] = [[3.0, 3.0], [1.0, 2.0]].map(|x| feature_map(aview1(&x), 1.0));
    book.quote("kernels/feature_map.md", &format!("36 + 36 = {}$", short(x.dot(&z))))?;
    book.quote("kernels/rbf.md", &format!(r"e^{{-2.5}} \approx {:.3}$", rbf(5.0, 0.5)))?;
    book.quote("kernels/polynomial.md", &format!("^3 = {}$", polynomial(9.0, 0.5, 1.0, 3)))
}

fn lift(book: &mut Book) -> Result<()> {
    const CUT: f64 = 0.56;
    let rings = datasets::circles(90, 0.05, 3);
    let height = |(x, y): (f64, f64)| x * x + y * y;
    let inside = square(1.3).field(|point| CUT - height(point));
    let flat = square(1.3).level(Solid(GREEN), &inside, 0.0).samples(&rings).title("two features");

    // An oblique view from just above the plane: x₂ runs into the page.
    let view = |(x, y): (f64, f64), up: f64| (0.8 * x + 0.25 * y, 1.4 * up + 0.1 * y - 1.0);
    let corners = [(-1.15, -1.15), (1.15, -1.15), (1.15, 1.15), (-1.15, 1.15), (-1.15, -1.15)];
    let mut lifted = square(1.3)
        .title("three features")
        .line(Thin(INK), corners.map(|corner| view(corner, 0.0)))
        .arrow(INK, view(corners[0], 0.0), view(corners[0], 1.6))
        .text(INK, (-0.8, 1.12), "x₁² + x₂²")
        .text(INK, (-0.2, -1.21), "x₁")
        .text(INK, (1.1, -1.08), "x₂")
        .area(GREEN, 0.25, corners.map(|corner| view(corner, CUT)).into());
    for class in [0, 1] {
        let rows = (0..rings.x.rows()).filter(|&row| rings.labels.classes[row] == class);
        let points: Vec<_> = rows.map(|row| point(&rings, row)).collect();
        let on_its_side = points.iter().all(|&point| (height(point) < CUT) == (class == 1));
        book.claim(on_its_side, "a plane separates the lifted rings");
        lifted = lifted.dots(CLASSES[class], points.into_iter().map(|at| view(at, height(at))));
    }
    book.figure("lift", 2, &[flat, lifted])
}

fn gram(book: &mut Book) -> Result<()> {
    let by_class: Vec<usize> = (0..16).step_by(2).chain((1..16).step_by(2)).collect();
    let x = datasets::blobs(16, 0.4, 2).x.select(&by_class);
    let mut panels = Vec::new();
    for gamma in [0.01, 0.5, 50.0] {
        let mut panel = Plot::map(0.0..16.0, -16.0..0.0).title(format!("γ = {gamma}"));
        let matrix = Kernel::Rbf { gamma }.matrix(&x, &x)?;
        for ((i, j), &value) in matrix.indexed_iter().filter(|&(_, &value)| value > 0.02) {
            let (left, top) = (j as f64, -(i as f64));
            let cell = [(0.0, 0.0), (1.0, 0.0), (1.0, -1.0), (0.0, -1.0)];
            let cell = cell.map(|(across, down)| (left + across, top + down));
            panel = panel.area(BLUE, (100.0 * value).round() / 100.0, cell.into());
        }
        panels.push(panel);
    }
    book.figure("gram", 3, &panels)?;

    let pair = Features::dense(array![[1.0], [2.0]])?;
    let k = Kernel::Sigmoid { gamma: 1.0, coef0: 0.0 }.matrix(&pair, &pair)?;
    let found = eigenvalues(k.view());
    book.quote("kernels/gram.md", &format!("${:.3}$ and ${:.3}$", found[0], found[1]))?;
    let impossible = k[[0, 0]] - 2.0 * k[[0, 1]] + k[[1, 1]];
    book.quote("kernels/sigmoid.md", &format!("= {impossible:.3}."))
}

fn series(book: &mut Book) -> Result<()> {
    // With γ = ½, entry k of the feature map is exp(−x²/2)·xᵏ/√k!.
    let entry =
        |x: f64, k: i32| rbf(x * x, 0.5) * x.powi(k) / f64::from((1..=k).product::<i32>()).sqrt();
    let partial =
        |x: f64, z: f64, terms| (0..terms).map(|k| entry(x, k) * entry(z, k)).sum::<f64>();
    let mut plot = Plot::graph("x", -3.0..4.5, "K(x, 1)", -0.2..1.05).legend(Corner::UpperLeft);
    for (stroke, terms) in SERIES.into_iter().rev().zip([1, 2, 4]) {
        let label = if terms == 1 { "1 entry".into() } else { format!("{terms} entries") };
        plot = plot.curve(stroke, |x| partial(x, 1.0, terms)).label(label);
    }
    let plot = plot.curve(SERIES[0], |x| rbf((x - 1.0).powi(2), 0.5)).label("the kernel");
    book.figure("rbf-series", 1, &[plot])?;
    let sums = [1, 2, 3, 4, 5].map(|terms| format!("${:.3}$", partial(1.0, 2.0, terms)));
    book.quote("kernels/infinite.md", &sums.join(", "))
}
