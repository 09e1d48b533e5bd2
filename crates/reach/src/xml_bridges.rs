//! Many libraries have an optional *bridge* to XML, a class that they load by name if they meet an XML document. It
//! would link the JDK's parser, which is larger than most libraries, so weak evidence for it waits for a sign of XML.

use cortado_ir::ClassId;

use crate::evidence::Evidence;
use crate::facts::ClassFacts;
use crate::ranks::Ranks;
use crate::reason::TextSource;
use crate::request::Rank;

/// The classes through which all code gets the JDK's parsers and transformers.
pub const XML_FACTORIES: [&str; 3] = [
    "javax/xml/parsers/DocumentBuilderFactory",
    "javax/xml/parsers/SAXParserFactory",
    "javax/xml/transform/TransformerFactory",
];
const DOCUMENT_PACKAGES: [&str; 3] = ["javax/xml/transform/", "org/w3c/dom/", "org/xml/sax/"];

/// Whether a library's class, or one of its superclasses, makes XML parsers or transformers.
pub fn is_bridge(facts: &mut dyn ClassFacts, class: ClassId) -> bool {
    let description = facts.class(class);
    !description.is_users()
        && description.lineage.iter().any(|&above| {
            facts.class(above).is_on_class_path()
                && facts.references(above).classes.iter().any(|name| XML_FACTORIES.contains(&name.as_str()))
        })
}

/// Whether the program uses a parser anyway, has an XML file, or has documents among the user's code or data.
pub fn has_xml(facts: &mut dyn ClassFacts, evidence: &Evidence, ranks: &Ranks) -> bool {
    let is_document = |name: &str| DOCUMENT_PACKAGES.iter().any(|package| name.starts_with(package));
    let is_file = |source: &TextSource| match source {
        TextSource::Resource(_, path) | TextSource::Property(_, path) => path.ends_with(".xml"),
        TextSource::String(..) => false,
    };
    evidence.has_xml_factory
        || evidence.texts().iter().any(|(source, _)| is_file(source))
        || evidence.used_by_user.iter().any(|name| is_document(name))
        || ranks.iter().any(|(class, rank, _)| rank >= Rank::DataBound && is_document(&facts.class(class).name))
}
