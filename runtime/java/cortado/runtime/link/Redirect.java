package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Has the target's own code call this method in place of another class's static method of this name and type. */
@Target(ElementType.METHOD)
public @interface Redirect {
    /** The other class's internal name. */
    String value();
}
