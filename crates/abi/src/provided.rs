//! The fields that have the runtime's annotation `@Provided`.

named_enum! {
    /// A field of `java.lang.Class` that the compiler fills if the program reads it.
    Provided {
        Name = "name",
        SimpleBinaryName = "simpleBinaryName",
        ModuleName = "moduleName",
        Place = "place",
        Home = "home",
        Modifiers = "declaredModifiers",
        Traits = "traits",
        Superclass = "superclass",
        Interfaces = "directInterfaces",
        ComponentType = "componentType",
        DeclaringClass = "declaringClass",
        EnclosingClass = "enclosingClass",
        EnumValues = "enumValues",
        Initializer = "initializer",
        GenericSignature = "genericSignature",
        Annotations = "rawAnnotations",
        TypeAnnotations = "rawTypeAnnotations",
        RecordComponents = "recordComponents",
        EnclosingMember = "enclosingMember",
        NestHost = "nestHost",
        NestMembers = "nestMembers",
        PermittedSubclasses = "permittedSubclasses",
        DeclaredClasses = "declaredClasses",
        FileFlags = "fileFlags",
        FileVersion = "fileVersion",
        FirstNumber = "firstNumber",
        NumberCount = "numberCount",
        Members = "members",
    }
}

impl Provided {
    /// Whether the value depends on class numbers, which are assigned only after the analysis.
    pub fn needs_class_numbers(self) -> bool {
        matches!(self, Provided::FirstNumber | Provided::NumberCount | Provided::Members)
    }
}
