//! Searches sorted lists of class names.

pub fn starting_with<'n>(sorted: &'n [String], prefix: &str) -> &'n [String] {
    let rest = &sorted[sorted.partition_point(|name| name.as_str() < prefix)..];
    &rest[..rest.partition_point(|name| name.starts_with(prefix))]
}
