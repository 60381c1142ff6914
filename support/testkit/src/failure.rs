//! One attempt at a test's body, and what is known about it when it fails.

use std::any::Any;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::{Show, Value};

/// Why an attempt failed.
#[derive(Debug, Default)]
pub(crate) struct Failure {
    pub inputs: Vec<(&'static str, Value)>,
    pub complaint: String,
    pub notes: Vec<String>,
    pub diagnosis: Option<String>,
    /// The id of the exercise whose `todo!` was reached.
    pub unwritten: Option<String>,
}

/// What the running attempt has said about itself.
#[derive(Default)]
struct Attempt {
    inputs: Vec<(&'static str, Value)>,
    notes: Vec<String>,
    panic_diagnoses: Vec<(&'static str, &'static str)>,
    panic_place: Option<String>,
}

thread_local! {
    static ATTEMPT: RefCell<Option<Attempt>> = const { RefCell::new(None) };
}

fn with_attempt(change: impl FnOnce(&mut Attempt)) {
    ATTEMPT.with_borrow_mut(|attempt| attempt.as_mut().map(change));
}

/// Names one input for a failure to show, in place of any of that name. See [`given!`](crate::given).
pub fn record_input(name: &'static str, input: &dyn Show) {
    with_attempt(|attempt| {
        attempt.inputs.retain(|(known, _)| *known != name);
        attempt.inputs.push((name, input.value()));
    });
}

/// Adds a line of facts to the message of any later failure in this test.
pub fn note(line: impl Into<String>) {
    with_attempt(|attempt| attempt.notes.push(line.into()));
}

/// Offers `diagnosis` if the student's code later panics with `words` in its message.
pub fn on_panic(words: &'static str, diagnosis: &'static str) {
    with_attempt(|attempt| attempt.panic_diagnoses.push((words, diagnosis)));
}

/// Ends the attempt.
pub(crate) fn fail(complaint: String, diagnosis: Option<&str>) -> ! {
    assert!(ATTEMPT.with_borrow(Option::is_some), "outside `check` or `for_all`: {complaint}");
    let diagnosis = diagnosis.map(str::to_owned);
    panic::resume_unwind(Box::new(Failure { complaint, diagnosis, ..Failure::default() }))
}

/// Runs `body`, and returns its failure if it has one.
pub(crate) fn attempt(body: &mut dyn FnMut()) -> Option<Failure> {
    silence_caught_panics();
    ATTEMPT.set(Some(Attempt::default()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(body));
    let attempt = ATTEMPT.take().unwrap_or_default();
    let failure = match outcome.err()?.downcast::<Failure>() {
        Ok(failure) => *failure,
        Err(payload) => explain_panic(&*payload, &attempt),
    };
    Some(Failure { inputs: attempt.inputs, notes: attempt.notes, ..failure })
}

fn explain_panic(payload: &dyn Any, attempt: &Attempt) -> Failure {
    let literal = payload.downcast_ref::<&str>().copied();
    let message = literal.or(payload.downcast_ref::<String>().map(String::as_str)).unwrap_or("");
    let todo = message.strip_prefix("not yet implemented: ").unwrap_or("");
    let place = attempt.panic_place.as_ref();
    if let Some((id, _)) = todo.split_once(" is not written yet") {
        let place = place
            .map_or(String::new(), |place| format!("\nThis test stops at the todo! at {place}"));
        let (complaint, unwritten) = (format!("{todo}{place}"), Some(id.to_owned()));
        return Failure { complaint, unwritten, ..Failure::default() };
    }
    let place = place.map_or(" in a library that it called".into(), |place| format!(" at {place}"));
    let known = attempt.panic_diagnoses.iter().find(|(words, _)| message.contains(words));
    Failure {
        complaint: format!("the code panicked{place}: {message}"),
        diagnosis: known.map(|(_, diagnosis)| (*diagnosis).to_owned()),
        ..Failure::default()
    }
}

/// Keeps the panic message and backtrace from coming before the explanation.
fn silence_caught_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            // A place inside a library would tell the student nothing.
            let own = info.location().filter(|at| std::path::Path::new(at.file()).is_relative());
            with_attempt(|attempt| attempt.panic_place = own.map(ToString::to_string));
            // A trainer's worker threads have no name, and pass their panics on to the test.
            let worker = std::thread::current().name().is_none();
            if !worker && ATTEMPT.with_borrow(Option::is_none) {
                usual(info);
            }
        }));
    });
}
