//! Decides what a program may reach, and tells the user of what it may not.

use std::collections::HashSet;
use std::net::{IpAddr, SocketAddr};
use std::sync::Mutex;

use wasmtime_wasi::sockets::SocketAddrUse;

use super::rule::{self, LOCALHOST, Rule};

/// Enough to show which flags are missing, but a program that scans cannot flood the terminal.
const MAX_WARNINGS: usize = 20;

pub(crate) struct Network {
    rules: Vec<Rule>,
    /// The addresses that the rules' names have had, each with its rule's port.
    resolved: Mutex<HashSet<(IpAddr, Option<u16>)>>,
    warnings: Mutex<HashSet<String>>,
    warn: Option<fn(String)>,
}

#[derive(Debug, PartialEq)]
pub(super) enum LookupError {
    Denied,
    Invalid,
    NotFound,
}

/// Where a host's addresses come from.
#[derive(Debug, PartialEq)]
enum Source<'a> {
    Known(Vec<IpAddr>),
    Resolver(&'a str),
}

impl Network {
    pub(crate) fn new(rules: Vec<Rule>, warn: Option<fn(String)>) -> Self {
        Self { rules, resolved: Mutex::default(), warnings: Mutex::default(), warn }
    }

    pub(crate) fn permits(&self, address: SocketAddr, usage: SocketAddrUse) -> bool {
        let address = SocketAddr::new(address.ip().to_canonical(), address.port());
        let (action, flag) = match usage {
            // Every client binds to a port of the system's choice, which gives it nothing by itself.
            SocketAddrUse::TcpBind | SocketAddrUse::UdpBind if address.port() == 0 => return true,
            // Who may listen may be reached by anyone.
            SocketAddrUse::TcpAccept => return true,
            // Such a connection reaches whichever of this machine's addresses the socket is bound to.
            SocketAddrUse::TcpConnect | SocketAddrUse::UdpSend if address.ip().is_unspecified() => {
                let is_permitted = self.rules.iter().any(|it| it.is_any() && it.covers_port(Some(address.port())));
                if !is_permitted {
                    self.warn_once(format!("the program may not connect to {address}; let it connect to localhost"));
                }
                return is_permitted;
            }
            _ if self.covers(address) => return true,
            SocketAddrUse::UdpReceive => return false,
            SocketAddrUse::TcpConnect | SocketAddrUse::UdpSend => ("connect to", address.to_string()),
            SocketAddrUse::TcpBind | SocketAddrUse::UdpBind => ("listen on", address.to_string()),
            // A fixed port has passed the check when it was bound, so this one differs from run to run.
            SocketAddrUse::TcpListen => ("listen on", address.ip().to_string()),
        };
        self.deny(action, &flag);
        false
    }

    /// The addresses of a name or a literal. With a port, only those to which the program may connect under this name.
    pub(super) async fn resolve(&self, host: &str, port: Option<u16>) -> Result<Vec<IpAddr>, LookupError> {
        match self.source(host, port)? {
            Source::Known(addresses) => Ok(addresses),
            Source::Resolver(query) => {
                let found = tokio::net::lookup_host((query, 0)).await.map_err(|_| LookupError::NotFound)?;
                self.admit(host, found.map(|address| address.ip()))
            }
        }
    }

    fn source<'a>(&'a self, host: &'a str, port: Option<u16>) -> Result<Source<'a>, LookupError> {
        if let Some(mut address) = rule::address(host) {
            if port.is_some() && address.is_unspecified() {
                address = LOCALHOST[usize::from(address.is_ipv6())];
            }
            let is_permitted = port.is_none_or(|port| self.permits((address, port).into(), SocketAddrUse::TcpConnect));
            return if is_permitted { Ok(Source::Known(vec![address])) } else { Err(LookupError::Denied) };
        }
        if !rule::is_name(host) {
            return Err(LookupError::Invalid);
        }
        let rules = || self.rules.iter().filter(|rule| rule.covers_port(port));
        if rule::is_same_name(host, "localhost") {
            let mut addresses = LOCALHOST.to_vec();
            addresses.retain(|&address| rules().any(|rule| rule.covers_address(address)));
            return if addresses.is_empty() { Err(self.deny_name(host, port)) } else { Ok(Source::Known(addresses)) };
        }
        rules().find_map(|rule| rule.query(host)).map(Source::Resolver).ok_or_else(|| self.deny_name(host, port))
    }

    /// Lets the rules for a name cover what the resolver has found for it.
    fn admit(&self, name: &str, found: impl Iterator<Item = IpAddr>) -> Result<Vec<IpAddr>, LookupError> {
        // Resolvers block a name with the unspecified address, and a connection to that reaches this machine.
        let addresses: Vec<_> = found.map(|it| it.to_canonical()).filter(|it| !it.is_unspecified()).collect();
        let mut resolved = self.resolved.lock().expect("nothing panics under the lock");
        for rule in self.rules.iter().filter(|rule| rule.is_name() && rule.query(name).is_some()) {
            resolved.extend(addresses.iter().map(|&address| (address, rule.port)));
        }
        if addresses.is_empty() { Err(LookupError::NotFound) } else { Ok(addresses) }
    }

