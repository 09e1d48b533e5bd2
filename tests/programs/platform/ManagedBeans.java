import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryUsage;
import java.lang.management.RuntimeMXBean;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import javax.management.*;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;

/** The platform's MBean server, with each kind of bean. */
public class ManagedBeans {
    static final MBeanServer SERVER = ManagementFactory.getPlatformMBeanServer();

    public interface TankMBean {
        int getLevel();
        void setLevel(int level);
        boolean isEmpty();
        String drain(int litres, String reason);
        void burst() throws Exception;
    }

    public static class Tank extends NotificationBroadcasterSupport implements TankMBean, MBeanRegistration {
        private int level;

        public Tank() {}
        public Tank(int level) { this.level = level; }
        public int getLevel() { return level; }
        public boolean isEmpty() { return level == 0; }
        public String drain(int litres, String reason) { level -= litres; return reason + " " + level; }
        public void burst() throws Exception { throw new java.io.IOException("wet floor"); }

        public void setLevel(int next) {
            sendNotification(new AttributeChangeNotification(this, 1, 2, "filled", "Level", "int", level, next));
            level = next;
        }

        public ObjectName preRegister(MBeanServer server, ObjectName name) throws Exception {
            return name != null ? name : new ObjectName("farm:type=Tank,name=unnamed");
        }

        public void postRegister(Boolean isDone) { System.out.println("registered " + isDone); }
        public void preDeregister() {}
        public void postDeregister() { System.out.println("gone"); }
    }

    public enum Crop { OATS, RYE }

    public static class Plot {
        private final String name;
        private final double acres;

        @ConstructorParameters({"name", "acres"})
        public Plot(String name, double acres) { this.name = name; this.acres = acres; }
        public String getName() { return name; }
        public double getAcres() { return acres; }
    }

    public record Harvest(Crop crop, long bushels) {}

    public interface FarmMXBean {
        List<Plot> getPlots();
        Map<String, Integer> getStock();
        Crop getCrop();
        void setCrop(Crop crop);
        Date getFounded();
        Harvest harvest(Plot plot);
        Barn getBarn();
    }

    @MXBean
    public interface Barn {
        int[] getStalls();
    }

    static class Farm implements FarmMXBean {
        final Barn barn = new RedBarn();
        Crop crop = Crop.OATS;

        public List<Plot> getPlots() { return List.of(new Plot("north", 2.5), new Plot("south", 4)); }
        public Map<String, Integer> getStock() { return new TreeMap<>(Map.of("hens", 12, "goats", 3)); }
        public Crop getCrop() { return crop; }
        public void setCrop(Crop next) { crop = next; }
        public Date getFounded() { return new Date(86_400_000); }
        public Harvest harvest(Plot plot) { return new Harvest(crop, (long) (plot.getAcres() * 40)); }
        public Barn getBarn() { return barn; }
    }

    static class RedBarn implements Barn {
        public int[] getStalls() { return new int[] {1, 2}; }
    }

    static class Settings implements DynamicMBean {
        final Map<String, Object> values = new TreeMap<>(Map.of("Gate", "shut"));

        public Object getAttribute(String name) throws AttributeNotFoundException {
            if (!values.containsKey(name)) {
                throw new AttributeNotFoundException(name);
            }
            return values.get(name);
        }

        public void setAttribute(Attribute attribute) { values.put(attribute.getName(), attribute.getValue()); }
        public AttributeList getAttributes(String[] names) { return new AttributeList(); }
        public AttributeList setAttributes(AttributeList attributes) { return attributes; }
        public Object invoke(String name, Object[] arguments, String[] types) { return name + values; }

        public MBeanInfo getMBeanInfo() {
            var gate = new MBeanAttributeInfo("Gate", "java.lang.String", "the gate", true, true, false);
            return new MBeanInfo("Settings", "settings", new MBeanAttributeInfo[] {gate}, null, null, null);
        }
    }

    public interface Gauge {
        long getReading();
    }

    public interface BrokenMBean {
        int getSize();
        void setSize(long size);
    }

    public static class Broken implements BrokenMBean {
        public int getSize() { return 0; }
        public void setSize(long size) {}
    }

    public static void main(String[] args) throws Exception {
        NotificationListener census = (notice, back) ->
                System.out.println(notice.getType() + " " + ((MBeanServerNotification) notice).getMBeanName());
        SERVER.addNotificationListener(MBeanServerDelegate.DELEGATE_NAME, census, null, null);
        standard();
        SERVER.removeNotificationListener(MBeanServerDelegate.DELEGATE_NAME, census);
        open();
        dynamic();
        queries();
        failures();
        platform();
    }

    static void standard() throws Exception {
        ObjectName name = SERVER.registerMBean(new Tank(5), null).getObjectName();
        describe(name);
        SERVER.addNotificationListener(name, (notice, back) -> System.out.println(back + " " + notice.getSource()
                + " " + ((AttributeChangeNotification) notice).getNewValue()), null, "heard");
        SERVER.setAttribute(name, new Attribute("Level", 30));
        System.out.println(SERVER.getAttributes(name, new String[] {"Level", "Empty", "Colour"}));
        System.out.println(
                SERVER.invoke(name, "drain", new Object[] {4, "hot"}, new String[] {"int", "java.lang.String"}));
        TankMBean proxy = JMX.newMBeanProxy(SERVER, name, TankMBean.class);
        proxy.setLevel(0);
        System.out.println(proxy.isEmpty() + " " + SERVER.isInstanceOf(name, TankMBean.class.getName()));
        SERVER.unregisterMBean(name);
        for (int level : new int[] {10, 20}) {
            SERVER.createMBean(Tank.class.getName(), new ObjectName("farm:type=Tank,name=t" + level),
                    new Object[] {level}, new String[] {"int"});
        }
    }

