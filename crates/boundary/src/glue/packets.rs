//! The code that copies values: for each type, a *codec* that writes it to a packet, and one that reads it from one.
//!
//! The runtime's `PacketWriter` describes packets, and the loader's `codecs.mjs` has JavaScript's codecs. A primitive is
//! one or two words. A string is its length, an enum its index and a variant its index and itself, or else -1 for
//! null. A box, record or container is a word that says whether it is there, and then its parts, which for a container
//! come after their number. Anything else is an object in the packet's queue, and so is the handle of a record.

use cortado_abi::{self as abi, NO_ARG_CONSTRUCTOR, containers, packet_reader as reader, packet_writer as writer};
use cortado_front::{Emitter, Invocation};
use cortado_ir::api::{Copied, Form, Slot};
use cortado_ir::{Binary, ClassId, Condition, Edge, Exit, ExitKind, Kind, MethodId, Op, Switch, Type, Value};
use cortado_universe::{Error, Fallible, Source};

use super::Glue;
use crate::exports::Direction;
use crate::function_type::FunctionType;
use crate::generics::Generic;
use crate::layouts::{Layout, is_compound, simple_name, tag_of};

/// In place of the word that says that a record is there: it is in the queue.
const QUEUED: i32 = 2;

/// A part of a value, with its codec for one direction.
#[derive(Clone, Copy)]
struct Part {
    class: ClassId,
    codec: MethodId,
}

impl Glue<'_, '_> {
    /// Defines the codec of a copied type and those of its parts, and describes the type.
    pub(super) fn copy(&mut self, ty: &Generic, index: usize, layout: Layout, way: Direction) -> Result<Form, Error> {
        // A part may have this type again, so the codec exists before its code does.
        let codec = self.declare_codec(ty.class, index, way)?;
        let (mut parts, mut slots) = (Vec::new(), Vec::new());
        for part in layout.parts(ty) {
            let index = self.cross_within_packet(part.clone(), way)?;
            parts.push(Part { class: part.class, codec: self.codec(part.class, index, way)? });
            slots.push(self.slot_at(index, &part));
        }
        if way == Direction::In && matches!(layout, Layout::Record { .. }) {
            self.export_test(ty.class, index)?;
        }
        let (class, copied) = (ty.class, self.describe_copy(ty, index, &layout, slots)?);
        self.universe.methods[codec].source = self.recipes.source(move |emitter| match way {
            Direction::Out => write(emitter, class, &layout, &parts),
            Direction::In => read(emitter, class, &layout, &parts),
        });
        Ok(Form::Copied(copied))
    }

    /// Exports `get#TYPE(value)`, which gives a full `PacketWriter`, or else `new#TYPE(reader)`.
    pub(super) fn export_packing(&mut self, class: ClassId, index: usize, way: Direction) -> Result<(), Error> {
        let codec = self.codec(class, index, way)?;
        self.exports.has_packets = true;
        self.cross(ClassId::array_of(Kind::Int).into(), way)?;
        self.cross_named(abi::string::CLASS, way)?;
        if way == Direction::In {
            self.export_known("reader#", reader::CREATE)?;
            self.export_known("addObject#", reader::ADD_OBJECT)?;
            self.export_known("refusedAt#", reader::REFUSED_AT)?;
            let function_type = FunctionType::method(self.universe.class(reader::CLASS)?, &[], class);
            return self.export_value(&format!("new#{index}"), function_type, move |emitter, args| {
                Ok(emitter.call_static(codec, args))
            });
        }
        self.export_known("words#", writer::FINISH)?;
        self.export_known("takeObject#", writer::TAKE_OBJECT)?;
        let function_type = FunctionType::method(class, &[], self.universe.class(writer::CLASS)?);
        self.export_value(&format!("get#{index}"), function_type, move |emitter, args| {
            let packet = emitter.call_known(writer::CREATE, &[])?;
            emitter.call_static(codec, &[packet, args[0]]);
            Ok(packet)
        })
    }

