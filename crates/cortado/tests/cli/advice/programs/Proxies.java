import java.lang.reflect.Proxy;

/** Makes a proxy for each interface that it is given. */
public class Proxies {
    public static void main(String[] args) throws Throwable {
        for (String name : args) {
            Class<?>[] interfaces = {Class.forName(name)};
            ClassLoader loader = Proxies.class.getClassLoader();
            System.out.println(Proxy.newProxyInstance(loader, interfaces, (self, method, values) -> name));
        }
    }
}
