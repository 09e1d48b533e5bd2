//! Prints a class's header, attributes and members.

use cortado_classfile::attribute::{
    BootstrapMethods, ConstantValue, EnclosingMethod, Exceptions, InnerClass, InnerClasses, MethodParameters, NestHost,
    NestMembers, PermittedSubclasses, Record, SourceFile,
};
use cortado_classfile::{ClassFlags, Code, Field, FieldType, InnerClassFlags, Kind, Method, limits};

use super::attributes::Table;
use super::constants::is_well_formed;
use super::{Form, Printer};
use crate::syntax::{CLASS_FLAGS, Expected, FIELD_FLAGS, METHOD_FLAGS, PARAMETER_FLAGS};

impl<'a> Printer<'a> {
    pub(super) fn whole_class(&mut self) {
        let mut table = self.header();
        self.class_attributes(&mut table);
        if !self.class.fields.is_empty() {
            self.out.blank_line();
        }
        self.class.fields.iter().for_each(|field| self.field(field));
        self.class.methods.iter().for_each(|method| self.method(method));
        (0..self.bootstraps.len()).for_each(|position| self.bootstrap(position));
        if self.is_exact() {
            self.pool_table();
        }
    }

    /// The header, the methods of this name, and the bootstrap methods that they lead to; or nothing.
    pub(super) fn excerpt(&mut self, wanted: &str) {
        let methods: Vec<_> = self.class.methods.iter().filter(|method| self.is_named(method, wanted)).collect();
        if methods.is_empty() {
            return;
        }
        self.header();
        methods.iter().for_each(|method| self.method(method));
        let mut is_printed = vec![false; self.bootstraps.len()];
        let mut next = 0;
        while let Some(position) = self.used_bootstraps.get(next).map(|&position| usize::from(position)) {
            if !std::mem::replace(&mut is_printed[position], true) {
                self.bootstrap(position);
            }
            next += 1;
        }
    }

