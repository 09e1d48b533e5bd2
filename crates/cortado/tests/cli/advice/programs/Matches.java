/** Marks what each pattern that it is given finds. */
public class Matches {
    public static void main(String[] args) throws Throwable {
        for (String pattern : args) {
            System.out.println("e\u0301a".replaceAll(pattern, "|").length());
        }
    }
}
