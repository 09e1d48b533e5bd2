//DEPS com.github.javaparser:javaparser-core:3.28.2
// A source parser: JavaParser parses, searches and prints a class.
import com.github.javaparser.StaticJavaParser;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.expr.MethodCallExpr;

public class Source {
    private static final String METHOD = """
            /** Adds up the prices above #. */
            public <T extends Item> long total#(List<T> items, int limit) throws IOException {
                long sum = 0;
                for (T item : items) {
                    if (item.price() > # && !item.name().startsWith("x#")) {
                        sum += item.price() * (limit - 1) / 2; // Rounded down.
                    }
                }
                items.stream().map(it -> it.name().trim()).forEach(System.out::println);
                return sum;
            }
            """;

    static int work(String source) {
        CompilationUnit unit = StaticJavaParser.parse(source);
        return unit.findAll(MethodCallExpr.class).size() + unit.toString().length();
    }

    public static void main(String[] args) throws Exception {
        int seed = 1 + args.length;
        StringBuilder text = new StringBuilder("import java.util.*;\nclass Totals {\n");
        for (int i = 0; i < 40 / seed; i++) {
            text.append(METHOD.replace("#", Integer.toString(i * seed)));
        }
        String source = text + "}";
        long best = Long.MAX_VALUE;
        long checksum = 0;
        for (int round = 0; round < 16; round++) {
            long start = System.nanoTime();
            for (int i = 0; i < 6; i++) {
                checksum = checksum * 31 + work(source);
            }
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(checksum);
        System.err.println("best_ms=" + best / 1_000_000);
    }
}
