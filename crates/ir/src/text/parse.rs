//! Parses the declarations of a program.
//!
//! Declarations may refer to later ones, so the text is read in three rounds: the names and supertypes of classes, the
//! labels of everything else, and the rest. Indices follow the order of the text. The parser checks that every
//! reference resolves, but leaves the invariants of functions to [`crate::Function::check`].

use std::str::FromStr;

use rustc_hash::{FxHashMap, FxHashSet};

use super::literals::primitive_kind;
use super::parse_body::BodyParser;
use super::prelude::{add_array, add_class, empty_program, is_predeclared};
use super::reader::Reader;
use super::syntax::{Syntax, parse_entry};
use super::tokens::{LINE_END, ParseError, Result, Token, TokenKind, Tokens};
use crate::{
    ClassId, Constant, Counts, Dispatch, DispatchId, Fault, Field, FieldId, Hook, Import, Initializer, Kind, Method,
    MethodId, Object, ObjectId, Program, Reference, Role, Root, RootKind, Shape, SourceFile, StackLimit, Threads, Type,
};

impl FromStr for Program {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Program> {
        let mut parser = Parser::new(Tokens::new(text)?)?;
        let mut declarations = parser.find_declarations();
        parser.round(&mut declarations, Parser::declare_class)?;
        parser.round(&mut declarations, Parser::declare_other)?;
        parser.assign_slots();
        parser.round(&mut declarations, Parser::finish)?;
        parser.into_program()
    }
}

/// What a declaration has turned out to declare, in the rounds so far.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Unknown,
    Class(ClassId),
    Instantiated,
    Field(FieldId),
    Object(ObjectId),
    Dispatch(DispatchId),
    Method(MethodId),
}

struct Declaration {
    subject: Subject,
    /// The index of its first token that has not been read.
    at: usize,
}

/// The attributes of fields and methods that belong in [`Threads`], which may be declared after them.
#[derive(Default)]
struct ThreadAttributes<'t> {
    first: Option<Token<'t>>,
    volatile: FxHashSet<FieldId>,
    listeners: FxHashSet<MethodId>,
    locked: FxHashMap<MethodId, Vec<Reference>>,
    suspending: FxHashSet<MethodId>,
    resumable: FxHashMap<MethodId, u32>,
}

struct Parser<'t> {
    reader: Reader<'t>,
    program: Program,
    thread_attributes: ThreadAttributes<'t>,
}

impl<'t> Parser<'t> {
    fn new(tokens: Tokens<'t>) -> Result<Self> {
        let (mut reader, program) = (Reader::new(tokens), empty_program());
        let place = reader.place();
        for (id, class) in program.classes.iter() {
            match class.shape {
                Shape::Primitive(_) => {}
                Shape::Array { component, .. } => reader.arrays.declare(component, id, &place)?,
                Shape::Instance | Shape::Interface => {
                    reader.classes.declare((class.name.to_string(), 1), id, &place)?
                }
            }
        }
        Ok(Parser { reader, program, thread_attributes: ThreadAttributes::default() })
    }

    /// A declaration is one line, or goes on to the next `}` line if its first ends with `{`.
    fn find_declarations(&mut self) -> Vec<Declaration> {
        let (tokens, mut declarations) = (&mut self.reader.tokens, Vec::new());
        while !tokens.is_at_end() {
            declarations.push(Declaration { subject: Subject::Unknown, at: tokens.at });
            if tokens.skip_line().is("{") {
                while !tokens.is_at_end() && !tokens.skip_line().is("}") {}
            }
        }
        declarations
    }

    fn round(
        &mut self,
        declarations: &mut [Declaration],
        step: fn(&mut Self, Subject) -> Result<Subject>,
    ) -> Result<()> {
        for declaration in declarations {
            self.reader.tokens.at = declaration.at;
            *declaration = Declaration { subject: step(self, declaration.subject)?, at: self.reader.tokens.at };
        }
        Ok(())
    }

    fn eat(&mut self, text: &str) -> bool {
        self.reader.tokens.eat(text)
    }

