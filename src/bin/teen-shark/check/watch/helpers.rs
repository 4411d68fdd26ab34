//! Functions with no loop, such as a constructor or a `swap`. They only do what their caller has
//! decided, so the same line of one may move a fish and later undo that.

use std::ops::RangeInclusive;

use crate::check::program::regex;

pub struct Helpers(Vec<RangeInclusive<usize>>);

impl Helpers {
    /// `code` has no comments or strings.
    pub fn of(code: &str, is_python: bool) -> Self {
        let lines: Vec<_> = code.lines().collect();
        let a_loop = regex(r"\b(for|while)\b");
        let has_loop = |line: &&str| a_loop.is_match(line);
        let mut functions = if is_python { indented(&lines) } else { braced(code) };
        functions.retain(|it| !lines[it.start() - 1..*it.end()].iter().any(has_loop));
        Self(functions)
    }

    pub fn contain(&self, line: usize) -> bool {
        self.0.iter().any(|function| function.contains(&line))
    }
}

fn indented(lines: &[&str]) -> Vec<RangeInclusive<usize>> {
    let indent = |line: &str| line.find(|c: char| !c.is_whitespace() && c != ')');
    let heads = (1..).zip(lines).filter(|(_, line)| line.trim_start().starts_with("def "));
    let function = |(first, head): (usize, &&str)| {
        let is_inside = |line: &&&str| indent(line).is_none() || indent(line) > indent(head);
        first..=first + lines[first..].iter().take_while(is_inside).count()
    };
    heads.map(function).collect()
}

/// A function is an outermost block that follows a list of parameters.
fn braced(code: &str) -> Vec<RangeInclusive<usize>> {
    let mut functions = Vec::new();
    let (mut line, mut first, mut open_braces, mut has_parameters) = (1, 1, 0, false);
    for c in code.chars() {
        match c {
            '\n' => line += 1,
            ')' if open_braces == 0 => (has_parameters, first) = (true, line),
            ';' if open_braces == 0 => has_parameters = false,
            '{' if has_parameters => open_braces += 1,
            '}' if open_braces > 1 => open_braces -= 1,
            '}' if open_braces == 1 => {
                functions.push(first..=line);
                (open_braces, has_parameters) = (0, false);
            }
            _ => {}
        }
    }
    functions
}
