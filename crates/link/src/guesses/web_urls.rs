//! Decides whether a program that can open a URL is likely to open one of `http:` or `https:`.
//!
//! Most libraries can open any URL, for their resources, and hold many of `http:` as mere names. The HTTP client is
//! large and needs threads, so only what the user's own classes show counts as evidence.

use cortado_classfile::{Constant, ConstantPool};
use cortado_universe::Universe;

/// The name by which the runtime's `Features` links the client.
pub const FEATURE: &str = "http-urls";

const URL: &str = "java/net/URL";
const URI: &str = "java/net/URI";
const CONNECTIONS: [&str; 2] = ["java/net/HttpURLConnection", "javax/net/ssl/HttpsURLConnection"];

/// What the constant pools of some classes show.
#[derive(Default)]
struct Signs {
    has_web_literal: bool,
    has_local_literal: bool,
    parses_urls: bool,
    makes_urls: bool,
    opens_urls: bool,
    uses_connections: bool,
    /// Code that only reads a resource has no reason to choose a method.
    sets_methods: bool,
}

#[derive(Default)]
pub struct WebUrls {
    /// How many of the loaded classes have been read.
    seen: usize,
    own: Signs,
    libraries: Signs,
    is_linked: bool,
}

impl WebUrls {
    /// Reads the classes that are new. The first time that there is enough evidence, says what it is.
    pub fn find_evidence(&mut self, universe: &Universe<'_>) -> Option<&'static str> {
        let new = universe.classes.iter().skip(std::mem::replace(&mut self.seen, universe.classes.len()));
        for (class, info) in new {
            if let Some(unit) = info.unit.as_ref().filter(|unit| unit.module().is_none()) {
                let signs = if universe.is_user_class(class) { &mut self.own } else { &mut self.libraries };
                signs.read(&unit.file.pool);
            }
        }
        let evidence = self.evidence().filter(|_| !self.is_linked);
        self.is_linked |= evidence.is_some();
        evidence
    }

    fn evidence(&self) -> Option<&'static str> {
        let own = &self.own;
        if own.uses_connections {
            Some("your use of HttpURLConnection")
        } else if own.has_web_literal && (own.parses_urls && own.makes_urls || self.libraries.sets_methods) {
            Some("your literals of http: or https: URLs")
        } else if own.parses_urls && own.opens_urls && !own.has_local_literal {
            Some("the URLs that your code parses and opens")
        } else {
            None
        }
    }
}

impl Signs {
    fn read(&mut self, pool: &ConstantPool<'_>) {
        for (index, constant) in pool.iter() {
            match constant {
                Constant::String(text) => self.read_literal(pool.utf8_bytes(text).unwrap_or(&[])),
                Constant::Methodref(..) => {
                    if let Ok(method) = pool.method_ref(index) {
                        self.read_call(&method.class, &method.name);
                    }
                }
                _ => {}
            }
        }
    }

    fn read_literal(&mut self, text: &[u8]) {
        let scheme = text.split(|&byte| byte == b':').next().unwrap_or_default();
        self.has_web_literal |= matches!(scheme, b"http" | b"https");
        self.has_local_literal |= matches!(scheme, b"file" | b"jar" | b"jrt") && scheme.len() < text.len();
    }

    fn read_call(&mut self, class: &str, method: &str) {
        self.parses_urls |= matches!((class, method), (URL | URI, "<init>") | (URI, "create"));
        self.makes_urls |= matches!((class, method), (URL, "<init>" | "of") | (URI, "toURL"));
        self.opens_urls |= matches!((class, method), (URL, "openStream" | "openConnection" | "getContent"));
        self.uses_connections |= CONNECTIONS.contains(&class);
        self.sets_methods |= CONNECTIONS.contains(&class) && method == "setRequestMethod";
    }
}
