use ndarray::array;
use perceptron::exercises::bound::{novikoff_bound, radius};
use perceptron::samples;
use testkit::strategies::{power_of_two, separable};
use testkit::{check, expect, for_all, for_cases, given};

use crate::fixtures::{opening, plane_of, train_from_zero};

#[test]
fn the_bound_matches_a_hand_calculation() {
    check(|| {
        // The margins are 7, 2 and 8, and ‖(w, b)‖² = 14.
        let (x, y) = (array![[2.0, 1.0], [1.0, 3.0], [-4.0, -2.0]], [1.0, 1.0, -1.0]);
        let (plane, samples) = (plane_of([3.0, -1.0], 2.0), samples(&x, &y));
        given!(x, y);
        expect("R", radius(&samples))
            .mistaken_for(20.0_f64.sqrt(), "Your R leaves out the 1 that is appended to x.")
            .mistaken_for(21.0, "You return R². Take its square root.")
            .to_be(21.0_f64.sqrt());
        given!(plane);
        let from_zero = "This plane separates the samples. Did you start the search for the \
                         smallest margin at 0, not at f64::INFINITY?";
        expect("the bound", novikoff_bound(&plane, &samples))
            .mistaken_for(52.5, "Your γ divides by ‖w‖. Here the length includes b: ‖(w, b)‖.")
            .mistaken_for(73.5_f64.sqrt(), "You return R/γ. The bound is its square.")
            .mistaken_for(21.0 * 14.0 / 64.0, "Your γ uses the largest margin, not the smallest.")
            .mistaken_for(5.25, "Your γ is the functional margin. Divide it by ‖(w, b)‖.")
            .mistaken_for(None::<f64>, from_zero)
            .to_be(73.5);
    });
}

#[test]
fn a_plane_that_does_not_separate_gives_no_bound() {
    check(|| {
        let (x, y) = opening();
        // The first plane has a sample on its wrong side, and the second has one on it.
        for plane in [plane_of([1.0, 1.0], -2.5), plane_of([1.0, 1.0], -3.0)] {
            given!(plane, x, y);
            let bound = novikoff_bound(&plane, &samples(&x, &y));
            expect("the bound", bound)
                .mistaken_for(f64::INFINITY, "A sample with y·f(x) = 0 is not separated.")
                .to_be(None::<f64>);
        }
    });
}

#[test]
fn scaling_the_plane_keeps_the_bound() {
    for_all((separable(6, 3), power_of_two()), |(((x, y), plane), factor)| {
        given!(plane, factor, x, y);
        let samples = samples(&x, &y);
        expect("the scaled plane's bound", novikoff_bound(&plane.scaled(factor), &samples))
            .to_be(novikoff_bound(&plane, &samples));
    });
}

#[test]
fn updates_never_exceed_the_novikoff_bound() {
    for_cases(32, (separable(10, 2), power_of_two()), |(((x, y), plane), rate)| {
        given!(plane, x, y, "η" = rate);
        let samples = samples(&x, &y);
        let (_, run) = train_from_zero(&samples, rate, 1000);
        expect("the bound", novikoff_bound(&plane, &samples).unwrap_or(f64::NAN))
            .to_be_at_least(run.updates as f64);
    });
}
