//! The search order: the JDK, then each input followed by what its manifest names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::jar::Jar;
use crate::{Error, Found, Input, Jdk, Result};

/// A JDK and an ordered list of inputs, searched as a JVM searches them.
#[derive(Debug)]
pub struct ClassPath {
    jdk: Jdk,
    /// In search order.
    elements: Vec<Input>,
    /// The elements that were given as inputs, in the order given.
    inputs: Vec<usize>,
    /// Each element by its canonical path, so that a file counts once however it is reached.
    opened: FxHashMap<PathBuf, usize>,
    /// JARs that are resources of the elements, each after its path there. They are searched last, for classes only.
    inner_jars: Vec<(String, Input)>,
}

impl ClassPath {
    /// Opens the inputs, and all that the `Class-Path` of their manifests leads to.
    ///
    /// The libraries inside a Spring Boot archive follow it as inputs, and `lib/*` stands for the JARs in `lib`.
    /// An input that cannot be opened is an error. Like `java`, we pass over such an element of a `Class-Path`.
    pub fn new(jdk: Jdk, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let mut class_path = Self::of_jdk(jdk);
        for path in crate::expand_wildcards(inputs)? {
            let element = class_path.append(&path)?;
            if !class_path.inputs.contains(&element) {
                let nested = class_path.elements[element].jar().map_or(0, |jar| jar.libraries().count());
                class_path.inputs.extend(element..=element + nested);
            }
        }
        Ok(class_path)
    }

    /// Appends JARs and folders that are searched, but are not among the [`ClassPath::inputs`].
    pub fn with_libraries(mut self, libraries: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        for path in crate::expand_wildcards(libraries)? {
            self.append(&path)?;
        }
        Ok(self)
    }

    /// A copy that also finds the classes of the JARs that are resources at these paths, as a program's own class
    /// loader would. A path that names no file is passed over.
    pub fn with_inner_jars(&self, paths: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let mut copy = Self::of_jdk(Jdk::locate(Some(self.jdk.home()))?);
        // Opening an element appends its nested libraries too.
        while let Some(element) = self.elements.get(copy.elements.len()) {
            let input = Input::open(element.path())?;
            let nested = input.nested()?;
            copy.elements.push(input);
            copy.elements.extend(nested);
        }
        copy.opened.clone_from(&self.opened);
        copy.inputs.clone_from(&self.inputs);
        for path in paths {
            let mut found = copy.elements.iter().filter_map(|element| element.inner_jar(path.as_ref()).transpose());
            copy.inner_jars.extend(found.next().transpose()?.map(|jar| (path.as_ref().to_owned(), jar)));
        }
        Ok(copy)
    }

    fn of_jdk(jdk: Jdk) -> Self {
        Self { jdk, elements: Vec::new(), inputs: Vec::new(), opened: FxHashMap::default(), inner_jars: Vec::new() }
    }

    fn append(&mut self, path: &Path) -> Result<usize> {
        let mut pending = Vec::new();
        let element = self.open(path, &mut pending)?;
        while let Some(path) = pending.pop() {
            self.open(&path, &mut pending).ok();
        }
        Ok(element)
    }

    /// Opens one element, and stacks up those that it names so that they come next, in their order.
    fn open(&mut self, path: &Path, pending: &mut Vec<PathBuf>) -> Result<usize> {
        let canonical = path.canonicalize().map_err(Error::io(path))?;
        if let Some(&element) = self.opened.get(&canonical) {
            return Ok(element);
        }
        let input = Input::open(path)?;
        if let (Some(jar), Some(folder)) = (input.jar(), canonical.parent()) {
            pending.extend(jar.manifest.class_path(folder).into_iter().rev());
        }
        let (element, nested) = (self.elements.len(), input.nested()?);
        self.opened.insert(canonical, element);
        self.elements.push(input);
        self.elements.extend(nested);
        Ok(element)
    }

