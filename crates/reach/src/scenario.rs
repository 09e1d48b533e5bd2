//! A small language in which tests write classes and evidence by hand, one item to a line.
//!
//! ```text
//! class a/Order dependency extends=a/Base     user, dependency, java-base or other-jdk; then any of interface, hidden,
//!                                             enum, annotation, record, bundled, lambda, proxy, implements=
//! class a/Cart user refers=a/Order calls=add  a class and a method in its constant pool
//!   private static count I @a/Marker          a member of the class above; also signature= and inaccessible
//! demands FIELDS|NAMES
//! held a/Order instantiated initialized
//! literal a/Order user compared beside=name   a class literal; by default in a library, and escaping
//! string some text
//! resource path some text
//! property key some text
//! used a/Order                                the user's own code refers to this class
//! has xml-factory
//! sought method size
//! array a/Api a/Other                         an array of interface literals
//! added a/Marker                              an interface literal that is added to computed ones
//! entry a/Order method=name(I) field=name     from metadata; also declared=KIND, public=KIND, serialized, allocated,
//!                                             lambda=INTERFACE, shared and open; a/Api&a/Other asks for a proxy
//! rank a/Order Named                          what other policies have decided
//! granted a/Order name
//! ```

use std::rc::Rc;

use cortado_abi::{self as abi, Access, CONSTRUCTOR, Demands, MemberKind};
use cortado_classfile::{ClassFlags, FieldFlags, MethodFlags};
use cortado_ir::{ClassId, FieldId, MethodId, ObjectId};
use cortado_universe::{Error, Member, Owner};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::configuration::{Entry, MemberName, Subject, Uses};
use crate::evidence::{ClassLiteral, Evidence, HeldClass};
use crate::facts::{ClassDescription, ClassFacts, ClassKind, MemberDescription, References};
use crate::policies::{Input, Policy};
use crate::ranks::Ranks;
use crate::reason::{Finding, Names, Site};
use crate::request::Rank;

const RANKS: [Rank; 5] = [Rank::Recognized, Rank::Instantiated, Rank::Named, Rank::DataBound, Rank::Open];

/// Asserts that a policy makes exactly the requests that `expected` describes, one to a line.
#[track_caller]
pub fn check(policy: impl Policy, parts: &[&str], expected: &str) {
    let expected: Vec<&str> = expected.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    assert_eq!(requests(policy, parts), expected, "for {parts:#?}");
}

pub fn requests(mut policy: impl Policy, parts: &[&str]) -> Vec<String> {
    let Scenario { mut classes, evidence, ranks } = Scenario::parse(parts);
    let mut input = Input { facts: &mut classes, evidence: &evidence, ranks: &ranks, decisions: Vec::new() };
    policy.decide(&mut input).unwrap();
    input.decisions.into_iter().map(|decision| decision.request.describe(&classes)).collect()
}

#[derive(Default)]
pub struct Scenario {
    pub classes: Classes,
    pub evidence: Evidence,
    pub ranks: Ranks,
}

#[derive(Default)]
pub struct Classes {
    classes: IndexMap<ClassId, Rc<ClassDescription>>,
    /// Each member's class and line. Its index here is its identifier.
    members: Vec<(ClassId, String)>,
    granted: Vec<(ClassId, String)>,
    references: FxHashMap<ClassId, References>,
}

/// The words of a line after its keyword.
struct Words<'w>(Vec<&'w str>);

impl<'w> Words<'w> {
    fn has(&self, word: &str) -> bool {
        self.0.contains(&word)
    }

    fn values(&self, prefix: &'w str) -> impl Iterator<Item = &'w str> {
        self.0.iter().filter_map(move |word| word.strip_prefix(prefix))
    }
}

impl Scenario {
    pub fn parse(parts: &[&str]) -> Self {
        let mut scenario = Scenario::default();
        scenario.classes.define(ClassId::OBJECT, &Words(vec![abi::object::CLASS, "java-base"]));
        scenario
            .classes
            .define(ClassId::SERIALIZABLE, &Words(vec![abi::serializable::CLASS, "java-base", "interface"]));
        let mut strings = FxHashMap::default();
        for (number, line) in (0..).zip(parts.iter().flat_map(|part| part.lines()).map(str::trim)) {
            let Some((keyword, rest)) = line.split_once(' ') else { continue };
            match keyword {
                "class" => scenario.classes.define(ClassId::from_u32(100 + number), &Words(rest.split(' ').collect())),
                "public" | "protected" | "private" => {
                    let class = *scenario.classes.classes.last().unwrap().0;
                    scenario.classes.members.push((class, line.to_owned()));
                }
                "string" => {
                    scenario.evidence.add_string(*strings.entry(rest).or_insert(ObjectId::from_u32(number)), rest)
                }
                "resource" => {
                    let (path, text) = rest.split_once(' ').unwrap();
                    scenario.evidence.add_resource(ObjectId::from_u32(number), path, text.as_bytes());
                }
                "property" => {
                    let (key, value) = rest.split_once(' ').unwrap();
                    scenario.evidence.add_property(key, value);
                }
                _ => scenario.add_evidence(keyword, &Words(rest.split(' ').collect()), &strings),
            }
        }
        scenario
    }

