package cortado.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Stands in for a class, method or constructor, of a library or of the JDK.
 *
 * <p>A static method that replaces an instance method takes the receiver first. One that replaces a constructor is a
 * factory: it takes the same parameters and returns the object.
 */
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR, ElementType.TYPE})
public @interface Replace {
    /** Such as {@code a/B}, {@code a/B.m(I)V} or {@code a/B.<init>(I)V}. */
    String value();
}