    fn describe_copy(
        &mut self,
        ty: &Generic,
        index: usize,
        layout: &Layout,
        mut slots: Vec<Slot>,
    ) -> Result<Copied, Error> {
        let universe = &mut *self.universe;
        let pair = |slots: &[Slot]| [slots[0].clone(), slots[1].clone()];
        Ok(match layout {
            Layout::Record { components, .. } => {
                slots.iter_mut().zip(components).for_each(|(slot, it)| slot.name = Some(it.name.clone()));
                self.exports.accessors.insert(index, components.iter().map(|it| it.accessor).collect());
                Copied::Record { tag: tag_of(universe, ty.class, layout)?, components: slots }
            }
            Layout::Enum(constants) => {
                Copied::Enum(constants.iter().map(|&constant| universe.program[constant].name.to_string()).collect())
            }
            Layout::Union(variants) => {
                slots.iter_mut().zip(variants).for_each(|(slot, it)| slot.name = Some(simple_name(universe, it.class)));
                Copied::Union(slots)
            }
            Layout::Array | Layout::Collection(_) => {
                let set = universe.class(abi::set::CLASS)?;
                if universe.program.is_subtype(ty.class, set) {
                    Copied::Set(slots.remove(0))
                } else {
                    Copied::List(slots.remove(0))
                }
            }
            Layout::Map(_) if is_compound(universe, &ty.argument(0))? => Copied::Entries(pair(&slots)),
            Layout::Map(_) => Copied::Map(pair(&slots)),
            Layout::Entry => Copied::Entry(pair(&slots)),
            Layout::Optional { .. } => Copied::Optional(slots.remove(0)),
            Layout::Text { .. } if &*universe.program[ty.class].name == abi::big_integer::CLASS => Copied::BigInteger,
            Layout::Text { .. } => Copied::Text,
        })
    }

    /// The codec of a type that crosses in this direction. One that has none yet is not copied, and so has no parts.
    fn codec(&mut self, class: ClassId, index: usize, way: Direction) -> Result<MethodId, Error> {
        if let Some(&codec) = self.exports.codecs.get(&(index, way)) {
            return Ok(codec);
        }
        let (codec, form) = (self.declare_codec(class, index, way)?, self.exports.api.types[index].form.clone());
        self.universe.methods[codec].source = self.recipes.source(move |emitter| match way {
            Direction::Out => write_leaf(emitter, class, &form),
            Direction::In => read_leaf(emitter, class, &form),
        });
        Ok(codec)
    }

    fn declare_codec(&mut self, class: ClassId, index: usize, way: Direction) -> Result<MethodId, Error> {
        let (verb, params, result) = match way {
            Direction::Out => ("write", vec![self.universe.class(writer::CLASS)?, class], ClassId::VOID),
            Direction::In => ("read", vec![self.universe.class(reader::CLASS)?], class),
        };
        let name = format!("{verb}#{index}");
        let codec = FunctionType::function(&params, result).define(self.universe, &name, Source::Absent)?;
        self.exports.codecs.insert((index, way), codec);
        Ok(codec)
    }
}

fn write_leaf(emitter: &mut Emitter<'_, '_>, class: ClassId, form: &Form) -> Fallible<()> {
    let (packet, value) = (emitter.params()[0], emitter.params()[1]);
    let (put, value) = match *form {
        Form::Primitive(kind) | Form::Boxed(kind) => {
            if matches!(form, Form::Boxed(_)) {
                let is_present = emitter.call_known(writer::PUT_PRESENCE, &[packet, value])?;
                return_unless(emitter, is_present, None);
            }
            let (stored, put, _) = words_of(kind);
            let value = emitter.adapt(value, class, ClassId::of(kind))?;
            (put, emitter.convert(value, stored))
        }
        Form::String(_) => {
            let string = emitter.universe.class(abi::string::CLASS)?;
            (writer::PUT_STRING, emitter.adapt(value, class, string)?)
        }
        _ => (writer::PUT_OBJECT, value),
    };
    emitter.call_known(put, &[packet, value])?;
    emitter.exit(Exit::ret(None));
    Ok(())
}

