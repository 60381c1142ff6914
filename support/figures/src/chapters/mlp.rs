//! The parts of the MLP: its shape, activations, losses, starting weights and optimizers.

use anyhow::Result;
use basics::random::seeded;
use basics::{Silent, math};
use mlp::exercises::activation::{relu, relu_slope, sigmoid, sigmoid_slope, tanh, tanh_slope};
use mlp::exercises::adam::{bias_correction, direction, next_moments};
use mlp::exercises::forward::forward;
use mlp::exercises::gradient_check::{numerical_gradient, relative_error};
use mlp::exercises::init::{he_variance, random_layer};
use mlp::exercises::loss::{cross_entropy, squared_error};
use mlp::exercises::sgd::{descend, next_velocity};
use mlp::exercises::softmax::softmax;
use mlp::{Activation, Mlp, Moments, Network, Optimizer};
use ndarray::{Array2, array};
use plots::Stroke::{Dashed, Solid, Thin};
use plots::{BLUE, Corner, Field, GREEN, INK, Marker, ORANGE, Plot, Point, SERIES};

use super::examples::square;
use crate::Book;

pub fn draw(book: &mut Book) -> Result<()> {
    diagram(book)?;
    activations(book)?;
    hidden_units(book)?;
    losses(book)?;
    step_size(book)?;
    touched_scores(book)?;
    two_passes(book)?;
    signal(book)?;
    learning_rates(book)?;
    valley(book)
}

/// A map with the decision boundary of a network of two classes.
pub fn boundary(map: Plot, network: &Network) -> Result<Plot> {
    let logits = network.scores(&map.grid())?;
    Ok(map.boundary(&Field((&logits.column(1) - &logits.column(0)).to_vec())))
}

fn diagram(book: &mut Book) -> Result<()> {
    let columns = [(2, "features"), (4, "hidden"), (3, "hidden"), (2, "scores")];
    let units = |column: usize| -> Vec<Point> {
        let count = columns[column].0;
        (0..count)
            .map(|j| (2.0 * column as f64, f64::from(j) - f64::from(count - 1) / 2.0))
            .collect()
    };
    let mut plot = Plot::map(-0.9..6.9, -2.5..2.5);
    for layer in 0..3 {
        for from in units(layer) {
            plot = units(layer + 1)
                .into_iter()
                .fold(plot, |plot, to| plot.line(Thin(INK), [from, to]));
        }
        plot = plot.text(INK, (2.0 * layer as f64 + 1.0, 2.0), format!("layer {layer}"));
    }
    let markers =
        [Marker::Square(ORANGE), Marker::Disc(BLUE), Marker::Disc(BLUE), Marker::Up(GREEN)];
    for (column, marker) in markers.into_iter().enumerate() {
        plot = plot.dots(marker, units(column)).text(
            INK,
            (2.0 * column as f64, -2.1),
            columns[column].1,
        );
    }
    book.figure("mlp-network", 1, &[plot])
}

fn activations(book: &mut Book) -> Result<()> {
    type Formula = fn(f64) -> f64;
    let all: [(&str, Formula, Formula); 3] = [
        ("sigmoid", sigmoid, sigmoid_slope),
        ("tanh", tanh, tanh_slope),
        ("ReLU", relu, relu_slope),
    ];
    let mut values = Plot::graph("z", -4.0..4.0, "output a", -1.2..2.0).legend(Corner::UpperLeft);
    let mut slopes = Plot::graph("z", -4.0..4.0, "slope", -0.05..1.1);
    for ((name, g, slope), stroke) in all.into_iter().zip(SERIES) {
        values = values.curve(stroke, g).label(name);
        slopes = slopes.curve(stroke, |z| slope(g(z)));
    }
    book.figure("mlp-activations", 2, &[values, slopes])
}

fn hidden_units(book: &mut Book) -> Result<()> {
    let rings = datasets::circles(60, 0.04, 1);
    let (hidden, activation) = (vec![3], Activation::Tanh);
    let mlp = Mlp {
        hidden,
        activation,
        learning_rate: 0.1,
        batch: 60,
        tolerance: 0.05,
        ..Mlp::default()
    };
    let model = mlp.fit_classes(&rings.x, &rings.labels.classes, &Silent)?;
    book.claim(model.stop.converged(), "three hidden units enclose the inner ring");

    let outputs = model.network.layer_outputs(&square(1.3).grid(), 0)?;
    let unit = |j: usize| {
        let a = Field(outputs.column(j).to_vec());
        square(1.3)
            .region(GREEN, &a)
            .level(Dashed(GREEN), &a, 0.0)
            .title(format!("hidden unit {j}"))
    };
    let whole = boundary(square(1.3), &model.network)?.title("the network");
    book.figure("mlp-hidden", 4, &[unit(0), unit(1), unit(2), whole].map(|it| it.samples(&rings)))
}

