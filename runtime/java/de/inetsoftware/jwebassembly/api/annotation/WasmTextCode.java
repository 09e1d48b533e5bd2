package de.inetsoftware.jwebassembly.api.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** What code written for JWebAssembly calls {@link cortado.annotation.WasmTextCode}. */
@Target(ElementType.METHOD)
public @interface WasmTextCode {
    String value();

    String signature() default "";
}
