//! The globs that the advice for a missed resource may name. `--resource` links whatever it matches, secrets too.

use std::collections::BTreeMap;

use cortado_classpath::ClassPath;
use cortado_universe::Error;

use crate::environment::may_guess_resource;

const MAX_BYTES: usize = 4 << 20;

/// Each `FOLDER/**` and `FOLDER/*.EXTENSION` that matches resources, but no secret and not too many bytes.
pub fn harmless_globs(class_path: &ClassPath) -> Result<Vec<String>, Error> {
    // What each glob matches so far, or `None` once it has done harm.
    let mut totals: BTreeMap<String, Option<usize>> = BTreeMap::new();
    for path in class_path.resources()? {
        let globs = globs_around(&path);
        if globs.iter().all(|glob| totals.get(glob) == Some(&None)) {
            continue;
        }
        let sizes = class_path.find_resources(&path).map(|found| found.map(|found| found.bytes.len()));
        let size = may_guess_resource(class_path, &path)?.then_some(sizes.sum::<Result<usize, _>>()?);
        for glob in globs {
            let total = totals.entry(glob).or_insert(Some(0));
            *total = total.zip(size).map(|(total, size)| total + size).filter(|&total| total <= MAX_BYTES);
        }
    }
    Ok(totals.into_iter().filter_map(|(glob, total)| total.and(Some(glob))).collect())
}

fn globs_around(path: &str) -> Vec<String> {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let folders = folder.match_indices('/').map(|(slash, _)| format!("{}/**", &folder[..slash]));
    let extension = name.rfind('.').map(|dot| &name[dot..]).filter(|it| it[1..].chars().all(char::is_alphanumeric));
    folders.chain(extension.map(|extension| format!("{folder}*{extension}"))).collect()
}

#[cfg(test)]
mod tests {
    use super::globs_around;

    #[test]
    fn table() {
        for (path, globs) in [
            ("a/b/c.tar.gz", &["a/**", "a/b/**", "a/b/*.gz"][..]),
            ("a.b/c", &["a.b/**"]),
            ("c.txt", &["*.txt"]),
            ("c.[1]", &[]),
        ] {
            assert_eq!(globs_around(path), globs);
        }
    }
}
