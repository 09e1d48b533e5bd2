import cortado.annotation.Export;
import cortado.js.JsValue;
import java.util.function.UnaryOperator;

/** For {@code owners.mjs}, with a heap that holds only a dozen blocks. */
public class Owners {
    static JsValue kept;

    @Export
    public static final class Block {
        private final int[] words = new int[250_000];

        public Block(int value) {
            words[99] = value;
        }

        public int value() {
            return words[99];
        }
    }

    @Export
    static void collect() {
        System.gc();
    }

    @Export
    static String twice(String text) {
        return text + text;
    }

    @Export
    static int repeat(int times, UnaryOperator<String> step) {
        String text = "x".repeat(10_000);
        for (int i = 0; i < times; i++) {
            text = step.apply(text);
        }
        return text.length();
    }

    @Export
    static JsValue keep(JsValue value) {
        JsValue earlier = kept;
        kept = value;
        return earlier;
    }
}
