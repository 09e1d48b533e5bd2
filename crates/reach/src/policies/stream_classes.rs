//! A stream that another program wrote may hold any of the JDK's common values and collections.

use cortado_abi::{self as abi, Demands};
use cortado_universe::Error;

use super::{Input, Policy, serialization};
use crate::reason::{Finding, Reason};
use crate::request::Request;

/// The text that asks for these classes. The runtime's `ReflectionMisses` names it.
const REQUEST: &str = "serial-forms";

/// Each start of a name, with the ends that complete it. Most classes of `java.time`, and the immutable collections,
/// are written as one stand-in.
const COMMON: [(&str, &str); 9] = [
    (
        "java/lang/",
        "Boolean Byte Character Double Enum Float Integer Long Number Short String StringBuffer StringBuilder",
    ),
    ("java/math/", "BigDecimal BigInteger MathContext RoundingMode"),
    ("java/time/", "DayOfWeek Month Ser"),
    ("java/net/", "URI"),
    (
        "java/util/",
        "AbstractMap$SimpleEntry AbstractMap$SimpleImmutableEntry ArrayDeque ArrayList Arrays$ArrayList BitSet CollSer \
         Date EnumMap EnumSet$SerializationProxy HashMap HashSet Hashtable IdentityHashMap LinkedHashMap LinkedHashSet \
         LinkedList Locale PriorityQueue Properties Stack TreeMap TreeSet UUID Vector",
    ),
    ("java/util/Collections$", "EmptyList EmptyMap EmptySet ReverseComparator SingletonList SingletonMap SingletonSet"),
    ("java/util/Collections$Unmodifiable", "Collection List Map RandomAccessList Set"),
    ("java/util/Collections$Synchronized", "Collection List Map RandomAccessList Set"),
    (
        "java/util/concurrent/",
        "ConcurrentHashMap ConcurrentHashMap$Segment CopyOnWriteArrayList atomic/AtomicBoolean atomic/AtomicInteger \
         atomic/AtomicLong atomic/AtomicReference locks/AbstractOwnableSynchronizer locks/AbstractQueuedSynchronizer \
         locks/ReentrantLock locks/ReentrantLock$NonfairSync locks/ReentrantLock$Sync",
    ),
];

pub struct StreamClasses {
    /// If false, the classes are linked only on request.
    guesses: bool,
    is_done: bool,
}

impl Policy for StreamClasses {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        let reads_objects = input.evidence.demands.contains(Demands::SERIALIZATION | Demands::NAMES);
        let Some(reason) = self.reason(input).filter(|_| reads_objects && !self.is_done) else { return Ok(()) };
        self.is_done = true;
        for name in COMMON.iter().flat_map(|(start, ends)| ends.split(' ').map(move |end| format!("{start}{end}"))) {
            if let Some(class) = input.facts.find(&name) {
                input.request(Request::MakeFindable(class), reason.clone());
                serialization::request_form(input, class, &reason)?;
            }
        }
        Ok(())
    }
}

impl StreamClasses {
    pub fn new(guesses: bool) -> Self {
        StreamClasses { guesses, is_done: false }
    }

    /// Code that also writes streams most likely reads its own, whose classes all have instances.
    fn reason(&self, input: &Input<'_>) -> Option<Reason> {
        if input.evidence.string(REQUEST).is_some() {
            return Some(Finding::Configured(format!("-D cortado.link={REQUEST}").into()).into());
        }
        let is_used = |name| input.evidence.used_by_user.contains(name);
        let only_reads = is_used(abi::object_input_stream::CLASS) && !is_used(abi::object_output_stream::CLASS);
        let stream = input.facts.loaded(abi::object_input_stream::CLASS).filter(|_| self.guesses && only_reads);
        stream.map(|stream| Finding::UsedByUser(stream).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::requests;

    const CLASSES: &str = "
        class java/io/ObjectInputStream java-base
        class java/util/TreeMap java-base implements=java/io/Serializable
        demands SERIALIZATION|NAMES";

    #[test]
    fn table() {
        for (guesses, evidence, is_linked) in [
            (true, "", false),
            (true, "used java/io/ObjectInputStream", true),
            (true, "used java/io/ObjectInputStream\n used java/io/ObjectOutputStream", false),
            (false, "used java/io/ObjectInputStream", false),
            (false, "string serial-forms", true),
        ] {
            let requested = requests(StreamClasses::new(guesses), &[CLASSES, evidence]).concat();
            assert_eq!(requested.contains("may allocate java.util.TreeMap"), is_linked, "{guesses}, {evidence}");
        }
    }
}
