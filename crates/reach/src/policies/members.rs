//! Lists and grants the members of each ranked class.

use cortado_abi::{self as abi, Access, CONSTRUCTOR, Demands, MemberKind};
use cortado_ir::ClassId;
use cortado_universe::{Error, Member};
use rustc_hash::FxHashSet;

use super::{Input, Policy, purpose};
use crate::facts::{ClassDescription, MemberDescription};
use crate::purpose::Purpose;
use crate::reason::{Finding, Reason, TextSource};
use crate::request::{Rank, Request};
use crate::words::{called_names, class_in_word, words};

#[derive(Default)]
pub struct Members {
    /// The member names that scripts and templates may use, and how many texts have been searched for them.
    script_words: FxHashSet<String>,
    searched: usize,
    /// The open classes whose members of one kind have all been requested.
    opened: FxHashSet<(ClassId, MemberKind)>,
    /// Whether the members of a class that is not open are only listed.
    grants_only_open: bool,
}

/// A class whose members are being decided on.
struct Ranked<'r> {
    id: ClassId,
    class: &'r ClassDescription,
    rank: Rank,
    reason: &'r Reason,
}

impl Policy for Members {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        if input.demands(Demands::NAMES) {
            self.collect_script_words(input)?;
        }
        for (id, rank, reason) in input.ranks.iter() {
            let class = &*input.facts.class(id);
            self.decide_class(input, &Ranked { id, class, rank, reason })?;
        }
        Ok(())
    }
}

impl Members {
    pub fn without_guesses() -> Self {
        Members { grants_only_open: true, ..Members::default() }
    }

    fn collect_script_words(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        let (texts, names) = (input.evidence.texts(), input.facts.class_path_names()?);
        for (source, bytes) in &texts[std::mem::replace(&mut self.searched, texts.len())..] {
            self.script_words.extend(called_names(bytes));
            // A string that names a class among other words may be a script, whose other words are then members.
            let words = if let TextSource::String(..) = source { words(bytes) } else { Vec::new() };
            if words.len() > 1 && words.iter().any(|word| class_in_word(input.facts, &names, word).is_some()) {
                self.script_words.extend(words.iter().flat_map(|word| word.split('.')).map(String::from));
            }
        }
        Ok(())
    }

    fn decide_class(&mut self, input: &mut Input<'_>, ranked: &Ranked<'_>) -> Result<(), Error> {
        let &Ranked { id, class, rank, reason } = ranked;
        let (is_named, lists_methods) =
            (rank >= Rank::Named && class.is_on_class_path(), input.demands(Demands::METHODS));
        if class.is_on_class_path() {
            input.request(Request::GrantInitializer(id), reason.clone());
        }
        if is_named && input.demands(Demands::ALLOCATION) {
            input.request(Request::GrantAllocator(id), reason.clone());
        }
        for kind in input.evidence.demands.member_kinds() {
            // Only a library that lists all members of every class lists the fields of one that it recognises.
            let is_skipped = kind == MemberKind::Field && rank == Rank::Recognized && !lists_methods;
            if is_skipped {
                continue;
            }
            if rank < Rank::Open || self.opened.insert((id, kind)) {
                let components = input.components(id)?;
                for member in input.facts.members(id, kind)?.iter().filter(|member| member.is_accessible) {
                    self.decide_member(input, ranked, member, &components);
                }
            }
            let lists_few = kind == MemberKind::Method && !lists_methods && !is_named;
            input.request(
                if lists_few { Request::ListGrantedMethods(id) } else { Request::ListAll(id, kind) },
                reason.clone(),
            );
        }
        Ok(())
    }

    fn decide_member(
        &self,
        input: &mut Input<'_>,
        ranked: &Ranked<'_>,
        description: &MemberDescription,
        components: &[MemberDescription],
    ) {
        let (member, rank) = (description.member, ranked.rank);
        if rank == Rank::Open {
            return input.request(Request::GrantAll(member), ranked.reason.clone());
        }
        let is_field = matches!(member, Member::Field(_));
        if self.grants_only_open
            || input.facts.is_granted(member, if is_field { Access::Write } else { Access::Invoke })
        {
            return;
        }
        let (purpose, sign) = (purpose(description, components), self.sign_of_use(input, ranked, description));
        let request = match is_field {
            _ if sign.is_none() && !is_conventional(input, ranked, description, purpose) => return,
            false => {
                list_in_supertypes(input, ranked, &description.name);
                Request::Grant(member, Access::Invoke)
            }
            true if sign.is_some() || purpose == Purpose::InstanceField && rank >= Rank::Named => {
                Request::GrantAll(member)
            }
            true if input.facts.is_granted(member, Access::Read) => return,
            true => Request::Grant(member, Access::Read),
        };
        input.request(request, ranked.reason.and(sign.unwrap_or(Finding::Conventional(purpose.noun()))));
    }