    fn add_evidence(&mut self, keyword: &str, words: &Words<'_>, strings: &FxHashMap<&str, ObjectId>) {
        let (evidence, first, site) = (&mut self.evidence, words.0[0], MethodId::from_u32(u32::MAX - 1));
        let class = || self.classes.id(first);
        match keyword {
            "demands" => evidence.demands.extend(first.split('|').map(|name| Demands::from_name(name).unwrap())),
            "held" => evidence.held.push(HeldClass {
                class: class(),
                is_instantiated: words.has("instantiated"),
                is_initialized: words.has("initialized"),
            }),
            "literal" => {
                let neighbours = Rc::new(words.values("beside=").map(|text| strings[text]).collect());
                let (is_in_user_code, escapes) = (words.has("user"), !words.has("compared"));
                evidence.add_class_literal(
                    class(),
                    ClassLiteral { site: Site::Method(site), is_in_user_code, escapes, neighbours },
                );
            }
            "has" => evidence.has_xml_factory = first == "xml-factory",
            "used" => _ = evidence.used_by_user.insert(first.to_owned()),
            "sought" => evidence.sought.push((member_kind(first), words.0[1].to_owned())),
            "array" => {
                _ = evidence.interface_lists.insert(words.0.iter().map(|name| self.classes.id(name)).collect(), site)
            }
            "added" => _ = evidence.added_interfaces.insert(vec![class()], site),
            "entry" => evidence.entries.push(Entry {
                source: "metadata.json".into(),
                is_shared: words.has("shared"),
                subject: subject(words),
            }),
            "rank" => {
                let (class, rank) =
                    (class(), RANKS.into_iter().find(|rank| format!("{rank:?}") == words.0[1]).unwrap());
                self.ranks.raise(&mut self.classes, class, rank, &Finding::Configured("the test".into()).into());
            }
            "granted" => self.classes.granted.push((self.classes.id(first), words.0[1].to_owned())),
            _ => panic!("a scenario has no keyword `{keyword}`"),
        }
    }
}

fn member_kind(noun: &str) -> MemberKind {
    MemberKind::ALL.into_iter().find(|kind| kind.noun() == noun).unwrap()
}

fn subject(words: &Words<'_>) -> Subject {
    let named = |kind, prefix| {
        words.values(prefix).map(move |text| {
            let (name, parameters) = text.split_at(text.find('(').unwrap_or(text.len()));
            MemberName { kind, name: name.into(), parameters: parameters.into() }
        })
    };
    let uses = Uses {
        members: named(MemberKind::Field, "field=").chain(named(MemberKind::Method, "method=")).collect(),
        all_declared: words.values("declared=").map(member_kind).collect(),
        all_public: words.values("public=").map(member_kind).collect(),
        is_serialized: words.has("serialized"),
        is_allocated: words.has("allocated"),
    };
    let (name, interfaces) = (words.0[0].to_owned(), Vec::from_iter(words.values("lambda=").map(String::from)));
    if name.contains('&') {
        Subject::Proxy(name.split('&').map(String::from).collect())
    } else if words.has("open") {
        Subject::Open(name)
    } else if interfaces.is_empty() {
        Subject::Class(name, uses)
    } else {
        Subject::Lambdas { host: name, interfaces, uses }
    }
}

impl Classes {
    fn names(&self, is_wanted: impl Fn(&ClassDescription) -> bool) -> Vec<String> {
        let classes = self.classes.values().filter(|class| is_wanted(class));
        let mut names: Vec<String> = classes.map(|class| class.name.to_string()).collect();
        names.sort_unstable();
        names
    }

    pub fn id(&self, name: &str) -> ClassId {
        self.lookup(name).unwrap_or_else(|| panic!("the scenario has no class {name}"))
    }

    fn lookup(&self, name: &str) -> Option<ClassId> {
        self.classes.iter().find(|(_, class)| &*class.name == name).map(|(&id, _)| id)
    }

