package cortado.runtime.define;

import java.net.URL;
import java.security.ProtectionDomain;

/** Who has defined a class, and how. */
final class Origin {
    private static int hiddenClasses;

    /** Null for the boot loader, whose classes all have a neighbour. */
    final ClassLoader loader;
    /** Null until it is asked for, unless the loader has given one. It is made from one of the next two. */
    ProtectionDomain domain;
    /** The class of the {@code Lookup} that has defined it, or null. */
    Class<?> neighbour;
    /** The JAR or the folder of a {@code URLClassLoader}, or null. */
    URL location;

    /** Whether no name finds the class. Only such a class may have the other two. */
    boolean isHidden;
    Class<?> nestmate;
    Object data;

    Origin(ClassLoader loader) {
        this.loader = loader;
    }

    static Origin beside(Class<?> neighbour, boolean isHidden) {
        Origin origin = new Origin(neighbour.getClassLoader());
        origin.neighbour = neighbour;
        origin.isHidden = isHidden;
        return origin;
    }

    /** A hidden class has a suffix, which stands for the address that HotSpot puts there. */
    String nameFor(String internalName) {
        String name = internalName.replace('/', '.');
        return isHidden ? name + "/0x" + Long.toHexString(1L << 60 | ++hiddenClasses) : name;
    }
}
