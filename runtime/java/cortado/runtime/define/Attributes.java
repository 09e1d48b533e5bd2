package cortado.runtime.define;

import cortado.runtime.link.Cold;
import java.util.HashMap;
import java.util.Map;

/** The attributes of a class, a member or some code, which are decoded when they are asked for. */
@Cold
final class Attributes {
    /** Those of what has no class file. */
    static final Attributes NONE = new Attributes(new Input(new byte[2]), null);

    private final ConstantPool pool;
    private final Map<String, byte[]> byName = new HashMap<>();

    Attributes(Input input, ConstantPool pool) {
        this.pool = pool;
        for (int left = input.u2(); left > 0; left--) {
            byName.putIfAbsent(pool.utf8(input.u2()), input.bytes(input.s4()));
        }
    }

    /** Null if there is no such attribute, as with the next two. */
    byte[] bytes(String name) {
        return byName.get(name);
    }

    Input input(String name) {
        return has(name) ? new Input(bytes(name)) : null;
    }

    String text(String name) {
        return has(name) ? pool.utf8(input(name).u2()) : null;
    }

    boolean has(String name) {
        return bytes(name) != null;
    }

    /** An attribute that starts with a count. An absent one has no entries. */
    Input table(String name) {
        return has(name) ? input(name) : new Input(new byte[2]);
    }

    String signature() {
        return text("Signature");
    }

    byte[] annotations() {
        return bytes("RuntimeVisibleAnnotations");
    }

    byte[] typeAnnotations() {
        return bytes("RuntimeVisibleTypeAnnotations");
    }
}
