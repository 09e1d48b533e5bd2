import java.lang.management.ManagementFactory;
import java.lang.management.RuntimeMXBean;

/** Loggers and generators of IDs ask for the number of the process in these ways. */
public class OwnProcessId {
    public static void main(String[] args) {
        ProcessHandle self = ProcessHandle.current();
        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        System.out.println(self.isAlive() + " " + self.equals(ProcessHandle.current()) + " " + (self.pid() > 0));
        System.out.println(runtime.getPid() == self.pid());
        System.out.println(runtime.getName().startsWith(self + "@"));
        System.out.println(System.getenv().keySet().stream().noneMatch(name -> name.startsWith("cortado.")));
    }
}
