//! One value of `--allow-net`.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::str::FromStr;

use ipnet::IpNet;

/// What `localhost` stands for, whatever the system's resolver would say (RFC 6761, section 6.3).
pub(super) const LOCALHOST: [IpAddr; 2] = [IpAddr::V4(Ipv4Addr::LOCALHOST), IpAddr::V6(Ipv6Addr::LOCALHOST)];

/// A part of the network that a program may use, written as `HOST[:PORT]`.
///
/// `HOST` is a name, an address, a range in CIDR notation, or `*`. IPv6 needs brackets if a port follows.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    host: Host,
    pub(super) port: Option<u16>,
}

#[derive(Clone, Debug, PartialEq)]
enum Host {
    Any,
    Localhost,
    Name(String),
    Range(IpNet),
}

impl Rule {
    /// `None` asks whether it covers any port, which every rule does.
    pub(super) fn covers_port(&self, port: Option<u16>) -> bool {
        self.port.zip(port).is_none_or(|(own, port)| own == port)
    }

    /// A name covers no address until it has been looked up.
    pub(super) fn covers_address(&self, address: IpAddr) -> bool {
        match &self.host {
            Host::Any => true,
            Host::Localhost => LOCALHOST.contains(&address),
            Host::Name(_) => false,
            // A program cannot choose the family in which it listens on all interfaces.
            Host::Range(range) if address.is_unspecified() => range.network().is_unspecified(),
            Host::Range(range) => range.contains(&address),
        }
    }

    /// What to ask the resolver for, if the rule covers the name. A final dot can change the answer, so the program does
    /// not get to choose it.
    pub(super) fn query<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        match &self.host {
            Host::Any => Some(name),
            Host::Name(own) if is_same_name(own, name) => Some(own),
            _ => None,
        }
    }

    pub(super) fn is_any(&self) -> bool {
        self.host == Host::Any
    }

    pub(super) fn is_name(&self) -> bool {
        matches!(self.host, Host::Name(_))
    }
}

impl FromStr for Rule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.contains("://") {
            return Err("expected a host, not a URL: leave out the scheme and the path");
        }
        if let Some(host) = host(text) {
            return Ok(Self { host, port: None });
        }
        let (host, port) = text.rsplit_once(':').and_then(|(before, port)| Some((host(before)?, port))).ok_or(
            "expected a name, an address, a range or `*`, and perhaps a port, \
             as in example.com:443, 10.0.0.0/8 or [::1]:5432",
        )?;
        let port = port.parse().ok().filter(|&port| port != 0);
        Ok(Self {
            host,
            port: Some(port.ok_or("expected a port from 1 to 65535; without one, all ports are allowed")?),
        })
    }
}

fn host(text: &str) -> Option<Host> {
    if let Some(range) = address(text).map(IpNet::from).or_else(|| unbracketed(text).parse().ok()) {
        return Some(Host::Range(range));
    }
    match text {
        "*" => Some(Host::Any),
        _ if is_same_name(text, "localhost") => Some(Host::Localhost),
        _ => is_name(text).then(|| Host::Name(text.to_owned())),
    }
}

/// The address, if the text is a literal one. An IPv4 address that is mapped into IPv6 counts as itself.
pub(super) fn address(text: &str) -> Option<IpAddr> {
    unbracketed(text).parse().ok().map(|address: IpAddr| address.to_canonical())
}

fn unbracketed(text: &str) -> &str {
    text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text)
}

pub(super) fn is_name(text: &str) -> bool {
    let is_label = |label: &str| {
        (1..=63).contains(&label.len())
            && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    let name = without_root(text);
    // A resolver takes a name that ends in a number, such as `127.1`, for an address.
    let ends_in_number = name.rsplit('.').next().is_some_and(|last| last.bytes().all(|byte| byte.is_ascii_digit()));
    name.len() <= 253 && name.split('.').all(is_label) && !ends_in_number
}

pub(super) fn is_same_name(first: &str, second: &str) -> bool {
    without_root(first).eq_ignore_ascii_case(without_root(second))
}

fn without_root(name: &str) -> &str {
    name.strip_suffix('.').unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_host_takes_a_port() {
        let range = |text: &str| Host::Range(text.parse().unwrap());
        let hosts = [
            ("*", Host::Any),
            ("LocalHost", Host::Localhost),
            ("db.test", Host::Name("db.test".to_owned())),
            ("192.0.2.1", range("192.0.2.1/32")),
            ("192.0.2.0/24", range("192.0.2.0/24")),
            ("[::1]", range("::1/128")),
            ("[::ffff:192.0.2.1]", range("192.0.2.1/32")),
            ("[2001:db8::/32]", range("2001:db8::/32")),
        ];
        for (text, host) in hosts {
            assert_eq!(text.parse(), Ok(Rule { host: host.clone(), port: None }));
            assert_eq!(format!("{text}:80").parse(), Ok(Rule { host, port: Some(80) }));
        }
        assert_eq!("::1:80".parse(), Ok(Rule { host: range("::1:80/128"), port: None }));
    }

    #[test]
    fn what_is_no_host_is_refused() {
        let texts =
            ["", ":80", "8080", "a.test:", "a.test:0", "a.test:65536", "http://a.test", "a.test/path", "*.test"];
        for text in
            texts.into_iter().chain(["a.test,b.test", "300.0.0.1", "127.1", "192.0.2.0/33", "ü.test", "a..test"])
        {
            assert!(text.parse::<Rule>().is_err(), "{text}");
        }
    }
}
