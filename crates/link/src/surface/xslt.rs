//! What the JDK's XSLT needs for any stylesheet, each of which it compiles to classes at run time.
//!
//! The generated code can name only what its generator has a string literal for, so the literals give the surface.

use cortado_classfile::{ClassFile, Constant};
use cortado_ir::ClassId;
use cortado_universe::{Error, Member, Universe};
use rustc_hash::FxHashSet;

use super::{Surface, is_offered, members_of};

/// The value of `-D cortado.link` that asks for it.
pub const FEATURE: &str = "xslt";

const ROOT: &str = "com/sun/org/apache/xalan/internal/xsltc/";
const COMPILER: &str = "compiler/";
/// The compiler puts the names of these methods together from those of XPath's functions.
const FUNCTIONS: &str = "runtime/BasisLibrary";
/// It takes over once the output turns out to be HTML.
const HTML_WRITER: &str = "com/sun/org/apache/xml/internal/serializer/ToHTMLStream";
const SUPERTYPES: [&str; 7] = [
    "StripFilter",
    "dom/AnyNodeCounter",
    "dom/CurrentNodeListFilter",
    "dom/MultipleNodeCounter",
    "dom/NodeSortRecord",
    "dom/SingleNodeCounter",
    "runtime/AbstractTranslet",
];

pub struct Xslt {
    /// The internal names of the compiler's classes.
    classes: Vec<String>,
    literals: FxHashSet<String>,
}

impl Xslt {
    pub fn read(universe: &Universe<'_>) -> Result<Self, Error> {
        let mut xslt = Xslt { classes: Vec::new(), literals: FxHashSet::default() };
        let package = format!("{ROOT}{COMPILER}");
        for entry in universe.class_path.jdk().entries() {
            let Some(name) = entry.class_name().filter(|name| name.starts_with(&package)) else { continue };
            let Ok(file) = ClassFile::parse(entry.read()?.bytes) else { continue };
            let literal = |(_, constant)| match constant {
                Constant::String(index) => file.pool.utf8(index).ok().map(String::from),
                _ => None,
            };
            xslt.literals.extend(file.pool.iter().filter_map(literal));
            xslt.classes.push(name.to_owned());
        }
        xslt.classes.sort_unstable();
        Ok(xslt)
    }

    /// The classes that it makes by their names, nearly all for the syntax tree.
    pub fn made_by_name(&self) -> impl Iterator<Item = &str> {
        let is_named = |name: &&str| self.literals.contains(&name[ROOT.len() + COMPILER.len()..]);
        self.classes.iter().map(String::as_str).filter(is_named).chain([HTML_WRITER])
    }

    pub fn open(&self, surface: &mut Surface, universe: &mut Universe<'_>) -> Result<(), Error> {
        for name in SUPERTYPES {
            universe.described_class(&format!("{ROOT}{name}")).inspect(|&class| surface.add_supertype(universe, class));
        }
        let names = self.literals.iter().map(|literal| literal.replace('.', "/"));
        let mut names: Vec<String> = names.filter(|name| !name.starts_with(&format!("{ROOT}{COMPILER}"))).collect();
        names.sort_unstable();
        for name in names {
            let is_class = name.contains('/') && universe.class_path.jdk().find_class(&name)?.is_some();
            if let Some(class) = is_class.then(|| universe.described_class(&name)).flatten() {
                self.open_members(surface, universe, class)?;
            }
        }
        Ok(())
    }

    fn open_members(&self, surface: &mut Surface, universe: &mut Universe<'_>, class: ClassId) -> Result<(), Error> {
        surface.add_class(universe, class);
        for holder in [&[class], &universe.program[class].supertypes[..]].concat() {
            for member in members_of(universe, holder)? {
                if is_offered(universe, member) && self.is_named(universe, member) {
                    surface.add_member(universe, member);
                }
            }
        }
        Ok(())
    }

    /// The names in the platform's API are common words, so there the descriptor must be a literal too.
    fn is_named(&self, universe: &Universe<'_>, member: Member) -> bool {
        let (name, descriptor) = universe.member_signature(member);
        let holder = &universe.program[universe.member_class(member)].name;
        holder.strip_prefix(ROOT) == Some(FUNCTIONS)
            || self.literals.contains(name) && (!holder.starts_with("java/") || self.literals.contains(descriptor))
    }
}
