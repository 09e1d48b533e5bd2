//! The major versions of class files at which a rule changes.

pub(crate) const OLDEST: u16 = 45;
pub(crate) const JAVA_1_4: u16 = 48;
pub(crate) const JAVA_5: u16 = 49;
pub(crate) const JAVA_6: u16 = 50;
pub(crate) const JAVA_7: u16 = 51;
pub(crate) const JAVA_8: u16 = 52;
pub(crate) const JAVA_9: u16 = 53;
pub(crate) const JAVA_11: u16 = 55;
pub(crate) const JAVA_12: u16 = 56;
pub(crate) const JAVA_16: u16 = 60;
pub(crate) const JAVA_17: u16 = 61;
pub(crate) const NEWEST: u16 = 69;
