//! Finds changes to a signed JAR, by the digests in its signature files and its manifest.
//!
//! A signature file has the digest of each section of the manifest, and a section that of its entry. The signature
//! block, which signs the signature file, is not checked: a JVM runs the JAR whoever the signer is.

use base64::prelude::{BASE64_STANDARD, Engine};
use rustc_hash::FxHashMap;
use sha2::{Digest, Sha224, Sha256, Sha384, Sha512, Sha512_224, Sha512_256};

use crate::manifest::{Section, sections};

const BLOCKS: [&str; 3] = ["RSA", "DSA", "EC"];

/// Whether the entry is a signature file. Without a signature block among the `others`, a JVM ignores it.
pub(crate) fn is_signature_file<'n>(entry: &str, mut others: impl Iterator<Item = &'n str>) -> bool {
    stem(entry, &["SF"]).is_some_and(|own| others.any(|other| stem(other, &BLOCKS).as_ref() == Some(&own)))
}

fn stem(entry: &str, extensions: &[&str]) -> Option<String> {
    let (folder, file) = entry.split_once('/')?;
    let (stem, extension) = file.rsplit_once('.').filter(|_| folder.eq_ignore_ascii_case("META-INF"))?;
    let fits = !stem.contains('/') && extensions.iter().any(|wanted| wanted.eq_ignore_ascii_case(extension));
    fits.then(|| stem.to_ascii_uppercase())
}

/// Describes the first part of the JAR that has changed since it was signed. `read` gives the content of an entry.
pub(crate) fn find_change<'j>(
    signature_file: &[u8],
    manifest: &[u8],
    read: impl Fn(&str) -> Option<&'j [u8]>,
) -> Option<String> {
    let (mut signed, mut listed) = (sections(signature_file), sections(manifest));
    let (signed_main, listed_main) = (signed.next()?, listed.next().map_or(&[][..], |main| main.bytes));
    // Sections may be added to the manifest after signing, so a digest of the whole that differs proves nothing.
    let is_manifest_intact = matches(&signed_main, "-digest-manifest", manifest) == Some(true);
    if !is_manifest_intact && matches(&signed_main, "-digest-manifest-main-attributes", listed_main) == Some(false) {
        return Some("the main section of its manifest".to_owned());
    }
    let listed: FxHashMap<String, Section<'_>> = listed.filter_map(|it| Some((it.get("name")?, it))).collect();
    signed.find_map(|signed| {
        let name = signed.get("name")?;
        let section = listed.get(&name);
        if !is_manifest_intact && !matches(&signed, "-digest", section.map_or(&[], |section| section.bytes))? {
            return Some(format!("its manifest's section for {name}"));
        }
        (!matches(section?, "-digest", read(&name)?)?).then_some(name)
    })
}

/// Whether the section's digests, such as `SHA-256-Digest`, are those of `bytes`. `None` if it has none to check.
fn matches(section: &Section<'_>, suffix: &str, bytes: &[u8]) -> Option<bool> {
    let verdicts = section.headers().filter_map(|(key, expected)| {
        let actual = digest(key.strip_suffix(suffix)?, bytes)?;
        Some(BASE64_STANDARD.encode(actual) == expected)
    });
    verdicts.reduce(|all, next| all && next)
}

/// Like a JVM, we treat a JAR that relies on SHA-1 or MD5 as unsigned.
fn digest(algorithm: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    Some(match algorithm.strip_prefix("sha")?.trim_start_matches('-') {
        "224" => Sha224::digest(bytes).to_vec(),
        "256" => Sha256::digest(bytes).to_vec(),
        "384" => Sha384::digest(bytes).to_vec(),
        "512" => Sha512::digest(bytes).to_vec(),
        "512/224" => Sha512_224::digest(bytes).to_vec(),
        "512/256" => Sha512_256::digest(bytes).to_vec(),
        _ => return None,
    })
}