    fn define(&mut self, id: ClassId, words: &Words<'_>) {
        let superclass = words.values("extends=").next().map_or(ClassId::OBJECT, |name| self.id(name));
        let above = self.classes.get(&superclass).map(|class| class.lineage.clone()).unwrap_or_default();
        let interfaces: Vec<ClassId> = words.values("implements=").map(|name| self.id(name)).collect();
        let direct = || above.iter().chain(&interfaces).copied();
        let mut supertypes: Vec<_> =
            direct().chain(direct().flat_map(|ty| self.classes[&ty].supertypes.clone())).collect();
        supertypes.sort_unstable();
        supertypes.dedup();
        let owners = [("user", Owner::User), ("dependency", Owner::Dependency), ("other-jdk", Owner::OtherJdk)];
        let kinds = [("lambda", ClassKind::Lambda), ("proxy", ClassKind::Proxy)];
        let mut flags: ClassFlags =
            words.0.iter().filter_map(|word| ClassFlags::from_name(&word.to_uppercase())).collect();
        flags.set(ClassFlags::PUBLIC, !words.has("hidden"));
        let description = ClassDescription {
            name: words.0[0].into(),
            kind: kinds.into_iter().find(|(word, _)| words.has(word)).map_or(ClassKind::File, |(_, kind)| kind),
            owner: owners.into_iter().find(|(word, _)| words.has(word)).map_or(Owner::JavaBase, |(_, owner)| owner),
            flags,
            lineage: [&[id], &above[..]].concat(),
            interfaces,
            supertypes,
            element: None,
            is_record: words.has("record"),
            generic_signature: None,
            is_bundled: words.has("bundled"),
        };
        self.classes.insert(id, Rc::new(description));
        let [classes, methods] = ["refers=", "calls="].map(|prefix| words.values(prefix).map(String::from).collect());
        self.references.insert(id, References { classes, methods });
    }

    fn describe(&self, index: usize) -> (ClassId, MemberKind, MemberDescription) {
        let (class, line) = &self.members[index];
        let bits = |word: &str| {
            let name = word.to_uppercase();
            MethodFlags::from_name(&name).map(|it| it.bits()).or(FieldFlags::from_name(&name).map(|it| it.bits()))
        };
        let flags = MethodFlags::from_bits_retain(line.split(' ').map_while(bits).sum());
        let words = Words(line.split(' ').skip_while(|word| bits(word).is_some()).collect());
        let (member, kind) = match (words.0[0], words.0[1].starts_with('(')) {
            (CONSTRUCTOR, _) => (Member::Method(MethodId::from_u32(index as u32)), MemberKind::Constructor),
            (_, true) => (Member::Method(MethodId::from_u32(index as u32)), MemberKind::Method),
            (_, false) => (Member::Field(FieldId::from_u32(index as u32)), MemberKind::Field),
        };
        let description = MemberDescription {
            member,
            name: words.0[0].into(),
            descriptor: words.0[1].into(),
            flags,
            annotations: words.values("@").map(|name| self.id(name)).collect(),
            generic_signature: words.values("signature=").next().map(String::from),
            is_accessible: !words.has("inaccessible"),
        };
        (*class, kind, description)
    }

    fn all_members(&self) -> impl Iterator<Item = (ClassId, MemberKind, MemberDescription)> {
        (0..self.members.len()).map(|index| self.describe(index))
    }
}

impl ClassFacts for Classes {
    fn class(&mut self, class: ClassId) -> Rc<ClassDescription> {
        self.classes[&class].clone()
    }

    fn find(&mut self, name: &str) -> Option<ClassId> {
        self.lookup(name)
    }

    fn loaded(&self, name: &str) -> Option<ClassId> {
        self.lookup(name)
    }

    fn class_path_names(&mut self) -> Result<Rc<[String]>, Error> {
        Ok(self.names(ClassDescription::is_on_class_path).into())
    }

    fn user_class_names(&self) -> Result<Vec<String>, Error> {
        Ok(self.names(ClassDescription::is_users))
    }

    fn jdk_class_names(&self) -> Vec<String> {
        self.names(|class| !class.is_on_class_path())
    }

    fn members(&mut self, class: ClassId, kind: MemberKind) -> Result<Rc<[MemberDescription]>, Error> {
        Ok(self.all_members().filter(|own| (own.0, own.1) == (class, kind)).map(|(.., member)| member).collect())
    }

    fn declares(&self, class: ClassId, name: &str) -> bool {
        self.all_members().any(|(own, _, member)| own == class && &*member.name == name)
    }

    /// All of a scenario's literals stand in one method.
    fn declaring_class(&self, _: MethodId) -> ClassId {
        ClassId::OBJECT
    }

    fn references(&self, class: ClassId) -> References {
        self.references[&class].clone()
    }

    fn is_granted(&self, member: Member, _: Access) -> bool {
        self.all_members()
            .any(|(class, _, own)| own.member == member && self.granted.contains(&(class, own.name.into())))
    }
}

impl Names for Classes {
    fn class(&self, class: ClassId) -> String {
        self.classes[&class].name.replace('/', ".")
    }

    fn member(&self, member: Member) -> String {
        let Some((class, kind, own)) = self.all_members().find(|(.., own)| own.member == member) else {
            return "some method".to_owned();
        };
        let descriptor = if kind == MemberKind::Field { "" } else { &own.descriptor };
        format!("{}.{}{descriptor}", Names::class(self, class), own.name)
    }
}
