//DEPS de.inetsoftware:jwebassembly-api:0.4
import de.inetsoftware.jwebassembly.api.annotation.Export;
import de.inetsoftware.jwebassembly.api.annotation.Import;
import de.inetsoftware.jwebassembly.web.DOMString;
import de.inetsoftware.jwebassembly.web.JSObject;
import de.inetsoftware.jwebassembly.web.dom.*;
import java.util.concurrent.ConcurrentHashMap;

/** A page that uses only the JDK and JWebAssembly's API JAR. */
public class Shopping {
    /** The JAR replaces this class, for JDK 8. */
    static final ConcurrentHashMap<String, Integer> COUNTS = new ConcurrentHashMap<>();

    static HTMLElement list;

    /** The JAR's classes have no method for events, so users wrap the element themselves. */
    static final class Button extends JSObject {
        Button(String id) {
            super(win_get(id));
        }

        @Import(js = "(target, type) => target.addEventListener(type, () => wasm.clicked(target.value))")
        static native void listen(Object target, DOMString type);

        void enable() {
            DOMString value = get("value");
            set("textContent", "Add " + value);
            listen(peer, domString("click"));
        }
    }

    @Export
    public static void main() {
        list = Window.document().createElement("ul");
        Window.document().body().appendChild(list);
        add("milk");
        add("café 😀");
        new Button("more").enable();
    }

    @Export
    static void clicked(DOMString item) {
        add(item.toString());
    }

    @Export
    static DOMString describe() {
        NodeList items = list.childNodes();
        return JSObject.domString(items.length() + " " + ((Element) items.item(0)).tagName());
    }

    static void add(String name) {
        Document document = Window.document();
        HTMLElement item = document.createElement("li");
        item.appendChild(document.createTextNode(name + " " + COUNTS.merge(name, 1, Integer::sum)));
        list.appendChild(item);
    }
}
