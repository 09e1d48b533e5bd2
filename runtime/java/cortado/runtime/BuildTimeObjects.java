package cortado.runtime;

import cortado.runtime.link.BuildTime;

/** Makes objects of classes that are only known by value. That takes the compiler, so it works only at build time. */
public final class BuildTimeObjects {
    private BuildTimeObjects() {}

    /** An instance on which no constructor has run. */
    @BuildTime("allocate")
    public static <T> T allocate(Class<T> type) {
        throw Unsupported.feature("allocating a class by its class object at run time");
    }

    /** An instance made by the constructor that has no parameters, whatever its access. */
    @BuildTime("instantiate")
    public static <T> T instantiate(Class<T> type) {
        throw Unsupported.feature("instantiating a class by its class object at run time");
    }

    /** What calls that constructor at any time; null if the class has none or is abstract. */
    @BuildTime("factory")
    public static ClassAction factory(Class<?> type) {
        throw Unsupported.feature("finding a constructor by its class object at run time");
    }
}
