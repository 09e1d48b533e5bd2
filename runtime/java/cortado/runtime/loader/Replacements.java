package cortado.runtime.loader;

import cortado.runtime.Advice;
import cortado.runtime.BuildTimeObjects;
import cortado.runtime.ClassAction;
import cortado.runtime.Table;

/** The classes that a system property may name in place of one of the JDK's own: those that a literal names. */
public final class Replacements<T> {
    private final Class<T> kind;
    private final Table<String, ClassAction> factories = new Table<>();

    public Replacements(Class<T> kind) {
        this.kind = kind;
    }

    /** Works only at build time. */
    public void link(String literal) {
        Class<?> type = Classes.find(literal);
        if (type != null && kind.isAssignableFrom(type)) {
            factories.add(literal, BuildTimeObjects.factory(type));
        }
    }

    @SuppressWarnings("unchecked")
    public T create(String name) {
        ClassAction factory = factories.get(name);
        if (factory == null) {
            throw new Advice().link(name).after("no " + kind.getName() + " of the name " + name + " was linked");
        }
        return (T) factory.run();
    }
}
