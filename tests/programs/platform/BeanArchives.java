import java.awt.Point;
import java.beans.*;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** What java.beans calls and finds by name: statements, archives, event handlers and the companions of a class. */
public class BeanArchives {
    public enum Tide { LOW, HIGH }

    public static class Berth {
        private final int number;

        @ConstructorProperties("number")
        public Berth(int number) { this.number = number; }
        public int getNumber() { return number; }
        public String toString() { return "berth " + number; }
    }

    public static class Harbour {
        public String motto;
        private String name = "";
        private String secret;
        private Tide tide = Tide.LOW;
        private long[] depths;
        private Map<String, Berth> berths = new TreeMap<>();
        private List<Object> cargo;
        private Harbour twin;

        public String getName() { return name; }
        public void setName(String name) { this.name = name; }
        @Transient public String getSecret() { return secret; }
        public void setSecret(String secret) { this.secret = secret; }
        public Tide getTide() { return tide; }
        public void setTide(Tide tide) { this.tide = tide; }
        public long[] getDepths() { return depths; }
        public void setDepths(long[] depths) { this.depths = depths; }
        public Map<String, Berth> getBerths() { return berths; }
        public void setBerths(Map<String, Berth> berths) { this.berths = berths; }
        public List<Object> getCargo() { return cargo; }
        public void setCargo(List<Object> cargo) { this.cargo = cargo; }
        public Harbour getTwin() { return twin; }
        public void setTwin(Harbour twin) { this.twin = twin; }
        public void ring() { System.out.println("ding"); }
    }

    /** Has the name of an editor, but is none. */
    public static class HarbourEditor {}

    public static class Buoy {
        final String colour;

        Buoy(String colour) { this.colour = colour; }
        public static Buoy of(String colour) { return new Buoy(colour); }
        public String getColour() { return colour; }
        public int getWeight() { return 9; }
        public String toString() { return colour + " buoy"; }
    }

    public static class BuoyPersistenceDelegate extends PersistenceDelegate {
        protected Expression instantiate(Object old, Encoder out) {
            return new Expression(old, Buoy.class, "of", new Object[] {((Buoy) old).colour});
        }
    }

    public static class BuoyEditor extends PropertyEditorSupport {
        public void setAsText(String text) { setValue(Buoy.of(text)); }
    }

