//! Reads a label or a heading as the name of a case. In doubt, it names nothing.

use std::sync::LazyLock;

use alg_grammar::Stage;
use alg_puzzles::Named;
use rustc_hash::FxHashMap;

/// What a text says, before any stage or puzzle is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    /// `OLL 19`, `T perm` or `G perm`.
    Full(Cases),
    /// `Sune`, which other sets use for every case with its corners twisted so.
    Shape(Named),
    /// `T`, `19` or `Headlights`, which mean something only under a stage.
    Short { cases: Cases, shape: Option<Named> },
    /// `PLL`
    Set(Stage),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cases(u128);

impl Cases {
    pub(super) fn contains(self, named: Named) -> bool {
        self.0 >> named.index() & 1 == 1
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Named> {
        Named::all().filter(move |&named| self.contains(named))
    }
}

impl FromIterator<Named> for Cases {
    fn from_iter<I: IntoIterator<Item = Named>>(cases: I) -> Cases {
        Cases(cases.into_iter().fold(0, |bits, named| bits | 1 << named.index()))
    }
}

/// Words that may follow a name and leave it the same case.
const HARMLESS: &str =
    "alg algs algorithm algorithms alt alternative alternatives case cases fast main oh standard";

/// Words in an aside, or in a label under a heading, that may make it another case.
const CHANGING: &str = "after back backward backwards before cancel conjugate conjugated double \
    half inv inverse inverted left lefty mirror mirrored no not oll parity part perm reverse \
    reversed scramble set setup setups step then trigger twice undo vs without wrong";

/// By its letters and digits in lower case.
static NAMES: LazyLock<FxHashMap<String, Name>> = LazyLock::new(|| {
    let mut names = FxHashMap::default();
    let short = |cases| Name::Short { cases, shape: None };
    for (number, named) in (1..).zip(Named::all()) {
        let only = Cases::from_iter([named]);
        let Some(letters) = named.letters().map(str::to_lowercase) else {
            for form in ["oll", "oll0", "ollcase"] {
                names.insert(format!("{form}{number}"), Name::Full(only));
            }
            names.extend(["", "0"].map(|zero| (format!("{zero}{number}"), short(only))));
            names.extend(
                named.nickname().map(|nickname| (squashed(nickname), short(pair(nickname)))),
            );
            continue;
        };
        let (family, variant) = letters.split_at(1);
        let is_related =
            |other: &Named| other.letters().is_some_and(|l| squashed(l).starts_with(family));
        for (letters, cases) in
            [(family, Named::all().filter(is_related).collect()), (&letters, only)]
        {
            for form in ["{}perm", "{}perms", "{}permutation", "pll{}", "pll{}perm"] {
                names.insert(form.replace("{}", letters), Name::Full(cases));
            }
            names.insert(letters.to_owned(), short(cases));
        }
        names.insert(format!("{family}perm{variant}"), Name::Full(only));
    }
    // These also name a group of OLLs, or a step of two-look OLL, so they may mean more than one.
    let shared: [(&str, u8, &[u8]); 8] = [
        ("h", 21, &[21, 57]),
        ("pi", 22, &[22]),
        ("u", 23, &[23]),
        ("headlights", 23, &[23]),
        ("t", 24, &[24, 33, 45]),
        ("l", 25, &[]),
        ("p", 0, &[31, 32, 43, 44]),
        ("lightning", 0, &[]),
    ];
    for (word, shape, olls) in shared {
        let olls = olls.iter().copied().filter_map(Named::oll);
        let plls =
            Named::all().filter(|named| named.letters().is_some_and(|l| squashed(&l[..1]) == word));
        let name = Name::Short { cases: olls.chain(plls).collect(), shape: Named::oll(shape) };
        names.insert(word.to_owned(), name);
    }
    for shape in (24..=27).filter_map(Named::oll) {
        names.extend(shape.nickname().map(|nickname| (squashed(nickname), Name::Shape(shape))));
    }
    for set in [Stage::Oll, Stage::Pll, Stage::Coll, Stage::Cmll, Stage::Zbll] {
        names.extend(["", "s"].map(|plural| (format!("{}{plural}", set.name()), Name::Set(set))));
    }
    names
});

fn squashed(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// Lists disagree on which of two mirror cases is the "Anti-" one, so a nickname stands for both.
fn pair(nickname: &str) -> Cases {
    let stem = |nickname: &str| {
        squashed(
            ["Anti-", "Lefty ", "Righty ", "Reverse "]
                .iter()
                .fold(nickname, |rest, prefix| rest.trim_start_matches(prefix)),
        )
    };
    Named::all().filter(|named| named.nickname().map(stem) == Some(stem(nickname))).collect()
}

impl Name {
    /// The name that a text starts with, and its length, if the rest does not change its meaning.
    pub(super) fn read(text: &str) -> Option<(Name, usize)> {
        const LONGEST: usize = 32;
        let (bytes, mut key, mut found) = (text.as_bytes(), [0_u8; LONGEST], None);
        let mut len = 0;
        for (at, byte) in bytes.iter().enumerate().take(LONGEST) {
            if b" -#_'".contains(byte) && len > 0 && !key[len - 1].is_ascii_digit() {
                continue;
            }
            if !byte.is_ascii_alphanumeric() {
                break;
            }
            key[len] = byte.to_ascii_lowercase();
            len += 1;
            if !bytes.get(at + 1).is_some_and(u8::is_ascii_alphanumeric) {
                let name = str::from_utf8(&key[..len]).ok().and_then(|key| NAMES.get(key));
                found = name.map(|&name| (name, at + 1)).or(found);
            }
        }
        found.filter(|&(name, len)| name.survives(&text[..len], &text[len..]))
    }

    pub(crate) fn of_heading(title: &str) -> Option<Name> {
        let numbered = title.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let is_numbered = title.split_once(' ').is_some_and(|(number, _)| number.ends_with('.'));
        Some(Name::read(if is_numbered { numbered.trim_start() } else { title })?.0)
    }

    fn survives(self, written: &str, rest: &str) -> bool {
        let rest = rest.trim_end_matches(':');
        if matches!(self, Name::Short { .. }) {
            // `R' a` and `U-A` are no names, though `Anti-Gun` is.
            let is_name = written.len() > 4 || squashed(written).len() == written.len();
            // The number in `2 (Antisune)` may only count lines, and `T (2)` is one of a group.
            let has_aside = rest.starts_with(" (")
                && rest.ends_with(')')
                && !written.starts_with(|c: char| c.is_ascii_digit())
                && !words(rest).any(|word| word.starts_with(|c: char| c.is_ascii_digit()));
            if !is_name || !rest.is_empty() && !has_aside {
                return false;
            }
        }
        let is_number = |word: &str| word.len() <= 2 && word.bytes().all(|b| b.is_ascii_digit());
        let is_range = written.ends_with(|c: char| c.is_ascii_digit())
            && words(rest).next().is_some_and(is_number);
        let is_plain = rest.chars().all(|c| c.is_ascii_alphanumeric() || " -–—#_():".contains(c));
        let is_aside = matches!(self, Name::Full(_) | Name::Short { .. })
            && [" (", "(", " - ", " – ", " — ", ": "].iter().any(|mark| rest.starts_with(mark));
        let is_harmless = |word: &str| match is_aside {
            true => !is_among(word, CHANGING) && !word.contains(|c: char| c.is_ascii_digit()),
            false => is_among(word, HARMLESS),
        };
        is_plain && !is_range && words(rest).all(|word| is_number(word) || is_harmless(word))
    }
}

/// Whether a label hints that its alg is not simply one for the case of its heading.
pub(super) fn may_change_case(label: &str) -> bool {
    words(label).any(|word| is_among(word, CHANGING))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
