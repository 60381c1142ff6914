//! Turns panels into SVG, with plotters.

use std::ops::Range;

use anyhow::Result;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Axis, INK, Kind, Mark, Marker, Plot, Point, Stroke};

/// plotters rounds to whole units, so several make one pixel and curves stay smooth.
const UNIT: i32 = 4;
const PAD: i32 = 6 * UNIT;
const TITLE: i32 = 24 * UNIT;
const SUBTITLE: i32 = 17 * UNIT;
const LEGEND_ROW: i32 = 19 * UNIT;
const LEGEND_KEY: i32 = 26 * UNIT;
/// About the width of a letter.
const LETTER: i32 = 15 * UNIT / 2;
const LEFT_AXIS: i32 = 58 * UNIT;
const BOTTOM_AXIS: i32 = 44 * UNIT;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Pixel = (i32, i32);

/// The text of a figure's file, with `summary` as its metadata.
pub fn svg(panels: &[Plot], columns: usize, summary: &str) -> Result<String> {
    let rows = panels.len().div_ceil(columns);
    let width = UNIT
        * match panels[0].size {
            _ if columns > 1 => 660,
            Some((width, _)) => width,
            None if panels[0].is_map => 420,
            None => 520,
        };
    let tallest = panels.iter().map(|plot| panel_height(plot, width / columns as i32)).max();
    let height = rows as i32 * tallest.unwrap_or(0);

    let mut drawn = String::new();
    let root = SVGBackend::with_string(&mut drawn, (width as u32, height as u32));
    let root = root.into_drawing_area();
    for (plot, area) in panels.iter().zip(root.split_evenly((rows, columns))) {
        draw_panel(plot, &area)?;
    }
    root.present()?;
    drop(root);

    // The root element is replaced, to show the drawing at its size in pixels.
    let body = drawn.split_once('\n').map_or("", |(_, body)| body).replace(" opacity=\"1\"", "");
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" \
         viewBox=\"0 0 {width} {height}\" stroke-linejoin=\"round\">\n\
         <metadata><![CDATA[{summary}]]></metadata>\n{body}",
        width / UNIT,
        height / UNIT
    ))
}

/// The summary that [`svg`] stored in a file.
pub fn summary_in(svg: &str) -> &str {
    let rest = svg.split_once("<![CDATA[").map_or("", |(_, rest)| rest);
    rest.split_once("]]>").map_or("", |(summary, _)| summary)
}

/// The room that a panel's title, left axis and bottom axis take.
fn surround(plot: &Plot) -> (i32, i32, i32) {
    let axes = i32::from(plot.has_axes);
    let lines = plot.title.lines().count() as i32;
    let title = if lines == 0 { 0 } else { TITLE + (lines - 1) * SUBTITLE };
    // The ticks are at round numbers, about a tenth of the axis apart.
    let Range { start, end } = plot.y.span();
    let step = 10_f64.powf(((end - start) / 5.0).log10().floor());
    let numbers = [start, end].map(|place| tick(&plot.y, (place / step).round() * step));
    let left = match longest(&plot.y.ticks) {
        0 if plot.y.log => LEFT_AXIS,
        0 => LEFT_AXIS.max(longest(&numbers) * LETTER + 28 * UNIT),
        letters => LEFT_AXIS.max(letters * LETTER + 34 * UNIT),
    };
    (title, axes * left, axes * BOTTOM_AXIS)
}

fn longest<'a>(texts: impl IntoIterator<Item = &'a String>) -> i32 {
    texts.into_iter().map(|text| text.chars().count()).max().unwrap_or(0) as i32
}

fn legend_width(plot: &Plot) -> i32 {
    LEGEND_KEY + longest(plot.marks.iter().map(|mark| &mark.label)) * LETTER + 3 * PAD
}

fn panel_height(plot: &Plot, width: i32) -> i32 {
    let (title, left, bottom) = surround(plot);
    let inner = f64::from(width - left - 3 * PAD);
    let length = |axis: &Axis| axis.range.end - axis.range.start;
    let height = if let Some((_, height)) = plot.size {
        f64::from(height * UNIT)
    } else if plot.is_map {
        inner * length(&plot.y) / length(&plot.x)
    } else {
        (0.56 * inner).max(f64::from(180 * UNIT))
    };
    height as i32 + title + bottom + 2 * PAD
}

