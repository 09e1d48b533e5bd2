import java.io.PrintStream;
import java.util.Locale;

/** An initialiser sees the state of the library and of other classes as the program has left it by then. */
public class LateInitializers {
    static final int[] TABLE = {1, 2, 3};
    static final StringBuilder TEXT = new StringBuilder("early");

    enum Level {
        LOW;

        int uses;
    }

    static class Table {
        static final int FIRST = TABLE[0];
    }

    static class Copy {
        static final int[] VALUES = TABLE.clone();
    }

    static class Text {
        static final String VALUE = TEXT.toString();
    }

    static class Uses {
        static final int COUNT = Level.values()[0].uses;
    }

    static class Property {
        static final String VALUE = System.getProperty("late.key", "unset");
    }

    static class Language {
        static final String VALUE = Locale.getDefault().getLanguage();
    }

    static class Stream {
        static final PrintStream OUT = System.out;
    }

    static class Name {
        static final String VALUE = Thread.currentThread().getName();
    }

    static class Interrupted {
        static final boolean VALUE = Thread.currentThread().isInterrupted();
    }

    public static void main(String[] args) {
        PrintStream out = System.out;
        TABLE[0] = 9;
        TEXT.append(" and late");
        Level.LOW.uses = 4;
        System.setProperty("late.key", "set");
        Locale.setDefault(Locale.FRENCH);
        System.setOut(System.err);
        Thread.currentThread().setName("renamed");
        Thread.currentThread().interrupt();
        out.println(Table.FIRST + " " + Copy.VALUES[0] + " " + Text.VALUE + " " + Uses.COUNT);
        out.println(Property.VALUE + " " + Language.VALUE + " " + (Stream.OUT == System.err));
        out.println(Name.VALUE + " " + Interrupted.VALUE);
    }
}
