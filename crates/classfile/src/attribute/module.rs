//! The attributes of `module-info.class`.

use crate::codec::structures;

structures! {
    /// A module declaration (JVMS 4.7.25).
    pub struct Module {
        /// A `Module`.
        pub name: u16,
        /// `ACC_OPEN`, `ACC_SYNTHETIC` and `ACC_MANDATED`.
        pub flags: u16,
        /// A `Utf8`, or 0.
        pub version: u16,
        /// The modules that it depends on.
        pub requires: Vec<Requires>,
        /// The packages that it exports.
        pub exports: Vec<PackageAccess>,
        /// The packages that it opens to reflection.
        pub opens: Vec<PackageAccess>,
        /// The services that it looks up, as `Class` constants.
        pub uses: Vec<u16>,
        /// The services that it implements.
        pub provides: Vec<Provides>,
    }

    /// A dependence of a [`Module`].
    pub struct Requires {
        /// A `Module`.
        pub module: u16,
        /// `ACC_TRANSITIVE`, `ACC_STATIC_PHASE`, `ACC_SYNTHETIC` and `ACC_MANDATED`.
        pub flags: u16,
        /// A `Utf8`, or 0.
        pub version: u16,
    }

    /// A package that a [`Module`] exports or opens.
    pub struct PackageAccess {
        /// A `Package`.
        pub package: u16,
        /// `ACC_SYNTHETIC` and `ACC_MANDATED`.
        pub flags: u16,
        /// `Module` constants; none means every module.
        pub to: Vec<u16>,
    }

    /// A service of a [`Module`].
    pub struct Provides {
        /// A `Class`.
        pub service: u16,
        /// The implementations, as `Class` constants.
        pub with: Vec<u16>,
    }

    /// All packages of a module (JVMS 4.7.26).
    pub struct ModulePackages {
        /// `Package` constants.
        pub packages: Vec<u16>,
    }

    /// The main class of a module (JVMS 4.7.27).
    pub struct ModuleMainClass {
        /// A `Class`.
        pub class: u16,
    }
}
