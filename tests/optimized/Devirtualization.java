/** A call goes straight to the only class that is ever instantiated. */
public class Devirtualization {
    interface Shape {
        int area(int side);
    }

    static class Square implements Shape {
        @Override
        public int area(int side) {
            return side * side;
        }
    }

    static class Line implements Shape {
        @Override
        public int area(int side) {
            return 0;
        }
    }

    static int subject(Shape shape, int side) {
        return shape.area(side) + shape.area(side + 1) + shape.area(side + 2);
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1000; i++) {
            System.out.println(subject(new Square(), i));
        }
    }
}
