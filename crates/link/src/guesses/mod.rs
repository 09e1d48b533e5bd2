//! Asks the policies of `cortado-reach` what else to link, and carries out their requests.

mod configuration;
mod evidence;
mod facts;
pub mod member_table;
mod sockets;
mod web_urls;

use cortado_abi::{self as abi, Demands};
use cortado_analysis::Supplier;
use cortado_front::Front;
use cortado_ir::ClassId;
use cortado_reach::{ClassKind, Decision, Rank, Reach, Request, RequestedText};
use cortado_reflect::Asker;
use cortado_universe::Error;

use self::configuration::PendingRequests;
use self::evidence::Gatherer;
use self::facts::{Descriptions, Facts, kind_of_class};
use self::sockets::Sockets;
use self::web_urls::WebUrls;
use crate::causes::Causes;
use crate::hooks::add_requested_text;
use crate::options::{LINK_PROPERTY, Options};
use crate::supplier::ProgramAnalysis;

const MESSAGE_FORMAT: &str = "java/text/MessageFormat";
/// The name by which the runtime's `TypedMessages` is linked.
const TYPED_MESSAGES: &str = "typed-messages";

pub struct Guesses {
    reach: Reach,
    gatherer: Gatherer,
    descriptions: Descriptions,
    pending: PendingRequests,
    /// The `ListGrantedMethods` requests, which are carried out again after each round of grants.
    listing_granted: Vec<Decision>,
    /// How many classes `Class.forName` searches.
    findable: usize,
    has_typed_messages: bool,
    sockets: Sockets,
    web_urls: WebUrls,
}

impl Guesses {
    pub fn new(front: &mut Front<'_>, options: &Options, has_xslt: bool) -> Result<Self, Error> {
        let (mut gatherer, mut descriptions) = (Gatherer::default(), Descriptions::default());
        let pending =
            PendingRequests::of_flags(&mut Facts { front, descriptions: &mut descriptions }, options, has_xslt)?;
        for (key, value) in options.properties.iter().filter(|(key, _)| key != LINK_PROPERTY) {
            gatherer.evidence.add_property(key, value);
        }
        let reach = Reach::new(!options.no_guess);
        Ok(Guesses {
            reach,
            gatherer,
            descriptions,
            pending,
            listing_granted: Vec::new(),
            findable: 0,
            has_typed_messages: false,
            sockets: Sockets::default(),
            web_urls: WebUrls::default(),
        })
    }

    /// Applies the requests of flags and metadata whose conditions now hold. Returns whether that adds literals.
    pub fn apply_requests(
        &mut self,
        analysis: &mut ProgramAnalysis<'_>,
        causes: &mut Causes,
        options: &Options,
    ) -> Result<bool, Error> {
        let (entries, mut texts) = self.pending.take(analysis, options)?;
        // A library's patterns come with it, but the user's own code may get its patterns at run time.
        if !self.has_typed_messages && self.gatherer.is_used_by_user(analysis.supplier.universe(), MESSAGE_FORMAT) {
            self.has_typed_messages = true;
            let source = "your use of MessageFormat".into();
            texts.push(RequestedText { text: TYPED_MESSAGES.to_owned(), source, allows_secrets: false });
        }
        let opens_web_url = analysis.supplier.universe_mut().known_method(abi::features::REQUIRE_HTTP_URLS)?;
        if analysis.is_reached(opens_web_url)
            && !options.no_guess
            && let Some(source) = self.web_urls.find_evidence(analysis.supplier.universe())
        {
            let (text, source) = (web_urls::FEATURE.to_owned(), source.into());
            texts.push(RequestedText { text, source, allows_secrets: false });
        }
        for (feature, source) in self.sockets.find_evidence(analysis.supplier.universe(), !options.no_guess) {
            texts.push(RequestedText { text: feature.to_owned(), source: source.into(), allows_secrets: false });
        }
        self.gatherer.evidence.entries.extend(entries);
        for RequestedText { text, source, allows_secrets } in &texts {
            if *allows_secrets {
                analysis.supplier.front.image.catalog.request(text);
            }
            add_requested_text(analysis, causes, text, source.clone())?;
        }
        Ok(!texts.is_empty())
    }

