package cortado.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Lets the host call a static method, or the public constructors and methods of a class. */
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Export {
    /** The name that the host sees. The default is that of the method, or the simple name of the class. */
    String name() default "";

    /**
     * Whether JavaScript gets a promise, while the method runs on a new thread and may block. On a class it goes for
     * all methods. An instance method of an exported class may have the annotation for this alone.
     */
    boolean async() default false;
}
