//! Keeps secrets out of modules. That a run has read a file does not show that everyone may.

use cortado_classpath::{ClassPath, Result};
use cortado_reach::{holds_private_key, secret_mark};

/// An empty file, such as `.gitkeep`, gives nothing away.
pub fn is_secret(class_path: &ClassPath, path: &str) -> Result<bool> {
    let is_empty_file = class_path.find_resources(path).try_fold(None, |are_empty: Option<bool>, found| {
        found.map(|found| Some(are_empty != Some(false) && found.bytes.is_empty()))
    })?;
    Ok(secret_mark(path).is_some() && is_empty_file != Some(true) || has_private_key(class_path, path)?)
}

pub fn has_private_key(class_path: &ClassPath, path: &str) -> Result<bool> {
    // A class that reads keys has the text of their armour among its constants.
    if path.ends_with(".class") {
        return Ok(false);
    }
    class_path.find_resources(path).try_fold(false, |has_key, found| Ok(has_key || holds_private_key(found?.bytes)))
}
