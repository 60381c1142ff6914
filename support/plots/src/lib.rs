//! A plot as a list of marks, drawn as SVG. The style of the book and of `lab` is set here.

mod field;
mod render;
mod style;

use std::ops::Range;

use datasets::Dataset;
pub use field::Field;
pub use plotters::chart::SeriesLabelPosition as Corner;
pub use plotters::style::RGBColor;
pub use render::{summary_in, svg};
pub use style::*;

/// A place in a plot's own coordinates.
pub type Point = (f64, f64);

/// A panel: two axes, and marks that are drawn in the order in which they were added.
#[derive(Debug, Clone)]
pub struct Plot {
    title: String,
    x: Axis,
    y: Axis,
    /// Whether both axes have one scale, so that right angles look right.
    is_map: bool,
    has_axes: bool,
    legend: Corner,
    /// Whether the legend stands to the right of the axes, and not within them.
    legend_beside: bool,
    /// The panel's width, and the height within its axes, in pixels, if not the usual.
    size: Option<(i32, i32)>,
    /// The points along each side of a field's grid.
    side: usize,
    marks: Vec<Mark>,
}

#[derive(Debug, Clone)]
struct Axis {
    name: String,
    range: Range<f64>,
    log: bool,
    /// Words to write at 0, 1, 2 and so on, in place of numbers.
    ticks: Vec<String>,
}

#[derive(Debug, Clone)]
struct Mark {
    kind: Kind,
    /// Separate runs of points: the pieces of a line, or the polygons of an area.
    paths: Vec<Vec<Point>>,
    /// Its entry in the legend, if not empty.
    label: String,
}

#[derive(Debug, Clone)]
enum Kind {
    Line(Stroke),
    Arrow(RGBColor),
    Dots(Marker),
    Area(RGBColor, f64),
    Text(String, RGBColor),
}

impl Axis {
    /// Where a value lies along the axis, in the units that the chart is linear in.
    fn place(&self, value: f64) -> f64 {
        if self.log { value.max(f64::MIN_POSITIVE).log10() } else { value }
    }

    fn span(&self) -> Range<f64> {
        self.place(self.range.start)..self.place(self.range.end)
    }

    /// How far along the axis a value lies, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        let Range { start, end } = self.span();
        (self.place(value) - start) / (end - start)
    }
}

impl Plot {
    /// A graph of one quantity against another, each with its name and range.
    pub fn graph(x_name: &str, x: Range<f64>, y_name: &str, y: Range<f64>) -> Self {
        let axis =
            |name: &str, range| Axis { name: name.into(), range, log: false, ticks: Vec::new() };
        Self {
            title: String::new(),
            x: axis(x_name, x),
            y: axis(y_name, y),
            is_map: false,
            has_axes: true,
            legend: Corner::UpperRight,
            legend_beside: false,
            size: None,
            side: 72,
            marks: Vec::new(),
        }
    }

    /// A grid of cells, each centred on its column and row. Rows count upwards.
    pub fn cells(x_name: &str, columns: Vec<String>, y_name: &str, rows: Vec<String>) -> Self {
        let range = |ticks: &[String]| -0.5..ticks.len() as f64 - 0.5;
        let mut plot = Self::graph(x_name, range(&columns), y_name, range(&rows));
        (plot.x.ticks, plot.y.ticks) = (columns, rows);
        plot
    }

    /// A quantity across, for each of some named rows. Rows count upwards.
    pub fn rows(x_name: &str, x: Range<f64>, rows: Vec<String>) -> Self {
        let mut plot = Self::cells(x_name, Vec::new(), "", rows);
        plot.x.range = x;
        plot
    }

    /// A piece of the plane, with one scale on both axes and no numbers along them.
    pub fn map(x: Range<f64>, y: Range<f64>) -> Self {
        Self { is_map: true, has_axes: false, ..Self::graph("", x, "", y) }
    }

    /// Numbers a map's axes.
    pub fn with_axes(mut self) -> Self {
        (self.x.name, self.y.name) = ("x₁".into(), "x₂".into());
        Self { has_axes: true, ..self }
    }

