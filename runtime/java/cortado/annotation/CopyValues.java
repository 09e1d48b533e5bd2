package cortado.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Has records, enums, collections and the like cross to JavaScript as plain values, as {@code --copy-values} does.
 *
 * <p>On a method it applies to the signature. On a class it applies to all methods, those of nested classes too. A
 * record, an enum or a sealed type that has it is copied wherever it crosses.
 */
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR, ElementType.TYPE})
public @interface CopyValues {}
