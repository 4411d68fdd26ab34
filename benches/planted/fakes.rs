//! Reports that are wrong on purpose. A measure is only as good as what it fails.

use crate::claim::{Claim, Finding, Kind};

/// What a fake makes of a true claim, if it has anything to say about it.
pub type Fake = fn(&Claim) -> Option<Finding>;

pub const FAKES: [(&str, Fake); 4] = [
    ("always wrong at the entry", at_the_entry),
    ("of another kind", of_another_kind),
    ("with other directions", with_other_directions),
    ("of the next fish", of_the_next_fish),
];

fn finding(claim: &Claim) -> Option<Finding> {
    if let Claim::Finding(finding) = claim { Some(Finding::clone(finding)) } else { None }
}

/// Where the entry really is wrong, this would be no fake.
fn at_the_entry(claim: &Claim) -> Option<Finding> {
    let is_true = finding(claim).is_some_and(|it| it.eaten.is_empty());
    (!is_true).then(|| Finding {
        kind: Kind::Bite,
        eaten: Vec::new(),
        named: Vec::new(),
        quotes_a_value: false,
        is_of_a_second_move: false,
        drawn: None,
    })
}

fn of_another_kind(claim: &Claim) -> Option<Finding> {
    let finding = finding(claim)?;
    let kind = match finding.kind {
        Kind::Bite => Kind::NotPutBack,
        Kind::NotPutBack => Kind::NeverTried,
        Kind::NeverTried => Kind::Bite,
        Kind::FishStep => return None,
    };
    Some(Finding { kind, ..finding })
}

fn with_other_directions(claim: &Claim) -> Option<Finding> {
    let mut finding = finding(claim)?;
    for cell in finding.drawn.as_mut()? {
        cell.direction = cell.fish.map(|_| 9);
    }
    Some(finding)
}

fn of_the_next_fish(claim: &Claim) -> Option<Finding> {
    let mut finding = finding(claim).filter(|it| it.kind == Kind::FishStep)?;
    let blamed = *finding.named.first().filter(|it| !finding.eaten.contains(it))?;
    let mut living = teen_shark::FishId::ALL.into_iter().filter(|it| !finding.eaten.contains(it));
    finding.named[0] = living.find(|&it| it > blamed)?;
    Some(finding)
}
