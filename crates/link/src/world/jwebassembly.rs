//! Adapts JWebAssembly's API JAR, which was written for another compiler and for JDK 8.
//!
//! `String` implements the JAR's `DOMString`, so that a JavaScript string can be cast to either type, and
//! `JSObject.domString` returns its argument.

use cortado_ir::ClassId;

use super::{Source, World};
use crate::error::{Fallible, optional};
use crate::names::STRING;

pub const DOM_STRING: &str = "de/inetsoftware/jwebassembly/web/DOMString";
const JS_OBJECT: &str = "de/inetsoftware/jwebassembly/web/JSObject";
const JDK_8_PATCHES: [&str; 2] = ["de/inetsoftware/jwebassembly/api/java/", "de/inetsoftware/jwebassembly/api/sun/"];

/// Whether the class is one of the JAR's replacements for JDK internals. The runtime has its own.
pub fn is_jdk_8_patch(class: &str) -> bool {
    JDK_8_PATCHES.iter().any(|package| class.starts_with(package))
}

impl World<'_> {
    /// The interface that a class implements besides those in its class file.
    pub(super) fn jwebassembly_interface(&mut self, class: &str) -> Fallible<Option<ClassId>> {
        let interface = if class == STRING { optional(self.class(DOM_STRING))? } else { None };
        Ok(interface.filter(|&interface| self.is_interface(interface)))
    }

    /// Replaces `JSObject.domString` if that is in the newly loaded class.
    pub(super) fn adapt_jwebassembly(&mut self, class: ClassId) -> Fallible<()> {
        if &*self.program[class].name == JS_OBJECT
            && let Some(method) = self.declared_method(class, ("domString", &format!("(L{STRING};)L{DOM_STRING};")))?
            && self.is_static(method)
        {
            self.methods[method].source = Source::synthetic(|emitter| {
                let text = emitter.params()[0];
                emitter.ret(text);
                Ok(())
            });
        }
        Ok(())
    }
}