    /// Makes the horizontal axis logarithmic.
    pub fn log_x(mut self) -> Self {
        self.x.log = true;
        self
    }

    /// Makes the vertical axis logarithmic.
    pub fn log_y(mut self) -> Self {
        self.y.log = true;
        self
    }

    /// Sets the width of a figure of one panel, and the height within its axes, in pixels.
    pub fn size(self, width: i32, height: i32) -> Self {
        Self { size: Some((width, height)), ..self }
    }

    /// Puts the legend to the right of the axes, where it hides nothing.
    pub fn legend_beside(self) -> Self {
        Self { legend_beside: true, ..self }
    }

    /// Sets the words above the panel. Lines after the first are smaller.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Moves the legend, which lists the marks that have a label.
    pub fn legend(self, legend: Corner) -> Self {
        Self { legend, ..self }
    }

    /// Gives the last mark an entry in the legend.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.marks.last_mut().expect("a label follows its mark").label = label.into();
        self
    }

    /// Joins points by a line.
    pub fn line(self, stroke: Stroke, points: impl IntoIterator<Item = Point>) -> Self {
        self.mark(Kind::Line(stroke), vec![points.into_iter().collect()])
    }

    /// Draws a function across the whole of a linear horizontal axis.
    pub fn curve(self, stroke: Stroke, f: impl Fn(f64) -> f64) -> Self {
        let Range { start, end } = self.x.range;
        self.line(stroke, ndarray::linspace(start, end, 241).map(|x| (x, f(x))))
    }

    /// Draws an arrow.
    pub fn arrow(self, colour: RGBColor, from: Point, to: Point) -> Self {
        self.mark(Kind::Arrow(colour), vec![vec![from, to]])
    }

    /// Puts a marker on each point.
    pub fn dots(self, marker: Marker, points: impl IntoIterator<Item = Point>) -> Self {
        self.mark(Kind::Dots(marker), vec![points.into_iter().collect()])
    }

    /// Draws the samples of a data set with two features, with a marker for each class.
    pub fn samples(self, data: &Dataset) -> Self {
        (0..data.labels.names.len()).fold(self, |plot, class| {
            let rows = (0..data.x.rows()).filter(|&row| data.labels.classes[row] == class);
            plot.dots(CLASSES[class], rows.map(|row| point(data, row)))
        })
    }

    /// Fills a polygon.
    pub fn area(self, colour: RGBColor, opacity: f64, corners: Vec<Point>) -> Self {
        self.mark(Kind::Area(colour, opacity), vec![corners])
    }

    /// Writes words, centred on a point.
    pub fn text(self, colour: RGBColor, at: Point, words: impl Into<String>) -> Self {
        self.mark(Kind::Text(words.into(), colour), vec![vec![at]])
    }

    fn mark(mut self, kind: Kind, paths: Vec<Vec<Point>>) -> Self {
        self.marks.push(Mark { kind, paths, label: String::new() });
        self
    }

    /// The title, then a line for each mark: its words, and the mean and spread of its points as
    /// shares of the panel. Rounding moves these little, while a changed result moves them.
    pub fn summary(&self) -> String {
        let describe = |mark: &Mark| {
            let points = mark.paths.concat();
            let x = moments(points.iter().map(|point| self.x.share(point.0)).collect());
            let y = moments(points.iter().map(|point| self.y.share(point.1)).collect());
            let words = if let Kind::Text(words, _) = &mark.kind { words } else { &mark.label };
            format!("\n{x} {y} {words};")
        };
        format!("panel {};{}", self.title, self.marks.iter().map(describe).collect::<String>())
    }
}

fn moments(shares: Vec<f64>) -> String {
    let shares = ndarray::Array1::from(shares).clamp(0.0, 1.0);
    shares.mean().map_or("none".into(), |mean| format!("{mean:.2} {:.2}", shares.std(0.0)))
}

/// One row of a data set with two features.
pub fn point(data: &Dataset, row: usize) -> Point {
    let x = data.x.as_dense().expect("the data is dense");
    (x[[row, 0]], x[[row, 1]])
}