fn font(pixels: i32, colour: &RGBColor) -> TextStyle<'static> {
    // plotters divides a font's size by this on its way into SVG.
    ("sans-serif", 1.24 * f64::from(pixels * UNIT)).into_font().color(colour)
}

fn centred(pixels: i32, colour: &RGBColor) -> TextStyle<'static> {
    font(pixels, colour).pos(Pos::new(HPos::Center, VPos::Center))
}

fn draw_panel(plot: &Plot, area: &Area) -> Result<()> {
    let (title, left, bottom) = surround(plot);
    let mut chart = ChartBuilder::on(area)
        .margin(PAD)
        .margin_top(PAD + title)
        .margin_right(2 * PAD + if plot.legend_beside { legend_width(plot) } else { 0 })
        .y_label_area_size(left)
        .x_label_area_size(bottom)
        .build_cartesian_2d(plot.x.span(), plot.y.span())?;
    let width = area.dim_in_pixel().0 as i32;
    let middle = if plot.size.is_some() { width / 2 } else { (width + left - PAD) / 2 };
    for (row, line) in (0..).zip(plot.title.lines()) {
        // A panel that shares the width with others is shrunk on a phone, so it gets larger letters.
        let small = if plot.size.is_some() { 12 } else { 15 };
        let style = centred(if row == 0 { 16 } else { small }, &INK);
        area.draw_text(line, &style, (middle, PAD + TITLE / 3 + row * SUBTITLE))?;
    }
    draw_axes(plot, &mut chart, if width < 400 * UNIT { 6 } else { 9 })?;

    let canvas = chart.plotting_area().strip_coord_spec();
    for mark in &plot.marks {
        draw_mark(plot, mark, &canvas)?;
    }
    if plot.legend_beside {
        let corner = (width - legend_width(plot) - PAD, title);
        let beside = area.clone().shrink(corner, (legend_width(plot), i32::MAX / 2));
        return draw_legend(plot, &beside, SeriesLabelPosition::UpperLeft);
    }
    draw_legend(plot, &canvas, plot.legend.clone())
}

fn draw_axes(plot: &Plot, chart: &mut Chart, most_ticks: usize) -> Result<()> {
    let (x, y) = (plot.x.span(), plot.y.span());
    if !plot.has_axes {
        let frame = INK.mix(0.4).stroke_width(UNIT as u32);
        let corners = [(x.start, y.start), (x.end, y.start), (x.end, y.end), (x.start, y.end)];
        chart.plotting_area().draw(&PathElement::new([&corners, &corners[..1]].concat(), frame))?;
        return Ok(());
    }
    // A logarithmic axis has ticks at whole powers of ten only.
    let ticks = |axis: &Axis, most: usize| {
        let decades = (axis.span().end - axis.span().start) as usize;
        match axis.ticks.len() {
            0 if axis.log => most.min(decades + 1),
            0 => most,
            named => named + 1,
        }
    };
    let mesh = INK.mix(if plot.x.ticks.is_empty() { 0.15 } else { 0.0 });
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(mesh.stroke_width(UNIT as u32))
        .axis_style(INK.stroke_width(UNIT as u32))
        .set_all_tick_mark_size(3 * UNIT)
        .label_style(font(13, &INK))
        .axis_desc_style(font(15, &INK))
        .x_labels(ticks(&plot.x, most_ticks))
        .y_labels(ticks(&plot.y, 7))
        .x_label_formatter(&|&place| tick(&plot.x, place))
        .y_label_formatter(&|&place| tick(&plot.y, place))
        .x_desc(&plot.x.name)
        .y_desc(&plot.y.name)
        .draw()?;
    Ok(())
}

fn tick(axis: &Axis, place: f64) -> String {
    if !axis.ticks.is_empty() {
        let whole = (place - place.round()).abs() < 1e-6;
        return axis
            .ticks
            .get(place.round() as usize)
            .filter(|_| whole)
            .cloned()
            .unwrap_or_default();
    }
    let reach = axis.range.start.abs().max(axis.range.end.abs());
    let text = match axis.log {
        false if place != 0.0 && !(1e-4..1e7).contains(&reach) => {
            format!("{:e}", format!("{place:.11e}").parse().unwrap_or(place))
        }
        true if place.abs() > 3.5 => format!("1e{place:.0}"),
        // Rounding hides the last digits' noise, and adding zero turns −0 into 0.
        true => format!("{}", (10_f64.powf(place) * 1e6).round() / 1e6),
        false => format!("{}", (place * 1e6).round() / 1e6 + 0.0),
    };
    text.replace('-', "−")
}

