//! The `lab` command: results go to standard output, notices and progress to standard error.

mod bar;
mod compare;
mod fold_flags;
mod input;
mod model_flags;
mod output;
mod plot;
mod predict;
mod report;
mod save;
mod train;
mod tune;

use std::fmt;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

pub use model_flags::recipe_from_flags;

use crate::unwritten;

/// Trains, compares, tunes and plots the course's models.
///
/// DATA is a CSV, TSV or LIBSVM file, or one of these names: iris, wine, breast_cancer, digits,
/// diabetes, blobs, moons, circles, spirals, xor.
#[derive(Debug, Parser)]
#[command(name = "lab", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The most threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Fit one model, and report on it
    Train(Box<train::Train>),
    /// Print a saved model's prediction for each row, as CSV
    Predict(predict::Predict),
    /// Cross-validate the perceptron, the MLP and the SVM with each kernel
    Compare(compare::Compare),
    /// Cross-validate an SVM over a grid of C and gamma
    Tune(tune::Tune),
    /// Draw a saved model: its regions, its mistakes, or the columns that it leans on
    Plot(plot::Plot),
}

/// Flags that do not go together. The exit status is 2, as for any other bad usage.
#[derive(Debug)]
struct Usage(String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// Runs the command that the process's arguments ask for.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    unwritten::hush();
    match unwritten::catch(|| run(cli)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            if unwritten::is_cause_of(&error) {
                eprintln!(
                    "Others may be missing too. `cargo course` takes you through them in order."
                );
            }
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
    }
}

fn run(cli: Cli) -> Result<()> {
    if let Some(threads) = cli.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
    }
    match cli.command {
        Command::Train(command) => command.run(),
        Command::Predict(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Tune(command) => command.run(),
        Command::Plot(command) => command.run(),
    }
}
