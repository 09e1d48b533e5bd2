//! Classes, their members and their initialisers.

use super::types::{Base, INT, ROOT, Type};
use super::{Class, Generator, LAST_LINE, Method, Scope, Variable};

/// What every program has. `in` hides a value from the analysis, which keeps one fact for each parameter.
const SUPPORT: &str = "static long sum;
static void see(long value) { sum = sum * 31 + value; }
static void see(double value) { see(Double.doubleToLongBits(value)); }
static void see(boolean value) { see(value ? 1 : 2); }
static void see(Object value) {
if (value instanceof String text) see(text.hashCode());
else if (value instanceof int[] ints) for (int each : ints) see(each);
else if (value instanceof Object[] objects) see(objects.length);
else if (value instanceof K0 object) see(object.tag());
else if (value instanceof Throwable thrown) see(thrown.getClass().getName());
else see(value == null);
}
static void show(String place) { System.out.println(place + ' ' + sum); }
static int in(int value) { return value; }
interface Fn { int apply(int value); }
static int repeat(Fn step, int value) {
for (int i = value & 3; i > 0; i--) value += step.apply(value);
return value;
}
static int descend(int depth, int value) {
return depth <= 0 ? value : descend(depth - 1, value * 3) ^ descend(depth - 2, 999 / (value & 15) + 1);
}
static final class Pair {
final int first;
final byte second;
Pair(int first, int second) { this.first = first; this.second = (byte) second; }
}
static class Oops extends RuntimeException {
final int code;
Oops(int code) { this.code = code; }
}
";

impl Generator {
    pub(super) fn program(&mut self, seed: u64) -> String {
        self.plan_classes();
        let holders: Vec<String> = (0..self.rng.usize(1..4)).map(|index| format!("H{index}")).collect();
        let statics: Vec<_> = holders.iter().map(|holder| self.plan_statics(holder)).collect();

        // The bodies of the classes, then that of `Shape`.
        let mut bodies = vec![String::new(); self.classes.len() + 1];
        self.virtual_method(&mut bodies, false);
        for (class, body) in bodies.iter_mut().enumerate().take(self.classes.len()) {
            *body += &self.constructor(class);
        }
        let mut methods = String::new();
        for _ in 0..self.rng.usize(2..6) {
            if self.chance(35) { self.virtual_method(&mut bodies, true) } else { methods += &self.static_method() }
        }

        let mut text = format!("public class P{seed} {{\n{SUPPORT}");
        let side_effect = self.occasional_initializer("Shape", |body| {
            format!("int READY = ((Fn) ready -> {{\n{body}return ready;\n}}).apply(1);\n")
        });
        text += &format!("interface Shape {{\n{side_effect}{}}}\n", bodies.pop().unwrap_or_default());
        text.extend(bodies.iter().enumerate().map(|(class, body)| self.class(class, body)));
        text.extend(statics.iter().enumerate().map(|(index, fields)| self.holder(index, fields)));
        format!("{text}{methods}{}}}\n", self.main())
    }

    fn plan_classes(&mut self) {
        let count = self.rng.usize(2..6);
        for index in 0..count {
            let (parent, is_shape) = ((index > 0).then(|| self.rng.usize(..index)), index == 1 || self.chance(25));
            self.classes.push(Class { parent, is_shape, fields: Vec::new(), parameter: INT });
        }
        for index in 0..count {
            self.classes[index].parameter = self.primitive_type();
            self.classes[index].fields = (0..self.rng.usize(1..4)).map(|_| self.field("f")).collect();
        }
    }

    fn field(&mut self, prefix: &str) -> Variable {
        Variable { name: self.name(prefix), ty: self.any_type(), is_final: self.chance(30) }
    }

    fn plan_statics(&mut self, holder: &str) -> Vec<Variable> {
        let fields: Vec<Variable> = (0..self.rng.usize(2..5)).map(|_| self.field("s")).collect();
        let qualified = fields.iter().map(|field| Variable { name: format!("{holder}.{}", field.name), ..*field });
        self.statics.extend(qualified);
        fields
    }

