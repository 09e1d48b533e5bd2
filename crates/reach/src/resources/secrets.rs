//! Recognises the files of a class path that may hold secrets, which are never linked on a guess.

const KEY_EXTENSIONS: [&str; 16] = [
    "bks", "der", "env", "gpg", "jceks", "jks", "kdbx", "key", "keystore", "keytab", "p12", "p8", "pem", "pfx", "pk8",
    "ppk",
];
const SSH_KEYS: [&str; 4] = ["id_dsa", "id_ecdsa", "id_ed25519", "id_rsa"];
/// These count in the name of a data file, but not in one like `reset-password.html`.
const SECRET_WORDS: [&str; 8] =
    ["credential", "credentials", "htpasswd", "passwd", "password", "passwords", "secret", "secrets"];
const DATA_EXTENSIONS: [&str; 13] =
    ["", "cfg", "conf", "csv", "dat", "ini", "json", "properties", "toml", "txt", "xml", "yaml", "yml"];

/// The part of a path that marks it as hidden, a key or credentials.
pub fn secret_mark(path: &str) -> Option<&str> {
    let is_among = |word: &str, list: &[&str]| list.iter().any(|listed| word.eq_ignore_ascii_case(listed));
    let file_name = path.rsplit('/').next()?;
    let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
    let is_data = is_among(extension, &DATA_EXTENSIONS);
    path.split('/')
        .find(|name| name.starts_with('.') || is_among(name, &["credentials", "secrets"]))
        .or_else(|| is_among(extension, &KEY_EXTENSIONS).then_some(extension))
        .or_else(|| is_among(file_name, &SSH_KEYS).then_some(file_name))
        .or_else(|| stem.split(['-', '_', '.', ' ']).find(|word| is_data && is_among(word, &SECRET_WORDS)))
}

/// Whether a file has a private key in PEM's or OpenPGP's armour, by itself or in a string of JSON. A key's first line
/// in quotes, with no last line, only tells how keys begin, as in a table of file types.
pub fn holds_private_key(contents: &[u8]) -> bool {
    let text = String::from_utf8_lossy(contents);
    let mut marks =
        ["PRIVATE KEY-----", "PRIVATE KEY BLOCK-----"].into_iter().flat_map(|mark| text.match_indices(mark));
    marks.any(|(at, mark)| {
        let is_first_line = text[..at].rsplit("-----").next().is_some_and(|label| label.starts_with("BEGIN "));
        !(is_first_line && text[at + mark.len()..].starts_with('"'))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_files_keys_and_credentials_are_marked() {
        for (path, mark) in [
            (".env", ".env"),
            ("app/.git/config", ".git"),
            ("tls/server.PEM", "PEM"),
            ("prod.env", "env"),
            ("ssh/id_rsa", "id_rsa"),
            ("secrets/database.html", "secrets"),
            ("client_secret_12.json", "secret"),
            ("aws/credentials", "credentials"),
        ] {
            assert_eq!(secret_mark(path), Some(mark));
        }
    }

    #[test]
    fn a_key_differs_from_a_mention_of_its_first_line() {
        for (text, is_key) in [
            ("-----BEGIN RSA PRIVATE KEY-----\nMIIE", true),
            (r#"{"key": "-----BEGIN PRIVATE KEY-----\nMIIE"}"#, true),
            (r#"["-----BEGIN PRIVATE KEY-----", "MIIE", "-----END PRIVATE KEY-----"]"#, true),
            (r#"<match value="-----BEGIN PRIVATE KEY-----"/>"#, false),
        ] {
            assert_eq!(holds_private_key(text.as_bytes()), is_key, "{text}");
        }
    }

    #[test]
    fn other_files_are_not() {
        for path in ["application.properties", "keys.txt", "reset-password.html", "secretary.txt", "a/Secret.class"] {
            assert_eq!(secret_mark(path), None, "{path}");
        }
    }
}
