import java.lang.reflect.Field;

/** Reaches a class, a field and a resource only by names that it computes. */
public final class Guessed {
    private Guessed() {}

    public static void main(String[] args) throws Exception {
        Runnable task = args.length > 2 ? () -> {} : System::gc;
        Class<?> type = Class.forName(pluginName(args));
        Object plugin = type.getDeclaredConstructors()[0].newInstance();
        for (Field field : type.getDeclaredFields()) {
            task = field.get(plugin) instanceof Runnable own ? own : task;
        }
        task.run();
        System.out.println(Guessed.class.getClassLoader().getResourceAsStream("texts/" + args[0]).read());
    }

    private static String pluginName(String[] args) {
        return args.length > 1 ? args[1] : "Guessed$Plugin";
    }

    static final class Plugin {
        final Runnable setting = () -> Worker.work(this);
    }

    static final class Worker {
        private Worker() {}

        static void work(Plugin plugin) {
            System.out.println(plugin == null);
        }
    }
}
