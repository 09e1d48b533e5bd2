//! The methods that load and store records, tuples, variants, options and results.

use wit_parser::{Int, Type};

use super::Codecs;
use super::layout::Layout;
use crate::java::code::{Code, list};
use crate::java::values::{case_names, component_names};
use crate::shape::Shape;

/// A case of a variant, an option or a result. Its expressions speak of the variable `value`.
struct Case {
    ty: Option<Type>,
    /// Whether the value is of this case.
    test: String,
    /// The payload, after the test.
    payload: String,
    /// What makes a value from the payload.
    maker: String,
    /// The argument of the maker if there is no payload.
    nothing: &'static str,
}

impl Codecs<'_, '_> {
    pub(super) fn write_load(&mut self, code: &mut Code, name: &str, layout: Layout, ty: Type) {
        let (file, shape) = (self.file, self.file.plan.shape(ty));
        code.gap();
        code.line(format!("private static {} {name}({} call, int address) {{", file.ty(ty), file.support("Call")));
        if let Some((tag, cases)) = self.cases(shape) {
            let (accessor, offset) = layout.variant(file.plan, tag, &cases.iter().map(|it| it.ty).collect::<Vec<_>>());
            code.line(format!("return switch ({}.get{accessor}(address)) {{", self.abi()));
            for (index, case) in cases.iter().enumerate() {
                let label = if index + 1 < cases.len() { format!("case {index}") } else { "default".to_owned() };
                let payload = case.ty.map(|ty| self.load("call", layout, ty, ("address", offset)));
                code.line(format!("{label} -> {}({});", case.maker, payload.as_deref().unwrap_or(case.nothing)));
            }
            code.line("};");
        } else {
            let types = shape.parts();
            let class = match shape {
                Shape::Record(id, _) => file.class_of(id),
                _ => file.name(&file.plan.tuples[&types.len()]) + "<>",
            };
            let fields = types.iter().zip(layout.offsets(file.plan, &types));
            let fields = list(fields.map(|(&ty, offset)| self.load("call", layout, ty, ("address", offset))));
            code.line(format!("return new {class}({fields});"));
        }
        code.line("}");
    }

    pub(super) fn write_store(&mut self, code: &mut Code, name: &str, layout: Layout, ty: Type) {
        let (file, shape) = (self.file, self.file.plan.shape(ty));
        let params = [format!("{} call", file.support("Call")), "int address".to_owned(), file.ty(ty) + " value"];
        code.gap();
        code.line(format!("private static void {name}({}) {{", list(params)));
        if let Some((tag, cases)) = self.cases(shape) {
            let (accessor, offset) = layout.variant(file.plan, tag, &cases.iter().map(|it| it.ty).collect::<Vec<_>>());
            // A chain of `else if` would overflow javac's stack for a large variant.
            for (index, case) in cases.iter().enumerate() {
                code.line(format!("if ({}) {{", case.test));
                code.line(format!("{}.put{accessor}(address, {index});", self.abi()));
                if let Some(ty) = case.ty {
                    code.line(self.store("call", layout, ty, ("address", offset), &case.payload));
                }
                code.line("return;");
                code.line("}");
            }
            if let Shape::Variant(id, _) = shape {
                let exception = file.library("java.lang.NullPointerException");
                code.line(format!("throw new {exception}(\"the {} is null\");", file.plan.classes[&id].name));
            }
        } else {
            let types = shape.parts();
            let names = match shape {
                Shape::Record(_, record) => component_names(record),
                _ => (0..types.len()).map(|index| format!("f{index}")).collect(),
            };
            for ((&ty, offset), name) in types.iter().zip(layout.offsets(file.plan, &types)).zip(names) {
                code.line(self.store("call", layout, ty, ("address", offset), &format!("value.{name}()")));
            }
        }
        code.line("}");
    }

    /// The type of the discriminant, and the cases in its order; `None` for a record or a tuple.
    fn cases(&self, shape: Shape<'_>) -> Option<(Int, Vec<Case>)> {
        let file = self.file;
        let case = |ty, test: &str, payload: &str, maker, nothing| Case {
            ty,
            test: test.to_owned(),
            payload: payload.to_owned(),
            maker,
            nothing,
        };
        Some(match shape {
            Shape::Option(ty) => {
                let class = file.library("java.util.Optional");
                let none = case(None, "value.isEmpty()", "", format!("{class}.empty"), "");
                (Int::U8, vec![none, case(Some(ty), "value.isPresent()", "value.get()", format!("{class}.of"), "")])
            }
            Shape::Result(ok, error) => {
                let class = file.support("Result");
                let ok = case(ok, "value.isOk()", "value.value()", format!("{class}.ok"), "null");
                (Int::U8, vec![ok, case(error, "!value.isOk()", "value.error()", format!("{class}.err"), "null")])
            }
            Shape::Variant(id, variant) => {
                let cases = variant.cases.iter().zip(case_names(&file.plan.classes[&id], variant)).map(|(it, name)| {
                    let class = format!("{}.{name}", file.class_of(id));
                    let test = format!("value instanceof {class}{}", if it.ty.is_some() { " payload" } else { "" });
                    case(it.ty, &test, "payload.value()", format!("new {class}"), "")
                });
                (variant.tag(), cases.collect())
            }
            _ => return None,
        })
    }
}
