package cortado.js;

/**
 * A JavaScript value that Java holds. It can be kept, compared by identity, and passed back.
 *
 * <p>A subclass is a <em>view</em>, which gives JavaScript objects a Java type. Its {@code native} methods use the
 * object's members of the same names.
 */
public class JsValue {
    /**
     * Only lets views compile. JavaScript makes their instances.
     *
     * @throws UnsupportedOperationException always
     */
    protected JsValue() {
        throw new UnsupportedOperationException(
                "Java can make a view of a JavaScript object only by new, with a constructor that has @JsConstructor");
    }

    /** This value through another view. Unlike a cast, this does not ask whether the value is of that type. */
    @SuppressWarnings("unchecked")
    public final <T extends JsValue> T as(Class<T> view) {
        return (T) viewedAs(view.getName());
    }

    private native JsValue viewedAs(String className);
}
