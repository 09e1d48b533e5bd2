import java.beans.BeanInfo;
import java.beans.ConstructorProperties;
import java.beans.IndexedPropertyDescriptor;
import java.beans.Introspector;
import java.beans.PropertyChangeListener;
import java.beans.PropertyChangeSupport;
import java.beans.PropertyDescriptor;
import java.beans.PropertyEditor;
import java.beans.PropertyEditorManager;
import java.beans.Transient;
import java.util.Arrays;
import java.util.List;

/** Properties, events and editors, as java.beans finds them. */
public class BeanIntrospection {
    public static class Shape<T> {
        private T tag;

        public T getTag() { return tag; }
        public void setTag(T tag) { this.tag = tag; }
    }

    public static class Box extends Shape<String> {
        private final PropertyChangeSupport changes = new PropertyChangeSupport(this);
        private final int[] sides = {1, 2};
        private int weight;

        @ConstructorProperties("weight")
        public Box(int weight) { this.weight = weight; }

        public int getWeight() { return weight; }
        public void setWeight(int weight) { changes.firePropertyChange("weight", this.weight, this.weight = weight); }
        @Transient public boolean isEmpty() { return weight == 0; }
        public int getSide(int index) { return sides[index]; }
        public List<String> getURLs() { return List.of("u"); }
        public void addPropertyChangeListener(PropertyChangeListener listener) { changes.addPropertyChangeListener(listener); }
        public void removePropertyChangeListener(PropertyChangeListener listener) { changes.removePropertyChangeListener(listener); }
    }

    public static void main(String[] args) throws Exception {
        Box box = new Box(3);
        box.addPropertyChangeListener(event -> System.out.println(event.getPropertyName() + " -> " + event.getNewValue()));
        BeanInfo info = Introspector.getBeanInfo(box.getClass());
        for (PropertyDescriptor property : info.getPropertyDescriptors()) {
            Object value = property instanceof IndexedPropertyDescriptor indexed
                    ? indexed.getIndexedReadMethod().invoke(box, 1)
                    : property.getReadMethod().invoke(box);
            System.out.println(property.getName() + " " + property.getPropertyType() + " " + value + " "
                    + (property.getWriteMethod() != null) + " " + property.isBound() + " " + property.getValue("transient"));
        }
        System.out.println(info.getEventSetDescriptors()[0].getName() + " " + Introspector.decapitalize("FooBar"));
        PropertyEditor editor = PropertyEditorManager.findEditor(int.class);
        editor.setAsText("0x10");
        new PropertyDescriptor("weight", Box.class).getWriteMethod().invoke(box, editor.getValue());
        System.out.println(Arrays.toString(Box.class.getConstructor(int.class).getAnnotation(ConstructorProperties.class).value()));
    }
}
