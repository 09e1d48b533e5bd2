/** Makes an instance of each class that it is given. */
public class Instances {
    public static void main(String[] args) throws Throwable {
        for (String name : args) {
            System.out.println(Class.forName(name).getConstructor().newInstance());
        }
    }
}
