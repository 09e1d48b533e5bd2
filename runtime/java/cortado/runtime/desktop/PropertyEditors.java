package cortado.runtime.desktop;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Classes;
import cortado.runtime.reflect.Exposure;
import java.beans.PropertyEditor;
import java.util.HashMap;
import java.util.Map;

/** Links the JDK's editors for strings and primitive types, which it makes by reflection from computed names. */
final class PropertyEditors {
    private PropertyEditors() {}

    @Patch("com/sun/beans/finder/InstanceFinder")
    static class Finder {
        @Alias
        native Object instantiate(Class<?> type, String name);
    }

    @Patch("com/sun/beans/finder/PropertyEditorFinder")
    static final class FinderPatch extends Finder {
        @Replace
        PropertyEditor instantiate(Class<?> type, String prefix, String name) {
            Class<?> editor = prefix.equals("sun.beans.editors") ? standardEditors().get(name) : null;
            return editor != null ? (PropertyEditor) instantiate(editor, null) : search(type, prefix, name);
        }

        @Original("instantiate")
        private native PropertyEditor search(Class<?> type, String prefix, String name);
    }

    @Fold
    private static Map<String, Class<?>> standardEditors() {
        Map<String, Class<?>> editors = new HashMap<>();
        for (String type : new String[] {"Boolean", "Byte", "Short", "Integer", "Long", "Float", "Double", "String"}) {
            Class<?> editor = Classes.find("com.sun.beans.editors." + type + "Editor");
            Exposure.ofAll(editor, Exposure.CONSTRUCTORS, false);
            editors.put(editor.getSimpleName(), editor);
        }
        return editors;
    }
}