fn read_leaf(emitter: &mut Emitter<'_, '_>, class: ClassId, form: &Form) -> Fallible<()> {
    let packet = emitter.params()[0];
    let (value, ty) = match *form {
        Form::Primitive(kind) | Form::Boxed(kind) => {
            if matches!(form, Form::Boxed(_)) {
                return_if_absent(emitter, packet)?;
            }
            let stored = emitter.call_known(words_of(kind).2, &[packet])?;
            (emitter.convert(stored, kind), ClassId::of(kind))
        }
        Form::String(_) => (emitter.call_known(reader::GET_STRING, &[packet])?, class),
        _ => (emitter.call_known(reader::GET_OBJECT, &[packet])?, ClassId::OBJECT),
    };
    emitter.return_as(value, ty, class)
}

/// The kind that a primitive has in a packet, and the methods that write and read that.
fn words_of(kind: Kind) -> (Kind, abi::MethodName, abi::MethodName) {
    match kind {
        Kind::Long => (Kind::Long, writer::PUT_LONG, reader::GET_LONG),
        Kind::Float | Kind::Double => (Kind::Double, writer::PUT_DOUBLE, reader::GET_DOUBLE),
        _ => (Kind::Int, writer::PUT_INT, reader::GET_INT),
    }
}

fn write(emitter: &mut Emitter<'_, '_>, class: ClassId, layout: &Layout, parts: &[Part]) -> Fallible<()> {
    let (packet, value) = (emitter.params()[0], emitter.params()[1]);
    match layout {
        Layout::Enum(constants) => {
            // A tool may have reordered the fields, so the ordinal serves only for a constant that is not yet stored.
            for (index, &field) in (0..).zip(constants) {
                let constant = emitter.get(field, None);
                let is_same = emitter.compare(Condition::Eq, value, constant);
                let (found, others) = emitter.branch(is_same);
                emitter.block = found;
                put_int(emitter, index)?;
                emitter.exit(Exit::ret(None));
                emitter.block = others;
            }
            emitter.call_known(writer::PUT_CONSTANT, &[packet, value])?;
        }
        Layout::Optional { open, .. } => {
            let content = emitter.call_known(*open, &[value])?;
            write_part(emitter, parts[0], content)?;
        }
        &Layout::Text { print, .. } => {
            let is_present = emitter.call_known(writer::PUT_PRESENCE, &[packet, value])?;
            return_unless(emitter, is_present, None);
            let text = emitter.invoke(print, Invocation::Virtual(class), &[value])?;
            emitter.call_known(writer::PUT_STRING, &[packet, text])?;
        }
        Layout::Union(_) => {
            for (index, &variant) in (0..).zip(parts) {
                let is_variant = emitter.emit(Op::InstanceOf(variant.class), &[value], Type::Int);
                let (found, others) = emitter.branch(is_variant);
                emitter.block = found;
                put_int(emitter, index)?;
                write_part(emitter, variant, value)?;
                emitter.exit(Exit::ret(None));
                emitter.block = others;
            }
            put_int(emitter, -1)?;
        }
        Layout::Record { .. } | Layout::Array | Layout::Collection(_) | Layout::Map(_) | Layout::Entry => {
            let has_entered = emitter.call_known(writer::ENTER, &[packet, value])?;
            return_unless(emitter, has_entered, None);
            write_contents(emitter, class, layout, parts)?;
            emitter.call_known(writer::LEAVE, &[packet])?;
        }
    }
    emitter.exit(Exit::ret(None));
    Ok(())
}

fn write_contents(emitter: &mut Emitter<'_, '_>, class: ClassId, layout: &Layout, parts: &[Part]) -> Fallible<()> {
    let (packet, value) = (emitter.params()[0], emitter.params()[1]);
    let items = match layout {
        Layout::Record { components, .. } => {
            return components.iter().zip(parts).try_for_each(|(component, &part)| {
                let value = emitter.invoke(component.accessor, Invocation::Virtual(class), &[value])?;
                write_part(emitter, part, value)
            });
        }
        Layout::Collection(_) => emitter.call_known(containers::ITEMS_OF_COLLECTION, &[value])?,
        Layout::Map(_) => emitter.call_known(containers::ITEMS_OF_MAP, &[value])?,
        Layout::Entry => emitter.call_known(containers::ITEMS_OF_ENTRY, &[value])?,
        _ => value,
    };
    emitter.require_non_null(items);
    let elements = emitter.elements(Kind::Reference, items);
    let count = emitter.emit(Op::Length, &[elements], Type::Int);
    emitter.call_known(writer::PUT_INT, &[packet, count])?;
    for_each_item(emitter, count, parts, |emitter, part, index| {
        let elements = emitter.elements(Kind::Reference, items);
        let item = emitter.emit(Op::GetElement(Kind::Reference), &[elements, index], Type::OBJECT);
        write_part(emitter, part, item)
    })
}