    fn header(&mut self) -> Table<'a> {
        let class = self.class;
        let mut table = Table::new(class.attributes);
        self.bootstraps = self.take::<BootstrapMethods>(&mut table).unwrap_or_default().methods;
        if self.form == Form::Terse {
            self.line("; The full text would be too long, so long constants go by index, and nothing is annotated.");
        }
        self.out.line(".bytecode").number(class.version.major).glue(".").glue_number(class.version.minor);
        if let Some(SourceFile { name }) = self.take(&mut table) {
            self.line(".source").name(name);
        }
        self.class_keywords(class.flags).class_ref(class.class_index);
        let is_root = class.flags.contains(ClassFlags::MODULE) || self.class_name() == b"java/lang/Object";
        if class.super_index != 0 || !is_root {
            self.line(".super").class_ref(class.super_index);
        }
        class.interface_indices.iter().for_each(|&interface| _ = self.line(".implements").class_ref(interface));
        table
    }

    fn class_keywords(&mut self, flags: ClassFlags) -> &mut Self {
        let interface = ClassFlags::INTERFACE | ClassFlags::ABSTRACT;
        let (directive, implied) = match flags {
            _ if flags.contains(interface) => (".interface", ClassFlags::INTERFACE),
            _ if flags.intersects(ClassFlags::INTERFACE | ClassFlags::MODULE) => (".class", ClassFlags::empty()),
            _ if flags.contains(ClassFlags::SUPER) => (".class", ClassFlags::SUPER),
            _ => (".class nosuper", ClassFlags::empty()),
        };
        self.out.line(directive).flags(flags.difference(implied).bits(), CLASS_FLAGS);
        self
    }

    /// Those that Jasmin 2.4 knows come in the order that it demands.
    fn class_attributes(&mut self, table: &mut Table<'a>) {
        self.signature_directive(table);
        self.enclosing_method(table);
        self.markers_and_annotations(table);
        let debug =
            self.take_with(table, "SourceDebugExtension", |debug| is_well_formed(debug.data).then_some(debug.data));
        if let Some(text) = debug {
            self.out.line(".debug").string(text);
        }
        self.take::<InnerClasses>(table).unwrap_or_default().classes.iter().for_each(|inner| self.inner_class(inner));
        self.class_list(".nesthost", self.take::<NestHost>(table).map(|host| host.class));
        self.class_list(".nestmember", self.take::<NestMembers>(table).unwrap_or_default().classes);
        self.class_list(".permits", self.take::<PermittedSubclasses>(table).unwrap_or_default().classes);
        if let Some(record) = self.take(table) {
            self.record(&record);
        }
        self.module_attributes(table);
        self.remaining_attributes(table);
    }

    pub(super) fn class_list(&mut self, directive: &str, classes: impl IntoIterator<Item = u16>) {
        classes.into_iter().for_each(|class| _ = self.line(directive).class_ref(class));
    }

    fn enclosing_method(&mut self, table: &mut Table<'a>) {
        let can_spell = |enclosing: &EnclosingMethod| match enclosing.method {
            0 => self.class_at(enclosing.class).is_some_and(|name| !name.contains(&b'(')),
            method => self.member_at(enclosing.class, method).is_some(),
        };
        let Some(EnclosingMethod { class, method }) = self.take_if(table, can_spell) else { return };
        self.line(".enclosing method");
        match self.member_at(class, method) {
            Some(parts) => self.method_parts(parts),
            None => _ = self.class_ref(class),
        }
    }

    fn inner_class(&mut self, &InnerClass { class, outer_class, name, flags }: &InnerClass) {
        let directive = if flags.contains(InnerClassFlags::INTERFACE) { ".inner interface" } else { ".inner class" };
        self.out.line(directive).flags(flags.difference(InnerClassFlags::INTERFACE).bits(), CLASS_FLAGS);
        if name != 0 {
            let full_name = self.class_at(class).unwrap_or_default();
            self.spell(name, self.text_at(name), |this, name| {
                _ = this.out.name(&this.names.simple_name(full_name, name))
            });
        }
        for (keyword, index) in [("inner", class), ("outer", outer_class)] {
            if index != 0 {
                self.word(keyword).class_ref(index);
            }
        }
    }

    fn record(&mut self, record: &Record<'a>) {
        self.out.line(".record").indent();
        for component in &record.components {
            self.line(".component").variable_declaration(component.name, component.descriptor);
            self.member_attributes(Table::new(component.attributes), ".end component");
        }
        self.out.outdent().line(".end record");
    }

    fn field(&mut self, field: &Field<'a>) {
        self.out.line(".field").flags(field.flags.bits(), FIELD_FLAGS);
        self.variable_declaration(field.name_index, field.descriptor_index);
        let mut table = Table::new(field.attributes);
        if let Some(ConstantValue { value }) = self.take(&mut table) {
            // The assembler cannot tell the type from a descriptor that is given by its index.
            let field_type = self.text_at(field.descriptor_index).and(FieldType::parse(&field.descriptor).ok());
            let kind = field_type.map_or(Kind::Reference, FieldType::kind);
            self.word("=").loadable(value, Expected::Value(kind));
        }
        self.member_attributes(table, ".end field");
    }

    fn variable_declaration(&mut self, name: u16, descriptor: u16) {
        let found =
            self.text_at(name).map(|name| [self.class_name(), name, self.text_at(descriptor).unwrap_or_default()]);
        self.spell(name, found, |this, parts| _ = this.out.name(&this.names.member(parts)[1])).descriptor(descriptor);
    }

    fn member_attributes(&mut self, mut table: Table<'a>, end: &str) {
        if !table.is_all_taken() {
            self.out.indent();
            self.signature_directive(&mut table);
            self.markers_and_annotations(&mut table);
            self.remaining_attributes(&table);
            self.out.outdent().line(end);
        }
    }

    fn method(&mut self, method: &Method<'a>) {
        self.out.blank_line().line(".method").flags(method.flags.bits(), METHOD_FLAGS);
        if let (Some(name), Some(descriptor)) = (self.text_at(method.name_index), self.text_at(method.descriptor_index))
        {
            let [_, name, descriptor] = self.names.member([self.class_name(), name, descriptor]);
            self.name_and_descriptor(&name, &descriptor);
        } else {
            self.by_index(method.name_index).by_index(method.descriptor_index);
        }
        self.out.indent();
        let mut table = Table::new(method.attributes);
        let code = self.take_if(&mut table, |code: &Code| code.bytecode.len() <= limits::CODE_LENGTH);
        self.method_attributes(method, &mut table);
        if let Some(code) = code {
            self.code(method, &code);
        }
        self.out.outdent().line(".end method");
    }

    fn method_attributes(&mut self, method: &Method<'a>, table: &mut Table<'a>) {
        if !table.is_all_taken() {
            self.class_list(".throws", self.take::<Exceptions>(table).unwrap_or_default().classes);
            self.signature_directive(table);
            let parameters = self.take_if(table, |all: &MethodParameters| !all.parameters.is_empty());
            for parameter in parameters.unwrap_or_default().parameters {
                self.out.line(".parameter").flags(parameter.flags, PARAMETER_FLAGS);
                if parameter.name != 0 {
                    self.name(parameter.name);
                }
            }
            self.markers_and_annotations(table);
            self.method_annotations(method, table);
            self.remaining_attributes(table);
        }
    }

    fn bootstrap(&mut self, position: usize) {
        let bootstrap = self.bootstraps[position].clone();
        self.out.blank_line().line(".bootstrap B").glue_number(position);
        self.handle(bootstrap.handle).out.indent();
        for argument in bootstrap.arguments {
            self.out.continued_line();
            self.loadable(argument, Expected::Anything);
        }
        self.out.outdent().line(".end bootstrap");
    }

    fn class_name(&self) -> &'a [u8] {
        self.class_at(self.class.class_index).unwrap_or_default()
    }
}