    /// Fails if a signed JAR has changed since it was signed. Only digests are checked, and not who signed it.
    pub fn check_signatures(&self) -> Result<()> {
        self.elements.iter().filter_map(Input::jar).try_for_each(Jar::check_signatures)
    }

    /// The JDK.
    pub fn jdk(&self) -> &Jdk {
        &self.jdk
    }

    /// The inputs that were given to [`ClassPath::new`], in order.
    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.inputs.iter().map(|&element| &self.elements[element])
    }

    /// The element that is this file or folder, however its path is spelt.
    pub fn element_at(&self, path: &Path) -> Option<&Input> {
        self.opened.get(&path.canonicalize().ok()?).map(|&element| &self.elements[element])
    }

    /// Everything that is searched after the JDK, in order: the inputs, what their manifests name, and the libraries.
    pub fn elements(&self) -> &[Input] {
        &self.elements
    }

    /// The `Main-Class` of the first input that has one, as an internal name such as `com/example/Main`.
    pub fn main_class(&self) -> Option<&str> {
        self.inputs().find_map(Input::main_class)
    }

    /// Finds a class by its internal name, such as `java/lang/String`.
    pub fn find_class(&self, name: &str) -> Result<Option<Found<'_>>> {
        let file = [name, ".class"].concat();
        match self.find_resource(&file)? {
            None => Ok(self.find_in_inner_jars(&file)?.map(|(_, found)| found)),
            found => Ok(found),
        }
    }

    /// The path of the [inner JAR](ClassPath::with_inner_jars) that a class comes from, if it comes from one.
    pub fn inner_jar_of(&self, name: &str) -> Result<Option<&str>> {
        let file = [name, ".class"].concat();
        let is_shadowed = self.find_resource(&file)?.is_some();
        Ok(self.find_in_inner_jars(&file)?.filter(|_| !is_shadowed).map(|(path, _)| path))
    }

    fn find_in_inner_jars(&self, file: &str) -> Result<Option<(&str, Found<'_>)>> {
        for (path, jar) in &self.inner_jars {
            if let Some(found) = jar.find(file, self.jdk.feature_version())? {
                return Ok(Some((path, found)));
            }
        }
        Ok(None)
    }

    /// Finds the first file of a name such as `a/b.txt`.
    pub fn find_resource(&self, name: &str) -> Result<Option<Found<'_>>> {
        self.find_resources(name).next().transpose()
    }

    /// Finds every file of a name, in search order. Lists of services are gathered in this way.
    pub fn find_resources<'a>(&'a self, name: &str) -> impl Iterator<Item = Result<Found<'a>>> {
        let in_elements = self.elements.iter().map(move |input| input.find(name, self.jdk.feature_version()));
        std::iter::once(self.jdk.find_resource(name)).chain(in_elements).filter_map(Result::transpose)
    }

    /// The internal names of the classes in the [`ClassPath::inputs`] and the inner JARs, sorted. Module descriptors
    /// are no classes.
    pub fn input_classes(&self) -> Result<Vec<String>> {
        let names = self.visible_names(self.inputs().chain(self.inner_jars.iter().map(|(_, jar)| jar)))?;
        let classes = names.iter().filter_map(|name| name.strip_suffix(".class"));
        Ok(classes.filter(|&name| name != "module-info" && !name.starts_with("META-INF/")).map(str::to_owned).collect())
    }

    /// The names of all files outside the JDK that are not class files, sorted.
    pub fn resources(&self) -> Result<Vec<String>> {
        Ok(self.visible_names(self.elements.iter())?.into_iter().filter(|name| !name.ends_with(".class")).collect())
    }

    fn visible_names<'a>(&self, inputs: impl Iterator<Item = &'a Input>) -> Result<BTreeSet<String>> {
        let mut names = BTreeSet::new();
        for input in inputs {
            names.extend(input.visible_names(self.jdk.feature_version())?);
        }
        Ok(names)
    }
}
