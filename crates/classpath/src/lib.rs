//! Finds classes and resources in JARs, folders and the JDK's image.