    fn begin(&mut self, this: Option<Type>) {
        self.scope = Scope { repeats: 1, may_construct: true, ..Scope::default() };
        // The cast keeps javac from refusing to read a final field early.
        self.scope.locals.extend(this.map(|ty| Variable { name: format!("(({ty}) this)"), ty, is_final: true }));
    }

    fn signature(&mut self, receiver: Option<Type>) -> Method {
        let parameters = (0..self.rng.usize(..4)).map(|_| self.any_type()).collect();
        Method { name: self.name("m"), receiver, parameters, result: self.any_type(), cost: 1 }
    }

    /// One implementation of `method`, in the scope that has been begun.
    fn implement(&mut self, modifiers: &str, method: &mut Method, depth: u32) -> String {
        self.scope.result = Some(method.result);
        let parameters: Vec<String> =
            method.parameters.iter().map(|&ty| format!("{ty} {}", self.declare(ty, false))).collect();
        let count = self.rng.u32(..2 * depth);
        let body: String = (0..count).map(|_| self.shielded_statement(depth, 25)).collect();
        let result = self.expression(method.result, depth);
        method.cost = method.cost.max(self.scope.cost);
        let Method { name, result: ty, .. } = method;
        format!("{modifiers} {ty} {name}({}) {{\n{body}return {result};\n}}\n", parameters.join(", "))
    }

    fn static_method(&mut self) -> String {
        let mut method = self.signature(None);
        self.begin(None);
        let modifiers = if self.chance(10) { "static synchronized" } else { "static" };
        let text = self.implement(modifiers, &mut method, 2);
        self.methods.push(method);
        text
    }

    /// A method of `K0` or a default method of `Shape`, and some overrides.
    fn virtual_method(&mut self, bodies: &mut [String], may_construct: bool) {
        let owner = if may_construct && self.chance(50) { Type::of(Base::Interface) } else { ROOT };
        let mut method = self.signature(Some(owner));
        for (index, body) in bodies.iter_mut().enumerate() {
            let this = Type::of(if index < self.classes.len() { Base::Class(index) } else { Base::Interface });
            if this == owner || self.is_subtype(this, owner) && self.chance(55) {
                self.begin(Some(this));
                (self.scope.may_construct, self.scope.is_leaf) = (may_construct, !may_construct);
                *body +=
                    &self.implement(if this.base == Base::Interface { "default" } else { "public" }, &mut method, 1);
            }
        }
        self.methods.push(method);
    }

    /// The only constructor of a class. Half of them use `this`, and may leak it, before the fields are set.
    fn constructor(&mut self, class: usize) -> String {
        let Class { parent, parameter, ref fields, .. } = self.classes[class];
        let fields = fields.clone();
        let is_plain = self.chance(50);
        self.begin(None);
        (self.scope.may_construct, self.scope.is_leaf) = (false, true);
        self.scope.confined_to = is_plain.then(String::new);
        let mut text = format!("K{class}({parameter} {}) {{\n", self.declare(parameter, false));
        if let Some(parent) = parent {
            text += &format!("super({});\n", self.expression(self.classes[parent].parameter, 1));
        }
        let this = Type::of(Base::Class(class));
        let this = Variable { name: format!("(({this}) this)"), ty: this, is_final: true };
        self.scope.locals.extend((!is_plain).then_some(this));
        text += &self.assign_all(&fields, !is_plain);
        self.construction_cost += self.scope.cost;
        text + "}\n"
    }

