package cortado.runtime.reflect;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;

/** Lets the runtime implement the JDK's interface. */
@Patch("jdk/internal/reflect/FieldAccessor")
interface FieldAccessContract {
    @Alias
    Object get(Object holder);

    @Alias
    void set(Object holder, Object value) throws IllegalAccessException;
}
