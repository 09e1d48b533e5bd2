import java.lang.reflect.Proxy;

/** Makes a proxy for each interface that it is given. */
public class Proxies {
    public static void main(String[] args) throws Throwable {
        for (String name : args) {
            Class<?>[] interfaces = {Class.forName(name)};
            Object proxy = Proxy.newProxyInstance(Proxies.class.getClassLoader(), interfaces, (self, m, values) -> name);
            System.out.println(proxy);
        }
    }
}
