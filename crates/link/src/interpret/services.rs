//! What the compiler does for the runtime's `@BuildTime` methods, whose Java bodies are for run time.

use cortado_ir::{ClassId, Constant, Kind, ObjectId};

use super::{Interpreter, Stop};
use crate::error::{Failure, Fallible, optional};
use crate::names::{PLAIN_CONSTRUCTOR, STRING};
use crate::reflect::Sort;
use crate::synthesize::Variable;

const BAD_ARGUMENT: Stop = Stop::Refused("a build-time service got a bad argument");
const UNLISTED_FILE: Stop = Stop::Refused("it reads a file that is not in JDK_FILES");

/// All that code can read at build time, besides the class path. Any class can call the runtime and choose the name.
const JDK_FILES: [&str; 4] =
    ["lib/tzdb.dat", "conf/jaxp.properties", "conf/logging.properties", "conf/security/java.security"];

#[derive(Clone, Copy)]
pub enum Service {
    /// `()`
    FeatureVersion,
    /// `()`
    IsBuildTime,
    /// `(String keyword)`
    PrimitiveClass,
    /// `(String)`
    Intern,
    /// `(String text, String part)` For the hooks that search every literal, which would take long to interpret.
    Contains,
    /// `(Object[])` For data, whose strings would only keep the runtime's hooks busy.
    DetachLiterals,
    /// `(Class, Object)`
    IsInstance,
    /// `(Class component)`
    ArrayClass,
    /// `(String binaryName)` Null if there is none.
    FindClass,
    /// `(Class)` Runs no constructor.
    Allocate,
    /// `(Class)` Runs the constructor that has no parameters.
    Instantiate,
    /// `(Class)` A `ClassAction` that does the same at any time, or null if there is no such constructor.
    Factory,
    /// `(String path)` The bytes of each file or folder that has this path.
    Resources,
    /// `(String path)` The number of the class path's element that holds each of those, or 0 for the JDK.
    ResourcePlaces,
    /// `()` For each element of the class path, the names of its files and folders.
    ResourceIndexes,
    /// `(String path)` False for what may hold secrets, unless the user has asked for it.
    MayGuessResource,
    /// `(String name, String suffix)` Whether there is a class, or a file of properties, whose dotted name is both.
    HasBundleFile,
    /// `(String path)` The bytes of a file under the JDK's home, or null.
    JdkFile,
    /// `(String module)` The `module-info.class` of one of the JDK's modules, or null.
    ModuleInfo,
    /// `()` The binary name of one class for each package of the inputs and of the platform's API.
    ClassOfEachPackage,
    /// `()` The sorted hash codes of the names of the inputs' classes and the platform's.
    ClassHashes,
    /// `()` The same for the paths of the class path's files and folders.
    ResourceHashes,
    /// `(Class, int sort, boolean inherits)` or `(Class, int sort, boolean inherits, String name)` Gives true.
    Expose,
    /// `(int sort, String name)` Gives true.
    Seek,
    /// `(Class)` Gives true.
    GrantAllocator,
    /// `(Class superclass, Class[] interfaces)` Null if no proxy can implement them.
    ProxyClass,
    /// `(String tail)` The paths of the inputs' resources that end in these whole segments.
    ResourcesEndingIn,
    /// `(String literal)` Those that it may be the start of.
    ResourcesStartingWith,
    /// `()` Keys and values in turn: the JDK's `release` file, with `release.` before each key, and the user's.
    Properties,
    /// `(Class, String name, boolean isUnsafe)` Null if there is no such field.
    FieldHandle,
    /// `(Class array)`
    ElementHandle,
    /// `(Class container, Class element, boolean isBigEndian)`
    ViewHandle,
}

impl Service {
    pub fn named(name: &str) -> Fallible<Self> {
        Ok(match name {
            "featureVersion" => Service::FeatureVersion,
            "primitiveClass" => Service::PrimitiveClass,
            "intern" => Service::Intern,
            "contains" => Service::Contains,
            "detachLiterals" => Service::DetachLiterals,
            "isInstance" => Service::IsInstance,
            "arrayClass" => Service::ArrayClass,
            "findClass" => Service::FindClass,
            "allocate" => Service::Allocate,
            "instantiate" => Service::Instantiate,
            "isBuildTime" => Service::IsBuildTime,
            "factory" => Service::Factory,
            "resources" => Service::Resources,
            "resourcePlaces" => Service::ResourcePlaces,
            "resourceIndexes" => Service::ResourceIndexes,
            "mayGuessResource" => Service::MayGuessResource,
            "hasBundleFile" => Service::HasBundleFile,
            "jdkFile" => Service::JdkFile,
            "moduleInfo" => Service::ModuleInfo,
            "classOfEachPackage" => Service::ClassOfEachPackage,
            "classHashes" => Service::ClassHashes,
            "resourceHashes" => Service::ResourceHashes,
            "expose" => Service::Expose,
            "seek" => Service::Seek,
            "grantAllocator" => Service::GrantAllocator,
            "proxyClass" => Service::ProxyClass,
            "resourcesEndingIn" => Service::ResourcesEndingIn,
            "resourcesStartingWith" => Service::ResourcesStartingWith,
            "properties" => Service::Properties,
            "fieldHandle" => Service::FieldHandle,
            "elementHandle" => Service::ElementHandle,
            "viewHandle" => Service::ViewHandle,
            _ => return Err(Failure::Malformed(format!("there is no build-time service {name}"))),
        })
    }
}

