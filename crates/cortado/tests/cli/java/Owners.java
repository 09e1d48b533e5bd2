import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Reflects on classes that its test moves into a JAR of their own. */
public class Owners {
    static class Seats {
        static final int COUNT = Venue.MAIN.seats;
    }

    static class Model {
        private int answer() {
            return 42;
        }
    }

    static class Venue {
        static final Venue MAIN = new Venue(1);
        final int seats;

        Venue(int seats) {
            this.seats = seats;
        }
    }

    static class Configured {}

    static class Interned {}

    static final String INTERNED = "Owners#Interned".replace('#', '$').intern();

    public static void main(String[] args) throws ReflectiveOperationException {
        for (Field field : Venue.class.getDeclaredFields()) {
            if (field.getType() == int.class) {
                field.setAccessible(true);
                field.setInt(Venue.MAIN, 7);
            }
        }
        System.out.println(Seats.COUNT);
        for (String name : new String[] {System.getProperty("plugin"), INTERNED}) {
            System.out.println(Class.forName(name + String.join("", args)).getSimpleName());
        }
        Object model = args.length == 0 ? new Model() : args;
        try {
            for (Method method : model.getClass().getDeclaredMethods()) {
                method.setAccessible(true);
                System.out.println(method.invoke(model));
            }
        } catch (LinkageError e) {
            System.out.println("not linked");
        }
    }
}
