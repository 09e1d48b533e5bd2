import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import javax.management.InstanceAlreadyExistsException;
import javax.management.MBeanServer;
import javax.management.MXBean;
import javax.management.NotCompliantMBeanException;
import javax.management.ObjectName;

/** Registers beans as libraries do, and never looks into one. */
public class RegisteredBeans {
    public interface CacheMBean {
        long getHits();
    }

    public static class Cache implements CacheMBean {
        public long getHits() { return 1; }
    }

    public record Lease(String holder, long millis) {}

    public interface PoolMXBean {
        List<Lease> getLeases();
        Map<String, Integer> getWaiters();
    }

    static class Pool implements PoolMXBean {
        public List<Lease> getLeases() { return null; }
        public Map<String, Integer> getWaiters() { return null; }
    }

    @MXBean
    public interface Meter {
        double getRate();
    }

    static class Steady implements Meter {
        public double getRate() { return 1; }
    }

    public static void main(String[] args) throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        Pool pool = new Pool();
        Object[] beans = {new Cache(), pool, new Steady(), pool, new Object()};
        for (int i = 0; i < beans.length; i++) {
            try {
                System.out.println(server.registerMBean(beans[i], new ObjectName("lib:id=" + i)));
            } catch (InstanceAlreadyExistsException | NotCompliantMBeanException e) {
                System.out.println(e);
            }
        }
        server.unregisterMBean(new ObjectName("lib:id=0"));
        System.out.println(new TreeSet<>(server.queryNames(new ObjectName("lib:*"), null)));
        System.out.println(server.isRegistered(new ObjectName(ManagementFactory.RUNTIME_MXBEAN_NAME)));
    }
}
