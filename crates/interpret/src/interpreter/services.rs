//! What the compiler does for the runtime's `@BuildTime` methods, whose Java bodies are for run time.

use cortado_abi::{self as abi, MemberKind, NO_ARG_CONSTRUCTOR, Service};
use cortado_classpath::{ClassPath, Input};
use cortado_front::Front;
use cortado_image::objects;
use cortado_ir::{ClassId, Constant, Kind, ObjectId};
use cortado_reflect::{Asker, Variable};
use cortado_universe::{Error, Failure, optional};
use itertools::Itertools;

use super::Interpreter;
use crate::environment::{
    input_class_names, internal_class_marks, may_guess_resource, platform_class_names, unexpected_paths,
};
use crate::harmless_globs::harmless_globs;
use crate::stop::Stop;

const BAD_ARGUMENT: Stop = Stop::Refused("a build-time service got a bad argument");

impl Interpreter<'_, '_> {
    pub(super) fn serve(&mut self, service: Service, args: &[Constant]) -> Result<Constant, Stop> {
        let (universe, image) = (&self.front.universe, &self.front.image);
        let object = |index: usize| args[index].object().ok_or(BAD_ARGUMENT);
        let class = |index: usize| image.mirrored(args[index]).ok_or(BAD_ARGUMENT);
        let text = |index: usize| image.text(universe, args[index]).ok_or(BAD_ARGUMENT);
        let flag = |index: usize| !args[index].is_zero();
        let member_kind = |index: usize| {
            MemberKind::ALL.into_iter().find(|kind| args[index] == Constant::Int(kind.number())).ok_or(BAD_ARGUMENT)
        };
        match service {
            Service::FeatureVersion => Ok(Constant::Int(universe.class_path.jdk().feature_version().into())),
            Service::IsBuildTime => Ok(true.into()),
            Service::Guesses => Ok(self.environment.guesses.into()),
            Service::Properties => self.properties(),
            Service::JdkFile => self.jdk_file(&text(0)?),
            Service::JdkFileSize => self.jdk_file_size(&text(0)?),
            Service::PackZoneRules => self.pack_zone_rules(object(0)?),
            Service::JdkModuleOf => self.jdk_module_of(&text(0)?),
            Service::JdkPackages => self.jdk_packages(&text(0)?),
            Service::JdkResources => self.jdk_resources(&text(0)?),
            Service::JdkResourcesEndingIn => self.jdk_resources_ending_in(&text(0)?),
            Service::JdkBundles => self.jdk_bundles(&text(0)?),
            Service::AddedExports => self.added_exports(),
            Service::IsUserClass => Ok(universe.is_user_class(class(0)?).into()),
            Service::Intern => self.intern(object(0)?),
            Service::Contains => Ok(text(0)?.contains(&text(1)?).into()),
            Service::DetachLiterals => {
                self.front.image.detach_literals(&mut self.front.universe, object(0)?);
                Ok(args[0])
            }
            Service::PrimitiveClass => self.primitive_class(&text(0)?),
            Service::ArrayClass => self.array_class(class(0)?),
            Service::FindClass => self.find_class(&text(0)?),
            Service::ProxyClass => self.proxy_class(class(0)?, object(1)?),
            Service::IsInstance => Ok(self.is_instance(args[1], class(0)?).into()),
            Service::Allocate => self.instantiate(class(0)?, false),
            Service::Instantiate => self.instantiate(class(0)?, true),
            Service::Factory => class(0).and_then(|class| Ok(self.front.reflector().factory(class)?.into())),
            Service::Resources => self.resources(&text(0)?),
            Service::ResourcePlaces => self.resource_places(&text(0)?),
            Service::ResourceTimes => self.resource_times(args[0], &text(1)?),
            Service::ResourceIndexes => self.resource_indexes(),
            Service::ElementCount => Ok(Constant::Int(universe.class_path.elements().len() as i32)),
            Service::ManifestValues => self.manifest_values(args[0], &text(1)?),
            Service::MayGuessResource => {
                let path = text(0)?;
                Ok((image.catalog.is_requested(&path) || may_guess_resource(universe.class_path, &path)?).into())
            }
            Service::ModuleInfo => self.module_info(&text(0)?),
            Service::ClassOfEachPackage => self.class_of_each_package(),
            Service::ResourcesEndingIn => self.resources_ending_in(&text(0)?),
            Service::ResourcesStartingWith => self.resources_starting_with(&text(0)?),
            Service::HasBundleFile => {
                Ok(self.environment.has_bundle_file(universe.class_path, &(text(0)? + &text(1)?))?.into())
            }
            Service::InputClassHashes => {
                let names = input_class_names(universe.class_path)?;
                Ok(objects::hash_array(&mut self.front.universe, &names))
            }
            Service::PlatformClassHashes => {
                let names = platform_class_names(universe.class_path);
                Ok(objects::hash_array(&mut self.front.universe, &names))
            }
            Service::InternalClassHashes => {
                let marks = internal_class_marks(universe.class_path);
                Ok(objects::hash_array(&mut self.front.universe, &marks))
            }
            Service::ResourceHashes => {
                let class_path = self.front.universe.class_path;
                let paths = unexpected_paths(class_path, self.front.image.catalog.paths(class_path)?)?;
                Ok(objects::hash_array(&mut self.front.universe, &paths))
            }
            Service::HarmlessGlobs => {
                let globs = harmless_globs(universe.class_path)?;
                Ok(objects::hash_array(&mut self.front.universe, &globs))
            }
            Service::LiteralsOfNest => self.literals_of_nest(class(0)?),
            Service::Expose => {
                let (class, kind, name) = (class(0)?, member_kind(1)?, (args.len() > 3).then(|| text(3)).transpose()?);
                self.front.reflector().expose(class, kind, name.as_deref(), flag(2), Asker::Code)?;
                Ok(true.into())
            }
            Service::List => {
                let (class, kind) = (class(0)?, member_kind(1)?);
                self.front.reflector().list_all(class, kind, Asker::Code)?;
                Ok(true.into())
            }
            Service::Seek => {
                let sought = (member_kind(0)?, text(1)?);
                self.front.reflection.sought.insert(sought);
                Ok(true.into())
            }
            Service::GrantAllocator => {
                class(0).and_then(|class| Ok(self.front.reflector().grant_allocator(class).map(|()| true.into())?))
            }
            Service::FieldHandle => match universe.find_field(class(0)?, &text(1)?, None) {
                Some(field) => {
                    let holder = if flag(2) { universe.program[field].class } else { class(0)? };
                    self.handle(Variable::Field { field, holder, is_unsafe: flag(2) })
                }
                None => Ok(Constant::Null),
            },
            Service::ElementHandle => self.handle(Variable::Element(class(0)?)),
            Service::ViewHandle => {
                let kind = universe.program[class(1)?].kind().ok_or(BAD_ARGUMENT)?;
                self.handle(Variable::View { container: class(0)?, kind, is_big_endian: flag(2) })
            }
        }
    }