fn draw_mark(plot: &Plot, mark: &Mark, canvas: &Area) -> Result<()> {
    let (width, height) = canvas.dim_in_pixel();
    let pixel = |(x, y): Point| {
        let along = |share: f64, size: u32| (share.clamp(0.0, 1.0) * f64::from(size)) as i32;
        (along(x, width), along(1.0 - y, height))
    };
    let pixels = |path: &[Point]| simplified(path.iter().copied().map(pixel).collect());
    for path in &mark.paths {
        let path: Vec<Point> =
            path.iter().map(|&(x, y)| (plot.x.share(x), plot.y.share(y))).collect();
        match &mark.kind {
            Kind::Line(stroke) => {
                clipped(&path)
                    .iter()
                    .try_for_each(|run| draw_line(canvas, *stroke, pixels(run)))?;
            }
            Kind::Arrow(colour) => draw_arrow(canvas, *colour, pixel(path[0]), pixel(path[1]))?,
            Kind::Dots(marker) => {
                let radius = if path.len() <= 8 { 5 * UNIT } else { 3 * UNIT };
                for point in path.into_iter().filter(|&point| is_inside(point)) {
                    draw_marker(canvas, *marker, pixel(point), radius)?;
                }
            }
            Kind::Area(colour, opacity) => {
                canvas.draw(&Polygon::new(pixels(&path), colour.mix(*opacity)))?;
            }
            Kind::Text(words, colour) => {
                let size = if plot.x.ticks.len() > 6 { 12 } else { 15 };
                canvas.draw_text(words, &centred(size, colour), pixel(path[0]))?;
            }
        }
    }
    Ok(())
}

fn is_inside((x, y): Point) -> bool {
    (0.0..=1.0).contains(&x) && (0.0..=1.0).contains(&y)
}

/// The runs of a path that lie within the unit square. plotters would flatten the rest onto its edge.
fn clipped(path: &[Point]) -> Vec<Vec<Point>> {
    let mut runs: Vec<Vec<Point>> = Vec::new();
    for pair in path.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for (start, change) in [(from.0, to.0 - from.0), (from.1, to.1 - from.1)] {
            if change != 0.0 {
                let (a, b) = (-start / change, (1.0 - start) / change);
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            } else if !(0.0..=1.0).contains(&start) {
                leave = -1.0;
            }
        }
        let at = |t: f64| (from.0 + t * (to.0 - from.0), from.1 + t * (to.1 - from.1));
        match runs.last_mut() {
            _ if enter > leave => {}
            Some(run) if is_inside(from) => run.push(at(leave)),
            _ => runs.push(vec![at(enter), at(leave)]),
        }
    }
    runs
}

/// Leaves out the points that are within a third of a pixel of a straight line, for a small file.
fn simplified(path: Vec<Pixel>) -> Vec<Pixel> {
    let [first, .., last] = path[..] else { return path };
    let offset = |(x, y): Pixel| (f64::from(x - first.0), f64::from(y - first.1));
    let chord = offset(last);
    let stray = |index: usize| {
        let (x, y) = offset(path[index]);
        let along = (x * chord.0 + y * chord.1) / (chord.0.powi(2) + chord.1.powi(2)).max(1.0);
        (x - along.clamp(0.0, 1.0) * chord.0).hypot(y - along.clamp(0.0, 1.0) * chord.1)
    };
    match (1..path.len() - 1).max_by(|&a, &b| stray(a).total_cmp(&stray(b))) {
        Some(corner) if stray(corner) > f64::from(UNIT) / 3.0 => {
            let rest = simplified(path[corner..].to_vec());
            [&simplified(path[..=corner].to_vec()), &rest[1..]].concat()
        }
        _ => vec![first, last],
    }
}

fn draw_line(canvas: &Area, stroke: Stroke, path: Vec<Pixel>) -> Result<()> {
    let thick = |colour: RGBColor| colour.stroke_width(2 * UNIT as u32);
    let dashes = |colour, dash: i32, gap: i32, path| {
        plotters::element::DashedPathElement::new(path, dash * UNIT, gap * UNIT, thick(colour))
    };
    match stroke {
        Stroke::Solid(colour) => canvas.draw(&PathElement::new(path, thick(colour))),
        Stroke::Dashed(colour) => canvas.draw(&dashes(colour, 8, 5, path)),
        Stroke::Dotted(colour) => canvas.draw(&dashes(colour, 3, 4, path)),
        Stroke::Thin(colour) => {
            canvas.draw(&PathElement::new(path, colour.stroke_width(UNIT as u32)))
        }
    }?;
    Ok(())
}