    fn covers(&self, address: SocketAddr) -> bool {
        let (ip, port) = (address.ip(), Some(address.port()));
        let resolved = self.resolved.lock().expect("nothing panics under the lock");
        self.rules.iter().any(|rule| rule.covers_address(ip) && rule.covers_port(port))
            || [port, None].iter().any(|&port| resolved.contains(&(ip, port)))
    }

    fn deny_name(&self, name: &str, port: Option<u16>) -> LookupError {
        match port {
            Some(port) => self.deny("connect to", &format!("{name}:{port}")),
            None => self.deny("look up", name),
        }
        LookupError::Denied
    }

    fn deny(&self, action: &str, target: &str) {
        // A shell would expand the brackets.
        let quote = if target.contains('[') { "'" } else { "" };
        self.warn_once(format!(
            "the program may not {action} {target}; `--allow-net {quote}{target}{quote}` allows it"
        ));
    }

    pub(super) fn warn_once(&self, message: String) {
        let mut warnings = self.warnings.lock().expect("nothing panics under the lock");
        if let Some(warn) = self.warn
            && warnings.len() < MAX_WARNINGS
            && warnings.insert(message.clone())
        {
            warn(message);
        }
    }
}

#[cfg(test)]
mod tests {
    use SocketAddrUse::{TcpBind, TcpConnect, TcpListen, UdpReceive, UdpSend};

    use super::*;

    fn network(rules: &str) -> Network {
        Network::new(rules.split_whitespace().map(|rule| rule.parse().unwrap()).collect(), None)
    }

    #[test]
    fn rules_cover_their_addresses_and_no_others() {
        let cases = [
            ("", "127.0.0.1:80", false),
            ("*", "192.0.2.1:80", true),
            ("*:443", "192.0.2.1:80", false),
            ("localhost", "[::1]:80", true),
            ("localhost", "127.0.0.2:80", false),
            ("localhost", "0.0.0.0:80", false),
            ("*:80", "0.0.0.0:80", true),
            ("0.0.0.0", "127.0.0.1:80", false),
            ("192.0.2.0/25:80", "192.0.2.127:80", true),
            ("192.0.2.0/25:80", "192.0.2.128:80", false),
            ("192.0.2.0/25:80", "192.0.2.127:81", false),
            ("::/0", "[::ffff:192.0.2.1]:80", false),
            ("db.test", "192.0.2.1:80", false),
        ];
        for (rules, address, expected) in cases {
            for usage in [TcpBind, TcpListen, TcpConnect, UdpSend, UdpReceive] {
                assert_eq!(network(rules).permits(address.parse().unwrap(), usage), expected, "{rules} {address}");
            }
        }
    }

    #[test]
    fn listening_on_all_interfaces_gives_no_way_to_connect() {
        for rule in ["0.0.0.0", "0.0.0.0:80", "::/0"] {
            for address in ["0.0.0.0:80", "[::]:80"] {
                let permits = |usage| network(rule).permits(address.parse().unwrap(), usage);
                assert_eq!([TcpBind, TcpListen, TcpConnect, UdpSend].map(permits), [true, true, false, false]);
            }
            assert_eq!(network(rule).source("0.0.0.0", Some(80)), Err(LookupError::Denied));
        }
        assert_eq!(network("localhost").source("0.0.0.0", Some(80)), Ok(Source::Known(vec![LOCALHOST[0]])));
    }

    #[test]
    fn a_name_covers_only_what_it_has_resolved_to() {
        let network = network("db.test:5432 other.test");
        let [found, blocked] = ["192.0.2.1", "0.0.0.0"].map(|it| it.parse().unwrap());
        assert_eq!(network.admit("DB.test.", [found, blocked].into_iter()), Ok(vec![found]));
        let permitted = ["192.0.2.1:5432", "192.0.2.1:22", "192.0.2.2:5432", "0.0.0.0:5432"]
            .map(|address| network.permits(address.parse().unwrap(), TcpConnect));
        assert_eq!(permitted, [true, false, false, false]);
    }

    #[test]
    fn only_the_names_of_rules_are_looked_up() {
        let network = network("db.test:5432 127.0.0.1:80 [::1]:81");
        for (name, port) in
            [("a.db.test", None), ("db.test.test", None), ("db.test", Some(80)), ("localhost", Some(82))]
        {
            assert_eq!(network.source(name, port), Err(LookupError::Denied), "{name}");
        }
        assert_eq!(network.source("2130706433", Some(80)), Err(LookupError::Invalid));
        assert_eq!(network.source("localhost", Some(80)), Ok(Source::Known(vec![LOCALHOST[0]])));
        assert_eq!(network.source("DB.test.", Some(5432)), Ok(Source::Resolver("db.test")));
    }
}
