//! Reading, merging and writing recordings.

use cortado_record::Recording;
use serde_json::{Value, json};

const EMPTY: &str = "cortado recording 1\nend\n";

fn parse(metadata: &str, supplement: &str) -> Result<Recording, String> {
    Recording::parse(metadata.as_bytes(), Some(supplement.as_bytes())).map_err(|error| error.to_string())
}

#[test]
fn merging_joins_the_entries_of_a_type_and_keeps_what_was_added_by_hand() {
    let conditional = json!({"type": "a.B", "condition": {"typeReached": "a.C"}, "allPublicFields": true});
    let by_hand = json!({
        "comment": "ours",
        "reflection": [{"type": {"proxy": ["a.J", "a.I"]}}, conditional, {"type": "a.B", "methods": [{"name": "z"}]}],
        "resources": [{"glob": "pages/**", "reason": "templates"}],
    });
    let recorded = json!({
        "reflection": [{"type": "a.B", "serializable": true, "methods": [{"name": "m", "parameterTypes": ["int"]}]}],
        "resources": [{"bundle": "a.Words"}],
    });
    let mut recording = parse(&by_hand.to_string(), "cortado recording 1\nlocale sv\n# Ours.\nend\nlocale de").unwrap();
    for _ in 0..2 {
        recording.merge(parse(&recorded.to_string(), "cortado recording 1\ncharset Big5\nend\n").unwrap());
    }

    let [(_, metadata), (_, supplement)] = recording.files();
    let methods = json!([{"name": "m", "parameterTypes": ["int"]}, {"name": "z"}]);
    let expected = json!({
        "comment": "ours",
        "reflection": [
            conditional,
            {"type": "a.B", "serializable": true, "methods": methods},
            {"type": {"proxy": ["a.J", "a.I"]}},
        ],
        "resources": [{"bundle": "a.Words"}, {"glob": "pages/**", "reason": "templates"}],
    });
    assert_eq!(serde_json::from_str::<Value>(&metadata).unwrap(), expected);
    assert_eq!(supplement, "cortado recording 1\n# Ours.\ncharset Big5\nlocale de\nlocale sv\nend\n");
    assert_eq!(parse(&metadata, &supplement), Ok(recording));
}

#[test]
fn any_line_ending_will_do() {
    let text = "cortado recording 1\nlocale de\nend\n";
    for ending in ["\r\n", "\r"] {
        assert_eq!(parse("{}", &text.replace('\n', ending)).unwrap().files()[1].1, text);
    }
}

#[test]
fn each_keyword_asks_for_its_text() {
    let entries = "absent sun.a.B\nalgorithm MD2\ncharset Big5\nfactory a.Handler\nfeature xml-schema\nhome lib/ct.sym\n\
        jrt /java.base/java/\nlibrary a.B 0 a b.jar\nlocale sv-SE\nown Main\nprovider jdk.a.B";
    let recording = parse("{}", &format!("{EMPTY}{entries}")).unwrap();
    assert_eq!(
        recording.requested_texts().collect::<Vec<_>>().join(" "),
        "sun.a.B MD2 Big5 a.Handler xml-schema java.home/lib/ct.sym jrt:/java.base/java/ locale:sv-SE jdk.a.B"
    );
}

#[test]
fn files_are_read_as_editors_save_them() {
    let saved = parse("\u{feff}{\r\n}\r\n", "\u{feff}cortado recording 1\r\n\r\n  locale\tde \r\nend");
    assert_eq!(saved, parse("{}", "cortado recording 1\nlocale de\nend\n"));
    let in_utf_16 = Recording::parse(b"\xff\xfe{\0}\0", None).unwrap_err();
    assert!(in_utf_16.to_string().contains("save it as UTF-8"), "{in_utf_16}");
}

#[test]
fn a_file_that_ends_anywhere_early_is_cut_off() {
    let metadata = r#"{"reflection": [{"type": "a.É", "serializable": true}, {"type": {"proxy": []}}]}"#.as_bytes();
    let supplement = "cortado recording 1\nown a.É\nend".as_bytes();
    let metadata_cuts = (0..metadata.len()).map(|length| (&metadata[..length], supplement));
    for (metadata, supplement) in metadata_cuts.chain((0..supplement.len()).map(|it| (metadata, &supplement[..it]))) {
        let error = Recording::parse(metadata, Some(supplement)).unwrap_err();
        assert!(error.problem.starts_with("is cut off"), "{error}");
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (metadata, supplement, problem) in [
        ("{}", "cortado recording 1\n\nlocal de\nend", "cortado-recording.txt has no entry in line 3"),
        ("{}", "cortado recording 1\nlocale\nend", "has no entry in line 2"),
        ("<<<", "cortado recording 12\nend", "is of version 12"),
        ("{\n\"reflection\": [{\"name\": \"a.B\"}]}", EMPTY, "missing field `type` at line 2"),
        ("[]", EMPTY, "reachability-metadata.json is not reachability metadata"),
    ] {
        let error = parse(metadata, supplement).unwrap_err();
        assert!(error.contains(problem), "{error}");
    }
}
