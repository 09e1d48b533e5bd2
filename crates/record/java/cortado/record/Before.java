package cortado.record;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Makes a public static method a hook, which some of the JDK's methods call as they start.
 *
 * <p>The hook's parameters are the first operands of such a method: the receiver, unless it is still to be constructed,
 * and then the arguments. {@code Object} stands for any reference. Overloads with other operands are left alone.
 *
 * <p>A hook runs before the JDK has checked the arguments, and perhaps before the JVM has started. It throws only on
 * purpose, and uses no lambda, since linking one calls hooked methods.
 */
@Target(ElementType.METHOD)
@interface Before {
    /** An internal name, such as {@code java/lang/Class}. */
    String type();

    String[] methods();
}
