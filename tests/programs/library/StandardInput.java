// Covers Scanner and readers, on the empty standard input and on text, and printf.
import java.io.*;
import java.util.*;

public class StandardInput {
    public static void main(String[] args) throws IOException {
        System.out.println(new Scanner(System.in).hasNextInt());
        System.out.println(new BufferedReader(new InputStreamReader(System.in)).readLine());

        System.setIn(new ByteArrayInputStream("3 1,200 -2.5e1 naïve\r\nrest of it\n".getBytes()));
        Scanner in = new Scanner(System.in);
        System.out.printf("%d %,d %.2f %-8s|%n", in.nextInt(), in.nextLong(), in.nextDouble(), in.next());
        System.out.println("[" + in.nextLine() + "] [" + in.nextLine() + "] " + in.hasNext());
        try {
            new Scanner("word").nextInt();
        } catch (InputMismatchException e) {
            System.out.println(e);
        }

        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        StreamTokenizer tokens = new StreamTokenizer(new StringReader("x 12.5 'quoted text'"));
        while (tokens.nextToken() != StreamTokenizer.TT_EOF) {
            out.printf("%s%n", tokens);
        }
        out.flush();
    }
}
