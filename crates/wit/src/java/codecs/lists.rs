//! The methods that lift and lower lists and maps. A map crosses as a list of pairs.

use wit_parser::Type;

use super::Codecs;
use super::layout::Layout;
use crate::java::code::{Code, list};
use crate::shape::Shape;

/// The layout of one element.
struct Element {
    /// Its address in Java, given the variables `address` and `i`.
    address: String,
    size: usize,
    alignment: usize,
    /// The element itself, or a key and a value, each with its offset.
    parts: Vec<(Type, usize)>,
}

impl Codecs<'_, '_> {
    pub(super) fn write_lift_list(&mut self, code: &mut Code, name: &str, ty: Type) {
        let (file, element) = (self.file, self.element(ty));
        let parts = element.parts.iter();
        let parts = list(parts.map(|&(ty, offset)| self.load("call", Layout::Memory, ty, (&element.address, offset))));
        let (empty, add) = match (file.plan.shape(ty), file.plan.shape(element.parts[0].0)) {
            (Shape::Map(..), _) => (file.library("java.util.LinkedHashMap") + "<>()", format!("value.put({parts});")),
            (_, Shape::Primitive(primitive)) => (format!("{}[length]", primitive.java), format!("value[i] = {parts};")),
            _ => (file.library("java.util.ArrayList") + "<>(length)", format!("value.add({parts});")),
        };
        let class = file.ty(ty);
        code.gap();
        code.line(format!("private static {class} {name}({} call, int address, int length) {{", file.support("Call")));
        code.line(format!("{class} value = new {empty};"));
        code.line("for (int i = 0; i < length; i++) {");
        code.line(add);
        code.line("}");
        code.line("return value;");
        code.line("}");
    }

    /// A collection is copied first, so that no change to it can make it outgrow its memory.
    pub(super) fn write_lower_list(&mut self, code: &mut Code, name: &str, ty: Type) {
        let (file, element) = (self.file, self.element(ty));
        code.gap();
        code.line(format!("private static long {name}({} call, {} value) {{", file.support("Call"), file.ty(ty)));
        let mut copy =
            |source| code.line(format!("var elements = new {}<>({source});", file.library("java.util.ArrayList")));
        let (length, values): (_, &[&str]) = match (file.plan.shape(ty), file.plan.shape(element.parts[0].0)) {
            (Shape::Map(..), _) => {
                copy("value.entrySet()");
                ("elements.size()", &["elements.get(i).getKey()", "elements.get(i).getValue()"])
            }
            (_, Shape::Primitive(_)) => ("value.length", &["value[i]"]),
            _ => {
                copy("value");
                ("elements.size()", &["elements.get(i)"])
            }
        };
        code.line(format!("int length = {length};"));
        code.line(format!("int address = call.allocate(length, {}, {});", element.size, element.alignment));
        code.line("for (int i = 0; i < length; i++) {");
        for (&(ty, offset), value) in element.parts.iter().zip(values) {
            code.line(self.store("call", Layout::Memory, ty, (&element.address, offset), value));
        }
        code.line("}");
        code.line(format!("return {}.span(address, length);", self.abi()));
        code.line("}");
    }

    fn element(&self, list: Type) -> Element {
        let (plan, types) = (self.file.plan, self.file.plan.shape(list).parts());
        let whole = plan.sizes.record(&types);
        let (size, offsets) = (whole.size.size_wasm32(), Layout::Memory.offsets(plan, &types));
        let parts = types.into_iter().zip(offsets).collect();
        Element { address: format!("address + {size} * i"), size, alignment: whole.align.align_wasm32(), parts }
    }
}
