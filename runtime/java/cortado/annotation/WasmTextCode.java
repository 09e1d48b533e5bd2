package cortado.annotation;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Gives a static method a body in WebAssembly's text format. To that, a reference is an {@code externref}. */
@Target(ElementType.METHOD)
public @interface WasmTextCode {
    /** Locals and instructions. They may use table 0, and memory from {@link cortado.wasm.Memory#allocate}. */
    String value();
}
