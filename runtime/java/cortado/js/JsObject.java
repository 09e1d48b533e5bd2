package cortado.js;

/** A view of any object, by the names of its properties. Values are converted as for the type {@code Object}. */
@JsClass("Object")
public final class JsObject extends JsValue {
    /** Makes an empty object. */
    @JsConstructor
    public JsObject() {}

    @JsIndex
    public native Object get(String name);

    /** Returns this object. */
    @JsIndex
    public native JsObject set(String name, Object value);
}
