//! Reads a label or a heading as the name of a case. An unclear text names no case, because a
//! false alarm costs more than a miss.

use std::sync::LazyLock;

use alg_grammar::Stage;
use alg_puzzles::{Cases, NamedCase};
use rustc_hash::FxHashMap;

/// A name as it is written. The puzzle and the stage decide later what it claims.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaseName {
    /// `OLL 19`, `T perm` or `G perm`.
    Full(Cases),
    /// `Sune`, which other sets use for every case with its corners twisted so.
    Shape(NamedCase),
    /// `T`, `19` or `Headlights`, which mean something only under a stage.
    Short { cases: Cases, shape: Option<NamedCase> },
    /// `PLL`
    Set(Stage),
}

/// Words that may follow a name and leave it the same case.
const HARMLESS: &str =
    "alg algs algorithm algorithms alt alternative alternatives case cases fast main oh standard";

/// Words that may make a name mean another case, as in `T perm (mirror)`.
const CHANGING: &str = "after back backward backwards before cancel conjugate conjugated double \
    half inv inverse inverted left lefty mirror mirrored no not oll parity part perm reverse \
    reversed scramble set setup setups step then trigger twice undo vs without wrong";

/// A node of a trie of the names' keys. Most labels leave the trie within three letters.
struct Prefix {
    /// The node for each next digit or letter, read in base 36. Node 0 is the root, so 0 means none.
    next: [u16; 36],
    name: Option<CaseName>,
}

static PREFIXES: LazyLock<Vec<Prefix>> = LazyLock::new(|| {
    const EMPTY: Prefix = Prefix { next: [0; 36], name: None };
    let mut prefixes = vec![EMPTY];
    for (key, name) in all_names() {
        let mut node = 0;
        for digit in key.bytes().filter_map(base_36) {
            if prefixes[node].next[digit] == 0 {
                prefixes[node].next[digit] = prefixes.len() as u16;
                prefixes.push(EMPTY);
            }
            node = prefixes[node].next[digit].into();
        }
        prefixes[node].name = Some(name);
    }
    prefixes
});

fn base_36(byte: u8) -> Option<usize> {
    char::from(byte).to_digit(36).map(|digit| digit as usize)
}

/// The key is a name's letters and digits in lower case: `tperm`.
fn all_names() -> FxHashMap<String, CaseName> {
    let mut names = FxHashMap::default();
    let short = |cases| CaseName::Short { cases, shape: None };
    for (number, named) in (1..).zip(NamedCase::all()) {
        let only = Cases::from_iter([named]);
        let Some(letters) = named.letters().map(str::to_lowercase) else {
            for form in ["oll", "oll0", "ollcase"] {
                names.insert(format!("{form}{number}"), CaseName::Full(only));
            }
            names.extend(["", "0"].map(|zero| (format!("{zero}{number}"), short(only))));
            names.extend(
                named.nickname().map(|nickname| (name_key(nickname), short(mirror_pair(nickname)))),
            );
            continue;
        };
        let (family, variant) = letters.split_at(1);
        let is_related =
            |other: &NamedCase| other.letters().is_some_and(|l| name_key(l).starts_with(family));
        for (letters, cases) in
            [(family, NamedCase::all().filter(is_related).collect()), (&letters, only)]
        {
            for form in ["{}perm", "{}perms", "{}permutation", "pll{}", "pll{}perm"] {
                names.insert(form.replace("{}", letters), CaseName::Full(cases));
            }
            names.insert(letters.to_owned(), short(cases));
        }
        names.insert(format!("{family}perm{variant}"), CaseName::Full(only));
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
        let olls = olls.iter().copied().filter_map(NamedCase::oll);
        let plls = NamedCase::all()
            .filter(|named| named.letters().is_some_and(|l| name_key(&l[..1]) == word));
        let name =
            CaseName::Short { cases: olls.chain(plls).collect(), shape: NamedCase::oll(shape) };
        names.insert(word.to_owned(), name);
    }
    for shape in (24..=27).filter_map(NamedCase::oll) {
        names.extend(shape.nickname().map(|nickname| (name_key(nickname), CaseName::Shape(shape))));
    }
    for set in [Stage::Oll, Stage::Pll, Stage::Coll, Stage::Cmll, Stage::Zbll] {
        names.extend(
            ["", "s"].map(|plural| (format!("{}{plural}", set.name()), CaseName::Set(set))),
        );
    }
    names
}

