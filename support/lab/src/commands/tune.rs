//! `lab tune`.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use serde_json::json;

use super::bar::Bar;
use super::fold_flags::{FoldFlags, perspective};
use super::input::DataFlags;
use super::model_flags::SvmFlags;
use super::output::{self, notice, number};
use super::save;
use crate::compare::tube_and_tolerance;
use crate::folds::Quality;
use crate::model::svm_name;
use crate::tune::{Grid, Search};
use crate::{Answers, Learner, Recipe, plot};

#[derive(Debug, clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Tune {
    /// A CSV, TSV or LIBSVM file, or the name of an embedded set
    data: PathBuf,
    /// The values of C to try, as in 1,10,100 [default: five powers of ten]
    #[arg(long, value_name = "VALUES", value_delimiter = ',')]
    c: Vec<f64>,
    /// The values of gamma to try [default: five around that of `train`]
    #[arg(long, value_name = "VALUES", value_delimiter = ',')]
    gamma: Vec<f64>,
    /// Draw the heat map in this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Train the best point on all the rows, and save the model to this file
    #[arg(long, value_name = "MODEL")]
    out: Option<PathBuf>,
    /// Give the saved model probabilities too, by Platt scaling
    #[arg(long, requires = "out", conflicts_with = "regression")]
    probability: bool,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    folds: FoldFlags,
    #[command(flatten)]
    svm: SvmFlags,
    #[command(flatten)]
    columns: DataFlags,
}

impl Tune {
    pub fn run(&self) -> Result<()> {
        self.plot.iter().try_for_each(|path| save::check_picture_path(path))?;
        self.out.iter().try_for_each(|path| save::check_model_path(path, &[&self.data]))?;
        let data = self.columns.read(&self.data)?;
        let regression = matches!(data.answers, Answers::Numbers(_));
        self.svm.check_purpose(regression)?;
        let folds = self.folds.deal(&data)?;

        let mut svm = self.svm.recipe(self.folds.seed);
        let (epsilon, tolerance) = tube_and_tolerance(&data);
        let (epsilon, tolerance) =
            (self.svm.epsilon.unwrap_or(epsilon), self.svm.tolerance.unwrap_or(tolerance));
        (svm.epsilon, svm.svm.tolerance) = (epsilon, tolerance);
        let name = svm_name(svm.svm.kernel);
        let (scale, strategy) = (!self.folds.no_scale, self.svm.strategy());
        let recipe = Recipe { learner: Learner::Svm(svm), scale, strategy };
        let grid = Grid::new(self.c.clone(), self.gamma.clone(), &recipe, &data)?;

        let (bar, start) =
            (Bar::new("tuning", grid.rows() * grid.c.len() * folds.count), Instant::now());
        let search = Search::run(&recipe, grid, &folds, |fits| bar.tick(fits))?;
        let seconds = start.elapsed().as_secs_f64();
        drop(bar);

        let (row, column) = search.best();
        let (c, gamma) = (search.grid.c[column], search.grid.gamma.get(row));
        let best = search.quality[row][column];
        output::print(if self.json {
            let table = |of: fn(&Quality) -> f64| -> Vec<Vec<Option<f64>>> {
                let cells =
                    |row: &Vec<_>| (0..search.grid.c.len()).map(|c| row.get(c).map(of)).collect();
                search.quality.iter().map(cells).collect()
            };
            let report = json!({
                "measure": data.answers.measure(),
                "c": search.grid.c,
                "gamma": search.grid.gamma,
                "mean": table(|quality| quality.mean),
                "spread": table(|quality| quality.spread),
                "best": { "c": c, "gamma": gamma, "mean": best.mean, "spread": best.spread },
                "converged": search.quality.iter().flatten().all(|quality| quality.converged),
                "seconds": seconds,
            });
            format!("{report}\n")
        } else {
            let mut flags = format!("--c {c}");
            flags.extend(gamma.map(|gamma| format!(" --gamma {gamma}")));
            flags.extend(
                regression.then(|| format!(" --epsilon {epsilon} --tolerance {tolerance}")),
            );
            flags.extend(scale.then_some(" --scale"));
            let (heading, measure) =
                (self.folds.heading(&self.data, &data), data.answers.measure());
            let (table, quality) =
                (heat_map(&search, &data.answers), output::mean_and_spread(best, &data.answers));
            let worth = perspective(best, &data.answers);
            format!(
                "{heading}{name}\n{table}\nBest held-out {measure}: {quality}, with {flags}\n{worth}"
            )
        })?;
        advise(&search);

        if let Some(path) = &self.plot {
            save::picture(path, plot::search(&search, data.answers.measure()))?;
        }
        if let Some(path) = &self.out {
            let mut recipe = search.grid.recipe(&recipe, (row, column))?;
            if let Learner::Svm(chosen) = &mut recipe.learner {
                chosen.svm.probability = self.probability;
            }
            let bar = Bar::new("training", 1);
            let model = recipe.fit(&data, &bar.observer(recipe.tasks(&data)))?;
            drop(bar);
            super::train::caution(&model.fitted);
            save::file(path, |file| model.write(file))?;
        }
        Ok(())
    }
}

/// The grid as a table, with the best point in brackets. A terminal gets it shaded.
fn heat_map(search: &Search, answers: &Answers) -> String {
    let colour = std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let best = search.best();
    let heat = plot::heat_of(search);
    let mut text = format!("{:>10}", if search.grid.gamma.is_empty() { "C" } else { "gamma \\ C" });
    text.extend(search.grid.c.iter().map(|&c| format!("{:>9} ", number(c))));
    for (row, qualities) in search.quality.iter().enumerate() {
        text +=
            &format!("\n{:>10}", search.grid.gamma.get(row).map_or(String::new(), |&g| number(g)));
        for (column, quality) in qualities.iter().enumerate() {
            let value = output::quality(quality.mean, answers);
            let cell = match ((row, column) == best, quality.converged) {
                (true, _) => format!("[{value}]"),
                (_, true) => format!("{value} "),
                (_, false) => format!("{value}*"),
            };
            // The 256-colour palette has its blues, from black, at 16 to 21.
            let shade = 16 + (5.0 * heat(quality.mean)).round() as u8;
            text += &match colour {
                true => format!("\x1b[97;48;5;{shade}m{cell:>10}\x1b[0m"),
                false => format!("{cell:>10}"),
            };
        }
    }
    text + "\n"
}

fn advise(search: &Search) {
    if search.quality.iter().flatten().any(|quality| !quality.converged) {
        notice("some fits (*) stopped without converging");
    }
    if search.quality.iter().any(|row| row.len() < search.grid.c.len()) {
        notice("a row ends where a larger C stopped helping. --c tries every value that it names");
    }
    let (row, column) = search.best();
    let on_edge =
        |at: usize, values: &[f64]| values.len() > 1 && (at == 0 || at + 1 == values.len());
    if on_edge(column, &search.grid.c) || on_edge(row, &search.grid.gamma) {
        notice("the best point is on the edge of the grid. --c and --gamma can extend it");
    }
}