    fn declare_class(&mut self, subject: Subject) -> Result<Subject> {
        let is_interface = self.eat("interface");
        if !is_interface && !self.eat("class") {
            return Ok(subject);
        }
        let (start, place) = (self.reader.tokens.at, self.reader.place());
        match self.reader.class() {
            Ok(class) if is_predeclared(class) => return Ok(Subject::Class(class)),
            Ok(_) => return Err(place.error("this class is declared twice")),
            Err(_) => self.reader.tokens.at = start,
        }
        let base = match self.reader.primitive() {
            Some(primitive) => primitive,
            None => {
                let label = self.reader.class_label()?;
                if !self.reader.tokens.peek().is("[") {
                    let class = self.new_class(&label.0, is_interface)?;
                    return self.reader.classes.declare(label, class, &place).map(|()| Subject::Class(class));
                }
                self.reader.classes.resolve(&label, &place)?
            }
        };
        self.new_array(base, &place).map(Subject::Class)
    }

    fn new_class(&mut self, name: &str, is_interface: bool) -> Result<ClassId> {
        let has_superclass = !is_interface && self.eat("extends");
        let superclass = if has_superclass { self.supertype(Shape::Instance)? } else { ClassId::OBJECT };
        let mut interfaces = Vec::new();
        while self.eat(if interfaces.is_empty() { "implements" } else { "," }) {
            interfaces.push(self.supertype(Shape::Interface)?);
        }
        let shape = if is_interface { Shape::Interface } else { Shape::Instance };
        Ok(add_class(&mut self.program, name, shape, Some(superclass), &interfaces))
    }

    fn supertype(&mut self, shape: Shape) -> Result<ClassId> {
        let (place, class) = (self.reader.place(), self.reader.class()?);
        let expected = if shape == Shape::Interface { "an interface" } else { "a class that can be extended" };
        if self.program[class].shape == shape { Ok(class) } else { Err(place.unexpected(expected)) }
    }

    /// Parses the brackets after `component`. Only the last pair makes a new class.
    fn new_array(&mut self, mut component: ClassId, place: &Token<'_>) -> Result<ClassId> {
        while self.reader.brackets()? && self.reader.tokens.peek().is("[") {
            component = self.reader.arrays.resolve(&component, place)?;
        }
        let kind = self.program[component].kind().ok_or_else(|| place.error("there are no arrays of `void`"))?;
        let array = add_array(&mut self.program, component, kind);
        self.reader.arrays.declare(component, array, place).map(|()| array)
    }

    fn declare_other(&mut self, subject: Subject) -> Result<Subject> {
        let place = self.reader.tokens.ahead(1).clone();
        Ok(if subject != Subject::Unknown {
            subject
        } else if self.eat("field") {
            Subject::Field(self.declare_field(false)?)
        } else if self.eat("static") {
            Subject::Field(self.declare_field(true)?)
        } else if self.eat("method") {
            Subject::Method(self.declare_method()?)
        } else if self.eat("object") {
            let label = self.reader.object_label()?;
            self.reader.tokens.expect(":")?;
            let object = Object { class: self.reader.class()?, fields: [].into(), data: [].into() };
            let object = self.program.heap.objects.push(object);
            self.reader.objects.declare(label, object, &place)?;
            Subject::Object(object)
        } else if self.eat("dispatch") {
            let (label, dispatch) = (self.reader.dispatch_label()?, self.program.dispatches.push(Dispatch::default()));
            self.reader.dispatches.declare(label, dispatch, &place)?;
            Subject::Dispatch(dispatch)
        } else if self.eat("instantiated") {
            self.instantiated()?;
            Subject::Instantiated
        } else {
            subject
        })
    }

    fn declare_field(&mut self, is_static: bool) -> Result<FieldId> {
        let (place, label) = (self.reader.place(), self.reader.member_label()?);
        self.reader.tokens.expect(":")?;
        let storage = self.reader.place();
        let is_keyword = storage.kind == TokenKind::Word && !self.reader.tokens.ahead(1).is("[");
        let (kind, ty) = match primitive_kind(&storage.text).filter(|_| is_keyword) {
            Some(kind) => self.reader.tokens.expect(kind.name()).map(|()| (kind, kind.ty()))?,
            None => (Kind::Reference, self.reader.ty()?),
        };
        if ty == Type::Void {
            return Err(storage.unexpected("the type of a field"));
        }
        let class = label.class;
        let field = self.program.fields.push(Field::new(class, &label.name, kind, ty));
        self.program.classes[class].fields.extend((!is_static).then_some(field));
        self.reader.fields.declare(label, field, &place).map(|()| field)
    }

