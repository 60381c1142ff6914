//! Printing, and the wording that several commands share.

/// Like `println!`, but goes on if the reader has gone, so that `| head` cuts no work short.
macro_rules! say {
    ($($words:tt)*) => {{
        use std::io::Write;
        let _ = writeln!(std::io::stdout(), $($words)*);
    }};
}
pub(crate) use say;

/// Returns `1 exercise` or `2 exercises`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
