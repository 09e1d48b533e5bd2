import java.text.MessageFormat;

/** Formats each message that it is given. */
public class FormatsMessages {
    public static void main(String[] args) throws Throwable {
        for (String pattern : args) {
            MessageFormat format = new MessageFormat(pattern);
            System.out.println(format.format(new Object[] {1234.5}) + " " + format.toPattern());
        }
    }
}
