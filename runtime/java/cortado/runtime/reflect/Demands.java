package cortado.runtime.reflect;

import cortado.runtime.link.RunTimeOnly;

/** Each of these, once the program can call it, tells the compiler of a need for classes that are no constants. */
public final class Demands {
    private Demands() {}

    static void fields() {}

    static void methods() {}

    /** Finding methods by computed names, which needs no list of the others. */
    public static void lookups() {}

    static void constructors() {}

    public static void names() {}

    /** Finding the classes that signatures and annotations mention, which needs no guess. */
    public static void mentionedNames() {}

    static void allocation() {}

    static void proxies() {}

    /** Calling {@code LambdaMetafactory} at run time. */
    public static void lambdas() {}

    static void annotations() {}

    @RunTimeOnly
    static void serialization() {}
}
