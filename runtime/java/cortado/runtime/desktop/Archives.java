package cortado.runtime.desktop;

import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Classes;
import cortado.runtime.reflect.Exposure;
import java.awt.Component;
import java.beans.EventHandler;
import java.beans.XMLDecoder;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import javax.swing.border.Border;

/**
 * Links what {@code XMLEncoder} and {@code XMLDecoder} use of the JDK. An archive is a series of calls by name, and the
 * encoder makes each call too, to see what is left to write.
 */
final class Archives {
    private static final String[] COLLECTION_METHODS = {"add", "clear", "get", "put", "remove", "set"};

    /** The JDK's persistence delegates, by their own names. */
    private static final Table<String, Class<?>> DELEGATES = new Table<>();

    private static final Table<String, Class<?>> VOCABULARY = new Table<>();

    /** A program may use a {@code Statement} without any archive. */
    @Cache
    private static boolean areInUse;

    private Archives() {}

    /** The classes that any archive may name, whether or not the program has other uses for them. */
    @Fold
    static void linkVocabulary() {
        if (!Stage.isBuildTime()) {
            return;
        }
        areInUse = true;
        Class<?>[] values = {
            Boolean.class, Byte.class, Character.class, Short.class, Integer.class, Long.class, Float.class,
            Double.class, Void.class, ArrayList.class, LinkedList.class, Vector.class, ArrayDeque.class,
            HashSet.class, LinkedHashSet.class, TreeSet.class, HashMap.class, LinkedHashMap.class, TreeMap.class,
            Hashtable.class, Properties.class,
        };
        for (Class<?> type : values) {
            linkValue(type);
            VOCABULARY.add(type.getName(), type);
        }
        linkCalls(Object.class, "getClass");
        linkCalls(String.class);
        linkCalls(Class.class, "newInstance", "getField", "getMethod");
        linkCalls(Enum.class, "valueOf");
        linkCalls(Array.class, "newInstance");
        linkCalls(Field.class, "get", "set");
        linkCalls(Method.class);
        linkCalls(XMLDecoder.class, "getOwner");
        linkCalls(Collections.class, "emptyList", "emptySet", "emptyMap", "singletonList", "singleton", "singletonMap");
        for (String kind : new String[] {"Collection", "List", "Set", "SortedSet", "Map", "SortedMap"}) {
            linkCalls(Collections.class, "unmodifiable".concat(kind), "synchronized".concat(kind));
        }
    }

    private static void linkCalls(Class<?> type, String... methods) {
        BeanMembers.linkMethods(type, methods);
        VOCABULARY.add(type.getName(), type);
    }

    @ForEachConstant("VOCABULARY")
    static void linkHeld(Class<?> type) {
        if (!ClassPatch.of(type).isApplication()) {
            linkValue(type);
        }
    }

    /** Null unless the program reads or writes archives, and the class is one that any may name. */
    static Class<?> findInVocabulary(String name) {
        return areInUse ? VOCABULARY.get(name) : null;
    }

    /** Links what makes and fills an instance, if the class is one of the JDK's that archives are meant to hold. */
    private static void linkValue(Class<?> type) {
        String name = type.getName();
        if (Modifier.isAbstract(type.getModifiers()) || !Modifier.isPublic(type.getModifiers())) {
            return;
        } else if (name.startsWith("java.util.") && isCollection(type)) {
            BeanMembers.linkMethods(type, COLLECTION_METHODS);
            BeanMembers.linkConstructors(type);
        } else if (Date.class.isAssignableFrom(type)) {
            BeanMembers.linkMethods(type, "setNanos");
            BeanMembers.linkConstructors(type);
        } else if (isBox(type) || type == URI.class) {
            BeanMembers.linkConstructors(type);
            Exposure.ofNamed(type, Exposure.FIELDS, false, "TYPE");
        } else if (type == EventHandler.class) {
            BeanMembers.linkMethods(type, "create");
        } else if (isDrawingValue(name)) {
            BeanMembers.linkProperties(type);
            BeanMembers.linkConstructors(type);
        }
    }

    private static boolean isCollection(Class<?> type) {
        return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    }

    private static boolean isBox(Class<?> type) {
        return type == Boolean.class || type == Character.class || type == Void.class
                || type.getSuperclass() == Number.class && type.getName().startsWith("java.lang.");
    }

    private static boolean isDrawingValue(String name) {
        return switch (name) {
            case "java.awt.Color", "java.awt.Dimension", "java.awt.Insets", "java.awt.Point", "java.awt.Rectangle" ->
                    true;
            default -> false;
        };
    }

    @ForEachConstant("DELEGATES")
    static void linkDelegate(Class<?> type) {
        String name = "java.beans.MetaData$" + type.getName().replace('.', '_') + "_PersistenceDelegate";
        // The encoder holds the classes of some widgets only to recognise them, and listing one lists much of AWT.
        boolean needsScreen = Component.class.isAssignableFrom(type) || Border.class.isAssignableFrom(type);
        Class<?> delegate = type.isArray() || needsScreen ? null : Classes.find(name);
        if (delegate != null) {
            BeanMembers.list(type);
            Exposure.ofAll(delegate, Exposure.CONSTRUCTORS, false);
            DELEGATES.add(name, delegate);
        }
    }

    static Class<?> findDelegate(String name) throws ClassNotFoundException {
        linkVocabulary();
        Class<?> delegate = DELEGATES.get(name);
        return delegate != null ? delegate : Classes.require(name, true);
    }

    @Patch("java/beans/MetaData")
    static final class DelegatesPatch {
        @Redirect("java/lang/Class")
        static Class<?> forName(String name) throws ClassNotFoundException {
            return findDelegate(name);
        }
    }

    /** The encoder and the decoder both come here for the classes that an archive names. */
    @Patch("com/sun/beans/finder/ClassFinder")
    static final class ClassFinderPatch {
        @Replace
        static Class<?> resolveClass(String name, ClassLoader loader) throws ClassNotFoundException {
            Class<?> known = findInVocabulary(name);
            return known != null ? known : search(name, loader);
        }

        @Original("resolveClass")
        private static native Class<?> search(String name, ClassLoader loader) throws ClassNotFoundException;
    }

    @Patch("com/sun/beans/decoder/DocumentHandler")
    static final class DecoderPatch {
        @Replace
        @Inline
        void setElementHandler(String element, Class<?> handler) {
            linkVocabulary();
            Exposure.ofAll(handler, Exposure.CONSTRUCTORS, false);
            register(element, handler);
        }

        @Original("setElementHandler")
        private native void register(String element, Class<?> handler);
    }
}
