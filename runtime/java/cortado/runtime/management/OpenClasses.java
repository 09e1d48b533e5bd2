package cortado.runtime.management;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.loader.Classes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Date;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;

/** The classes of open data, which the JDK finds by their names. */
final class OpenClasses {
    private static final Class<?>[] ALL = {
        Void.class, Boolean.class, Byte.class, Character.class, Short.class, Integer.class, Long.class, Float.class,
        Double.class, String.class, BigDecimal.class, BigInteger.class, Date.class, ObjectName.class,
        CompositeData.class, TabularData.class,
    };

    private OpenClasses() {}

    /** Null for any other name. */
    static Class<?> find(String name) {
        for (Class<?> type : ALL) {
            if (type.getName().equals(name)) {
                return type;
            }
        }
        return null;
    }

    @Patch("com/sun/jmx/mbeanserver/DefaultMXBeanMappingFactory")
    static final class MappingsPatch {
        @Redirect("java/lang/Class")
        static Class<?> forName(String name, boolean initializes, ClassLoader loader) throws ClassNotFoundException {
            Class<?> open = find(name);
            return open != null ? open : Classes.require(name, false);
        }
    }
}