    /// Sets the final fields and most of the others, perhaps with other statements in between.
    fn assign_all(&mut self, fields: &[Variable], has_more: bool) -> String {
        let mut text = String::new();
        for field in fields {
            if has_more && self.chance(35) {
                text += &self.shielded_statement(1, 90);
            }
            if field.is_final || !field.ty.is_primitive() || self.chance(70) {
                text += &format!("{} = {};\n", field.name, self.initial_value(field.ty));
            }
        }
        if has_more { text + &self.shielded_statement(1, 90) } else { text }
    }

    /// It seldom throws, since little else would run then.
    fn initial_value(&mut self, ty: Type) -> String {
        match self.rng.u32(..10) {
            0 => self.expression(ty, 1),
            1..3 => self.static_field(ty, false).unwrap_or_else(|| self.expression(ty, 0)),
            _ if ty.is_primitive() => self.expression(ty, 0),
            _ => self.fresh(ty, 0),
        }
    }

    fn class(&mut self, class: usize, body: &str) -> String {
        let Class { parent, is_shape, ref fields, .. } = self.classes[class];
        let extends = parent.map(|parent| format!(" extends K{parent}")).unwrap_or_default();
        let implements = if is_shape { " implements Shape" } else { "" };
        let fields = declarations("", fields);
        let initializer = self.occasional_initializer(&format!("K{class}"), |body| format!("static {{\n{body}}}\n"));
        let tag = format!("int tag() {{ return {class}; }}\n");
        format!("static class K{class}{extends}{implements} {{\n{fields}{initializer}{tag}{body}}}\n")
    }

    fn occasional_initializer(&mut self, class: &str, wrap: impl FnOnce(String) -> String) -> String {
        if !self.chance(15) {
            return String::new();
        }
        self.begin(None);
        wrap(format!("show(\"{class}\");\n{}", self.shielded_statement(1, 90)))
    }

    /// A class of static fields, whose initialiser may keep to itself, or may print, fail or be part of a cycle.
    fn holder(&mut self, index: usize, fields: &[Variable]) -> String {
        let name = format!("H{index}");
        self.begin(None);
        self.scope.confined_to = self.chance(65).then(|| name.clone());
        let has_more = self.chance(70);
        let mut body = self.assign_all(fields, has_more);
        if self.scope.confined_to.is_none() && self.chance(40) {
            body += &format!("show(\"{name}\");\n");
        }
        let extends = if index > 0 && self.chance(25) { format!(" extends H{}", index - 1) } else { String::new() };
        format!("static class {name}{extends} {{\n{}static {{\n{body}}}\n}}\n", declarations("static ", fields))
    }

    /// Runs each step, some of them twice, and prints what it has seen.
    fn main(&mut self) -> String {
        let (mut steps, mut calls) = (String::new(), String::new());
        for step in 0..self.rng.usize(2..4) {
            self.begin(None);
            let parameter = self.declare(INT, false);
            let mut body = self.locals(3, 1);
            body.extend((0..4).map(|_| self.shielded_statement(3, 50)));
            body += &self.observe_locals(0);
            steps += &format!("static void step{step}(int {parameter}) {{\n{body}}}\n");
            let call = format!("try {{ step{step}(@); }} catch (Throwable thrown) {{ see(thrown); }}\n");
            calls += &match self.chance(50) {
                true => format!("for (int i = 0; i < 3; i++) {}", call.replace('@', "i")),
                false => call.replace('@', &self.literal(INT)),
            };
            calls += &format!("show(\"step{step}\");\n");
        }
        for index in 0..self.rng.usize(1..4) {
            steps += &self.kernel(index);
            calls += &format!("drive{index}();\nshow(\"kernel{index}\");\n");
        }
        format!("{steps}public static void main(String[] args) {{\n{calls}System.out.println({LAST_LINE:?});\n}}\n")
    }
}

fn declarations(modifier: &str, fields: &[Variable]) -> String {
    let declare = |Variable { name, ty, is_final }: &Variable| {
        format!("{modifier}{}{ty} {name};\n", if *is_final { "final " } else { "" })
    };
    fields.iter().map(declare).collect()
}
