//! What users and libraries ask to have linked: `--reflect`, `--resource`, and GraalVM's reachability metadata.

use cortado_abi::{Demands, MemberKind};
use cortado_ir::ClassId;
use cortado_universe::Error;
use glob::{MatchOptions, Pattern};

use super::{Guesser, Rank};
use crate::options::Options;

#[derive(Default)]
pub struct Requests {
    pub pending: Vec<Request>,
    /// Paths of resources and names of bundles, which count as literals.
    pub texts: Vec<String>,
}

pub struct Request {
    /// The request holds once the program uses the class of this binary name.
    pub condition: Option<String>,
    pub subject: Subject,
}

/// Classes go by their binary names.
pub enum Subject {
    Class { name: String, is_open: bool, members: Vec<(MemberKind, String)> },
    Proxy(Vec<String>),
}

/// The paths that a glob matches, in which `*` stays within a segment and `**` stands for any number of them.
pub fn matching<'p>(glob: &str, paths: &'p [String]) -> Result<impl Iterator<Item = &'p String> + use<'p>, String> {
    let pattern = Pattern::new(glob.trim_start_matches('/')).map_err(|error| format!("`{glob}`: {}", error.msg))?;
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    Ok(paths.iter().filter(move |path| pattern.matches_with(path, options)))
}

impl Guesser<'_, '_> {
    /// Fails if a flag names nothing, which is most likely a slip.
    pub fn read_flags(&mut self, options: &Options) -> Result<(), Error> {
        let mut requests = Requests::default();
        for pattern in &options.reflect {
            let subjects = self.subjects_of(pattern).map_err(|problem| Error::Flag("--reflect", problem))?;
            requests.pending.extend(subjects.into_iter().map(|subject| Request { condition: None, subject }));
        }
        for glob in &options.resources {
            let paths = self.resources_matching(glob)?;
            paths.iter().for_each(|path| self.image.catalog.request(path));
            requests.texts.extend(paths);
        }
        self.exposure.requests = requests;
        Ok(())
    }

    /// Class files and folders count only if the glob matches nothing else.
    fn resources_matching(&mut self, glob: &str) -> Result<Vec<String>, Error> {
        for paths in [self.universe.class_path.resources()?, self.image.catalog.paths(self.universe.class_path)?] {
            let matched = matching(glob, &paths).map_err(|problem| Error::Flag("--resource", problem))?;
            let matched: Vec<String> = matched.cloned().collect();
            if !matched.is_empty() {
                return Ok(matched);
            }
        }
        Err(Error::Flag("--resource", format!("`{glob}` matches no resource of the inputs")))
    }

    fn subjects_of(&mut self, pattern: &str) -> Result<Vec<Subject>, String> {
        let mut names: Vec<String> = pattern.split('&').map(|name| name.trim().replace('.', "/")).collect();
        if pattern.contains('*') {
            let inputs = self.universe.class_path.input_classes().map_err(|error| error.to_string())?;
            names = matching(&names.concat(), &inputs)?.cloned().collect();
        } else if !names.iter().all(|name| self.universe.described_class(name).is_some()) {
            names.clear();
        }
        if names.is_empty() {
            return Err(format!(
                "`{pattern}` matches no class; write names like com.example.Outer$Inner or com.example.**"
            ));
        }
        let proxy = pattern.contains('&').then(|| Subject::Proxy(names.clone()));
        let classes = names.into_iter().map(|name| Subject::Class { name, is_open: true, members: Vec::new() });
        Ok(classes.chain(proxy).collect())
    }

    pub fn meet_requests(&mut self, demands: Demands) -> Result<(), Error> {
        for request in std::mem::take(&mut self.exposure.requests.pending) {
            let is_due = request.condition.iter().all(|name| self.universe.loaded(&name.replace('.', "/")).is_some());
            match &request.subject {
                Subject::Class { name, is_open, members } if is_due => {
                    self.meet_class_request(name, *is_open, members)?
                }
                Subject::Proxy(names) if is_due && demands.intersects(Demands::PROXIES | Demands::LAMBDAS) => {
                    let interfaces: Option<Vec<_>> = names.iter().map(|name| self.requested_class(name)).collect();
                    interfaces.map(|interfaces| self.define_proxies(&interfaces, demands)).transpose()?;
                }
                _ => self.exposure.requests.pending.push(request),
            }
        }
        Ok(())
    }

    fn meet_class_request(&mut self, name: &str, is_open: bool, members: &[(MemberKind, String)]) -> Result<(), Error> {
        let Some(class) = self.requested_class(name) else { return Ok(()) };
        self.raise(class, if is_open { Rank::Open } else { Rank::Named });
        self.exposure.requested.insert(class);
        members.iter().try_for_each(|(sort, name)| self.reflector().expose(class, *sort, Some(name), false))
    }

    /// Metadata often covers optional parts of a library, so a missing class is no fault.
    fn requested_class(&mut self, name: &str) -> Option<ClassId> {
        let class = self.universe.described_class(&name.trim_end_matches("[]").replace('.', "/"))?;
        self.reflection.mention(class);
        Some(class)
    }
}
