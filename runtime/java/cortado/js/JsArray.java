package cortado.js;

/** A view of an array, which is not copied. Elements are converted as for the type {@code Object}. */
@JsClass("Array")
public final class JsArray extends JsValue {
    /** Makes an empty array. */
    @JsConstructor
    public JsArray() {}

    @JsProperty
    public native int length();

    @JsIndex
    public native Object get(int index);

    @JsIndex
    public native void set(int index, Object value);

    public native void push(Object value);
}
