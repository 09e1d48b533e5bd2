package cortado.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Makes a static method call a function of the host. A body, if it has one, is for the JVM alone. */
@Target(ElementType.METHOD)
public @interface Import {
    /** The default is the name of the class, without its package. */
    String module() default "";

    /** The default is the name of the method. */
    String name() default "";

    /** A JavaScript expression that gives the function, for when {@code load} is not given one. */
    String js() default "";

    /** Whether the JavaScript function gives a promise, for which the calling thread waits while others run. */
    boolean async() default false;
}