    /// Evidence that the program wants just this member: its name, or one of its annotations.
    fn sign_of_use(&self, input: &mut Input<'_>, ranked: &Ranked<'_>, member: &MemberDescription) -> Option<Finding> {
        let (name, evidence) = (&*member.name, input.evidence);
        // Any script handles strings, whether or not the program names their class.
        if (ranked.rank >= Rank::Named || &*ranked.class.name == abi::string::CLASS) && self.script_words.contains(name)
        {
            return Some(Finding::NameIsInScript(name.into()));
        }
        // "main" is also the name of a thread, and a library's method of that name starts its command line.
        let is_telling = name != CONSTRUCTOR && !(name == "main" && member.is_static());
        if let Some(string) = evidence.string(name).filter(|_| is_telling) {
            // The JDK's member names are common words, so one counts only in a method that has the class's literal too.
            let is_beside_literal =
                || evidence.class_literals(ranked.id).iter().any(|it| it.neighbours.contains(&string));
            if ranked.rank >= Rank::Named || ranked.class.is_on_class_path() || is_beside_literal() {
                return Some(Finding::NameIsString(name.into()));
            }
        }
        // The annotations of `java.lang`, such as `@Deprecated`, do not mark members for use.
        let mut annotations = member.annotations.iter().copied().filter(|_| ranked.class.is_on_class_path());
        let sought =
            annotations.find(|&ty| evidence.has_literal(ty) && !input.facts.class(ty).name.starts_with("java/lang/"));
        sought.map(Finding::Annotated)
    }
}

/// A lookup by name also searches the supertypes, as that of an enum's `valueOf` meets `Enum.valueOf`.
fn list_in_supertypes(input: &mut Input<'_>, ranked: &Ranked<'_>, name: &str) {
    if name != CONSTRUCTOR && ranked.class.is_on_class_path() && !input.demands(Demands::METHODS) {
        for &above in &ranked.class.supertypes {
            if input.facts.declares(above, name) {
                let reason = ranked.reason.and(Finding::Supertype(above, ranked.id));
                input.request(Request::ListNamed(above, MemberKind::Method, name.into()), reason);
            }
        }
    }
}

/// Whether libraries commonly use a member with this purpose, in a class of this rank.
fn is_conventional(input: &Input<'_>, ranked: &Ranked<'_>, member: &MemberDescription, purpose: Purpose) -> bool {
    let rank = ranked.rank;
    match (purpose, ranked.class.is_on_class_path()) {
        (Purpose::Other, _) | (Purpose::OtherConstructor | Purpose::Setter, false) => false,
        (Purpose::OtherConstructor | Purpose::Setter, true) => rank >= Rank::Named,
        (Purpose::Getter, true) => rank >= Rank::Named || ranked.class.is_public() && member.is_public(),
        (_, true) => true,
        (Purpose::NoArgConstructor, false) => rank >= Rank::Named || input.evidence.has_literal(ranked.id),
        // Converters parse text with the constructor of whichever number class they are asked for.
        (Purpose::StringConstructor, false) if is_number(input, ranked.class) => {
            rank >= Rank::DataBound || input.evidence.class_literals(ranked.id).iter().any(|it| it.escapes)
        }
        (_, false) => rank >= Rank::DataBound,
    }
}

