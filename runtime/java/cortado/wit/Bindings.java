package cortado.wit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Says what a generated class was made from, so that a build can tell whether it still matches the WIT. */
@Target(ElementType.TYPE)
public @interface Bindings {
    /** The revision of the generator. */
    int revision();

    /** The world, or one of its imports or exports. */
    String of();

    /** Its functions and types, in WIT. */
    String[] items();

    /** Makes a static method a function that the component's core module exports. */
    @Target(ElementType.METHOD)
    @interface Export {
        String value();
    }
}
