//! The laboratory: trains, compares, tunes and plots the models that you wrote.
//!
//! A [`Recipe`] fitted to [`Data`] gives a [`Model`]. The `lab` command is [`commands`] around
//! those three.
//!
//! ```no_run
//! use lab::{Data, Learner, Recipe, SvmRecipe};
//!
//! let data = Data::from(datasets::wine());
//! let recipe = Recipe::scaled(Learner::Svm(SvmRecipe::default()));
//! let model = recipe.fit(&data, &basics::Silent)?;
//! println!("accuracy on the training rows: {}", model.quality(&data)?);
//! # Ok::<(), anyhow::Error>(())
//! ```

pub mod commands;
pub mod compare;
mod data;
pub mod folds;
pub mod importance;
mod model;
mod model_file;
pub mod plot;
mod recipe;
mod shortcut;
pub mod tune;
pub mod unwritten;

pub use data::{Answers, Data};
pub use model::{Fitted, Model, Step};
pub use recipe::{ClassWeights, Learner, Recipe, SvmRecipe};
