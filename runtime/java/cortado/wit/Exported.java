package cortado.wit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Makes a class serve each export of the world whose generated interface it implements. The class needs a constructor
 * without parameters, which runs once, when the host first calls one of those exports.
 */
@Target(ElementType.TYPE)
public @interface Exported {}
