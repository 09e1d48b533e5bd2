//! Records which guess made which build-time objects, for `cortado why`.
//!
//! Every guess ends in new objects: an accessor, a list of members, the bytes of a resource, an entry in a table. The
//! code that a guess links is reachable only through those. The exception is what goes into the member table.

use std::ops::Range;
use std::rc::Rc;

use cortado_ir::{ClassId, ObjectId, Program};
use cortado_reach::{Decision, Reason, Request};
use cortado_reflect::Deferred;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Causes {
    /// In ascending order.
    ranges: Vec<(Range<ObjectId>, Cause)>,
    /// Why `Class.forName` can find each class.
    findable: FxHashMap<ClassId, Cause>,
    /// The first cause of each list and each grant in the member table.
    deferred: FxHashMap<Deferred, Cause>,
    /// The flag or the file that made each of these strings count as a literal.
    requested_texts: FxHashMap<ObjectId, Rc<str>>,
}

pub struct Cause {
    pub reason: Reason,
    /// A hook of the runtime makes no request.
    pub request: Option<Request>,
}

impl From<&Decision> for Cause {
    fn from(decision: &Decision) -> Self {
        Cause { reason: decision.reason.clone(), request: Some(decision.request.clone()) }
    }
}

impl Causes {
    /// Blames all objects from `first` to the end of the heap on one cause.
    pub fn record(&mut self, program: &Program, first: ObjectId, cause: impl FnOnce() -> Cause) {
        let end = program.heap.objects.next_key();
        if first != end {
            self.ranges.push((first..end, cause()));
        }
    }

    pub fn record_findable(&mut self, class: ClassId, cause: Cause) {
        self.findable.insert(class, cause);
    }

    pub fn record_deferred(&mut self, deferred: &[Deferred], decision: &Decision) {
        for &deferred in deferred {
            self.deferred.entry(deferred).or_insert_with(|| decision.into());
        }
    }

    pub fn record_requested_text(&mut self, string: ObjectId, source: Rc<str>) {
        self.requested_texts.entry(string).or_insert(source);
    }

    pub fn source_of_text(&self, string: ObjectId) -> Option<Rc<str>> {
        self.requested_texts.get(&string).cloned()
    }

    pub fn of_object(&self, object: ObjectId) -> Option<&Cause> {
        let (range, cause) = self.ranges.get(self.ranges.partition_point(|(range, _)| range.end <= object))?;
        range.contains(&object).then_some(cause)
    }

    /// Each range of objects, in ascending order, with the evidence that it goes back to.
    pub fn evidence_for_objects(&self, program: &Program) -> Vec<(Range<ObjectId>, String)> {
        self.ranges.iter().map(|(range, cause)| (range.clone(), cause.reason.evidence(program))).collect()
    }

    pub fn of_deferred(&self, deferred: Deferred) -> Option<&Cause> {
        self.deferred.get(&deferred)
    }

    pub fn of_findable(&self, class: ClassId) -> Option<&Cause> {
        self.findable.get(&class)
    }
}
