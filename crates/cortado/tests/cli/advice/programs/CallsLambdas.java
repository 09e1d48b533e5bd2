import java.lang.reflect.Method;
import java.util.TreeSet;
import shop.Samples;

/** Calls all methods of a library's lambdas. */
public class CallsLambdas {
    public static void main(String[] args) throws Throwable {
        TreeSet<String> results = new TreeSet<>();
        for (Object lambda : Samples.lambdas()) {
            for (Method method : lambda.getClass().getDeclaredMethods()) {
                method.setAccessible(true);
                results.add(method.getName() + " " + method.invoke(lambda).getClass().getName());
            }
        }
        System.out.println(results);
    }
}
