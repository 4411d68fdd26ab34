//! What a report says, read from its JSON and from the text that a student sees.

use serde_json::Value;
use teen_shark::FishId;

#[derive(Clone)]
pub enum Claim {
    Finding(Box<Finding>),
    /// Every grid was right, and a best game was played.
    AllClear,
    /// Every grid was right until the run crashed or hung, between two rounds.
    ClearToABreakdown,
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    FishStep,
    Bite,
    NotPutBack,
    NeverTried,
}

#[derive(Clone)]
pub struct Finding {
    pub kind: Kind,
    pub eaten: Vec<FishId>,
    /// The fish that the summary names, in order. In a fish step, the first is the one blamed.
    pub named: Vec<FishId>,
    /// Whether it quotes what a variable was and is.
    pub quotes_a_value: bool,
    pub is_of_a_second_move: bool,
    /// The grid drawn as "yours", by cell.
    pub drawn: Option<[Drawn; 16]>,
}

#[derive(Clone, Copy, Default)]
pub struct Drawn {
    pub fish: Option<FishId>,
    /// A code, or else the program's own number.
    pub direction: Option<i64>,
    pub is_bracketed: bool,
}

impl Claim {
    pub fn of_remark(remark: &str) -> Self {
        if remark.contains("best game was played") {
            Self::AllClear
        } else if remark.contains("The run broke down") {
            Self::ClearToABreakdown
        } else {
            Self::Nothing
        }
    }

    /// `text` was drawn with `--codes`.
    pub fn of_step(json: &Value, text: &str) -> Self {
        let summary = json["summary"].as_str().unwrap();
        let fish = |word: &str| FishId::new(word.trim_end_matches([',', '.']).parse().ok()?);
        let words: Vec<_> = summary.split(' ').collect();
        let named = words.windows(2).filter(|pair| pair[0].eq_ignore_ascii_case("fish"));
        Self::Finding(Box::new(Finding {
            kind: match json["kind"].as_str().unwrap() {
                "fish_step" => Kind::FishStep,
                "bite" => Kind::Bite,
                "not_put_back" => Kind::NotPutBack,
                _ => Kind::NeverTried,
            },
            eaten: serde_json::from_value(json["eaten"].clone()).unwrap(),
            named: named.filter_map(|pair| fish(pair[1])).collect(),
            quotes_a_value: summary.contains("` was "),
            is_of_a_second_move: summary.contains("moves a second time"),
            drawn: drawn(text),
        }))
    }
}

fn drawn(text: &str) -> Option<[Drawn; 16]> {
    let rows = text.lines().skip_while(|line| !line.ends_with("  yours")).skip(1).take(4);
    let mut cells = Vec::new();
    for row in rows {
        let row = row.replace('[', " ").replace(" ]", "]").replace(" ]", "]").replace(']', "] ");
        cells.extend(row.split_whitespace().skip(2 * 4).map(|cell| {
            let mut numbers =
                cell.trim_end_matches(']').split(':').map(|it| it.parse::<i64>().ok());
            Drawn {
                fish: crate::readings::fish_id(numbers.next().flatten(), 0),
                direction: numbers.next().flatten(),
                is_bracketed: cell.ends_with(']'),
            }
        }));
    }
    (!cells.is_empty()).then(|| cells.try_into().ok().expect("sixteen cells are drawn"))
}
