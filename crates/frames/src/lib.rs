//! The JVM's verifier and stack-map frames.