    fn properties(&mut self) -> Result<Constant, Stop> {
        let release = self.front.universe.class_path.jdk().release().iter();
        let release = release.map(|(key, value)| (format!("release.{key}"), value.clone()));
        let pairs = release.chain(self.environment.properties.iter().cloned());
        self.strings(pairs.flat_map(<[String; 2]>::from).collect())
    }

    fn intern(&mut self, string: ObjectId) -> Result<Constant, Stop> {
        let units = self.front.image.units(&self.front.universe, Constant::Object(string)).ok_or(BAD_ARGUMENT)?;
        let interned = self.front.image.intern(&units, string);
        if self.initializing.is_some_and(|class| self.front.universe.program[class].is_on_class_path) {
            self.front.image.note_application_constant(interned);
        }
        Ok(Constant::Object(interned))
    }

    fn primitive_class(&mut self, keyword: &str) -> Result<Constant, Stop> {
        let kind = Kind::PRIMITIVES.into_iter().find(|kind| kind.name() == keyword);
        self.mirror(Some(kind.map_or(ClassId::VOID, ClassId::of)))
    }

    fn array_class(&mut self, component: ClassId) -> Result<Constant, Stop> {
        let array = self.front.universe.array_of(component).map_err(|_| BAD_ARGUMENT)?;
        self.mirror(Some(array))
    }

    fn proxy_class(&mut self, base: ClassId, interfaces: ObjectId) -> Result<Constant, Stop> {
        let mirrors = self.front.universe.program.heap[interfaces].elements(Kind::Reference);
        let interfaces: Option<Vec<_>> = mirrors.map(|mirror| self.front.image.mirrored(mirror)).collect();
        let class = self.front.reflector().proxy_class(base, &interfaces.ok_or(BAD_ARGUMENT)?)?;
        self.mirror(class)
    }

    fn find_class(&mut self, name: &str) -> Result<Constant, Stop> {
        let class = match self.front.universe.class(&name.replace('.', "/")) {
            Err(Failure::Malformed(_)) => None,
            found => optional(found)?
                .filter(|_| !name.contains('/') && !name.replace('.', "/").starts_with(abi::RUNTIME_PACKAGE)),
        };
        self.mirror(class)
    }

    fn mirror(&mut self, class: Option<ClassId>) -> Result<Constant, Stop> {
        Ok(class.map(|class| self.front.image.mirror(&mut self.front.universe, class)).transpose()?.into())
    }