fn losses(book: &mut Book) -> Result<()> {
    let p = |z: f64| softmax(array![[z, 1.0, 0.0]].view());
    let plot = Plot::graph("the first logit, z", -5.0..6.0, "probability", 0.0..1.0)
        .legend(Corner::MiddleRight);
    let plot = (0..3)
        .fold(plot, |plot, k| plot.curve(SERIES[k], |z| p(z)[[0, k]]).label(format!("class {k}")));
    book.figure("mlp-softmax", 1, &[plot])?;

    let p = |lead: f64| softmax(array![[lead, 0.0]].view());
    let plot = Plot::graph("the true class's logit less the other's", -6.0..4.0, "loss", 0.0..6.0)
        .curve(SERIES[0], |lead| cross_entropy(p(lead).view(), &[0]))
        .label("cross-entropy")
        .curve(SERIES[1], |lead| squared_error(p(lead).view(), array![[1.0, 0.0]].view()))
        .label("squared error of p");
    book.figure("mlp-losses", 1, &[plot])
}

fn step_size(book: &mut Book) -> Result<()> {
    // The worst of several points, because rounding errors can cancel at any one.
    let worst_error = |h: f64| {
        let error = |x: f64| {
            relative_error(numerical_gradient(&|x| math::exp(x[0]), &[x], h)[0], math::exp(x))
        };
        ndarray::linspace(0.5, 1.5, 30).map(error).fold(0.0, f64::max)
    };
    let errors = ndarray::logspace(10.0, -14.0, 0.0, 57).map(|h| (h, worst_error(h)));
    let plot = Plot::graph("step h", 1e-14..1.0, "relative error", 1e-12..1.0).log_x().log_y();
    let plot = plot.line(Solid(BLUE), errors).text(INK, (1e-10, 1e-2), "rounding").text(
        INK,
        (1e-3, 1e-2),
        "curvature",
    );
    book.figure("mlp-step-size", 1, &[plot])
}

/// A, W and Z as grids, with one entry of A or W marked and the scores that it touches.
fn touched_scores(book: &mut Book) -> Result<()> {
    let panel = |title: &str, marked: &dyn Fn(&str, i32, i32) -> bool| {
        let mut plot = Plot::map(-0.5..12.5, -5.5..0.5).title(title);
        for (name, left, rows, columns) in [("A", 0, 4, 2), ("W", 4, 2, 3), ("Z", 9, 4, 3)] {
            for (i, j) in (0..rows).flat_map(|i| (0..columns).map(move |j| (i, j))) {
                let (x, y) = (f64::from(left + j), -f64::from(i));
                let corners = vec![(x, y), (x + 0.9, y), (x + 0.9, y - 0.9), (x, y - 0.9)];
                let (colour, opacity) = if marked(name, i, j) { (BLUE, 0.9) } else { (INK, 0.2) };
                plot = plot.area(colour, opacity, corners);
            }
            plot = plot.text(INK, (f64::from(left) + f64::from(columns) / 2.0, -4.7), name);
        }
        plot.text(INK, (3.0, -1.0), "×").text(INK, (8.0, -1.0), "→")
    };
    let weight = panel("a weight", &|name, i, j| matches!((name, i, j), ("W", 0, 1) | ("Z", _, 1)));
    let input = panel("an input", &|name, i, j| matches!((name, i, j), ("A", 2, 0) | ("Z", 2, _)));
    book.figure("mlp-backward", 2, &[weight, input])
}

fn two_passes(book: &mut Book) -> Result<()> {
    let mut plot = Plot::map(-0.4..8.4, -1.8..1.8);
    let (above, below) = (["X", "Z₀", "A₁", "Z₁", "L"], ["", "Δ₀", "∂L/∂A₁", "Δ₁", "L"]);
    let steps = [("W₀, b₀", ""), ("g", "⊙ slope"), ("W₁, b₁", "× W₁ᵀ"), ("loss", "loss")];
    for (place, (above, below)) in above.into_iter().zip(below).enumerate() {
        let x = 2.0 * place as f64;
        plot = plot.text(INK, (x, 0.7), above).text(INK, (x, -0.7), below);
    }
    for (place, (forwards, backwards)) in steps.into_iter().enumerate() {
        let x = 2.0 * place as f64 + 1.0;
        plot = plot.arrow(BLUE, (x - 0.5, 0.7), (x + 0.5, 0.7)).text(BLUE, (x, 1.3), forwards);
        if place > 0 {
            plot = plot.arrow(ORANGE, (x + 0.33, -0.7), (x - 0.33, -0.7)).text(
                ORANGE,
                (x, -1.3),
                backwards,
            );
        }
    }
    book.figure("mlp-backprop", 1, &[plot])
}

