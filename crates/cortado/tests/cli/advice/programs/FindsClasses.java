/** Finds each class that it is given, or says that there is none. */
public class FindsClasses {
    public static void main(String[] args) throws Throwable {
        for (String name : args) {
            try {
                System.out.println(FindsClasses.class.getClassLoader().loadClass(name));
            } catch (ClassNotFoundException absent) {
                System.out.println("no " + name);
            }
        }
    }
}
