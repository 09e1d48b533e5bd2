// A null check whose operand is the constant null, followed by a use that needs the array's type.
public class CertainNull {
    static int[] shared = {1, 2};

    static void step(int count) {
        int[] values = shared;
        for (int i = 0; i < count; i++) {
            System.out.println(values[i]);
            try {
                values = (int[]) (Object) (Object[]) null;
                show(values);
                show(values[1]);
                values[1] = i;
            } catch (RuntimeException e) {
                show(shared[count]);
            } finally {
                show(values[1]);
            }
        }
    }

    static void show(Object value) {
        System.out.println(value);
    }

    public static void main(String[] args) {
        for (int count = 0; count < 3; count++) {
            try {
                step(count + args.length);
                System.out.println("done");
            } catch (NullPointerException e) {
                System.out.println("null");
            }
        }
    }
}
