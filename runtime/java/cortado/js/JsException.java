package cortado.js;

/** What a JavaScript function threw. If it gets back to JavaScript, it is the same value again. */
public final class JsException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient JsValue value;

    public JsException(String message, JsValue value) {
        super(message);
        this.value = value;
    }

    /** The value that was thrown. */
    public JsValue value() {
        return value;
    }
}