    fn declare_method(&mut self) -> Result<MethodId> {
        let (place, label) = (self.reader.place(), self.reader.member_label()?);
        let method = self.program.methods.push(Method {
            class: label.class,
            name: label.name.as_str().into(),
            descriptor: label.descriptor.clone(),
            params: Vec::new(),
            result: Type::Void,
            body: None,
            import: None,
            role: Role::Ordinary,
        });
        self.reader.methods.declare(label, method, &place).map(|()| method)
    }

    fn instantiated(&mut self) -> Result<()> {
        if !self.program.numbered.is_empty() {
            return Err(self.reader.place().error("the instantiated classes are already listed"));
        }
        let (mut numbered, mut seen) = (Vec::new(), FxHashSet::default());
        while numbered.is_empty() || self.eat(",") {
            let (place, class) = (self.reader.place(), self.reader.class()?);
            if !seen.insert(class) {
                return Err(place.error("this class is listed twice"));
            }
            numbered.push(class);
        }
        self.program.assign_numbers(numbered);
        Ok(())
    }

    fn assign_slots(&mut self) {
        for class in self.program.classes.keys() {
            for (slot, field) in (0..).zip(self.program.instance_fields(class)) {
                self.program.fields[field].slot = Some(slot);
            }
        }
    }

    fn finish(&mut self, subject: Subject) -> Result<Subject> {
        match subject {
            Subject::Unknown => self.setting()?,
            Subject::Class(class) => self.class_attributes(class)?,
            Subject::Instantiated => {}
            Subject::Field(field) => self.field_attributes(field)?,
            Subject::Object(object) => self.object_contents(object)?,
            Subject::Dispatch(dispatch) => self.dispatch_targets(dispatch)?,
            Subject::Method(method) => self.method_definition(method)?,
        }
        self.reader.tokens.expect(LINE_END).map(|()| subject)
    }

    fn class_attributes(&mut self, class: ClassId) -> Result<()> {
        let (reader, class) = (&mut self.reader, &mut self.program.classes[class]);
        class.is_on_class_path = reader.tokens.eat("application");
        if reader.tokens.eat("mirror") {
            class.mirror = Some(reader.object()?);
        }
        if reader.tokens.eat("initializer") {
            let method = reader.method()?;
            reader.tokens.expect("started")?;
            class.initializer = Some(Initializer { method, started: reader.field()? });
        }
        Ok(())
    }

    fn field_attributes(&mut self, field: FieldId) -> Result<()> {
        if self.eat("=") {
            self.program.fields[field].value = self.constant_of(self.program[field].kind)?;
        }
        self.program.fields[field].is_mutable = !self.eat("immutable");
        self.program.fields[field].is_read = !self.eat("unread");
        self.program.fields[field].is_retaining = self.eat("retaining");
        if self.thread_attributes.eat("volatile", &mut self.reader) {
            self.thread_attributes.volatile.insert(field);
        }
        Ok(())
    }

    /// Parses a constant that a location of this kind can hold.
    fn constant_of(&mut self, kind: Kind) -> Result<Constant> {
        let (place, constant) = (self.reader.place(), self.reader.constant()?);
        let fits = self.program.heap.type_of(constant).erased() == kind.ty();
        if fits { Ok(constant) } else { Err(place.unexpected(&format!("a constant of the type `{}`", kind.name()))) }
    }

    fn object_contents(&mut self, id: ObjectId) -> Result<()> {
        let class = self.program.heap[id].class;
        let fields = self.program.instance_fields(class);
        let zeros = fields.iter().map(|&field| self.program[field].ty.zero());
        let mut object = Object { class, fields: zeros.collect(), data: [].into() };
        if let Some(kind) = self.program[class].element_kind() {
            ["=", "["].into_iter().try_for_each(|text| self.reader.tokens.expect(text))?;
            let mut elements = Vec::new();
            while self.reader.tokens.has_item("]", elements.is_empty())? {
                elements.push(self.constant_of(kind)?);
            }
            object.data = vec![0; elements.len() * kind.size()].into();
            elements.into_iter().enumerate().for_each(|(index, element)| object.set_element(kind, index, element));
        }
        let (has_fields, mut is_first) = (self.eat("{"), true);
        while has_fields && self.reader.tokens.has_item("}", std::mem::take(&mut is_first))? {
            let (place, field) = (self.reader.place(), self.reader.field()?);
            let slot = fields.iter().position(|&own| own == field);
            let slot = slot.ok_or_else(|| place.error("the object does not have this field"))?;
            self.reader.tokens.expect(":")?;
            object.fields[slot] = self.constant_of(self.program[field].kind)?;
        }
        self.program.heap[id] = object;
        Ok(())
    }