    fn instantiate(&mut self, class: ClassId, runs_constructor: bool) -> Result<Constant, Stop> {
        self.initialize(class)?;
        let object = self.new_object(class)?;
        if runs_constructor {
            let constructor = self.front.universe.find_method(class, NO_ARG_CONSTRUCTOR)?;
            self.call(constructor, &[object])?;
        }
        Ok(object)
    }

    fn resources(&mut self, path: &str) -> Result<Constant, Stop> {
        let arrays = self.front.image.resource_arrays(&mut self.front.universe, path)?;
        Ok(Constant::Object(objects::reference_array(
            &mut self.front.universe,
            ClassId::array_of(Kind::Byte),
            &arrays,
        )?))
    }

    fn pack_zone_rules(&mut self, zones: ObjectId) -> Result<Constant, Stop> {
        let universe = &mut self.front.universe;
        let heap = &universe.program.heap;
        let serialized = heap[zones].elements(Kind::Reference).filter_map(Constant::object).map(|it| &*heap[it].data);
        let streams = cortado_image::pack_zone_rules(serialized).ok_or(BAD_ARGUMENT)?;
        let arrays = streams.map(|stream| objects::byte_array(universe, stream));
        Ok(Constant::Object(objects::reference_array(universe, ClassId::array_of(Kind::Byte), &arrays)?))
    }

    fn resource_places(&mut self, path: &str) -> Result<Constant, Stop> {
        let places = self.front.image.catalog.places(self.front.universe.class_path, path)?;
        Ok(objects::int_array(&mut self.front.universe, places.into_iter().map(|place| place as i32)))
    }

    fn resource_times(&mut self, place: Constant, path: &str) -> Result<Constant, Stop> {
        let class_path = self.front.universe.class_path;
        let modified = element_at(class_path, place)?.modified(path, class_path.jdk().feature_version());
        let times = modified.map(|it| [it.dos.or(Some(0)), it.unix]).map_err(Error::from)?;
        Ok(objects::int_array(&mut self.front.universe, times.into_iter().flatten().map(u32::cast_signed)))
    }

    fn resource_indexes(&mut self) -> Result<Constant, Stop> {
        let Front { universe, image, .. } = self.front;
        let indexes = image.catalog.indexes(universe.class_path)?;
        let arrays: Vec<_> =
            indexes.into_iter().map(|index| objects::byte_array(universe, index.into_bytes())).collect();
        Ok(Constant::Object(objects::reference_array(universe, ClassId::array_of(Kind::Byte), &arrays)?))
    }

    fn manifest_values(&mut self, place: Constant, attribute: &str) -> Result<Constant, Stop> {
        let Front { universe, image, .. } = self.front;
        let values = element_at(universe.class_path, place)?.manifest_values(attribute).map_err(Error::from)?;
        Ok(image.symbol_array(universe, values.into_iter().flat_map(<[String; 2]>::from))?)
    }

    fn class_of_each_package(&mut self) -> Result<Constant, Stop> {
        let Front { universe, image, .. } = self.front;
        let names = [platform_class_names(universe.class_path), input_class_names(universe.class_path)?].concat();
        let samples = names.iter().unique_by(|name| name.rsplit_once('.').map(|(package, _)| package));
        Ok(image.symbol_array(universe, samples)?)
    }

    fn literals_of_nest(&mut self, member: ClassId) -> Result<Constant, Stop> {
        let Front { universe, image, .. } = self.front;
        let literals = universe.literals_of_nest(member)?;
        Ok(image.symbol_array(universe, literals)?)
    }

    fn resources_ending_in(&mut self, tail: &str) -> Result<Constant, Stop> {
        let paths = self.environment.resource_names(self.front.universe.class_path)?.ending_in(tail);
        self.strings(paths)
    }

    fn resources_starting_with(&mut self, literal: &str) -> Result<Constant, Stop> {
        let paths = self.environment.resources_starting_with(self.front.universe.class_path, literal)?;
        self.strings(paths)
    }

    fn handle(&mut self, variable: Variable) -> Result<Constant, Stop> {
        Ok(Constant::Object(self.front.reflector().handle(variable)?))
    }

    fn strings(&mut self, texts: Vec<String>) -> Result<Constant, Stop> {
        let strings = texts
            .iter()
            .map(|text| self.front.image.string(&mut self.front.universe, text).map(Constant::Object))
            .collect::<Result<Vec<_>, _>>()?;
        let component = self.front.universe.class(abi::string::CLASS)?;
        Ok(Constant::Object(objects::reference_array(&mut self.front.universe, component, &strings)?))
    }
}

/// The elements of the class path count from 1.
fn element_at(class_path: &ClassPath, place: Constant) -> Result<&Input, Stop> {
    let mut places = class_path.elements().iter().zip(1..);
    Ok(places.find(|&(_, number)| place == Constant::Int(number)).ok_or(BAD_ARGUMENT)?.0)
}
