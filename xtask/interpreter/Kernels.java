import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.function.LongSupplier;

/** Small workloads for an interpreter. Each prints a line with its name, its result and its best time in ns. */
public class Kernels {
    private static final int ROUNDS = 5;

    private static int seed;

    record Tree(Tree left, Tree right) {
        static Tree of(int depth) {
            return depth == 0 ? new Tree(null, null) : new Tree(of(depth - 1), of(depth - 1));
        }

        int size() {
            return left == null ? 1 : 1 + left.size() + right.size();
        }
    }

    interface Shape {
        double area();
    }

    record Square(double side) implements Shape {
        @Override
        public double area() {
            return side * side;
        }
    }

    record Circle(double radius) implements Shape {
        @Override
        public double area() {
            return 3.14 * radius * radius;
        }
    }

    public static void main(String[] args) {
        measure("Recursion", () -> fibonacci(30));
        measure("Sieve", Kernels::sieve);
        measure("Matrices", Kernels::matrices);
        measure("Allocation", () -> Tree.of(14).size() + Tree.of(18).size());
        measure("Interface calls", Kernels::shapes);
        measure("Lambdas", Kernels::lambdas);
        measure("Collections", Kernels::collections);
        measure("Strings", Kernels::strings);
    }

    private static void measure(String name, LongSupplier kernel) {
        long best = Long.MAX_VALUE;
        long result = 0;
        for (int round = 0; round < ROUNDS; round++) {
            seed = 1;
            long start = System.nanoTime();
            result = kernel.getAsLong();
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(name + "\t" + result + "\t" + best);
    }

    private static int random() {
        seed = seed * 1103515245 + 12345;
        return seed >>> 16;
    }

    private static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    private static long sieve() {
        boolean[] isComposite = new boolean[2_000_000];
        int primes = 0;
        for (int i = 2; i < isComposite.length; i++) {
            if (!isComposite[i]) {
                primes++;
                for (int multiple = 2 * i; multiple < isComposite.length; multiple += i) {
                    isComposite[multiple] = true;
                }
            }
        }
        return primes;
    }

    private static long matrices() {
        int size = 150;
        double[][] factor = new double[size][size];
        for (double[] row : factor) {
            for (int j = 0; j < size; j++) {
                row[j] = random() % 10;
            }
        }
        double total = 0;
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                for (int k = 0; k < size; k++) {
                    total += factor[i][k] * factor[k][j];
                }
            }
        }
        return (long) total;
    }

    private static long shapes() {
        Shape[] shapes = new Shape[1000];
        for (int i = 0; i < shapes.length; i++) {
            shapes[i] = random() % 2 == 0 ? new Square(i) : new Circle(i);
        }
        double total = 0;
        for (int round = 0; round < 1000; round++) {
            for (Shape shape : shapes) {
                total += shape.area();
            }
        }
        return (long) total;
    }

    private static long lambdas() {
        int factor = random();
        IntBinaryOperator mix = (sum, next) -> sum * factor + next;
        int sum = 0;
        for (int i = 0; i < 500_000; i++) {
            sum = mix.applyAsInt(sum, i);
        }
        return sum;
    }

    private static long collections() {
        Map<Integer, Integer> counts = new HashMap<>();
        for (int i = 0; i < 100_000; i++) {
            counts.merge(random() % 5000, 1, Integer::sum);
        }
        List<Integer> keys = new ArrayList<>(counts.keySet());
        keys.sort((one, other) -> counts.get(other) * 5000 + other - counts.get(one) * 5000 - one);
        return keys.get(0);
    }

    private static long strings() {
        long hash = 0;
        for (int i = 0; i < 50_000; i++) {
            String text = "item " + i + ": " + random();
            for (int at = 0; at < text.length(); at++) {
                hash = 31 * hash + text.charAt(at);
            }
        }
        return hash;
    }
}
