//! What the interpreter remembers from one transaction to the next.

use std::rc::Rc;

use cortado_ir::{ClassId, Constant, FieldId, MethodId, ObjectId};
use cranelift_entity::SecondaryMap;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::code::Code;

#[derive(Default)]
pub struct Ledger {
    states: SecondaryMap<ClassId, State>,
    pub births: SecondaryMap<ObjectId, Birth>,
    transactions: u32,
    /// The methods that have been called.
    pub code: SecondaryMap<MethodId, Option<Rc<Code>>>,
    /// The final fields of the class path that an initialiser has read in state that is not its own.
    pub trusted_finals: IndexSet<FieldId, FxBuildHasher>,
    /// The names of the final fields that reflection changes, as an earlier attempt at linking found.
    pub changed_finals: FxHashSet<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    Untried,
    Initializing,
    Initialized,
    RunTime,
}

#[derive(Clone, Copy, Default)]
pub struct Birth {
    /// The transaction that allocated the object; zero if the compiler did.
    pub transaction: u32,
    pub owner: Option<ClassId>,
    pub is_frozen: bool,
}

/// An entry of a transaction's undo log: what was changed, with its old value.
pub enum Undo {
    State(ClassId),
    /// The transaction relies on this final field. There is nothing to undo.
    Trust(FieldId),
    Static(FieldId, Constant),
    Field(ObjectId, FieldId, Constant),
    Data(ObjectId, usize, Vec<u8>),
}

impl Ledger {
    pub fn state(&self, class: ClassId) -> State {
        self.states[class]
    }

    pub fn set_state(&mut self, class: ClassId, state: State) {
        self.states[class] = state;
    }

    pub fn begin(&mut self) -> u32 {
        self.transactions += 1;
        self.transactions
    }
}
