// A hot virtual call that has one common receiver, and two others.
public class Areas {
    interface Shape {
        int area();
    }

    record Square(int side) implements Shape {
        @Override
        public int area() {
            return side * side;
        }
    }

    record Dot() implements Shape {
        @Override
        public int area() {
            return 0;
        }
    }

    static long total(Shape shape, int times) {
        long total = 0;
        for (int i = 0; i < times; i++) {
            total += shape.area();
        }
        return total;
    }

    public static void main(String[] args) {
        // These come before the JVM starts to count.
        long total = total(new Dot(), 1) + total(() -> 7, 1);
        for (int side = 0; side < 10_000; side++) {
            total += total(new Square(side), 1000);
        }
        System.out.println(total);
    }
}
