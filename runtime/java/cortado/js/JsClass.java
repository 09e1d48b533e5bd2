package cortado.js;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Names the JavaScript class or object behind a view, for casts, constructors and static methods. */
@Documented
@Target(ElementType.TYPE)
public @interface JsClass {
    /** A path such as {@code Intl.Collator}, which starts in the {@code imports} of {@code load}, or at a global. */
    String value();
}
