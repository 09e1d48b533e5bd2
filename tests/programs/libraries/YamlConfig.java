//DEPS org.yaml:snakeyaml:2.3
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.Constructor;
import org.yaml.snakeyaml.error.YAMLException;

/** Configuration bound to beans, through java.beans. */
public class YamlConfig {
    public enum Mode { ACTIVE, STANDBY }

    public static class Server {
        private String host;
        private int port;
        public Mode mode;

        public String getHost() { return host; }
        public void setHost(String host) { this.host = host; }
        public int getPort() { return port; }
        public void setPort(int port) { this.port = port; }
    }

    public static class Cluster {
        public String name;
        public double load;
        public List<Server> servers = new ArrayList<>();
        public Map<String, Object> extras;

        @Override public String toString() { return "cluster " + name; }
    }

    public static void main(String[] args) {
        String text = """
                name: edge
                load: 0.75
                servers:
                  - &first {host: a.example, port: 8080, mode: ACTIVE}
                  - {host: b.example, port: 0x1F91, mode: STANDBY}
                extras: {big: 123456789012345678901, tags: [x, ~, true], blob: !!binary aGk=}
                """;
        Cluster cluster = new Yaml(new Constructor(Cluster.class, new LoaderOptions())).load(text);
        cluster.servers.forEach(server -> System.out.println(server.getHost() + ":" + server.getPort() + " " + server.mode));
        DumperOptions options = new DumperOptions();
        options.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        System.out.print(new Yaml(options).dump(cluster));
        java.util.Date date = new Yaml().load("2001-12-14t21:59:43.10-05:00");
        System.out.println(date.getTime());
        try {
            new Yaml().loadAs("colour: red", Cluster.class);
        } catch (YAMLException e) {
            System.out.println(e.getMessage());
        }
    }
}