fn signal(book: &mut Book) -> Result<()> {
    const WIDTH: usize = 100;
    let mut plot = Plot::graph("layers passed", 0.0..10.0, "mean square output", 1e-4..1e4)
        .log_y()
        .legend(Corner::UpperLeft);
    for (factor, name, stroke) in
        [(2.0, "twice He's", 1), (1.0, "He's variance", 0), (0.5, "half He's", 2)]
    {
        let mut rng = seeded(3);
        let layers =
            (0..11).map(|_| random_layer(WIDTH, WIDTH, factor * he_variance(WIDTH), &mut rng));
        let network = Network { layers: layers.collect(), activation: Activation::Relu };
        let x = Array2::ones((1, WIDTH));
        let outputs = forward(&network, x.view());
        let sizes = [&x].into_iter().chain(&outputs[..10]).map(|a| a.pow2().sum() / WIDTH as f64);
        plot = plot.line(SERIES[stroke], (0..).map(f64::from).zip(sizes)).label(name);
    }
    book.figure("mlp-signal", 1, &[plot])
}

fn learning_rates(book: &mut Book) -> Result<()> {
    let sgd = |hidden, learning_rate, momentum| {
        let (activation, optimizer) = (Activation::Tanh, Optimizer::Sgd { momentum });
        Mlp { hidden, activation, optimizer, learning_rate, batch: 100, ..Mlp::default() }
    };
    let moons = datasets::moons(40, 0.1, 0).standardised();
    let mut plot = Plot::graph("epoch", 0.0..150.0, "loss", 0.0..1.0);
    let runs = [(0.02, 0.0, "η = 0.02"), (0.3, 0.0, "η = 0.3"), (0.3, 0.9, "η = 0.3, μ = 0.9")];
    let mut last = Vec::new();
    for ((rate, momentum, name), stroke) in runs.into_iter().zip(SERIES) {
        let mut training =
            sgd(vec![8], rate, momentum).start_classes(&moons.x, &moons.labels.classes)?;
        let curve = (1..=150).map(|epoch| Ok((f64::from(epoch), training.epoch()?.value)));
        let curve = curve.collect::<Result<Vec<_>>>()?;
        last.push(curve[149].1);
        plot = plot.line(stroke, curve).label(name);
    }
    book.claim(last[0] > last[1] && last[1] > 5.0 * last[2], "momentum leaves the plateau first");
    book.figure("mlp-loss-curves", 1, &[plot])?;

    let spirals = datasets::spirals(200, 0.06, 0);
    let mut training =
        sgd(vec![20, 20], 0.1, 0.9).start_classes(&spirals.x, &spirals.labels.classes)?;
    let mut panels = Vec::new();
    for epoch in 1..=250 {
        training.epoch()?;
        if [5, 70, 250].contains(&epoch) {
            let map = boundary(square(2.3), &training.network())?;
            panels.push(map.samples(&spirals).title(format!("epoch {epoch}")));
        }
    }
    book.figure("mlp-spirals", 3, &panels)
}

/// Thirty steps of each optimizer on L = ½(w₁² + 100 w₂²), from one start.
fn valley(book: &mut Book) -> Result<()> {
    let path = |rate: f64, turn: &dyn Fn(&mut Moments, f64, i32) -> f64| {
        let (mut w, mut memory) = ([-4.0, 1.0], [Moments::default(); 2]);
        let mut points = vec![w.into()];
        for t in 1..=30 {
            for (k, curvature) in [1.0, 100.0].into_iter().enumerate() {
                w[k] = descend(w[k], turn(&mut memory[k], curvature * w[k], t), rate);
            }
            points.push(w.into());
        }
        let map = Plot::map(-4.5..1.5, -1.4..1.4);
        let loss = map.field(|(w1, w2)| -(0.5 * (w1 * w1 + 100.0 * w2 * w2)).sqrt());
        let map = [-0.7, -2.5, -5.0, -7.5]
            .iter()
            .fold(map, |map, &level| map.level(Thin(INK), &loss, level));
        map.line(Solid(BLUE), points).dots(Marker::Up(ORANGE), [(0.0, 0.0)])
    };
    let plain = path(0.019, &|memory, g, _| next_velocity(memory.m, g, 0.0));
    let adam = path(0.2, &|memory, g, t| {
        *memory = next_moments(*memory, g, 0.9, 0.999);
        let (m, v) = (memory.m * bias_correction(0.9, t), memory.v * bias_correction(0.999, t));
        direction(Moments { m, v })
    });
    book.figure(
        "mlp-valley",
        2,
        &[plain.title("plain descent, η = 0.019"), adam.title("Adam, η = 0.2")],
    )
}
