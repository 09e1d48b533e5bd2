import shop.Messages;

/** Has a library format each message that it is given. */
public class FormatsMessages {
    public static void main(String[] args) throws Throwable {
        for (String pattern : args) {
            System.out.println(Messages.describe(pattern, 1234.5));
        }
    }
}
