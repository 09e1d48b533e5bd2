//! Describes to the loader the views of JavaScript objects, and those of their members that the program uses.
//!
//! An object gets its Java class as it crosses: the loader chooses the most specific view that the object is an
//! instance of. So casts, patterns and arrays need no special code, but the loader must know all views that the program
//! mentions.

use cortado_ir::MethodId;
use cortado_ir::api::{Accessor, View};
use cortado_universe::Error;

use super::Glue;
use crate::exports::Direction;
use crate::view_member::ViewMember;

impl Glue<'_, '_> {
    /// Tells the loader of the member that `declared` stands for, once the front end has written `method` for it.
    pub fn describe_view_member(&mut self, method: MethodId, declared: MethodId) -> Result<(), Error> {
        let member = ViewMember::of(self.universe, declared)?;
        let callable = self.call_to_javascript(&member.symbol(), method, &member.crossing)?;
        let view = self.cross(member.view.into(), Direction::In)?;
        let ViewMember { access, name, has_receiver, is_variadic, .. } = member;
        self.exports.api.accessors.push(Accessor { view, access, name, has_receiver, is_variadic, callable });
        Ok(())
    }

    /// Tells the loader of the views that have been loaded since the last call.
    pub fn describe_views(&mut self) -> Result<(), Error> {
        let api = &self.exports.api;
        // `JsValue` alone needs no choice.
        if api.is_empty() || self.universe.views().len() < 2 && api.accessors.is_empty() {
            return Ok(());
        }
        while let Some(&view) = self.universe.views().get(self.exports.api.views.len()) {
            let ty = self.cross(view.into(), Direction::In)?;
            let superclass = self.universe.program[view].superclass;
            let parent = self.universe.views().iter().position(|&other| Some(other) == superclass);
            self.exports.api.views.push(View { ty, parent, class: self.universe.javascript_class(view) });
        }
        Ok(())
    }
}