    static void open() throws Exception {
        Farm farm = new Farm();
        ObjectName name = new ObjectName("farm:type=Farm");
        SERVER.registerMBean(farm, name);
        SERVER.registerMBean(farm.barn, new ObjectName("farm:type=Barn"));
        describe(name);
        System.out.println(((CompositeData[]) SERVER.getAttribute(name, "Plots"))[1]);
        System.out.println(((TabularData) SERVER.getAttribute(name, "Stock")).get(new Object[] {"hens"}).get("value"));
        SERVER.setAttribute(name, new Attribute("Crop", "RYE"));
        System.out.println(SERVER.getAttribute(name, "Barn"));
        FarmMXBean proxy = JMX.newMXBeanProxy(SERVER, name, FarmMXBean.class);
        System.out.println(proxy.harvest(proxy.getPlots().get(0)) + " " + proxy.getStock() + " "
                + proxy.getFounded().getTime() + " " + Arrays.toString(proxy.getBarn().getStalls()));
    }

    static void dynamic() throws Exception {
        ObjectName name = new ObjectName("farm:type=Settings");
        SERVER.registerMBean(new Settings(), name);
        SERVER.setAttribute(name, new Attribute("Gate", "open"));
        System.out.println(SERVER.getAttribute(name, "Gate") + " " + SERVER.invoke(name, "show", null, null));
        MBeanServer own = MBeanServerFactory.newMBeanServer("yard");
        Gauge gauge = () -> 42;
        own.registerMBean(new StandardMBean(gauge, Gauge.class), new ObjectName(":type=Gauge"));
        System.out.println(own.getAttribute(new ObjectName("yard:type=Gauge"), "Reading") + " " + own.getMBeanCount()
                + " " + MBeanServerFactory.findMBeanServer(null).equals(List.of(SERVER)));
    }

    static void queries() throws Exception {
        System.out.println(new TreeSet<>(SERVER.queryNames(new ObjectName("farm:*"), null)));
        System.out.println(SERVER.queryMBeans(new ObjectName("f?rm:type=Tank,*"),
                Query.gt(Query.attr("Level"), Query.value(15))));
        System.out.println(SERVER.queryNames(new ObjectName("farm:*"),
                Query.or(Query.match(Query.attr("Gate"), Query.value("op*")), new ObjectName("none:*"))));
        System.out.println(Arrays.asList(SERVER.getDomains()).containsAll(List.of("farm", "java.lang")));
    }

    static void failures() throws Exception {
        ObjectName tank = new ObjectName("farm:type=Tank,name=t10");
        fail(() -> SERVER.registerMBean(new Settings(), tank));
        fail(() -> SERVER.registerMBean(new Broken(), new ObjectName("farm:type=Broken")));
        fail(() -> SERVER.registerMBean("text", new ObjectName("farm:type=Text")));
        fail(() -> SERVER.getAttribute(tank, "Colour"));
        fail(() -> SERVER.getAttribute(new ObjectName("farm:type=Silo"), "Level"));
        fail(() -> SERVER.invoke(tank, "burst", null, null));
        fail(() -> SERVER.invoke(tank, "paint", null, null));
        fail(() -> {
            SERVER.setAttribute(tank, new Attribute("Level", "high"));
            return null;
        });
    }

    static void platform() throws Exception {
        ObjectName memory = new ObjectName(ManagementFactory.MEMORY_MXBEAN_NAME);
        CompositeData usage = (CompositeData) SERVER.getAttribute(memory, "NonHeapMemoryUsage");
        System.out.println(MemoryUsage.from(usage).getUsed() >= 0);
        System.out.println(SERVER.isInstanceOf(memory, "javax.management.NotificationEmitter") + " "
                + ManagementFactory.getPlatformMXBean(SERVER, MemoryMXBean.class).isVerbose());
        RuntimeMXBean runtime = ManagementFactory.newPlatformMXBeanProxy(
                SERVER, ManagementFactory.RUNTIME_MXBEAN_NAME, RuntimeMXBean.class);
        System.out.println(runtime.getSpecName() + " " + runtime.getSystemProperties().get("file.separator"));
        for (String counter : List.of("Threading/ThreadCount", "Threading/PeakThreadCount",
                "ClassLoading/LoadedClassCount", "OperatingSystem/AvailableProcessors")) {
            String[] parts = counter.split("/");
            System.out.println((int) SERVER.getAttribute(new ObjectName("java.lang:type=" + parts[0]), parts[1]) > 0);
        }
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(SERVER, ThreadMXBean.class);
        System.out.println(threads.getThreadInfo(Thread.currentThread().getId()).getThreadName());
        System.out.println(SERVER.queryNames(new ObjectName("java.lang:type=GarbageCollector,*"), null).isEmpty());
        System.out.println(SERVER.getAttribute(MBeanServerDelegate.DELEGATE_NAME, "SpecificationName"));
    }

    static void describe(ObjectName name) throws Exception {
        MBeanInfo info = SERVER.getMBeanInfo(name);
        List<String> features = new ArrayList<>();
        for (MBeanAttributeInfo attribute : info.getAttributes()) {
            features.add(attribute.getName() + ":" + attribute.getType() + (attribute.isWritable() ? "!" : ""));
        }
        for (MBeanOperationInfo operation : info.getOperations()) {
            features.add(operation.getName() + "/" + operation.getSignature().length + ":" + operation.getReturnType());
        }
        features.sort(null);
        System.out.println(info.getClassName() + " " + info.getConstructors().length + " " + features);
        System.out.println(info.getDescriptor());
    }

    static void fail(Callable<?> action) {
        try {
            System.out.println("unexpected " + action.call());
        } catch (Exception e) {
            System.out.println(e);
        }
    }
}
