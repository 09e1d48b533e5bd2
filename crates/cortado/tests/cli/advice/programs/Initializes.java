import shop.codecs.Outer;

/** Initialises the classes around those of the library that it has. */
public class Initializes {
    public static void main(String[] args) throws Throwable {
        for (Class<?> part : Outer.parts()) {
            System.out.println(Class.forName(part.getDeclaringClass().getName()));
        }
    }
}
