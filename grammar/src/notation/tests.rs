use super::*;

#[test]
fn builtin_tables_have_no_mistakes() {
    for (id, text) in BUILTIN {
        assert_eq!(Notation::from_table(id, text).err(), None, "{id}");
    }
}
