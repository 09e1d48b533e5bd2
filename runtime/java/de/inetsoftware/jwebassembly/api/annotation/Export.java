package de.inetsoftware.jwebassembly.api.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** What code written for JWebAssembly calls {@link cortado.annotation.Export}. */
@Target(ElementType.METHOD)
public @interface Export {
    String name() default "";
}
