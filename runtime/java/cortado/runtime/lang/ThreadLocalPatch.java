package cortado.runtime.lang;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithoutThreads;

/**
 * Keeps the main thread's value in the {@code ThreadLocal} itself, so that it dies with that and needs no weak
 * reference. The JDK's map is linked only for inheritable values and for shutdown hooks.
 */
@Patch("java/lang/ThreadLocal")
@WithoutThreads
class ThreadLocalPatch {
    private Object mainValue;
    private boolean hasMainValue;

    @Inline
    private boolean usesField() {
        return Thread.currentThread() == ThreadPatch.mainThread() && !((Object) this instanceof InheritableThreadLocal);
    }

    @Alias
    native Object initialValue();

    @Original("get")
    private native Object getFromMap();

    @Original("set")
    private native void setInMap(Object value);

    @Original("remove")
    private native void removeFromMap();

    @Original("isPresent")
    @Jdk(until = 18)
    private native boolean isInMap();

    @Replace
    Object get() {
        if (!usesField()) {
            return getFromMap();
        }
        if (!hasMainValue) {
            mainValue = initialValue();
            hasMainValue = true;
        }
        return mainValue;
    }

    @Replace
    void set(Object value) {
        if (usesField()) {
            mainValue = value;
            hasMainValue = true;
        } else {
            setInMap(value);
        }
    }

    @Replace
    void remove() {
        if (usesField()) {
            mainValue = null;
            hasMainValue = false;
        } else {
            removeFromMap();
        }
    }

    @Replace
    @Jdk(until = 18)
    boolean isPresent() {
        return usesField() ? hasMainValue : isInMap();
    }
}
