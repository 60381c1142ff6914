//! The parts of ndarray that the exercises use. The book's "The ndarray you need" quotes this file.
//!
//! Run it with `cargo run -p basics --example ndarray_tour`.

use basics::Hyperplane;
use ndarray::{Array1, Array2, ArrayView1, Axis, array};

/// Runs every part of the tour. Each checks its own results.
pub fn main() {
    making();
    views();
    arithmetic();
    in_place();
    loops();
    batches();
    println!("Every assertion of the tour holds.");
}

fn making() {
    // ANCHOR: making
    let v = array![3.0, 4.0];
    let x = array![[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]];
    assert_eq!((v.len(), x.nrows(), x.ncols()), (2, 3, 2));
    assert_eq!((v[0], x[[2, 1]]), (3.0, 6.0)); // [[row, column]], from zero

    assert_eq!(Array1::<f64>::zeros(2), array![0.0, 0.0]);
    assert_eq!(Array1::<f64>::ones(2), array![1.0, 1.0]);
    let table = Array2::from_shape_fn((2, 3), |(i, j)| 10 * i + j);
    assert_eq!(table, array![[0, 1, 2], [10, 11, 12]]);
    // ANCHOR_END: making
}

fn views() {
    // ANCHOR: views
    fn total(v: ArrayView1<f64>) -> f64 {
        v.sum()
    }
    let v = array![3.0, 4.0];
    let x = array![[1.0, 2.0], [3.0, 4.0]];
    assert_eq!(total(v.view()), 7.0);
    assert_eq!(total(x.row(0)), 3.0);
    assert_eq!(total(x.column(0)), 4.0);
    assert_eq!(x.row(1).to_owned(), v); // a copy that you own
    // ANCHOR_END: views
}

fn arithmetic() {
    // ANCHOR: arithmetic
    let (u, v) = (array![1.0_f64, 2.0], array![9.0, 4.0]);
    assert_eq!(&u + &v, array![10.0, 6.0]);
    assert_eq!(&u * 2.0, array![2.0, 4.0]);
    assert_eq!(&u * &v, array![9.0, 8.0]); // entry by entry
    assert_eq!(u.dot(&v), 17.0); // the dot product
    assert_eq!(u.dot(&u).sqrt(), 5.0_f64.sqrt()); // the length ‖u‖
    assert_eq!(v.mapv(f64::sqrt), array![3.0, 2.0]);

    let a = array![[1.0, 2.0], [0.0, 1.0]];
    assert_eq!(a.dot(&u), array![5.0, 2.0]); // matrix times vector
    assert_eq!(a.t().dot(&a), array![[1.0, 2.0], [2.0, 5.0]]); // AᵀA
    // ANCHOR_END: arithmetic
}

fn in_place() {
    // ANCHOR: in_place
    let mut plane = Hyperplane::zeros(2); // fields w: Array1<f64> and b: f64
    let v = array![1.0, 2.0];
    plane.w += &v;
    plane.w *= 3.0;
    plane.w.scaled_add(-2.0, &v); // adds −2v, with no temporary array
    assert_eq!(plane.w, v);
    // ANCHOR_END: in_place
}

fn loops() {
    // ANCHOR: loops
    let x = array![[1.0, 2.0], [3.0, 4.0]];
    let y = [1.0, -1.0];
    let mut firsts = Vec::new();
    for (row, &label) in x.rows().into_iter().zip(&y) {
        firsts.push((row[0], label));
    }
    assert_eq!(firsts, [(1.0, 1.0), (3.0, -1.0)]);

    // Floats have no total order, so `iter().max()` does not compile. Fold instead.
    assert_eq!(x.iter().copied().fold(f64::NEG_INFINITY, f64::max), 4.0);
    assert_eq!(x.iter().copied().fold(f64::INFINITY, f64::min), 1.0);
    // ANCHOR_END: loops
}

fn batches() {
    // ANCHOR: batches
    let x = array![[1.0, 2.0], [3.0, 4.0]];
    assert_eq!(x.sum_axis(Axis(0)), array![4.0, 6.0]); // a sum for each column
    assert_eq!(x.sum_axis(Axis(1)), array![3.0, 7.0]); // a sum for each row

    // Broadcasting: the vector is added to every row.
    assert_eq!(&x + &array![10.0, 20.0], array![[11.0, 22.0], [13.0, 24.0]]);

    let mut x = x;
    for mut row in x.rows_mut() {
        let first = row[0];
        row /= first;
    }
    assert_eq!(x.column(0), array![1.0, 1.0]);
    // ANCHOR_END: batches
}
