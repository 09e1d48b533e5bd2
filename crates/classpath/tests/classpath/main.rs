//! Tests of the class path. Where the rule is `java`'s, `java` is asked too.

mod image;
mod inputs;
