//! The preprocessor: expands `{{#include}}`, `{{#exercise}}` and `{{#figure}}`.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use mdbook_preprocessor::book::{Book, BookItem};
use mdbook_preprocessor::{Preprocessor, PreprocessorContext};
use pulldown_cmark::{Event, Parser};
use regex::{Captures, Regex};

use crate::exercise::{self, Exercise};
use crate::{escape, live, math, read_text, report};

/// How deep includes may nest, which stops a file that includes itself.
const DEEPEST: usize = 8;

/// A directive. One that follows a backslash or a backtick is only being quoted.
static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    let figure = r"figure\s+(?<figure>[^}]*)\}\}(?<caption>(?s:.*?))\{\{/figure";
    let other = r"(?<name>\w+)\s*(?<argument>[^}]*)";
    Regex::new(&format!(r"(?<quoted>[\\`]\{{\{{#)|\{{\{{#(?:{figure}|{other})\}}\}}")).unwrap()
});
static ANCHOR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"ANCHOR(_END)?:\s*([\w-]+)").unwrap());

/// The book's one preprocessor.
pub struct Directives {
    /// Whether the built book will hold the module that the live figures run.
    pub live: bool,
}

impl Preprocessor for Directives {
    fn name(&self) -> &str {
        "hyperplane"
    }

    fn run(&self, context: &PreprocessorContext, mut book: Book) -> Result<Book> {
        let workspace = context.root.join("..");
        let pages = context.root.join(&context.config.book.src);
        let (mut faults, mut exercises) = (Vec::new(), Vec::new());
        book.for_each_chapter_mut(|chapter| {
            let Some(path) = &chapter.path else { return };
            let mut page = Page {
                workspace: &workspace,
                pages: &pages,
                to_root: "../".repeat(path.components().count() - 1),
                live: self.live,
                faults: &mut faults,
                exercises: &mut exercises,
            };
            let name = Path::new("book/src").join(path).display().to_string();
            chapter.content = page.expand(&chapter.content, &pages.join(path), &name, 0);
        });
        report(&faults)?;
        let is_numbered =
            |item: &&BookItem| matches!(item, BookItem::Chapter(it) if it.number.is_some());
        let chapters = book.items.iter().filter(is_numbered).count();
        book.push_item(BookItem::Separator);
        book.push_item(exercise::source_pages(&exercises, chapters as u32 + 1));
        Ok(book)
    }
}

/// One page, while it is expanded.
struct Page<'a> {
    workspace: &'a Path,
    pages: &'a Path,
    /// The way from this page to the book's first.
    to_root: String,
    live: bool,
    faults: &'a mut Vec<String>,
    exercises: &'a mut Vec<Exercise>,
}

