package de.inetsoftware.jwebassembly.api.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** What code written for JWebAssembly calls {@link cortado.annotation.Replace}. */
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR, ElementType.TYPE})
public @interface Replace {
    String value();
}
