//! Defines the proxy classes that a program is likely to ask for with interfaces that are not constants.

use cortado_abi::Demands;
use cortado_universe::Error;

use super::{Input, Policy};
use crate::reason::Finding;
use crate::request::Rank;

pub struct Proxies;

impl Policy for Proxies {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        if !input.demands(Demands::PROXIES | Demands::LAMBDAS) {
            return Ok(());
        }
        let evidence = input.evidence;
        for (interfaces, &site) in &evidence.interface_lists {
            input.request_proxies(interfaces, &Finding::InterfaceList(site).into());
        }
        for held in &evidence.held {
            let (class, description) = (held.class, input.facts.class(held.class));
            if description.is_interface() {
                let literal = evidence.literal_site(class).map(|site| Finding::ClassLiteral(class, site).into());
                let named = input.ranks.reason_if(class, Rank::Named).filter(|_| description.is_on_class_path());
                literal.or_else(|| named.cloned()).inspect(|reason| input.request_proxies(&[class], reason));
            } else if held.is_instantiated && description.is_users() {
                // As in `newProxyInstance(loader, target.getClass().getInterfaces(), handler)`.
                input.request_proxies(&description.interfaces, &Finding::UserClass(class).into());
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::check;

    const CLASSES: &str = "
        class a/Api dependency interface
        class j/Runnable java-base interface
        class a/Service user implements=a/Api implements=j/Runnable
        class a/Other dependency implements=a/Api";

    #[test]
    fn table() {
        for (evidence, interfaces) in [
            ("held a/Api\n literal a/Api", "a.Api"),
            ("held a/Api\n rank a/Api Named", "a.Api"),
            ("held a/Api", ""),
            ("held j/Runnable\n literal j/Runnable", "j.Runnable"),
            ("held j/Runnable\n rank j/Runnable Named", ""),
            ("held a/Service instantiated", "a.Api & j.Runnable"),
            ("held a/Service", ""),
            ("held a/Other instantiated", ""),
            ("array j/Runnable a/Api", "j.Runnable & a.Api"),
        ] {
            let expected =
                |who| if interfaces.is_empty() { String::new() } else { format!("{who} may implement {interfaces}") };
            check(Proxies, &[CLASSES, "demands PROXIES", evidence], &expected("a proxy"));
            check(Proxies, &[CLASSES, "demands LAMBDAS", evidence], &expected("LambdaMetafactory"));
            check(Proxies, &[CLASSES, "demands METHODS", evidence], "");
        }
    }
}
