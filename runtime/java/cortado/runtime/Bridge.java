package cortado.runtime;

import cortado.js.JsException;
import cortado.js.JsValue;
import cortado.runtime.traces.Reports;

/** The part of the boundary with JavaScript that is the same in all programs. The compiler adds the rest. */
final class Bridge {
    private Bridge() {}

    /** The argument is a {@code String}, or JWebAssembly's {@code DOMString}. */
    static char[] charsOf(Object text) {
        return text.toString().toCharArray();
    }

    static String className(Throwable exception) {
        return exception.getClass().getName();
    }

    static String frames(Throwable exception) {
        return Reports.linesOf(exception);
    }

    static JsValue thrownValue(Throwable exception) {
        return exception instanceof JsException foreign ? foreign.value() : null;
    }

    static void throwValue(String message, JsValue value) {
        throw new JsException(message, value);
    }

    static void rethrow(Throwable exception) throws Throwable {
        throw exception;
    }
}
