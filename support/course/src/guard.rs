//! Refuses an exercise file that reaches for more than arithmetic needs.
//!
//! It reads tokens, so comments and strings are free, and a macro hides nothing.

use anyhow::{Result, bail};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The largest exercise file that is graded.
pub const FILE_BYTES: usize = 100_000;

/// Deeper brackets than this would overflow a parser's stack.
const DEPTH: usize = 100;

/// What an exercise may take from `std`, `core` and `alloc`.
const MODULES: &str = "any array assert assert_eq assert_ne borrow boxed cell char clone cmp \
    collections convert dbg debug_assert default eprintln error f32 f64 fmt format hash hint i8 \
    i16 i32 i64 i128 isize iter marker matches mem num ops option primitive print println ptr rc \
    result slice str string sync time todo u8 u16 u32 u64 u128 unreachable usize vec";

const MACROS: &str = "include include_str include_bytes env option_env asm global_asm naked_asm";

const KEYWORDS: &str = "unsafe extern";

fn is_one_of(words: &str, token: Option<&TokenTree>) -> bool {
    let Some(TokenTree::Ident(ident)) = token else { return false };
    let ident = ident.to_string();
    words.split(' ').any(|word| word == ident.trim_start_matches("r#"))
}

fn is_punct(mark: char, token: Option<&TokenTree>) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == mark)
}

/// Says what `source` reaches for, if anything. What is not even made of Rust's
/// tokens passes, for the compiler to explain.
pub fn inspect(source: &str) -> Result<()> {
    if source.len() > FILE_BYTES {
        bail!("it is larger than {FILE_BYTES} bytes");
    }
    // The compiler skips a first line that starts with `#!`, and might then read other tokens.
    let start = source.trim_start_matches('\u{feff}');
    if start.starts_with("#!") && !start.starts_with("#![") {
        bail!("it starts with `#!`");
    }
    match source.parse::<TokenStream>() {
        // A macro can join a harmless name to `!` or `::`, so there the names alone count.
        Ok(tokens) => scan(tokens, source.contains("macro_rules"), 0),
        Err(_) => Ok(()),
    }
}

/// If `strict`, a name such as `std` or `include` cannot be just a variable's.
fn scan(tokens: TokenStream, strict: bool, depth: usize) -> Result<()> {
    if depth > DEPTH {
        bail!("its brackets are nested more than {DEPTH} deep");
    }
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut in_use = false;
    for (at, token) in tokens.iter().enumerate() {
        let ahead = |steps: usize| tokens.get(at + steps);
        in_use = is_one_of("use", ahead(0)) || in_use && !is_punct(';', ahead(0));
        let strict = strict || in_use;
        if let TokenTree::Group(group) = token {
            scan(group.stream(), strict, depth + 1)?;
        } else if is_one_of(KEYWORDS, ahead(0)) {
            bail!("it uses `{token}`");
        } else if is_one_of(MACROS, ahead(0))
            && (strict || is_punct('!', ahead(1)) && !is_punct('=', ahead(2)))
        {
            bail!("it uses `{token}!`");
        } else if is_one_of("mod", ahead(0)) && !is_inline_module(ahead(1), ahead(2)) {
            bail!("it loads a module from another file");
        } else if is_one_of("std core alloc", ahead(0)) {
            if is_punct(':', ahead(1)) && is_punct(':', ahead(2)) {
                check_module(token, ahead(3))?;
            } else if strict {
                bail!("it uses `{token}` as a whole");
            }
        }
    }
    Ok(())
}

fn is_inline_module(name: Option<&TokenTree>, body: Option<&TokenTree>) -> bool {
    matches!(name, Some(TokenTree::Ident(_)))
        && matches!(body, Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace)
}

/// Checks what follows `std::`, which is a module or a list of them.
fn check_module(library: &TokenTree, module: Option<&TokenTree>) -> Result<()> {
    let list: Vec<_> = match module {
        Some(TokenTree::Group(list)) => list.stream().into_iter().collect(),
        single => single.into_iter().cloned().collect(),
    };
    for first in list.split(|token| is_punct(',', Some(token))).filter_map(<[_]>::first) {
        if !is_one_of(MODULES, Some(first)) {
            bail!(
                "it uses `{library}::{}`",
                first.to_string().chars().take(40).collect::<String>()
            );
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::inspect;

    #[test]
    fn ordinary_answers_pass() {
        for source in [
            "use std::{cmp::Ordering, collections::{HashMap, HashSet}}; use std::f64::consts::PI;",
            "fn f(x: A) -> f64 { let std: f64 = x.std(0.0); let env = 1; (std as f64) / core }",
            "// unsafe std::fs\nfn f() { println!(\"std::process::exit\"); if include != 1 {} }",
            "#![allow(unused)] #[cfg(test)] mod tests { use super::*; }",
        ] {
            assert!(inspect(source).is_ok(), "{source}");
        }
    }

    #[test]
    fn reaching_out_is_named() {
        for (source, named) in [
            ("fn f() { std::process::exit(0) }", "std::process"),
            ("use ::std::{cmp, fs as files};", "std::fs"),
            ("use r#std::r#env;", "env"),
            ("use std::*;", "std::*"),
            ("use std as s;", "`std`"),
            ("use std::{self as s};", "std::self"),
            ("use {std as s};", "`std`"),
            ("use std::{{net}};", "net"),
            ("extern crate std as s;", "extern"),
            ("fn f() { unsafe {} }", "unsafe"),
            ("const A: &str = include_str!(\"a\");", "include_str!"),
            ("use include as i;", "include!"),
            ("#[path = \"a.rs\"] mod a;", "another file"),
            (
                "macro_rules! m { ($a:ident) => { $a::fs::read(\"a\") } } fn f() { m!(std); }",
                "`std`",
            ),
            ("#!/*\nuse std::fs; // */", "#!"),
            (&format!("{}{}", "(".repeat(5000), ")".repeat(5000)), "nested"),
            (&" ".repeat(200_000), "larger"),
        ] {
            let refusal = inspect(source).expect_err(source).to_string();
            assert!(refusal.contains(named), "{refusal}");
        }
    }
}
