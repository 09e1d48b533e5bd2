//! The values of the runtime's annotation `@BuildTime`.

named_enum! {
    /// A call that the compiler answers at build time. Each comment starts with the method's parameters.
    Service {
        /// `()`
        FeatureVersion = "featureVersion",
        /// `()`
        IsBuildTime = "isBuildTime",
        /// `()` False for a build with `--no-guess`.
        Guesses = "guesses",
        /// `(String keyword)`
        PrimitiveClass = "primitiveClass",
        /// `(String)`
        Intern = "intern",
        /// `(String text, String part)` For the hooks that search every literal, which would take long to interpret.
        Contains = "contains",
        /// `(Object[])` For data, whose strings would only keep the runtime's hooks busy.
        DetachLiterals = "detachLiterals",
        /// `(Class, Object)`
        IsInstance = "isInstance",
        /// `(Class component)`
        ArrayClass = "arrayClass",
        /// `(String binaryName)` Null if there is none.
        FindClass = "findClass",
        /// `(Class)` Runs no constructor.
        Allocate = "allocate",
        /// `(Class)` Runs the constructor that has no parameters.
        Instantiate = "instantiate",
        /// `(Class)` A `ClassAction` that does the same at any time, or null if there is no such constructor.
        Factory = "factory",
        /// `(String path)` The bytes of each file or folder that has this path.
        Resources = "resources",
        /// `(String path)` The number of the class path's element that holds each of those, or 0 for the JDK.
        ResourcePlaces = "resourcePlaces",
        /// `(int place, String path)` The DOS time of that entry of a JAR, or 0. Its Unix time follows, if it has one.
        ResourceTimes = "resourceTimes",
        /// `()` For each element of the class path, the names of its files and folders.
        ResourceIndexes = "resourceIndexes",
        /// `()` How many elements the class path has.
        ElementCount = "elementCount",
        /// `(int place, String attribute)` In turn, the name of each section of that element's manifest that has the
        /// attribute, and its value. The main section's name is empty.
        ManifestValues = "manifestValues",
        /// `(String path)` False for what may hold secrets, unless the user has asked for it.
        MayGuessResource = "mayGuessResource",
        /// `(String name, String suffix)` Whether there is a class, or a file of properties, whose dotted name is both.
        HasBundleFile = "hasBundleFile",
        /// `(String path)` The bytes of a file under the JDK's home, or null.
        JdkFile = "jdkFile",
        /// `(String path)` The size of such a file, or -1.
        JdkFileSize = "jdkFileSize",
        /// `(byte[][] serialized)` The four streams of `ZoneRulesTable`.
        PackZoneRules = "packZoneRules",
        /// `(String path)` The module of the JDK that has a file at this path, or null.
        JdkModuleOf = "jdkModuleOf",
        /// `(String module)` The folders of its packages.
        JdkPackages = "jdkPackages",
        /// `(String module)` The paths of its files that are not class files.
        JdkResources = "jdkResources",
        /// `(String tail)` Those of all modules that end in these whole segments.
        JdkResourcesEndingIn = "jdkResourcesEndingIn",
        /// `(String baseName)` The names of the JDK's bundles that add a locale to it.
        JdkBundles = "jdkBundles",
        /// `()` The JDK's packages that the `Add-Exports` of the class path's manifests name, as `MODULE/PACKAGE`.
        AddedExports = "addedExports",
        /// `(Class)` Whether it is the user's own, and not a dependency's or the JDK's.
        IsUserClass = "isUserClass",
        /// `(String module)` The `module-info.class` of one of the JDK's modules, or null.
        ModuleInfo = "moduleInfo",
        /// `()` The binary name of one class for each package of the inputs and of the platform's API.
        ClassOfEachPackage = "classOfEachPackage",
        /// `()` The sorted hash codes of the names of the inputs' classes.
        InputClassHashes = "inputClassHashes",
        /// `()` The same for the classes of the platform's API.
        PlatformClassHashes = "platformClassHashes",
        /// `()` The same for the marks that stand for the JDK's other classes.
        InternalClassHashes = "internalClassHashes",
        /// `()` The same for the paths of the class path's files and folders that are not the class file of one of the
        /// inputs' classes, and for those class files that it lacks.
        ResourceHashes = "resourceHashes",
        /// `()` The same for the globs of resources that match no secret, and not too many bytes.
        HarmlessGlobs = "harmlessGlobs",
        /// `(Class)` The string constants in the class files of its nest. They do not count as literals.
        LiteralsOfNest = "literalsOfNest",
        /// `(Class, int kind, boolean inherits)` or `(Class, int kind, boolean inherits, String name)` Returns true.
        Expose = "expose",
        /// `(Class, int kind)` Lists the class's own members of that kind, and links the code of none. Returns true.
        List = "list",
        /// `(int kind, String name)` Returns true.
        Seek = "seek",
        /// `(Class)` Returns true.
        GrantAllocator = "grantAllocator",
        /// `(Class superclass, Class[] interfaces)` Null if no proxy can implement them.
        ProxyClass = "proxyClass",
        /// `(String tail)` The paths of the inputs' resources that end in these whole segments.
        ResourcesEndingIn = "resourcesEndingIn",
        /// `(String literal)` Those that it may be the start of.
        ResourcesStartingWith = "resourcesStartingWith",
        /// `()` Keys and values in turn: the JDK's `release` file, with `release.` before each key, and the user's.
        Properties = "properties",
        /// `(Class, String name, boolean isUnsafe)` Null if there is no such field.
        FieldHandle = "fieldHandle",
        /// `(Class array)`
        ElementHandle = "elementHandle",
        /// `(Class container, Class element, boolean isBigEndian)`
        ViewHandle = "viewHandle",
    }
}
