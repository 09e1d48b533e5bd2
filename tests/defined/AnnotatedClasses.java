// Defined classes and their package have annotations that no compiled class has.
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.time.DayOfWeek;
import java.util.Arrays;
import java.util.Map;

public class AnnotatedClasses {
    @Retention(RetentionPolicy.RUNTIME)
    public @interface Schedule {
        DayOfWeek[] days() default DayOfWeek.MONDAY;

        Class<?> owner() default Void.class;
    }

    @Retention(RetentionPolicy.RUNTIME)
    public @interface Template1 {
        Schedule value();
    }

    @Schedule(days = {DayOfWeek.FRIDAY, DayOfWeek.SUNDAY}, owner = Template2.class)
    public static class Template2 {
        @Template1(@Schedule)
        @java.beans.Transient(false)
        public void run(@Deprecated(since = "2") int times) {}
    }

    @Schedule(owner = String.class)
    interface Template3 {}

    static class Loader extends ClassLoader {
        static final Map<String, String> TEMPLATES = Map.of(
                "jobs.Marker", "AnnotatedClasses$Template1",
                "jobs.Job", "AnnotatedClasses$Template2",
                "jobs.package-info", "AnnotatedClasses$Template3");

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!TEMPLATES.containsKey(name)) {
                throw new ClassNotFoundException(name);
            }
            try (InputStream in = getResourceAsStream(TEMPLATES.get(name) + ".class")) {
                String text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
                for (Map.Entry<String, String> template : TEMPLATES.entrySet()) {
                    String from = template.getValue();
                    String to = template.getKey().replace('.', '/');
                    text = renamed(renamed(text, from, to), "L" + from + ";", "L" + to + ";");
                }
                byte[] bytes = renamed(text, "InnerClasses", "Ignored").getBytes(StandardCharsets.ISO_8859_1);
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException unreadable) {
                throw new ClassNotFoundException(name, unreadable);
            }
        }

        /** A text of the constant pool starts with its length. */
        static String renamed(String file, String from, String to) {
            return file.replace((char) from.length() + from, (char) to.length() + to);
        }
    }

    public static void main(String[] args) throws Exception {
        Module module = new Loader().getUnnamedModule();
        Class<?> job = Class.forName(module, "jobs.Job");
        System.out.println(job + " " + Class.forName(module, "java.lang.String") + " " + Class.forName(module, "a.B"));
        print(job.getAnnotation(Schedule.class));
        print(job.getPackage().getAnnotation(Schedule.class));
        Method run = job.getMethod("run", int.class);
        Annotation[] annotations = run.getAnnotations();
        print((Schedule) annotations[0].annotationType().getMethod("value").invoke(annotations[0]));
        System.out.println(annotations[0].annotationType().getName() + " " + annotations[1]);
        System.out.println(((Deprecated) run.getParameterAnnotations()[0][0]).since());
    }

    static void print(Schedule schedule) {
        System.out.println(Arrays.toString(schedule.days()) + " " + schedule.owner().getName());
    }
}