    /// Runs the policies on what the analysis has found. Returns whether that gives the analysis more to do.
    pub fn extend(&mut self, analysis: &mut ProgramAnalysis<'_>, causes: &mut Causes) -> Result<bool, Error> {
        if !self.gatherer.gather(analysis)? {
            return Ok(false);
        }
        let front = &mut analysis.supplier.front;
        let changes = front.reflection.changes;
        let mut facts = Facts { front, descriptions: &mut self.descriptions };
        let decisions = self.reach.decide(&mut facts, &self.gatherer.evidence)?;
        let has_decisions = !decisions.is_empty();
        front.reflector().expect_lists(decisions.iter().filter_map(|decision| match decision.request {
            Request::ListAll(class, kind) => Some((class, kind)),
            _ => None,
        }))?;
        for decision in decisions {
            match decision.request {
                Request::ListGrantedMethods(_) => self.listing_granted.push(decision),
                _ => carry_out(front, causes, &decision)?,
            }
        }
        self.listing_granted.iter().try_for_each(|decision| carry_out(front, causes, decision))?;
        member_table::pack(analysis, self.gatherer.evidence.demands)?;
        let finds_classes = self.gatherer.evidence.demands.contains(Demands::MENTIONED_NAMES);
        let has_classes = finds_classes && self.update_findable(analysis)?;
        Ok(has_decisions || has_classes || analysis.supplier.front.reflection.changes != changes)
    }

    /// Whether reflection may use any member of the class.
    pub fn is_open(&self, class: ClassId) -> bool {
        self.reach.rank(class) == Some(Rank::Open)
    }

    pub fn used_shared_metadata(&self) -> Vec<String> {
        self.pending.used_shared_metadata()
    }

    /// Lets `Class.forName` find each class that the program holds, and has it hold those that metadata or a policy
    /// names. Returns whether the program holds more classes now.
    fn update_findable(&mut self, analysis: &mut ProgramAnalysis<'_>) -> Result<bool, Error> {
        let front = &mut analysis.supplier.front;
        let held = self.gatherer.evidence.held.iter().map(|held| held.class);
        let mut classes: Vec<_> =
            held.filter(|&class| kind_of_class(&front.universe, class) == ClassKind::File).collect();
        if std::mem::replace(&mut self.findable, classes.len()) != classes.len() {
            classes.sort_unstable();
            front.reflector().set_findable(&classes)?;
        }
        let mut has_more = false;
        for class in front.reflection.mentioned.clone() {
            let mirror = analysis.supplier.mirror(class)?;
            has_more |= analysis.add_object(mirror);
        }
        Ok(has_more)
    }
}

fn carry_out(front: &mut Front<'_>, causes: &mut Causes, decision: &Decision) -> Result<(), Error> {
    let first_object = front.universe.program.heap.objects.next_key();
    let first_deferred = front.reflection.packing.deferred.len();
    let mut reflector = front.reflector();
    match decision.request {
        Request::Raise(..) => {}
        Request::MakeFindable(class) => {
            reflector.reflection.mention(class);
            causes.record_findable(class, decision.into());
        }
        Request::GrantInitializer(class) => reflector.grant_initializer(class)?,
        Request::GrantAllocator(class) => reflector.grant_allocator(class)?,
        Request::ListAll(class, kind) => reflector.list_all(class, kind, Asker::Policy)?,
        Request::ListNamed(class, kind, ref name) => reflector.list_named(class, kind, name, Asker::Policy)?,
        Request::ListGrantedMethods(class) => reflector.list_granted_methods(class)?,
        Request::Expose(class, kind, ref name) => reflector.expose(class, kind, Some(name), false, Asker::Policy)?,
        Request::Grant(member, access) => reflector.grant(member, access, Asker::Policy)?,
        Request::GrantAll(member) => reflector.grant_all(member, Asker::Policy)?,
        Request::MarkSerialHooksListed(class) => reflector.mark_serial_hooks_listed(class)?,
        Request::Proxy(ref interfaces) => reflector.define_proxy(interfaces)?,
        Request::LambdaClass(ref interfaces) => reflector.define_lambda_classes(interfaces)?,
    }
    causes.record(&front.universe.program, first_object, || decision.into());
    causes.record_deferred(&front.reflection.packing.deferred[first_deferred..], decision);
    Ok(())
}
