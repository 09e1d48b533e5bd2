import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;

/** Reads standard input in the way that its argument names. */
public class Reader {
    static final BufferedReader INPUT = new BufferedReader(new InputStreamReader(System.in));

    static void echo() {
        try {
            System.out.println(INPUT.readLine());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void main(String[] args) throws Exception {
        if (args[0].equals("count")) {
            System.out.println(System.in.available());
        } else if (args[0].equals("ready")) {
            while (INPUT.ready()) echo();
        } else {
            Thread first = new Thread(Reader::echo);
            first.start();
            Thread.sleep(20);
            System.out.println("waiting " + first.getState());
            first.join();
            Thread second = new Thread(Reader::echo);
            second.setDaemon(true);
            second.start();
            Thread.sleep(20);
        }
    }
}
