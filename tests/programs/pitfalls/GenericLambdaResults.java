import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/** A reference to a generic method unboxes whatever that returns, even from a polluted list. */
public class GenericLambdaResults {
    @SuppressWarnings("unchecked")
    static <T> List<T> polluted() {
        List<Object> values = new ArrayList<>(List.of(7, 5_000_000_000L, 2.5, true, 'a', "text"));
        values.add(null);
        return (List<T>) values;
    }

    static Character letter(int index) {
        return "abc".charAt(index);
    }

    static void show(Runnable use) {
        try {
            use.run();
        } catch (RuntimeException failure) {
            System.out.println(failure.getClass().getName());
        }
    }

    public static void main(String[] args) {
        IntUnaryOperator asInt = GenericLambdaResults.<Integer>polluted()::get;
        IntToLongFunction asLong = GenericLambdaResults.<Long>polluted()::get;
        IntToDoubleFunction asDouble = GenericLambdaResults.<Double>polluted()::get;
        IntPredicate asBoolean = GenericLambdaResults.<Boolean>polluted()::get;
        for (int i = 0; i < 7; i++) {
            int index = i;
            show(() -> System.out.println(asInt.applyAsInt(index)));
            show(() -> System.out.println(asLong.applyAsLong(index)));
            show(() -> System.out.println(asDouble.applyAsDouble(index)));
            show(() -> System.out.println(asBoolean.test(index)));
        }
        IntUnaryOperator widened = "abc"::charAt;
        IntUnaryOperator boxed = GenericLambdaResults::letter;
        System.out.println(widened.applyAsInt(1) + " " + boxed.applyAsInt(2));
    }
}
