package cortado.runtime.define;

/** What a class needs before it can have a class object. */
final class Header {
    /** As {@code Class.getName} gives it. */
    final String name;
    final int flags;
    final Class<?> superclass;
    final Class<?>[] interfaces;

    Header(String name, int flags, Class<?> superclass, Class<?>[] interfaces) {
        this.name = name;
        this.flags = flags;
        this.superclass = superclass;
        this.interfaces = interfaces;
    }
}
