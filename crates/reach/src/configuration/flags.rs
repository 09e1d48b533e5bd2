//! The flags `--reflect` and `--resource`. A pattern that matches nothing is an error, since it is most likely a slip.

use std::rc::Rc;

use cortado_universe::Error;

use super::{Configuration, RequestedText, matching_glob};
use crate::evidence::{Entry, Subject};
use crate::facts::ClassFacts;

impl Configuration {
    pub fn add_reflect_flag(&mut self, facts: &mut dyn ClassFacts, pattern: &str) -> Result<(), Error> {
        let refuse = |problem| Error::Flag("--reflect", problem);
        let mut names: Vec<String> = pattern.split('&').map(|name| name.trim().replace('.', "/")).collect();
        if pattern.contains('*') {
            names = matching_glob(&names.concat(), &facts.class_path_names()?).map_err(refuse)?;
        } else if !names.iter().all(|name| facts.find(name).is_some()) {
            names.clear();
        }
        if names.is_empty() {
            let advice = "write names like com.example.Outer$Inner or com.example.**";
            return Err(refuse(format!("`{pattern}` matches no class; {advice}")));
        }
        let source: Rc<str> = format!("--reflect '{pattern}'").into();
        let proxy = pattern.contains('&').then(|| Subject::Proxy(names.clone()));
        let classes = names.into_iter().map(|name| Subject::Class { name, is_open: true, members: Vec::new() });
        self.entries.extend(classes.chain(proxy).map(|subject| Entry {
            source: source.clone(),
            condition: None,
            subject,
        }));
        Ok(())
    }

    /// The `other_paths`, of class files and folders, count only if the glob matches none of the `resources`.
    pub fn add_resource_flag(&mut self, glob: &str, resources: &[String], other_paths: &[String]) -> Result<(), Error> {
        let source: Rc<str> = format!("--resource '{glob}'").into();
        for paths in [resources, other_paths] {
            let matched = matching_glob(glob, paths).map_err(|problem| Error::Flag("--resource", problem))?;
            if !matched.is_empty() {
                let request = |text| RequestedText { text, source: source.clone(), allows_secrets: true };
                self.texts.extend(matched.into_iter().map(request));
                return Ok(());
            }
        }
        Err(Error::Flag("--resource", format!("`{glob}` matches no resource of the inputs")))
    }
}
