package de.inetsoftware.jwebassembly.api.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** What code written for JWebAssembly calls {@link cortado.annotation.Import}. */
@Target(ElementType.METHOD)
public @interface Import {
    String module() default "";

    String name() default "";

    String js() default "";

    String[] callbacks() default {};
}
