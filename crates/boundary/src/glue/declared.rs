//! The declared exports: methods and classes with `@Export`, and the classes of `--export`.

use cortado_front::{Emitter, Invocation};
use cortado_ir::api::{Callable, Member};
use cortado_ir::{ClassId, MethodId};
use cortado_universe::{self as universe, Declaration, Directive, Error, Failure, Fallible, optional, split_method};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Glue;
use super::classes::Occasion;
use super::threads::Start;
use crate::exports::Direction;
use crate::foreign::admit;
use crate::function_type::FunctionType;
use crate::members::{Described, describe, public_methods, require_primitives};

/// The export names that WASI reserves.
const TAKEN_SYMBOLS: [&str; 3] = ["memory", "_start", "_initialize"];

/// What is exported under each name.
type Plan = IndexMap<String, Vec<Export>, FxBuildHasher>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Export {
    Method(MethodId),
    Class(ClassId),
}

impl<'a> Glue<'_, 'a> {
    /// Exports all that the inputs and options ask for. Returns the main class, unless an export takes `main`'s place.
    pub fn export_declared(&mut self) -> Result<Option<String>, Error> {
        let mut plan = self.plan_exports()?;
        let mut main_class = self.settings.main_class.as_deref();
        match plan.get("main").map(Vec::as_slice) {
            Some(&[Export::Method(method)])
                if main_class == Some(&self.universe.program[self.universe.program[method].class].name)
                    && &*self.universe.program[method].descriptor == "([Ljava/lang/String;)V" =>
            {
                plan.shift_remove("main");
            }
            Some(_) => main_class = None,
            None => {}
        }
        let matched = if self.settings.for_javascript { self.matched_classes() } else { Vec::new() };
        let named =
            plan.values().flatten().filter_map(|&it| if let Export::Class(class) = it { Some(class) } else { None });
        self.exports.classes.extend(named);
        let matched: Vec<ClassId> = matched.into_iter().filter(|&class| self.exports.classes.insert(class)).collect();
        self.exports.is_library = !plan.is_empty() || !matched.is_empty();
        for (name, exports) in plan {
            let origin = self.export_name(exports[0]);
            let refuse = |problem: String| Error::Class { origin: origin.clone(), problem };
            if let Some(&other) = exports.iter().skip(1).find(|&&other| !self.overloads(exports[0], other)) {
                let other = self.export_name(other);
                return Err(refuse(format!("the export name {name:?} is also that of {other}; choose another name")));
            }
            // An export named `then` would make the instance a thenable, which `load`'s promise would call.
            let taken = if self.settings.for_javascript { &["then"][..] } else { &TAKEN_SYMBOLS };
            if taken.contains(&name.as_str()) {
                return Err(refuse(format!("the export name {name:?} is reserved; choose another name")));
            }
            let mut methods = Vec::new();
            for export in exports {
                match export {
                    Export::Class(class) => self.export_class(class.into(), Occasion::Named(&name))?,
                    Export::Method(method) => methods.push(describe(self.universe, method)?),
                }
            }
            if self.settings.for_javascript && !methods.is_empty() {
                let owner = self.universe.program[methods[0].method].class;
                let member = self.export_member(name.clone(), Some(&name), owner, methods)?;
                self.exports.api.functions.push(member);
            } else if let Some(method) = methods.first() {
                require_primitives(self.universe, method).map_err(refuse)?;
                self.export_invoker(&name, self.universe.program[method.method].class, method)?;
                self.exports.plain.push((name, method.method));
            }
        }
        self.exports.is_lenient = true;
        matched.into_iter().try_for_each(|class| self.export_class(class.into(), Occasion::Matched))?;
        self.export_mentioned()?;
        Ok(main_class.map(String::from))
    }

    /// The classes that patterns have matched, less those whose supertypes are missing.
    fn matched_classes(&mut self) -> Vec<ClassId> {
        self.settings.matched_exports.iter().filter_map(|name| self.universe.described_class(name)).collect()
    }

    fn plan_exports(&mut self) -> Result<Plan, Error> {
        let mut wanted = Vec::new();
        for declaration in self.universe.declarations().values() {
            let (name, export) = match &declaration.directive {
                Directive::Export(name) if !self.settings.main_only => (name.clone(), self.annotated(declaration)),
                Directive::Callback(target) => (None, self.static_method(target).map(Export::Method)),
                _ => continue,
            };
            wanted.push((name, export.map_err(|failure| explain(failure, declaration.subject()))?));
        }
        for (name, target) in &self.settings.core_exports {
            let method = self.static_method(target).map_err(|failure| explain(failure, target.clone()))?;
            wanted.push((Some(name.clone()), Export::Method(method)));
        }
        for name in &self.settings.exports {
            let class = self.class_in_source(name).map_err(|failure| explain(failure, format!("--export {name}")))?;
            wanted.push((None, Export::Class(class)));
        }
        if !self.settings.for_javascript {
            for class in self.matched_classes() {
                wanted.extend((!self.plain_methods(class)?.is_empty()).then_some((None, Export::Class(class))));
            }
        }
        let mut wishes: FxHashMap<String, FxHashSet<Export>> = FxHashMap::default();
        for (name, export) in &wanted {
            let wish = name.as_deref().unwrap_or(self.default_name(*export, '$'));
            wishes.entry(wish.to_owned()).or_default().insert(*export);
        }
        let mut plan = Plan::default();
        for (name, export) in &wanted {
            let simple = self.default_name(*export, '$');
            let default = if wishes.get(simple).is_some_and(|all| all.len() > 1) {
                self.default_name(*export, '/')
            } else {
                simple
            };
            let named = match export {
                Export::Class(class) if !self.settings.for_javascript => self.plain_functions(*class)?,
                _ => vec![(name.clone().unwrap_or(default.to_owned()), *export)],
            };
            for (name, export) in named {
                let exports = plan.entry(name).or_default();
                exports.extend((!exports.contains(&export)).then_some(export));
            }
        }
        Ok(plan)
    }

    fn annotated(&mut self, declaration: &Declaration) -> Fallible<Export> {
        Ok(match &declaration.method {
            Some(_) => Export::Method(self.universe.annotated_method(declaration)?),
            None => Export::Class(self.universe.annotated_class(declaration)?),
        })
    }

    /// The method of a name such as `a/B.m(I)V`.
    pub(super) fn static_method(&mut self, target: &str) -> Fallible<MethodId> {
        let malformed = || Failure::Malformed(format!("the callback {target} is not a static method"));
        let (class, signature) = split_method(target).ok_or_else(malformed)?;
        let class = self.universe.class(&class)?;
        let method = self.universe.find_method(class, signature)?;
        self.universe.is_static(method).then_some(method).ok_or_else(malformed)
    }

    /// The class of a name such as `a.B`, `a.B$C` or `a.B.C`.
    fn class_in_source(&mut self, name: &str) -> Fallible<ClassId> {
        let mut internal = name.replace('.', "/");
        while optional(self.universe.class(&internal))?.is_none() {
            let Some(last) = internal.rfind('/') else { return self.universe.class(&name.replace('.', "/")) };
            internal.replace_range(last..=last, "$");
        }
        self.universe.class(&internal)
    }

    /// A method's name, or what follows a class's package and the last `separator`.
    fn default_name(&self, export: Export, separator: char) -> &str {
        match export {
            Export::Method(method) => &self.universe.program[method].name,
            Export::Class(class) => self.universe.program[class]
                .name
                .rsplit(['/', separator])
                .find(|part| !part.is_empty())
                .unwrap_or_default(),
        }
    }

    fn export_name(&self, export: Export) -> String {
        match export {
            Export::Method(method) => self.universe.program.method_name(method),
            Export::Class(class) => self.universe.program[class].java_name(),
        }
    }

    /// Whether two exports may share a name.
    fn overloads(&self, a: Export, b: Export) -> bool {
        let (Export::Method(a), Export::Method(b)) = (a, b) else { return false };
        let (a, b) = (&self.universe.program[a], &self.universe.program[b]);
        self.settings.for_javascript && (a.class, &a.name) == (b.class, &b.name)
    }

    /// The public static methods of a class that have only primitive types, which are all that a WASI host can call.
    fn plain_methods(&mut self, class: ClassId) -> Result<Vec<Described>, Error> {
        let mut methods = public_methods(self.universe, &class.into())?;
        methods.retain(|described| {
            self.universe.is_static(described.method) && require_primitives(self.universe, described).is_ok()
        });
        Ok(methods)
    }

    fn plain_functions(&mut self, class: ClassId) -> Result<Vec<(String, Export)>, Error> {
        let methods = self.plain_methods(class)?;
        if methods.is_empty() {
            let problem = "a WASI host can call only public static methods on primitive types, and there is none";
            return Err(Error::Class { origin: self.universe.program[class].java_name(), problem: problem.to_owned() });
        }
        let named = |Described { method, .. }| (self.universe.program[method].name.to_string(), Export::Method(method));
        Ok(methods.into_iter().map(named).collect())
    }

    /// Exports overloads, the most specific first. A lone one gets `symbol` as its name in the module, if that is free.
    pub(super) fn export_member(
        &mut self,
        name: String,
        symbol: Option<&str>,
        class: ClassId,
        methods: Vec<Described>,
    ) -> Result<Member, Error> {
        let methods: Vec<Described> = methods.into_iter().map(|method| self.as_declared(method)).collect();
        let symbol = symbol.filter(|name| methods.len() == 1 && !name.contains('#') && !TAKEN_SYMBOLS.contains(name));
        let mut overloads = Vec::new();
        for method in &methods {
            let numbered = format!("#{}", self.exports.symbols.len());
            overloads.push(self.export_call(symbol.unwrap_or(&numbered), class, method)?);
            if method.result.is_copied {
                self.mention_exceptions(method.method);
            }
        }
        Ok(Member { name, overloads: self.in_order_of_trial(overloads)? })
    }

    fn mention_exceptions(&mut self, method: MethodId) {
        for name in self.universe.thrown_names(universe::Member::Method(method)) {
            self.universe.described_class(&name).into_iter().for_each(|class| self.mention(class.into()));
        }
    }

    pub(super) fn export_call(&mut self, symbol: &str, class: ClassId, method: &Described) -> Result<Callable, Error> {
        let is_async = self.export_invoker(symbol, class, method)?;
        Ok(Callable { is_async, ..self.callable(symbol, method, Direction::In)? })
    }

    /// Exports a function that calls a method or constructor of `class` as Java source would. Returns whether it is
    /// asynchronous.
    fn export_invoker(&mut self, symbol: &str, class: ClassId, described: &Described) -> Result<bool, Error> {
        let (method, result) = (described.method, described.result.class);
        let is_constructor = self.universe.program[method].is_constructor();
        let params = described.param_classes();
        // The method of a copied value has its receiver among the described parameters.
        let receiver = (!is_constructor && params.len() < self.universe.program[method].params.len()).then_some(class);
        let function_type = FunctionType { receiver, params: &params, result };
        let erased = self.universe.type_of_method(method)?;
        let returned = if is_constructor { class } else { erased.result };
        let (types, invocation) =
            (function_type.all_params(), Invocation::as_in_source(class, &self.universe.program[method]));
        let invoke = move |emitter: &mut Emitter<'_, 'a>| {
            let mut args = emitter.params();
            args.iter_mut().zip(&types).for_each(|(arg, &ty)| *arg = admit(emitter, *arg, ty));
            let value = emitter.invoke(method, invocation, &args)?;
            emitter.return_as(value, returned, result)
        };
        let is_async = self.is_async(class, method)?;
        if is_async {
            let invoker = self.bridge_method(symbol, function_type, invoke)?;
            self.export_async(symbol, function_type, invoker, Start::NextTurn)?;
        } else {
            self.export(symbol, function_type, invoke)?;
        }
        Ok(is_async)
    }
}

pub(super) fn explain(failure: Failure, origin: String) -> Error {
    let problem = match failure {
        Failure::Linkage(linkage) => format!("{} {}; check the inputs", linkage.kind.label(), linkage.message),
        Failure::Malformed(problem) => problem,
        Failure::Fatal(error) => return error,
    };
    Error::Class { origin, problem }
}