impl Interpreter<'_, '_> {
    pub(super) fn serve(&mut self, service: Service, args: &[Constant]) -> Result<Constant, Stop> {
        let world = &*self.world;
        let object = |index: usize| args[index].object().ok_or(BAD_ARGUMENT);
        let class = |index: usize| world.mirrored(args[index]).ok_or(BAD_ARGUMENT);
        let text = |index: usize| world.text(args[index]).ok_or(BAD_ARGUMENT);
        let flag = |index: usize| !args[index].is_zero();
        let sort =
            |index: usize| args[index].int().and_then(|it| Sort::ALL.get(it as usize).copied()).ok_or(BAD_ARGUMENT);
        match service {
            Service::FeatureVersion => Ok(Constant::Int(world.class_path.jdk().feature_version().into())),
            Service::IsBuildTime => Ok(true.into()),
            Service::Properties => self.properties(),
            Service::JdkFile => self.jdk_file(&text(0)?),
            Service::Intern => self.intern(object(0)?),
            Service::Contains => Ok(text(0)?.contains(&text(1)?).into()),
            Service::DetachLiterals => {
                self.world.detach_literals(object(0)?);
                Ok(args[0])
            }
            Service::PrimitiveClass => self.primitive_class(&text(0)?),
            Service::ArrayClass => self.array_class(class(0)?),
            Service::FindClass => self.find_class(&text(0)?),
            Service::ProxyClass => self.proxy_class(class(0)?, object(1)?),
            Service::IsInstance => Ok(self.is_instance(args[1], class(0)?).into()),
            Service::Allocate => self.instantiate(class(0)?, false),
            Service::Instantiate => self.instantiate(class(0)?, true),
            Service::Factory => class(0).and_then(|class| Ok(self.world.factory(class)?.into())),
            Service::Resources => self.resources(&text(0)?),
            Service::ResourcePlaces => self.resource_places(&text(0)?),
            Service::ResourceIndexes => {
                let indexes = self.world.resource_indexes()?;
                Ok(Constant::Object(self.world.reference_array(ClassId::array_of(Kind::Byte), &indexes)?))
            }
            Service::MayGuessResource => Ok(world.may_guess_resource(&text(0)?)?.into()),
            Service::ResourcesEndingIn => self.resources_ending_in(&text(0)?),
            Service::ResourcesStartingWith => self.resources_starting_with(&text(0)?),
            Service::HasBundleFile => Ok(world.has_bundle_file(&(text(0)? + &text(1)?))?.into()),
            Service::ModuleInfo => text(0).and_then(|module| Ok(self.world.module_info(&module)?)),
            Service::ClassOfEachPackage => Ok(self.world.class_of_each_package()?),
            Service::ClassHashes => Ok(world.class_names().map(|names| self.world.hash_array(&names))?),
            Service::ResourceHashes => Ok(self.world.resource_paths().map(|paths| self.world.hash_array(&paths))?),
            Service::Expose => {
                let (class, sort, name) = (class(0)?, sort(1)?, (args.len() > 3).then(|| text(3)).transpose()?);
                self.world.expose(class, sort, name.as_deref(), flag(2))?;
                Ok(true.into())
            }
            Service::Seek => {
                let sought = (sort(0)?, text(1)?);
                self.world.reflection.sought.insert(sought);
                Ok(true.into())
            }
            Service::GrantAllocator => {
                class(0).and_then(|class| Ok(self.world.grant_allocator(class).map(|()| true.into())?))
            }
            Service::FieldHandle => match world.find_field(class(0)?, &text(1)?, None) {
                Some(field) => {
                    let holder = if flag(2) { world.program[field].class } else { class(0)? };
                    self.handle(Variable::Field { field, holder, is_unsafe: flag(2) })
                }
                None => Ok(Constant::Null),
            },
            Service::ElementHandle => self.handle(Variable::Element(class(0)?)),
            Service::ViewHandle => {
                let kind = world.program[class(1)?].kind().ok_or(BAD_ARGUMENT)?;
                self.handle(Variable::View { container: class(0)?, kind, is_big_endian: flag(2) })
            }
        }
    }