impl Page<'_> {
    /// Expands the Markdown `text` of `file`, which messages call `name`.
    fn expand(&mut self, text: &str, file: &Path, name: &str, depth: usize) -> String {
        let text = math::typeset(text, name, self.faults);
        let replace = |found: &Captures| {
            self.directive(found, file, depth).unwrap_or_else(|error| {
                let directive = found[0].split_inclusive("}}").next().unwrap_or_default();
                self.faults.push(format!("{name}: {directive}: {error:#}"));
                String::new()
            })
        };
        DIRECTIVE.replace_all(&text, replace).into_owned()
    }

    fn directive(&mut self, found: &Captures, file: &Path, depth: usize) -> Result<String> {
        if let Some(quoted) = found.name("quoted") {
            return Ok(quoted.as_str().trim_start_matches('\\').to_owned());
        }
        if let Some(figure) = found.name("figure") {
            return self.figure(figure.as_str(), found["caption"].trim());
        }
        let argument = found["argument"].trim();
        match &found["name"] {
            "include" => self.include(argument, file, depth),
            "exercise" => {
                let exercise = Exercise::read(self.workspace, argument)?;
                let html = exercise.to_box(&self.to_root);
                if self.exercises.iter().all(|known| known.id != exercise.id) {
                    self.exercises.push(exercise);
                }
                Ok(html)
            }
            "figure" => bail!("its caption must end with {{{{/figure}}}}"),
            _ => bail!("the directives are include, exercise and figure"),
        }
    }

    fn include(&mut self, argument: &str, from: &Path, depth: usize) -> Result<String> {
        ensure!(depth < DEEPEST, "includes nest more than {DEEPEST} deep");
        let (name, part) = argument.split_once(':').unzip();
        let name = name.unwrap_or(argument);
        let file = from.with_file_name("").join(name);
        let text = read_text(&file)?;
        let real = file.canonicalize()?;
        let inside = real.strip_prefix(self.workspace.canonicalize()?);
        let mut folders = inside.context("the file is outside the workspace")?.iter();
        ensure!(
            !folders.any(|folder| folder == "exercises" || folder == "catalogue"),
            "the file holds answers: use {{{{#exercise}}}}"
        );
        let text = excerpt(&text, part)?;
        Ok(if name.ends_with(".md") { self.expand(&text, &file, name, depth + 1) } else { text })
    }

    fn figure(&self, argument: &str, caption: &str) -> Result<String> {
        let (name, live) = match argument.split_whitespace().collect::<Vec<_>>()[..] {
            [name] => (name, None),
            [name, option] => (name, Some(option.strip_prefix("live=").unwrap_or_default())),
            _ => bail!("expected NAME, or NAME live=FIGURE"),
        };
        let picture = format!("figures/{name}.svg");
        ensure!(self.pages.join(&picture).is_file(), "there is no book/src/{picture}");
        ensure!(!caption.is_empty(), "the caption, which is also the alt text, is empty");
        ensure!(!caption.contains("{{#"), "its caption must end with {{{{/figure}}}}");

        let (root, mut attributes, mut note) = (&self.to_root, String::new(), "");
        if let Some(live) = live {
            let known = live::FIGURES.join(", ");
            ensure!(live::FIGURES.contains(&live), "after live= comes one of {known}");
            attributes = format!(r#" data-live="{live}" data-state="static""#);
            if self.live {
                attributes += &format!(r#" data-modules="{root}{}""#, live::FOLDER);
            }
            note = live::HOW_TO_GET_IT;
        }
        let (source, alt) = (escape(&format!("{root}{picture}")), escape(&plain_text(caption)));
        Ok(format!(
            "<figure{attributes}>\n\
             <a class=\"still\" href=\"{source}\"><img src=\"{source}\" alt=\"{alt}\"></a>\n\
             <figcaption>\n\n{caption}\n\n{note}</figcaption>\n</figure>\n"
        ))
    }
}

/// The lines `FIRST:LAST`, those between an anchor's two comments, or all, less their indent.
fn excerpt(text: &str, part: Option<&str>) -> Result<String> {
    let mut lines: Vec<&str> = text.lines().collect();
    if let Some((first, last)) = part.and_then(|part| part.split_once(':')) {
        let number = |text: &str, default| if text.is_empty() { Ok(default) } else { text.parse() };
        let range = number(first, 1_usize)?.wrapping_sub(1)..number(last, lines.len())?;
        lines = lines.get(range).context("the file does not have those lines")?.to_vec();
    } else if let Some(anchor) = part {
        let position = |end: bool| {
            let marks = |found: Captures| found.get(1).is_some() == end && &found[2] == anchor;
            lines.iter().position(|line| ANCHOR.captures(line).is_some_and(marks))
        };
        match (position(false), position(true)) {
            (Some(start), Some(end)) if start < end => lines = lines[start..end].to_vec(),
            _ => bail!("the file has no ANCHOR: {anchor} followed by ANCHOR_END: {anchor}"),
        }
    }
    lines.retain(|line| !ANCHOR.is_match(line));
    let indents = lines.iter().filter_map(|line| line.find(|c| c != ' '));
    let indent = indents.min().unwrap_or(0);
    let lines: Vec<&str> = lines.iter().map(|line| line.get(indent..).unwrap_or("")).collect();
    Ok(lines.join("\n"))
}

/// The words of some Markdown, without its markup.
fn plain_text(markdown: &str) -> String {
    let words = |event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.into_string()),
        Event::SoftBreak => Some(" ".to_owned()),
        _ => None,
    };
    Parser::new(markdown).filter_map(words).collect()
}
