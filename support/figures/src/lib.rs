//! The book's figures and tables of results, made by running the course's own code.
//!
//! `cargo run -p figures` writes them into `book/src`. `cargo test -p figures` runs the same
//! experiments, and fails if the book no longer shows what they give.
//!
//! To add a figure, build a [`plots::Plot`] in a module of [`chapters`] and hand it to the [`Book`].

mod book;
pub mod chapters;

pub use book::{Book, Mode, source};