    fn properties(&mut self) -> Result<Constant, Stop> {
        let release = self.world.class_path.jdk().release().iter();
        let release = release.map(|(key, value)| (format!("release.{key}"), value.clone()));
        let pairs = release.chain(self.world.options.properties.iter().cloned());
        self.strings(pairs.flat_map(<[String; 2]>::from).collect())
    }

    fn jdk_file(&mut self, name: &str) -> Result<Constant, Stop> {
        if !JDK_FILES.contains(&name) {
            return Err(UNLISTED_FILE);
        }
        let bytes = std::fs::read(self.world.class_path.jdk().home().join(name));
        Ok(bytes.map_or(Constant::Null, |bytes| self.world.byte_array(bytes)))
    }

    fn intern(&mut self, string: ObjectId) -> Result<Constant, Stop> {
        let units = self.world.units(Constant::Object(string)).ok_or(BAD_ARGUMENT)?;
        Ok(Constant::Object(self.world.intern(&units, string)))
    }

    fn primitive_class(&mut self, keyword: &str) -> Result<Constant, Stop> {
        let kind = Kind::PRIMITIVES.into_iter().find(|kind| kind.name() == keyword);
        self.mirror(Some(kind.map_or(ClassId::VOID, ClassId::of)))
    }

    fn array_class(&mut self, component: ClassId) -> Result<Constant, Stop> {
        let array = self.world.array_of(component).map_err(|_| BAD_ARGUMENT)?;
        self.mirror(Some(array))
    }

    fn proxy_class(&mut self, base: ClassId, interfaces: ObjectId) -> Result<Constant, Stop> {
        let mirrors = self.world.program.heap[interfaces].elements(Kind::Reference);
        let interfaces: Option<Vec<_>> = mirrors.map(|mirror| self.world.mirrored(mirror)).collect();
        let class = self.world.proxy_class(base, &interfaces.ok_or(BAD_ARGUMENT)?)?;
        self.mirror(class)
    }

    fn find_class(&mut self, name: &str) -> Result<Constant, Stop> {
        let class = match self.world.class(&name.replace('.', "/")) {
            Err(Failure::Malformed(_)) => None,
            found => optional(found)?.filter(|_| !name.contains('/') && !name.starts_with("cortado.runtime.")),
        };
        self.mirror(class)
    }

    fn mirror(&mut self, class: Option<ClassId>) -> Result<Constant, Stop> {
        Ok(class.map(|class| self.world.mirror(class)).transpose()?.into())
    }

    fn instantiate(&mut self, class: ClassId, runs_constructor: bool) -> Result<Constant, Stop> {
        self.initialize(class)?;
        let object = self.new_object(class)?;
        if runs_constructor {
            let constructor = self.world.find_method(class, PLAIN_CONSTRUCTOR)?;
            self.call(constructor, &[object])?;
        }
        Ok(object)
    }

    fn resources(&mut self, path: &str) -> Result<Constant, Stop> {
        let arrays = self.world.resource_arrays(path)?;
        Ok(Constant::Object(self.world.reference_array(ClassId::array_of(Kind::Byte), &arrays)?))
    }

    fn resource_places(&mut self, path: &str) -> Result<Constant, Stop> {
        let places = self.world.resource_places(path)?;
        Ok(self.world.int_array(places.into_iter().map(|place| place as i32)))
    }

    fn resources_ending_in(&mut self, tail: &str) -> Result<Constant, Stop> {
        let paths = self.world.resource_names()?.ending_in(tail);
        self.strings(paths)
    }

    fn resources_starting_with(&mut self, literal: &str) -> Result<Constant, Stop> {
        let paths = self.world.resources_starting_with(literal)?;
        self.strings(paths)
    }

    fn handle(&mut self, variable: Variable) -> Result<Constant, Stop> {
        Ok(Constant::Object(self.world.handle(variable)?))
    }

    fn strings(&mut self, texts: Vec<String>) -> Result<Constant, Stop> {
        let strings =
            texts.iter().map(|text| self.world.string(text).map(Constant::Object)).collect::<Result<Vec<_>, _>>()?;
        let component = self.world.class(STRING)?;
        Ok(Constant::Object(self.world.reference_array(component, &strings)?))
    }
}
