package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Makes a native method an import of the module. */
@Target(ElementType.METHOD)
public @interface Import {
    String module();

    String name();
}
