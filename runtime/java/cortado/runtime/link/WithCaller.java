package cortado.runtime.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Sends calls to the overload that has one more parameter, and passes the calling class there. */
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface WithCaller {}
