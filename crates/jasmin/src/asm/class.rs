//! Reads a class's header, attributes and fields.

use cortado_classfile::attribute::{
    BootstrapMethod, BootstrapMethods, ConstantValue, EnclosingMethod, InnerClass, InnerClasses, ModuleMainClass,
    ModulePackages, NestHost, NestMembers, PermittedSubclasses, Record, RecordComponent, SourceFile,
};
use cortado_classfile::{
    AttributesBuilder, ClassFlags, FieldFlags, FieldType, InnerClassFlags, Kind, MemberBuilder, Version,
};

use super::attributes::{COMMON_DIRECTIVES, Table};
use super::lexer::TokenKind;
use super::{Parser, lossy, since};
use crate::error::Result;
use crate::syntax::{ACCESS_FLAGS, Expected};

const OBJECT: &str = "java/lang/Object";

/// What the directives of a class have said so far, beyond what is already in the class file.
#[derive(Default)]
struct Declarations<'s> {
    table: Table<'s>,
    super_class: Option<u16>,
    debug: Option<Vec<u8>>,
    inner_classes: Vec<InnerClass>,
    nest_members: Vec<u16>,
    permitted: Vec<u16>,
    packages: Vec<u16>,
    bootstraps: Vec<BootstrapMethod>,
}

impl<'s> Parser<'s> {
    pub(super) fn whole_class(&mut self) -> Result<()> {
        self.read_ahead()?;
        let mut declarations = Declarations::default();
        self.header(&mut declarations)?;
        while !self.input.is_at(TokenKind::End) {
            if COMMON_DIRECTIVES.contains(&self.input.word()) {
                self.common_directive(&mut declarations.table)?;
            } else {
                self.class_directive(&mut declarations)?;
            }
            self.input.end_line()?;
        }
        self.finish_class(declarations)
    }

    fn header(&mut self, declarations: &mut Declarations<'s>) -> Result<()> {
        while matches!(self.input.word(), ".bytecode" | ".source") {
            self.class_directive(declarations)?;
            self.input.end_line()?;
        }
        let is_interface = self.input.choice([(".class", false), (".interface", true)], "`.class` or `.interface`")?;
        let refuses_super = !self.input.is_line_end(1) && self.input.eat("nosuper");
        let flags = ClassFlags::from_bits_retain(self.input.flags(ACCESS_FLAGS, 1));
        self.class.flags = match flags {
            _ if is_interface => flags | ClassFlags::INTERFACE | ClassFlags::ABSTRACT,
            _ if refuses_super || flags.intersects(ClassFlags::INTERFACE | ClassFlags::MODULE) => flags,
            _ => flags | ClassFlags::SUPER,
        };
        self.name_span = self.input.peek().span();
        self.class_name = lossy(&{ self.input }.type_name("the name of the class")?);
        self.class.class_index = self.class_ref()?;
        self.input.end_line()
    }

    fn class_directive(&mut self, declarations: &mut Declarations<'s>) -> Result<()> {
        let (start, table) = (self.input, &mut declarations.table);
        self.input.advance();
        match start.word() {
            ".method" => self.method()?,
            ".field" => self.field()?,
            ".bytecode" => self.declare_version()?,
            ".source" => self.utf8("a file name").and_then(|name| self.add(table, &SourceFile { name }))?,
            ".super" if declarations.super_class.is_some() => {
                return Err(self.input.fault("the class already has a superclass"));
            }
            ".super" => declarations.super_class = Some(self.class_ref()?),
            ".implements" => self.class_ref().map(|interface| self.class.interface_indices.push(interface))?,
            ".enclosing" => self.enclosing_method().and_then(|enclosing| self.add(table, &enclosing))?,
            ".debug" => declarations.debug.get_or_insert_default().extend(&*self.input.text("a string")?),
            ".inner" => declarations.inner_classes.push(self.inner_class()?),
            ".nesthost" => self.class_since(since::NESTS).and_then(|class| self.add(table, &NestHost { class }))?,
            ".nestmember" => declarations.nest_members.push(self.class_since(since::NESTS)?),
            ".permits" => declarations.permitted.push(self.class_since(since::SEALED_CLASSES)?),
            ".record" => self.record(table)?,
            ".module" => self.module().and_then(|module| self.add(table, &module))?,
            ".package" => declarations.packages.push(self.package_ref()?),
            ".mainclass" => self.class_ref().and_then(|class| self.add(table, &ModuleMainClass { class }))?,
            ".bootstrap" => declarations.bootstraps.push(self.bootstrap()?),
            ".const" => self.input.skip_line(),
            _ => return Err(start.expected("a directive of a class, such as `.field` or `.method`")),
        }
        Ok(())
    }

