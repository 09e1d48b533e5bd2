// No literal shows the types of these arguments, as with patterns that come from a file.
import java.text.MessageFormat;
import java.util.Locale;

public class ComputedMessages {
    public static void main(String[] args) {
        for (String reversed : new String[] {"}#.#,rebmun,0{", "}emos#1|enon#0,eciohc,0{"}) {
            String pattern = new StringBuilder(reversed).reverse().toString();
            System.out.println(new MessageFormat(pattern, Locale.US).format(new Object[] {1234.25}));
        }
    }
}