    fn dispatch_targets(&mut self, dispatch: DispatchId) -> Result<()> {
        self.reader.tokens.expect("{")?;
        let mut targets: Vec<(u32, MethodId)> = Vec::new();
        while self.reader.tokens.has_item("}", targets.is_empty())? {
            let (place, class) = (self.reader.place(), self.reader.class()?);
            let number = self.program[class].number.ok_or_else(|| place.error("this class is not instantiated"))?;
            if targets.last().is_some_and(|&(previous, _)| previous >= number) {
                return Err(place.error("the receivers must be in the order of `instantiated`"));
            }
            self.reader.tokens.expect(":")?;
            targets.push((number, self.reader.method()?));
        }
        self.program.dispatches[dispatch].targets = targets;
        Ok(())
    }

    fn method_definition(&mut self, id: MethodId) -> Result<()> {
        let Program { methods, heap, sources, .. } = &mut self.program;
        let (method, mut body) = (&mut methods[id], BodyParser::new(&mut self.reader, heap, id));
        method.params = body.signature()?;
        let reader = &mut *body.reader;
        method.result = if reader.tokens.eat(":") { reader.ty()? } else { Type::Void };
        let roles =
            [("cold", Role::Cold), ("kernel", Role::Kernel), ("dispatcher", Role::Dispatcher), ("loop", Role::Loop)];
        method.role = roles.into_iter().find(|(word, _)| reader.tokens.eat(word)).map_or(Role::Ordinary, |role| role.1);
        if reader.tokens.eat("import") {
            method.import = Some(parse_import(&mut reader.tokens)?);
        }
        if reader.tokens.eat("source") {
            let path = reader.tokens.optional_string();
            let module = if reader.tokens.eat("module") { Some(reader.tokens.string()?) } else { None };
            sources[id] = Some(SourceFile { path, module });
        }
        self.thread_attributes.parse_for_method(id, reader)?;
        let allocation_throws = reader.tokens.eat("allocation-throws");
        if allocation_throws || reader.tokens.peek().is("{") {
            reader.tokens.expect("{")?;
            method.body.insert(body.body()?).allocation_throws = allocation_throws;
        }
        Ok(())
    }

    /// Parses a declaration that has no label.
    fn setting(&mut self) -> Result<()> {
        let (reader, program) = (&mut self.reader, &mut self.program);
        if let Some(kind) = parse_root_kind(&mut reader.tokens)? {
            program.roots.push(Root { kind, method: reader.method()? });
        } else if reader.tokens.eat("fault") {
            let fault = Fault::parse(reader)?;
            program.faults[fault as usize] = Some(reader.method()?);
        } else if reader.tokens.eat("mirrors") {
            program.mirrors = Some(reader.object()?);
        } else if reader.tokens.eat("packed") {
            reader.tokens.expect("[")?;
            while reader.tokens.has_item("]", program.packed_data.is_empty())? {
                program.packed_data.push(reader.tokens.integer()?);
            }
        } else if reader.tokens.eat("exports-exceptions") {
            program.exports_exceptions = true;
        } else if reader.tokens.eat("stack-limit") {
            program.stack_limit = Some(StackLimit { bytes: reader.tokens.integer()?, thrower: reader.method()? });
        } else if reader.tokens.eat("counts") {
            let method = reader.method()?;
            program.profile.get_or_insert_default().methods[method] = Some(parse_counts(reader)?);
        } else if reader.tokens.eat("threads") {
            program.threads = Some(parse_threads(reader)?);
        } else {
            return Err(reader.tokens.peek().unexpected("a declaration"));
        }
        Ok(())
    }

