package cortado.runtime;

import cortado.js.JsException;
import cortado.js.JsValue;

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

    /** The stack trace, with the indentation of a JavaScript one. */
    static String frames(Throwable exception) {
        StringBuilder text = new StringBuilder();
        for (StackTraceElement frame : exception.getStackTrace()) {
            text.append("\n    at ").append(frame.toString());
        }
        return text.toString();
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
