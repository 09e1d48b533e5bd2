package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Has the compiler call this static method at build time with each string literal of the program or, if its parameter
 * is of another class, with each instance of that class which the module holds from the start.
 *
 * <p>That is how a table comes to hold what the program may ask for by name at run time.
 */
@Target(ElementType.METHOD)
public @interface ForEachConstant {
    /** The static field that holds the table. Nothing is called unless the program reads it. */
    String value();

    /**
     * If there are any, the method sees only the literals that contain one of these. That saves interpreting it for
     * all the others.
     */
    String[] containing() default {};

    /** Whether to leave out the literals that only the JDK has. */
    boolean skipsJdk() default false;

    /**
     * Whether the hook takes literals for names, so that {@code --no-guess} shows it none of the application's. It still
     * sees the texts that flags, metadata and recordings ask for.
     */
    boolean isGuess() default true;
}
