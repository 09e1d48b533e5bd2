package cortado.runtime.loader;

import cortado.runtime.ClassAction;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** A provider of a service. Its class or its factory is null if the class path lacks what the declaration needs. */
class DeclaredProvider implements ServiceLoader.Provider<Object> {
    final String name;
    final Class<?> service;
    private final Class<?> type;
    private final ClassAction factory;

    DeclaredProvider(Class<?> service, String name, Class<?> type, ClassAction factory) {
        this.service = service;
        this.name = name;
        this.type = type;
        this.factory = factory;
    }

    /** For a provider that is first named at run time. */
    static DeclaredProvider load(Class<?> service, String name, ClassLoaderPatch loader) {
        try {
            return new Reflected(service, name, loader.loadClass(name, false));
        } catch (ClassNotFoundException missing) {
            return new DeclaredProvider(service, name, null, null);
        }
    }

    final DeclaredProvider checked() {
        if (type == null) {
            throw failure("Provider " + name + " not found", null);
        }
        if (!service.isAssignableFrom(type)) {
            throw failure(name + " not a subtype", null);
        }
        if (!hasConstructor()) {
            throw failure(name + " Unable to get public no-arg constructor", null);
        }
        return this;
    }

    boolean hasConstructor() {
        return factory != null;
    }

    @Override
    public final Class<?> type() {
        return type;
    }

    @Override
    public Object get() {
        return instantiate(factory);
    }

    final Object instantiate(ClassAction constructor) {
        try {
            return constructor.run();
        } catch (Throwable thrown) {
            throw notInstantiated(thrown);
        }
    }

    final ServiceConfigurationError notInstantiated(Throwable cause) {
        return failure("Provider " + name + " could not be instantiated", cause);
    }

    private ServiceConfigurationError failure(String problem, Throwable cause) {
        return new ServiceConfigurationError(service.getName() + ": " + problem, cause);
    }

    private static final class Reflected extends DeclaredProvider {
        private Constructor<?> constructor;

        Reflected(Class<?> service, String name, Class<?> type) {
            super(service, name, type, null);
        }

        @Override
        boolean hasConstructor() {
            try {
                constructor = type().getConstructor();
                return true;
            } catch (NoSuchMethodException missing) {
                return false;
            }
        }

        @Override
        public Object get() {
            try {
                return constructor.newInstance();
            } catch (ReflectiveOperationException failure) {
                throw notInstantiated(failure instanceof InvocationTargetException ? failure.getCause() : failure);
            }
        }
    }
}