fn is_number(input: &Input<'_>, class: &ClassDescription) -> bool {
    input.facts.loaded(abi::number::CLASS).is_some_and(|number| class.lineage.contains(&number))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::requests;

    const NUMBER: &str = "java-base extends=java/lang/Number";

    #[test]
    fn a_granted_method_is_listed_in_the_supertypes_too() {
        let classes = "
            class j/Enum java-base
              public static valueOf (II)V
            class a/B dependency extends=j/Enum
              public static valueOf (I)V";
        let lines = [classes, "demands LOOKUPS", "rank a/B Instantiated", "string valueOf"];
        let requested = requests(Members::default(), &lines);
        assert!(requested.iter().any(|it| it == "reflection may find the method j.Enum.valueOf"), "{requested:#?}");
        assert!(!requested.iter().any(|it| it.contains("may call j.Enum")), "{requested:#?}");
    }

    #[test]
    fn table_of_grants() {
        for (owner, rank, member, evidence, verb) in [
            ("user", "Open", "private static helper ()V", "", "use"),
            ("dependency", "Instantiated", "private count I", "", "read"),
            ("dependency", "Named", "private count I", "", "use"),
            ("dependency", "Named", "public static final MAX I", "", "read"),
            ("dependency", "Named", "private static cache I", "", ""),
            ("dependency", "Instantiated", "public getCount ()I", "", "call"),
            ("dependency", "Instantiated", "private getCount ()I", "", ""),
            ("dependency", "Instantiated", "public setCount (I)V", "", ""),
            ("dependency", "Named", "public setCount (I)V", "", "call"),
            ("dependency", "Instantiated", "private <init> ()V", "", "call"),
            ("dependency", "Instantiated", "public <init> (I)V", "string <init>", ""),
            ("dependency record", "Instantiated", "public size ()I\n private static size I", "", "call"),
            ("dependency", "Named", "public run ()V", "", ""),
            ("dependency", "Instantiated", "public run ()V", "string run", "call"),
            ("dependency", "Named", "public static main ([Ljava/lang/String;)V", "string main", ""),
            ("dependency", "Named", "public run ()V", "resource page.ftl ${task.run()}", "call"),
            ("dependency", "Instantiated", "public run ()V", "resource page.ftl ${task.run()}", ""),
            ("dependency", "Named", "public run ()V", "string new a.B().x; run", "call"),
            ("dependency", "Instantiated", "public run ()V @a/Test", "literal a/Test", "call"),
            ("dependency", "Instantiated", "public run ()V @a/Test", "", ""),
            ("java-base", "Named", "public getCount ()I", "", ""),
            ("java-base", "DataBound", "public getCount ()I", "", "call"),
            ("java-base", "DataBound", "public setCount (I)V", "", ""),
            ("java-base", "Open", "private count I inaccessible", "", ""),
            ("java-base", "Recognized", "public run ()V", "string run\n literal a/B", ""),
            ("java-base", "Recognized", "public run ()V", "string run\n literal a/B beside=run", "call"),
            ("java-base", "Recognized", "public <init> ()V", "literal a/B", "call"),
            ("java-base", "Recognized", "public <init> (Ljava/lang/String;)V", "literal a/B", ""),
            (NUMBER, "Recognized", "public <init> (Ljava/lang/String;)V", "literal a/B", "call"),
            (NUMBER, "Recognized", "public <init> (Ljava/lang/String;)V", "literal a/B compared", ""),
        ] {
            let others = "class a/Test dependency interface\n class java/lang/Number java-base";
            let classes = format!("{others}\n class a/B {owner}\n {member}");
            let lines = [&classes, "demands FIELDS|METHODS|CONSTRUCTORS|NAMES", &format!("rank a/B {rank}"), evidence];
            let granted = requests(Members::default(), &lines).into_iter().filter(|line| line.contains("a.B."));
            let verbs: Vec<String> = granted.filter_map(|line| Some(line.split(' ').nth(2)?.to_owned())).collect();
            assert_eq!(verbs.concat(), verb, "{owner}, {rank}, {member}, {evidence}");
        }
    }

    #[test]
    fn table_of_lists() {
        let initializer = "Class.forName may initialise a.B";
        for (owner, rank, demands, expected) in [
            (
                "dependency",
                "Instantiated",
                "LOOKUPS",
                &[initializer, "reflection may find the linked methods of a.B"][..],
            ),
            ("dependency", "Instantiated", "METHODS", &[initializer, "reflection may list the methods of a.B"]),
            ("dependency", "Named", "LOOKUPS", &[initializer, "reflection may list the methods of a.B"]),
            ("dependency", "Instantiated", "ALLOCATION", &[initializer]),
            ("dependency", "Named", "ALLOCATION", &[initializer, "reflection may allocate a.B"]),
            ("java-base", "Recognized", "FIELDS", &[]),
            ("java-base", "Named", "FIELDS|ALLOCATION", &["reflection may list the fields of a.B"]),
        ] {
            let lines = [format!("class a/B {owner}"), format!("demands {demands}"), format!("rank a/B {rank}")];
            let mut requested = requests(Members::default(), &lines.each_ref().map(String::as_str));
            requested.retain(|request| request.ends_with("a.B"));
            assert_eq!(requested, expected, "{lines:?}");
        }
    }
}
