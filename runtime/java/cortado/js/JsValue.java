package cortado.js;

/** A JavaScript value that Java holds. It can be kept, compared by identity, and passed back. */
public final class JsValue {
    private JsValue() {}
}