/// A reference is cast, since only its erased type is certain.
fn write_part(emitter: &mut Emitter<'_, '_>, part: Part, mut value: Value) -> Fallible<()> {
    if emitter.ty(value).is_reference() {
        value = emitter.cast(value, part.class)?;
    }
    let packet = emitter.params()[0];
    emitter.call_static(part.codec, &[packet, value]);
    Ok(())
}

fn put_int(emitter: &mut Emitter<'_, '_>, value: i32) -> Fallible<()> {
    let args = [emitter.params()[0], emitter.int(value)];
    emitter.call_known(writer::PUT_INT, &args)?;
    Ok(())
}

fn read(emitter: &mut Emitter<'_, '_>, class: ClassId, layout: &Layout, parts: &[Part]) -> Fallible<()> {
    let packet = emitter.params()[0];
    let value = match layout {
        Layout::Enum(constants) => return choose(emitter, constants, |emitter, &field| emitter.get(field, None)),
        Layout::Union(_) => return choose(emitter, parts, |emitter, it| emitter.call_static(it.codec, &[packet])),
        Layout::Optional { make, .. } => {
            let content = emitter.call_static(parts[0].codec, &[packet]);
            emitter.call_known(*make, &[content])?
        }
        &Layout::Text { parse, .. } => {
            return_if_absent(emitter, packet)?;
            let text = emitter.call_known(reader::START_PARSING, &[packet])?;
            let value = emitter.call_static(parse, &[text]);
            emitter.call_known(reader::END_PARSING, &[packet])?;
            value
        }
        &Layout::Record { constructor, .. } => {
            let (presence, null) = (emitter.call_known(reader::GET_INT, &[packet])?, emitter.null());
            return_unless(emitter, presence, Some(null));
            let queued = emitter.int(QUEUED);
            let is_queued = emitter.compare(Condition::Eq, presence, queued);
            let (handle, copy) = emitter.branch(is_queued);
            emitter.block = handle;
            let object = emitter.call_known(reader::GET_OBJECT, &[packet])?;
            emitter.return_as(object, ClassId::OBJECT, class)?;
            emitter.block = copy;
            let args: Vec<Value> = parts.iter().map(|part| emitter.call_static(part.codec, &[packet])).collect();
            emitter.invoke(constructor, Invocation::New(class), &args)?
        }
        Layout::Array => read_items(emitter, class, parts)?,
        Layout::Entry => {
            let items = read_items(emitter, ClassId::array_of(Kind::Reference), parts)?;
            emitter.call_known(containers::ENTRY_OF, &[items])?
        }
        &Layout::Collection(made) | &Layout::Map(made) => {
            let start = emitter.call_known(reader::POSITION, &[packet])?;
            let items = read_items(emitter, ClassId::array_of(Kind::Reference), parts)?;
            let container = new_container(emitter, made, parts[0].class)?;
            let (is_map, set) = (matches!(layout, Layout::Map(_)), emitter.universe.class(abi::set::CLASS)?);
            let fill = if is_map { containers::FILL_MAP } else { containers::FILL_COLLECTION };
            let are_distinct = emitter.call_known(fill, &[container, items])?;
            if is_map || emitter.universe.program.is_subtype(made, set) {
                emitter.call_known(reader::REQUIRE_DISTINCT, &[packet, are_distinct, start])?;
            }
            container
        }
    };
    emitter.ret(value);
    Ok(())
}