    fn into_program(mut self) -> Result<Program> {
        let ThreadAttributes { first, volatile, listeners, locked, suspending, resumable } = self.thread_attributes;
        match (&mut self.program.threads, first) {
            (Some(threads), _) => {
                (threads.volatile, threads.listeners, threads.locked) = (volatile, listeners, locked);
                (threads.suspending, threads.resumable) = (suspending, resumable);
            }
            (None, Some(first)) => return Err(first.error("this attribute needs a `threads` declaration")),
            (None, None) => {}
        }
        Ok(self.program)
    }
}

impl<'t> ThreadAttributes<'t> {
    fn eat(&mut self, keyword: &str, reader: &mut Reader<'t>) -> bool {
        let (place, is_present) = (reader.place(), reader.tokens.eat(keyword));
        if is_present {
            self.first.get_or_insert(place);
        }
        is_present
    }

    fn parse_for_method(&mut self, method: MethodId, reader: &mut Reader<'t>) -> Result<()> {
        if self.eat("listener", reader) {
            self.listeners.insert(method);
        }
        if self.eat("locks", reader) {
            reader.tokens.expect("(")?;
            let locked = self.locked.entry(method).or_default();
            while reader.tokens.has_item(")", locked.is_empty())? {
                let (place, ty) = (reader.place(), reader.ty()?);
                locked.push(ty.reference().ok_or_else(|| place.unexpected("a reference type"))?);
            }
        }
        if self.eat("suspends", reader) {
            self.suspending.insert(method);
        }
        if self.eat("resumable", reader) {
            self.resumable.insert(method, reader.tokens.integer()?);
        }
        Ok(())
    }
}

fn parse_import(tokens: &mut Tokens<'_>) -> Result<Import> {
    let mut import = Import::new(&tokens.string()?, &tokens.string()?);
    if tokens.eat("code") {
        let (place, hex) = (tokens.peek().clone(), tokens.string()?);
        let bytes = (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok());
        import.code = Some(bytes.collect::<Option<_>>().ok_or_else(|| place.unexpected("bytes in hexadecimal"))?);
    }
    Ok(import)
}

/// `None` if the declaration is no root.
fn parse_root_kind(tokens: &mut Tokens<'_>) -> Result<Option<RootKind>> {
    Ok(Some(if tokens.eat("start") {
        RootKind::Start
    } else if tokens.eat("export") {
        RootKind::Export(tokens.string()?.into())
    } else if !tokens.eat("hook") {
        return Ok(None);
    } else if tokens.eat("heap") {
        RootKind::Runtime(Hook::Heap(tokens.string()?.into()))
    } else if tokens.eat("threads") {
        RootKind::Runtime(Hook::Threads)
    } else if tokens.eat("stack-overflow") {
        RootKind::Runtime(Hook::StackOverflow)
    } else {
        return Err(tokens.peek().unexpected("`heap`, `threads` or `stack-overflow`"));
    }))
}

fn parse_counts(reader: &mut Reader<'_>) -> Result<Counts> {
    let mut counts = Counts { calls: reader.tokens.integer()?, ..Counts::default() };
    reader.tokens.expect("[")?;
    while reader.tokens.has_item("]", counts.steps.is_empty() && counts.receivers.is_empty())? {
        let offset = reader.tokens.integer()?;
        if reader.tokens.eat(":") {
            counts.steps.push((offset, reader.tokens.integer()?));
        } else {
            let class = reader.class()?;
            reader.tokens.expect(":")?;
            counts.receivers.push((offset, class, reader.tokens.integer()?));
        }
    }
    Ok(counts)
}

fn parse_threads(reader: &mut Reader<'_>) -> Result<Threads> {
    let is_stressed = reader.tokens.eat("stressed");
    ["{", LINE_END].into_iter().try_for_each(|text| reader.tokens.expect(text))?;
    let threads = Threads {
        switching: parse_entry("switching", reader)?,
        first_root: parse_entry("first_root", reader)?,
        suspend: parse_entry("suspend", reader)?,
        resume: parse_entry("resume", reader)?,
        holds: parse_entry("holds", reader)?,
        locking: Syntax::parse(reader)?,
        entries: Syntax::parse(reader)?,
        frames: Syntax::parse(reader)?,
        is_stressed,
        volatile: FxHashSet::default(),
        listeners: FxHashSet::default(),
        locked: FxHashMap::default(),
        suspending: FxHashSet::default(),
        resumable: FxHashMap::default(),
    };
    reader.tokens.expect("}").map(|()| threads)
}
