package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Gives this native method the code that a method of the target had before it was replaced. */
@Target(ElementType.METHOD)
public @interface Original {
    /** That method's name. */
    String value();
}
