//! Reads and writes JVM class files.
