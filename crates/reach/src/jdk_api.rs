//! Tells the JDK's library from its internals and its tools.

/// How the internal names of the library's classes start.
const API_PREFIXES: [&str; 9] = [
    "java",
    "org/ietf/",
    "org/w3c/",
    "org/xml/",
    "sun/misc/",
    "jdk/net/",
    "jdk/nio/mapmode/",
    "com/sun/management/",
    "com/sun/net/httpserver/",
];

/// Whether the JDK's class of this internal name is in a package of the library.
pub fn is_in_api_package(name: &str) -> bool {
    API_PREFIXES.iter().any(|api| name.starts_with(api))
}
