import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The message of a failed cast names the modules and loaders of both classes. */
public class CastMessages {
    static final class Own {}

    static void attempt(Object object, Function<Object, Object> cast) {
        try {
            cast.apply(object);
        } catch (ClassCastException exception) {
            System.out.println(exception.getMessage());
        }
    }

    public static void main(String[] args) {
        Class<?> component = args.length == 0 ? Own.class : String.class;
        Object[] objects = {
            "text", new Own(), new int[0], new Own[0][], Array.newInstance(component, 1, 1, 1), new ArrayList<>(),
            new java.sql.SQLWarning(), new org.xml.sax.InputSource(),
        };
        for (Object object : objects) {
            attempt(object, it -> (Integer) it);
            attempt(object, it -> (CastMessages) it);
            attempt(object, it -> (List<?>[]) it);
            attempt(object, it -> (java.sql.Wrapper) it);
        }
    }
}