/// Reads the items of a container into a new array of the class `array`, or returns null if there is no container.
fn read_items(emitter: &mut Emitter<'_, '_>, array: ClassId, parts: &[Part]) -> Fallible<Value> {
    let packet = emitter.params()[0];
    return_if_absent(emitter, packet)?;
    let count = emitter.call_known(reader::GET_INT, &[packet])?;
    let items = emitter.new_array(array, count)?;
    for_each_item(emitter, count, parts, |emitter, part, index| {
        let item = emitter.call_static(part.codec, &[packet]);
        let elements = emitter.elements(Kind::Reference, items);
        emitter.effect(Op::SetElement(Kind::Reference), &[elements, index, item]);
        Ok(())
    })?;
    Ok(items)
}

fn new_container(emitter: &mut Emitter<'_, '_>, class: ClassId, key: ClassId) -> Fallible<Value> {
    let (signature, args) = match &*emitter.universe.program[class].name {
        abi::enum_set::CLASS => (abi::enum_set::NONE_OF.signature(), vec![emitter.mirror(key)?]),
        abi::enum_map::CLASS => (abi::enum_map::NEW.signature(), vec![emitter.mirror(key)?]),
        _ => (NO_ARG_CONSTRUCTOR, Vec::new()),
    };
    let maker = emitter.universe.find_method(class, signature)?;
    emitter.invoke(maker, Invocation::New(class), &args)
}

/// Reads an index, and returns the value that `make` gives for that choice, or null for -1.
fn choose<'e, 'a, T>(
    emitter: &mut Emitter<'e, 'a>,
    choices: &[T],
    make: impl Fn(&mut Emitter<'e, 'a>, &T) -> Value,
) -> Fallible<()> {
    let packet = emitter.params()[0];
    let index = emitter.call_known(reader::GET_INT, &[packet])?;
    let one = emitter.int(1);
    let case = emitter.binary(Binary::Add, index, one);
    let blocks: Vec<_> = (0..=choices.len()).map(|_| emitter.function.add_block()).collect();
    emitter.exit(Exit {
        kind: ExitKind::Switch(Switch::by_index(blocks.len())),
        arg: Some(case),
        edges: blocks.iter().map(|&block| block.into()).collect(),
    });
    for (block, choice) in blocks.into_iter().zip([None].into_iter().chain(choices.iter().map(Some))) {
        emitter.block = block;
        let value = match choice {
            Some(choice) => make(emitter, choice),
            None => emitter.null(),
        };
        emitter.ret(value);
    }
    Ok(())
}

/// Emits a loop over `count` items, which have the types of `parts` in turn.
fn for_each_item<'e, 'a>(
    emitter: &mut Emitter<'e, 'a>,
    count: Value,
    parts: &[Part],
    step: impl Fn(&mut Emitter<'e, 'a>, Part, Value) -> Fallible<()>,
) -> Fallible<()> {
    let (header, zero, one) = (emitter.function.add_block(), emitter.int(0), emitter.int(1));
    let mut index = emitter.function.add_param(header, Type::Int);
    emitter.exit(Exit::jump(Edge::new(header, &[zero])));
    emitter.block = header;
    let goes_on = emitter.compare(Condition::Lt, index, count);
    let (body, done) = emitter.branch(goes_on);
    emitter.block = body;
    for &part in parts {
        step(emitter, part, index)?;
        index = emitter.binary(Binary::Add, index, one);
    }
    emitter.exit(Exit::jump(Edge::new(header, &[index])));
    emitter.block = done;
    Ok(())
}

fn return_if_absent(emitter: &mut Emitter<'_, '_>, packet: Value) -> Fallible<()> {
    let (is_present, null) = (emitter.call_known(reader::GET_INT, &[packet])?, emitter.null());
    return_unless(emitter, is_present, Some(null));
    Ok(())
}

fn return_unless(emitter: &mut Emitter<'_, '_>, condition: Value, result: Option<Value>) {
    let (rest, leaving) = emitter.branch(condition);
    emitter.block = leaving;
    emitter.exit(Exit::ret(result));
    emitter.block = rest;
}