    public static class BuoyBeanInfo extends SimpleBeanInfo {
        public PropertyDescriptor[] getPropertyDescriptors() {
            try {
                return new PropertyDescriptor[] {new PropertyDescriptor("hue", Buoy.class, "getColour", null)};
            } catch (IntrospectionException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        statements();
        companions();
        handlers();
        roundTrip();
        foreignArchive();
    }

    static void statements() throws Exception {
        Harbour harbour = (Harbour) new Expression(Harbour.class, "new", null).getValue();
        new Statement(harbour, "setName", new Object[] {"Wick"}).execute();
        System.out.println(new Expression(harbour, "getName", null).getValue());
        System.out.println(new Expression(Math.class, "max", new Object[] {3L, 4L}).getValue());
        Object text = new Expression(StringBuilder.class, "new", new Object[] {"keel"}).getValue();
        System.out.println(new Expression(text, "reverse", null).getValue());
        System.out.println(new Expression("hull", "toUpperCase", null).getValue());
        System.out.println(new Expression(new int[] {5, 6}, "get", new Object[] {1}).getValue());
        try {
            new Statement(harbour, "sink", new Object[] {1}).execute();
        } catch (NoSuchMethodException e) {
            System.out.println(e);
        }
    }

    static void companions() throws Exception {
        for (PropertyDescriptor property : Introspector.getBeanInfo(Buoy.class).getPropertyDescriptors()) {
            System.out.println(property.getName() + " " + property.getReadMethod().invoke(Buoy.of("red")));
        }
        int ignored = Introspector.IGNORE_ALL_BEANINFO;
        System.out.println(Introspector.getBeanInfo(Buoy.class, ignored).getPropertyDescriptors().length);
        PropertyEditor editor = PropertyEditorManager.findEditor(Buoy.class);
        editor.setAsText("green");
        System.out.println(editor.getValue() + " " + PropertyEditorManager.findEditor(Harbour.class));
        System.out.println(Beans.instantiate(null, Harbour.class.getName()).getClass());
    }

    static void handlers() {
        Harbour harbour = new Harbour();
        PropertyChangeSupport changes = new PropertyChangeSupport(Buoy.of("blue"));
        changes.addPropertyChangeListener(EventHandler.create(PropertyChangeListener.class, harbour, "ring"));
        changes.addPropertyChangeListener(
                EventHandler.create(PropertyChangeListener.class, harbour, "tide", "newValue"));
        changes.addPropertyChangeListener(
                EventHandler.create(PropertyChangeListener.class, harbour, "name", "source.colour"));
        changes.firePropertyChange("tide", Tide.LOW, Tide.HIGH);
        System.out.println(harbour.getName() + " " + harbour.getTide());
    }

    static void roundTrip() {
        Harbour harbour = new Harbour();
        harbour.motto = "<safe & sound> \u00e9\u0001";
        harbour.setSecret("reef");
        harbour.setTide(Tide.HIGH);
        harbour.setDepths(new long[] {0, 7});
        harbour.getBerths().put("ferry", new Berth(2));
        harbour.setTwin(harbour);
        harbour.setCargo(new LinkedList<>(Arrays.asList(
                'c', (byte) 1, (short) 2, 3f, 4.5, true, null, int.class, String.class, Tide.class, Buoy.of("black"),
                URI.create("urn:crate"), new BigDecimal("1.50"), new Point(1, 2), new TreeSet<>(Set.of(2, 1)),
                Collections.unmodifiableList(new ArrayList<>(List.of("salt"))), Collections.singletonMap("k", 1),
                Collections.emptySet(), new Hashtable<>(Map.of(1, 2)), new Vector<>(List.of(8)))));
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        try (XMLEncoder encoder = new XMLEncoder(saved)) {
            encoder.setExceptionListener(e -> System.out.println("writing: " + e));
            encoder.setPersistenceDelegate(BigDecimal.class, encoder.getPersistenceDelegate(Double.class));
            encoder.writeObject(harbour);
            encoder.writeObject(new Date[] {new Date(1000), new java.sql.Timestamp(2001)});
            encoder.writeObject(EventHandler.create(Runnable.class, harbour, "ring"));
            encoder.writeObject(List.of(1));
        }
        saved.toString(StandardCharsets.UTF_8).lines().skip(2).forEach(System.out::println);
        try (XMLDecoder decoder = decoder(saved.toByteArray(), null)) {
            Harbour copy = (Harbour) decoder.readObject();
            System.out.println(copy.motto.equals(harbour.motto) + " " + copy.getSecret() + " " + copy.getTide() + " "
                    + copy.getDepths()[1] + " " + copy.getBerths() + " " + (copy.getTwin() == copy));
            System.out.println(copy.getCargo());
            System.out.println(((Date[]) decoder.readObject())[1].getTime());
            ((Runnable) decoder.readObject()).run();
        }
    }

    static void foreignArchive() {
        String archive = """
                <java>
                 <void property="owner"><void method="ring"/></void>
                 <object id="queue" class="java.util.ArrayDeque"><void method="add"><long>1</long></void></object>
                 <array class="java.lang.Object"><var idref="queue"/><new class="java.util.Properties"/><true/></array>
                 <object class="java.lang.Integer" field="MAX_VALUE"/>
                 <void property="owner"><void method="sink"/></void>
                 <string>end</string>
                </java>""";
        try (XMLDecoder decoder = decoder(archive.getBytes(StandardCharsets.UTF_8), new Harbour())) {
            System.out.println(decoder.readObject() + " " + Arrays.toString((Object[]) decoder.readObject()));
            System.out.println(decoder.readObject() + " " + decoder.readObject());
        }
    }

    static XMLDecoder decoder(byte[] archive, Object owner) {
        return new XMLDecoder(new ByteArrayInputStream(archive), owner, e -> System.out.println("reading: " + e));
    }
}