fn name_key(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

/// Lists disagree on which of two mirror cases is the "Anti-" one, so a nickname stands for both.
fn mirror_pair(nickname: &str) -> Cases {
    fn stem(nickname: &str) -> &str {
        let prefixes = ["Anti-", "Lefty ", "Righty ", "Reverse "];
        prefixes.iter().find_map(|prefix| nickname.strip_prefix(prefix)).unwrap_or(nickname)
    }
    let wanted = Some(stem(nickname));
    NamedCase::all().filter(|named| named.nickname().map(stem) == wanted).collect()
}

impl CaseName {
    /// The name that a text starts with, and its length, if the rest does not change its meaning.
    pub(crate) fn read(text: &str) -> Option<(CaseName, usize)> {
        const LONGEST: usize = 32;
        let (prefixes, bytes) = (&*PREFIXES, &text.as_bytes()[..text.len().min(LONGEST)]);
        let (mut node, mut end, mut found) = (&prefixes[0], 0, None);
        while let Some(digit) = bytes.get(end).copied().and_then(base_36)
            && node.next[digit] != 0
        {
            (node, end) = (&prefixes[usize::from(node.next[digit])], end + 1);
            if bytes.get(end).is_some_and(u8::is_ascii_alphanumeric) {
                continue;
            }
            found = node.name.map(|name| (name, end)).or(found);
            // A number ends a name: `OLL 2 1` is not `OLL 21`.
            if bytes[end - 1].is_ascii_digit() {
                break;
            }
            end += bytes[end..].iter().take_while(|byte| b" -#_'".contains(byte)).count();
        }
        let (name, end) = found?;
        let (written, rest) = text.split_at(end);
        // A word that is cut off at the limit is not whole.
        let is_whole = !rest.starts_with(|c: char| c.is_ascii_alphanumeric());
        (is_whole && name.holds_before(written, rest)).then_some((name, end))
    }

    pub(crate) fn of_heading(title: &str) -> Option<CaseName> {
        let numbered = title.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let is_numbered = title.split_once(' ').is_some_and(|(number, _)| number.ends_with('.'));
        Some(CaseName::read(if is_numbered { numbered.trim_start() } else { title })?.0)
    }

    /// Whether the name, as `written`, keeps its meaning when `rest` follows it.
    fn holds_before(self, written: &str, rest: &str) -> bool {
        let rest = rest.trim_end_matches(':');
        if matches!(self, CaseName::Short { .. }) {
            // `R' a` and `U-A` are no names, though `Anti-Gun` is.
            let is_name = written.len() > 4 || name_key(written).len() == written.len();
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
        let is_aside = matches!(self, CaseName::Full(_) | CaseName::Short { .. })
            && [" (", "(", " - ", " – ", " — ", ": "].iter().any(|mark| rest.starts_with(mark));
        let is_harmless = |word: &str| match is_aside {
            true => !is_among(word, CHANGING) && !word.contains(|c: char| c.is_ascii_digit()),
            false => is_among(word, HARMLESS),
        };
        is_plain && !is_range && words(rest).all(|word| is_number(word) || is_harmless(word))
    }
}

/// Whether a label, such as `Inverse`, says that its alg may not solve the case of its heading.
pub(crate) fn may_change_case(label: &str) -> bool {
    words(label).any(|word| is_among(word, CHANGING))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}
