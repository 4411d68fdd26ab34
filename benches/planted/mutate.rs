//! Planting one bug in a program: an operator, a constant or an index changed, or a statement dropped.

/// Each operator, and the one that it is mistaken for.
const OPERATORS: [(&str, &str); 18] = [
    ("<", "<="),
    ("<=", "<"),
    (">", ">="),
    (">=", ">"),
    ("==", "!="),
    ("!=", "=="),
    ("+", "-"),
    ("-", "+"),
    ("+=", "="),
    ("*", "+"),
    ("&&", "||"),
    ("||", "&&"),
    ("and", "or"),
    ("or", "and"),
    ("true", "false"),
    ("false", "true"),
    ("True", "False"),
    ("False", "True"),
];

pub struct Mutant {
    /// The line's number, and what it has become.
    pub change: String,
    pub text: String,
}

/// Every mutant of `text`, in a shuffled order that never changes. Each keeps its lines where they were.
pub fn mutants(text: &str, is_python: bool) -> Vec<Mutant> {
    let lines: Vec<_> = text.lines().collect();
    let mut mutants = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let code = line.split(if is_python { "#" } else { "//" }).next().unwrap_or_default();
        let is_code = !["#", "/*", "*", "\"", "import", "from", "using", "package"]
            .iter()
            .any(|start| code.trim_start().starts_with(start));
        for changed in if is_code { changes(code.trim_end(), is_python) } else { Vec::new() } {
            let text = [&lines[..index], &[&changed], &lines[index + 1..]].concat().join("\n");
            mutants.push(Mutant { change: format!("{}: {}", index + 1, changed.trim()), text });
        }
    }
    mutants.sort_by_cached_key(|mutant| hash(&mutant.change));
    mutants
}

/// FNV-1a, since the standard library's hash may change between releases.
fn hash(text: &str) -> u64 {
    text.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)
    })
}

fn changes(line: &str, is_python: bool) -> Vec<String> {
    let tokens = tokens(line);
    let is_index = |at: usize| at > 0 && tokens[at - 1] == "[" && tokens.get(at + 1) == Some(&"]");
    let indexes: Vec<_> = (0..tokens.len()).filter(|&at| is_index(at)).collect();
    let mut changes = Vec::new();
    for (at, &token) in tokens.iter().enumerate() {
        let mut replacements = Vec::new();
        if let Ok(number) = token.parse::<i64>() {
            replacements.push(if number == 0 { 1 } else { number - 1 }.to_string());
        } else if is_index(at) {
            let other = indexes.iter().map(|&index| tokens[index]).find(|&it| it != token);
            replacements.extend(other.map(str::to_owned));
        }
        replacements.extend(OPERATORS.iter().filter(|it| it.0 == token).map(|it| it.1.to_owned()));
        for replacement in replacements {
            changes.push([&tokens[..at], &[&replacement], &tokens[at + 1..]].concat().concat());
        }
    }
    let indent = &line[..line.len() - line.trim_start().len()];
    if !indent.is_empty() && line.ends_with(';') != is_python && !line.ends_with(':') {
        changes.push(format!("{indent}{}", if is_python { "pass" } else { ";" }));
    }
    changes
}

/// Words, runs of operator signs, and single other characters. Together they are the line.
fn tokens(mut line: &str) -> Vec<&str> {
    let kinds: [fn(char) -> bool; 2] =
        [|c| c.is_alphanumeric() || c == '_', |c| "<>=!+-&|".contains(c)];
    let mut tokens = Vec::new();
    while let Some(first) = line.chars().next() {
        let length = match kinds.iter().find(|is_of_kind| is_of_kind(first)) {
            Some(is_of_kind) => line.find(|c| !is_of_kind(c)).unwrap_or(line.len()),
            None => first.len_utf8(),
        };
        let (token, rest) = line.split_at(length);
        tokens.push(token);
        line = rest;
    }
    tokens
}
