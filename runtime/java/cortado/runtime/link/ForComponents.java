package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Applies a patch only with {@code --target component}. */
@Target(ElementType.TYPE)
public @interface ForComponents {}
