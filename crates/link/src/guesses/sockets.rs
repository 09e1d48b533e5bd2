//! Decides whether a program that can open a socket is likely to, and whether it then needs TLS.
//!
//! An embedded database or a logger can reach its client and its server in any program, and those are large. So only
//! what the user's own classes show counts as evidence.

use std::net::Ipv4Addr;

use cortado_classfile::{Constant, ConstantPool};
use cortado_universe::Universe;

// The names by which the runtime links them.
const SOCKETS: &str = "tcp-sockets";
const TLS: &str = "tls-sockets";

/// No program opens a socket without loading one of these.
const OPENERS: [&str; 2] = ["java/net/SocketImpl", "java/nio/channels/spi/SelectorProvider"];

#[derive(Default)]
pub struct Sockets {
    /// How many of the loaded classes have been read.
    seen: usize,
    can_open: bool,
    signs: Signs,
    linked: Vec<&'static str>,
}

/// What the constant pools of the user's classes show.
#[derive(Default)]
struct Signs {
    uses_sockets: bool,
    names_server: bool,
    connects_by_url: bool,
    names_database: bool,
    /// Drivers turn to TLS when a server offers it, unless the URL tells them not to.
    names_secure_database: bool,
}

impl Sockets {
    /// Reads the classes that are new. Gives each feature that now has enough evidence, and what that is.
    pub fn find_evidence(&mut self, universe: &Universe<'_>, may_guess: bool) -> Vec<(&'static str, &'static str)> {
        let new = universe.classes.iter().skip(std::mem::replace(&mut self.seen, universe.classes.len()));
        for (class, info) in new {
            self.can_open |= OPENERS.contains(&&*universe.program[class].name);
            if let Some(unit) = info.unit.as_ref().filter(|_| universe.is_user_class(class)) {
                self.signs.read(&unit.file.pool);
            }
        }
        let mut found = self.signs.evidence(may_guess);
        found.retain(|(feature, _)| self.can_open && !self.linked.contains(feature));
        self.linked.extend(found.iter().map(|&(feature, _)| feature));
        found
    }
}

impl Signs {
    fn evidence(&self, may_guess: bool) -> Vec<(&'static str, &'static str)> {
        let database = if self.names_secure_database {
            Some("your URL of a database server")
        } else {
            (self.connects_by_url && !self.names_database).then_some("the JDBC URL that your code gets at run time")
        };
        let server = self.names_server.then_some("your literals that name a server");
        let (database, server) = if may_guess { (database, server) } else { (None, None) };
        let sockets = self.uses_sockets.then_some("your use of sockets").or(database).or(server);
        [(SOCKETS, sockets), (TLS, database)].into_iter().filter_map(|(name, source)| Some((name, source?))).collect()
    }

    fn read(&mut self, pool: &ConstantPool<'_>) {
        for (index, constant) in pool.iter() {
            match constant {
                Constant::String(text) => {
                    self.read_literal(&String::from_utf8_lossy(pool.utf8_bytes(text).unwrap_or(&[])));
                }
                Constant::Methodref(..) => {
                    if let Ok(method) = pool.method_ref(index) {
                        self.read_call(&method.class, &method.name);
                    }
                }
                _ => {}
            }
        }
    }

    fn read_literal(&mut self, text: &str) {
        let text = text.to_ascii_lowercase();
        let is_remote = text.contains("://") && !text.contains(":///");
        if text.starts_with("jdbc:") {
            let opts_out = text.contains("ssl") && (text.contains("=disable") || text.contains("=false"));
            self.names_database = true;
            self.names_secure_database |= is_remote && !opts_out;
        }
        // Settings such as `DB_HOST` and `--port` count too.
        let is_sign = |word: &str| matches!(word, "hostname" | "port" | "server" | "url") || word.ends_with("host");
        let (host, port) = text.split_once(':').unwrap_or((&text, ""));
        self.names_server |= is_remote
            || host.parse::<Ipv4Addr>().is_ok()
            || port.len() > 2 && port.parse::<u16>().is_ok()
            || text.split(|letter: char| !letter.is_ascii_alphabetic()).any(is_sign);
    }

    fn read_call(&mut self, class: &str, method: &str) {
        self.connects_by_url |= (class, method) == ("java/sql/DriverManager", "getConnection");
        self.uses_sockets |= class.starts_with("java") && (class.contains("Socket") || OPENERS.contains(&class));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_show_a_need() {
        let cases: [(&str, &[&str]); 12] = [
            ("jdbc:h2:mem:shop", &[]),
            ("file:///tmp/report", &[]),
            ("12:30", &[]),
            ("import the report", &[]),
            ("localhost", &[SOCKETS]),
            ("192.0.2.1", &[SOCKETS]),
            ("cache.test:6379", &[SOCKETS]),
            ("redis://cache.test", &[SOCKETS]),
            ("DATABASE_URL", &[SOCKETS]),
            ("--port", &[SOCKETS]),
            ("jdbc:postgresql://db.test/shop?sslmode=disable", &[SOCKETS]),
            ("jdbc:postgresql://\u{1}/shop", &[SOCKETS, TLS]),
        ];
        for (literal, expected) in cases {
            let mut signs = Signs::default();
            signs.read_literal(literal);
            let features: Vec<_> = signs.evidence(true).into_iter().map(|(feature, _)| feature).collect();
            assert_eq!(features, expected, "{literal}");
            assert_eq!(signs.evidence(false), [], "{literal}");
        }
    }

    #[test]
    fn a_database_may_be_anywhere_unless_a_literal_names_it() {
        let mut signs = Signs::default();
        signs.read_call("java/sql/DriverManager", "getConnection");
        assert_eq!(signs.evidence(true).len(), 2);
        signs.read_literal("jdbc:h2:mem:");
        assert_eq!(signs.evidence(true), []);
    }
}
