//! Writes a source map (ECMA-426). A module counts as one line, whose columns are its bytes.

use std::collections::BTreeSet;

use wasm_encoder::{CustomSection, Encode, Section};

use crate::Module;

impl Module {
    /// Makes the module refer to a source map at `url`, and returns that map. It needs [`Options::debug`].
    ///
    /// `read` gives the text of a source such as `com/example/Main.java`, if it can find it.
    ///
    /// [`Options::debug`]: crate::Options::debug
    pub fn add_source_map(&mut self, url: &str, read: impl FnMut(&str) -> Option<String>) -> String {
        let mut data = Vec::new();
        url.encode(&mut data);
        let mut section = Vec::new();
        CustomSection { name: "sourceMappingURL".into(), data: data.into() }.append_to(&mut section);
        cortado_wit::component::add_to_core_module(&mut self.bytes, &section);

        let paths = self.lines.iter().filter_map(|line| Some(&*line.source.as_ref()?.0));
        let paths: Vec<&str> = paths.collect::<BTreeSet<_>>().into_iter().collect();
        let mut previous = [0; 4];
        let segments = self.lines.iter().map(|line| {
            let source = line.source.as_ref().map(|(path, number)| {
                [paths.partition_point(|&earlier| earlier < &**path) as i64, i64::from(*number) - 1, 0]
            });
            let mut segment = Vec::new();
            for (field, previous) in
                [line.offset as i64].into_iter().chain(source.into_iter().flatten()).zip(&mut previous)
            {
                vlq::encode(field - std::mem::replace(previous, field), &mut segment).expect("a vector takes all");
            }
            String::from_utf8_lossy(&segment).into_owned()
        });
        let map = serde_json::json!({
            "version": 3,
            "mappings": segments.collect::<Vec<_>>().join(","),
            "names": [],
            "sourcesContent": paths.iter().copied().map(read).collect::<Vec<_>>(),
            "sources": paths,
        });
        format!("{map}\n")
    }
}
