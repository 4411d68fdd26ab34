//! The lines at which a debugger stops. Every line would be too slow.

use crate::check::program::regex;

const STORE: &str = r"(?x) ( [\])] | (\.|\*|->)\w+ ) \s* [-+*/%|&^]? = ([^=]|$)  # a[i] = 1
    | ^ \s* \w+ \s* = \s* ([_a-zA-Z]\w*)? \s* $                                # sea = old
    | ( [\])*] | (\.|\*|->)\w+ ) \s* (\+\+|--)                                 # f[i].d++
    | (\+\+|--) \s* ( [(*] | \w+ \s* ([\[.(]|->) )                             # ++f[i].d
    | >>                                                                       # cin >> x";

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Breakpoints {
    /// Lines that may store into an array or an object.
    pub stores: Vec<usize>,
    /// Lines at which the last of some stores can be seen, while the variables are still alive.
    pub others: Vec<usize>,
}

impl Breakpoints {
    /// `code` has no comments or strings.
    pub fn of(code: &str) -> Self {
        let (store, jump) = (regex(STORE), regex(r"\b(for|while|return)\b"));
        let mut lines = Self::default();
        // For each open block, how many stores came before it.
        let mut blocks = Vec::new();
        for (number, line) in (1..).zip(code.lines()) {
            let mut ends_stores = false;
            for c in line.chars() {
                match c {
                    '{' => blocks.push(lines.stores.len()),
                    '}' => ends_stores |= blocks.pop() < Some(lines.stores.len()),
                    _ => {}
                }
            }
            if line.split([';', '{', '}']).any(|it| store.is_match(it) || is_call(it.trim())) {
                lines.stores.push(number);
            } else if ends_stores || jump.is_match(line) {
                lines.others.push(number);
            }
        }
        lines
    }
}

/// Whether it ends in a call whose value is not used, or is kept whole, such as `swap(a, b)`.
fn is_call(statement: &str) -> bool {
    let mut open = 0;
    let start = statement.rfind(|c| {
        open += i32::from(c == ')') - i32::from(c == '(');
        open == 0
    });
    let callee = start.map_or("", |at| statement[..at].trim_end());
    let name = callee.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
    let is_keyword = matches!(name, "" | "if" | "while" | "for" | "switch");
    statement.ends_with(')') && !is_keyword && !statement.starts_with("return")
}

#[test]
fn stores_are_told_from_reads() {
    let stores =
        ["a[i] = 1;", "if (x) f.d += 1;", "p->x = 2;", "swap(a, b);", "sea = old;", "f[i].d++;"];
    let reads =
        ["int y = r + dy[d];", "if (a[i] == 1) {", "if (ok(a[i])) continue;", "d = (d + 1) % 8;"];
    let code = [&stores[..], &reads, &["for (i = 0; i < 4; i++)", "return a[i] <= 3;"]].concat();
    let expected = Breakpoints { stores: vec![1, 2, 3, 4, 5, 6], others: vec![11, 12] };
    assert_eq!(Breakpoints::of(&code.join("\n")), expected);
}

/// A stop on each pass of a search would take most of the time.
#[test]
fn a_count_is_a_store_only_if_it_is_of_an_element() {
    let is_store = |line| Breakpoints::of(line).stores == [1];
    for line in ["++f[i].d;", "--p->d;", "a[i] --;", "(*p)++;", "++*p;", "*p++ = 1;", "*--p = 1;"] {
        assert!(is_store(line), "{line}");
    }
    for line in ["while (f[n].r != r) n--;", "for (i = 0; i < 4; ++i) if (a[i] == n) break;"] {
        assert!(!is_store(line), "{line}");
    }
}