    fn finish_class(&mut self, declarations: Declarations<'s>) -> Result<()> {
        let mut table = declarations.table;
        self.class.super_index = match declarations.super_class {
            Some(index) => index,
            None if self.class.flags.contains(ClassFlags::MODULE) || self.class_name == OBJECT => 0,
            None => self.intern_class(OBJECT.as_bytes())?,
        };
        if let Some(debug) = declarations.debug {
            self.add_encoded(&mut table, "SourceDebugExtension", debug)?;
        }
        self.add_list(&mut table, declarations.nest_members, |classes| NestMembers { classes })?;
        self.add_list(&mut table, declarations.permitted, |classes| PermittedSubclasses { classes })?;
        self.add_list(&mut table, declarations.packages, |packages| ModulePackages { packages })?;
        self.add_list(&mut table, declarations.bootstraps, |methods| BootstrapMethods { methods })?;
        self.add_list(&mut table, declarations.inner_classes, |classes| InnerClasses { classes })?;
        self.class.attributes = self.finish_table(table)?;
        self.class.version = self.version();
        Ok(())
    }

    fn declare_version(&mut self) -> Result<()> {
        let (major, minor) = self.input.word().split_once('.').unwrap_or((self.input.word(), "0"));
        let (Ok(major), Ok(minor)) = (major.parse(), minor.parse()) else {
            return Err(self.input.expected("a version such as `61.0`"));
        };
        self.input.advance();
        if self.declared_version.is_some() || !self.class.methods.is_empty() {
            return Err(self.input.fault("the version must come once, at the start of the class"));
        }
        self.declared_version = Some(Version { major, minor });
        Ok(())
    }

    fn class_since(&mut self, major_version: u16) -> Result<u16> {
        self.require(major_version);
        self.class_ref()
    }

    fn enclosing_method(&mut self) -> Result<EnclosingMethod> {
        self.require(since::GENERICS);
        self.input.expect("method")?;
        if self.input.is_line_end(1) && !{ self.input }.text("a class or method")?.contains(&b'(') {
            return Ok(EnclosingMethod { class: self.class_ref()?, method: 0 });
        }
        let [class, name, descriptor] = self.method_parts()?;
        Ok(EnclosingMethod {
            class: self.intern_class(&class)?,
            method: self.intern_name_and_type(&name, &descriptor)?,
        })
    }

    /// `class|interface FLAGS [NAME] [inner CLASS] [outer CLASS]`
    fn inner_class(&mut self) -> Result<InnerClass> {
        let kinds = [("class", InnerClassFlags::empty()), ("interface", InnerClassFlags::INTERFACE)];
        let kind = self.input.choice(kinds, "`class` or `interface`")?;
        let flags = kind | InnerClassFlags::from_bits_retain(self.input.flags(ACCESS_FLAGS, 0));
        let is_anonymous = self.input.is_at_line_end() || matches!(self.input.word(), "inner" | "outer");
        let name = if is_anonymous { 0 } else { self.utf8("the class's simple name")? };
        let mut optional = |keyword| if self.input.eat(keyword) { self.class_ref() } else { Ok(0) };
        Ok(InnerClass { class: optional("inner")?, outer_class: optional("outer")?, name, flags })
    }

    fn record(&mut self, table: &mut Table<'s>) -> Result<()> {
        self.require(since::RECORDS);
        let mut components = Vec::new();
        while self.input.next_line_of("record")? {
            self.input.expect(".component")?;
            let (name, descriptor) = (self.utf8("the component's name")?, self.descriptor()?);
            components.push((name, descriptor, self.member_attributes(Table::default(), "component")?));
        }
        let components = components.iter().map(|&(name, descriptor, ref attributes)| RecordComponent {
            name,
            descriptor,
            attributes: attributes.view(),
        });
        self.add(table, &Record { components: components.collect() })
    }

    /// `FLAGS NAME DESCRIPTOR [signature "SIGNATURE"] [= VALUE]`
    fn field(&mut self) -> Result<()> {
        let flags = FieldFlags::from_bits_retain(self.input.flags(ACCESS_FLAGS, 2));
        let name_index = self.utf8("the field's name")?;
        let descriptor = lossy(&{ self.input }.text("the field's descriptor")?);
        let descriptor_index = self.descriptor()?;
        let mut table = Table::default();
        if self.input.eat("signature") {
            self.signature(&mut table)?;
        }
        if self.input.eat_kind(TokenKind::Equals) {
            let value =
                self.loadable(Expected::Value(FieldType::parse(&descriptor).map_or(Kind::Reference, FieldType::kind)))?;
            self.add(&mut table, &ConstantValue { value })?;
        }
        let attributes = self.member_attributes(table, "field")?;
        self.class.fields.push(MemberBuilder { flags, name_index, descriptor_index, attributes });
        Ok(())
    }

    /// A field or component is a block if an attribute or its `.end` follows it.
    fn member_attributes(&mut self, mut table: Table<'s>, kind: &str) -> Result<AttributesBuilder<'static>> {
        let next = self.input.word_ahead(1);
        if COMMON_DIRECTIVES.contains(&next) || (next, self.input.word_ahead(2)) == (".end", kind) {
            while self.input.next_line_of(kind)? {
                if !COMMON_DIRECTIVES.contains(&self.input.word()) {
                    return Err(self.input.expected(format_args!("`.end {kind}`")));
                }
                self.common_directive(&mut table)?;
            }
        }
        self.finish_table(table)
    }
}
