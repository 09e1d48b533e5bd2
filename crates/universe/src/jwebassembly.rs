//! Adapts JWebAssembly's API JAR, which was written for another compiler and for JDK 8.
//!
//! `String` implements the JAR's `DOMString`, so that a JavaScript string can be cast to either type, and
//! `JSObject.domString` returns its argument.

use cortado_abi::MethodName;

pub const DOM_STRING: &str = "de/inetsoftware/jwebassembly/web/DOMString";
pub(crate) const TO_DOM_STRING: MethodName = MethodName {
    class: "de/inetsoftware/jwebassembly/web/JSObject",
    name: "domString",
    descriptor: "(Ljava/lang/String;)Lde/inetsoftware/jwebassembly/web/DOMString;",
};
const JDK_8_PATCHES: [&str; 2] = ["de/inetsoftware/jwebassembly/api/java/", "de/inetsoftware/jwebassembly/api/sun/"];

/// Whether the class is one of the JAR's replacements for JDK internals. The runtime has its own.
pub(crate) fn is_jdk_8_patch(class: &str) -> bool {
    JDK_8_PATCHES.iter().any(|package| class.starts_with(package))
}