fn draw_arrow(canvas: &Area, colour: RGBColor, from: Pixel, to: Pixel) -> Result<()> {
    let heading = f64::from(from.1 - to.1).atan2(f64::from(from.0 - to.0));
    let back = |turn: f64| {
        let (sin, cos) = (heading + turn).sin_cos();
        let length = f64::from(11 * UNIT);
        (to.0 + (length * cos) as i32, to.1 + (length * sin) as i32)
    };
    draw_line(canvas, Stroke::Solid(colour), vec![from, back(0.0)])?;
    Ok(canvas.draw(&Polygon::new([to, back(0.4), back(0.0), back(-0.4)], colour))?)
}

fn draw_marker(canvas: &Area, marker: Marker, (x, y): Pixel, r: i32) -> Result<()> {
    let triangle = |up: i32, colour: RGBColor| {
        let corners =
            [(x, y - up * r * 4 / 3), (x - r * 5 / 4, y + up * r), (x + r * 5 / 4, y + up * r)];
        Polygon::new(corners, colour)
    };
    let half = r * 9 / 10;
    match marker {
        Marker::Disc(colour) => canvas.draw(&Circle::new((x, y), r, colour.filled())),
        Marker::Square(colour) => canvas
            .draw(&Rectangle::new([(x - half, y - half), (x + half, y + half)], colour.filled())),
        Marker::Up(colour) => canvas.draw(&triangle(1, colour)),
        Marker::Down(colour) => canvas.draw(&triangle(-1, colour)),
        Marker::Ring => canvas.draw(&Circle::new((x, y), r + 7 * UNIT / 2, INK.stroke_width(6))),
    }?;
    Ok(())
}

/// Draws the legend with the marks' own strokes and markers, which plotters' legend cannot mix.
fn draw_legend(plot: &Plot, canvas: &Area, corner: SeriesLabelPosition) -> Result<()> {
    use SeriesLabelPosition::*;

    let entries: Vec<&Mark> = plot.marks.iter().filter(|mark| !mark.label.is_empty()).collect();
    let (width, height) = canvas.dim_in_pixel();
    let spare_x = width as i32 - legend_width(plot);
    let spare_y = height as i32 - LEGEND_ROW * entries.len() as i32 - 2 * PAD;
    let (left, top) = match corner {
        UpperLeft => (0, 0),
        UpperMiddle => (spare_x / 2, 0),
        UpperRight => (spare_x, 0),
        MiddleLeft => (0, spare_y / 2),
        MiddleMiddle => (spare_x / 2, spare_y / 2),
        MiddleRight => (spare_x, spare_y / 2),
        LowerLeft => (0, spare_y),
        LowerMiddle => (spare_x / 2, spare_y),
        LowerRight => (spare_x, spare_y),
        Coordinate(x, y) => (x * UNIT, y * UNIT),
    };
    for (row, mark) in (0..).zip(entries) {
        let (x, y) = (left + PAD, top + PAD + LEGEND_ROW * row + LEGEND_ROW / 2);
        match mark.kind {
            Kind::Line(stroke) => draw_line(canvas, stroke, vec![(x, y), (x + LEGEND_KEY, y)])?,
            Kind::Dots(marker) => draw_marker(canvas, marker, (x + LEGEND_KEY / 2, y), 4 * UNIT)?,
            _ => {}
        }
        let style = font(14, &INK).pos(Pos::new(HPos::Left, VPos::Center));
        canvas.draw_text(&mark.label, &style, (x + LEGEND_KEY + PAD, y))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_leaves_and_returns_is_cut_at_the_edge() {
        let runs = clipped(&[(0.0, 0.5), (0.5, 1.5), (1.0, 0.5)]);
        assert_eq!(runs, [[(0.0, 0.5), (0.25, 1.0)], [(0.75, 1.0), (1.0, 0.5)]]);
    }

    #[test]
    fn only_corners_are_kept() {
        let path = vec![(0, 0), (50, 0), (100, 0), (100, 50), (100, 100)];
        assert_eq!(simplified(path), [(0, 0), (100, 0), (100, 100)]);
    }
}
