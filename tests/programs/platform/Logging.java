// Covers java.util.logging's configuration, handlers, formatters and levels, and System.Logger on top of them.
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.ListResourceBundle;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.ResourceBundle.Control;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.logging.FileHandler;
import java.util.logging.Filter;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.MemoryHandler;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.logging.XMLFormatter;

public class Logging {
    static final Logger EARLY = Logger.getLogger(Logging.class.getName());
    static final Level AUDIT = new Level("AUDIT", 850) {};

    public static class Printer extends Handler {
        @Override
        public void publish(LogRecord record) {
            if (isLoggable(record)) {
                String message = new SimpleFormatter().formatMessage(record);
                System.out.println(record.getLoggerName() + " " + record.getLevel() + " " + message);
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {
            System.out.println("closed");
        }
    }

    public static class NoSecrets implements Filter {
        @Override
        public boolean isLoggable(LogRecord record) {
            return !record.getMessage().contains("secret");
        }
    }

    public static class Texts extends ListResourceBundle {
        @Override
        protected Object[][] getContents() {
            return new Object[][] {{"greeting", "hello, {0}"}};
        }
    }

    public static void main(String[] args) throws IOException {
        defaults();
        formatters();
        toFiles();
        configured();
        systemLoggers();
        // Only the shutdown hook flushes this handler.
        Logger last = Logger.getLogger("last");
        last.setUseParentHandlers(false);
        LogManager.getLogManager().reset();
        last.addHandler(new StreamHandler(System.out, new Formatter() {
            @Override
            public String format(LogRecord record) {
                return record.getMessage() + "\n";
            }
        }));
        last.info("at exit");
    }

    static void defaults() {
        Logger root = Logger.getLogger("");
        Handler console = root.getHandlers()[0];
        System.out.println(root.getLevel() + " " + console.getClass().getName() + " " + console.getLevel() + " "
                + console.getFormatter().getClass().getName() + " " + (EARLY.getParent() == root));
        EARLY.info("to standard error");
        Function<String, Logger> byReference = Logger::getLogger;
        System.out.println(byReference.apply("a.b").getName() + " " + Logger.getGlobal().getName() + " "
                + Logger.getAnonymousLogger().getName());
        System.out.println(new TreeSet<>(Collections.list(LogManager.getLogManager().getLoggerNames())));
        System.out.println((Level.parse("AUDIT") == AUDIT) + " " + Level.parse("123") + " "
                + Level.WARNING.getLocalizedName());
    }

    static void formatters() {
        LogRecord record = new LogRecord(Level.WARNING, "{0} <costs> {1}");
        record.setInstant(Instant.parse("2021-03-15T12:06:07.089Z"));
        record.setParameters(new Object[] {"tea", 1234.5});
        record.setSourceClassName("Shop");
        record.setSourceMethodName("sell");
        record.setSequenceNumber(7);
        record.setLongThreadID(9);
        System.out.print(new SimpleFormatter().format(record).replaceFirst(" \\d+:.*M ", " "));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        StreamHandler stream = new StreamHandler(bytes, new XMLFormatter());
        MemoryHandler memory = new MemoryHandler(stream, 2, Level.SEVERE);
        memory.publish(record);
        System.out.println(bytes.size());
        memory.push();
        memory.close();
        System.out.print(bytes.toString().replaceFirst("<date>.*</date>", ""));
    }

    static void toFiles() throws IOException {
        Path folder = Files.createTempDirectory("logs");
        FileHandler handler = new FileHandler(folder + "/app%g.log", 300, 2);
        for (String message : new String[] {"first", "second"}) {
            handler.publish(new LogRecord(Level.INFO, message));
        }
        handler.close();
        for (String name : new TreeSet<>(List.of(folder.toFile().list()))) {
            System.out.println(name + " " + Files.readString(folder.resolve(name)).contains("<message>second"));
            Files.delete(folder.resolve(name));
        }
        Files.delete(folder);
    }

    static void configured() throws IOException {
        String text = "handlers = Logging$Printer\n.level = CONFIG\nquiet.level = OFF\n"
                + "buffered.handlers = java.util.logging.MemoryHandler\nbuffered.useParentHandlers = false\n"
                + "java.util.logging.MemoryHandler.target = Logging$Printer\n"
                + "java.util.logging.MemoryHandler.filter = Logging$NoSecrets\n"
                + "java.util.logging.SimpleFormatter.format = %4$s|%5$s%n\n";
        LogManager.getLogManager().readConfiguration(new ByteArrayInputStream(text.getBytes()));
        EARLY.config("configured");
        EARLY.log(AUDIT, "custom level");
        Logger.getLogger("quiet.child").severe("not shown");
        Logger buffered = Logger.getLogger("buffered");
        buffered.info("held back");
        buffered.info("a secret");
        System.out.print(new SimpleFormatter().format(new LogRecord(Level.FINE, "own format")));
        buffered.severe("pushed");
        Control own = new Control() {
            @Override
            public ResourceBundle newBundle(String name, Locale locale, String format, ClassLoader in, boolean again)
                    throws IllegalAccessException, InstantiationException, IOException {
                System.out.println("asked for '" + locale + "' as " + format);
                return super.newBundle(name, locale, format, in, again);
            }

            @Override
            public Locale getFallbackLocale(String name, Locale locale) {
                return null;
            }
        };
        EARLY.logrb(Level.INFO, ResourceBundle.getBundle("Logging$Texts", Locale.ENGLISH, own), "greeting", "control");
        Logger.getLogger("localised", "Logging$Texts").log(Level.INFO, "greeting", "world");
    }

    static void systemLoggers() {
        System.Logger logger = System.getLogger("system");
        logger.log(System.Logger.Level.WARNING, "{0} and {1}", "this", "that");
        logger.log(System.Logger.Level.DEBUG, "not shown");
        logger.log(System.Logger.Level.ERROR, () -> "supplied");
        System.out.println(logger.getName() + " " + logger.isLoggable(System.Logger.Level.INFO));

        // What the JDK's own classes log reaches the program's handlers.
        Logger serialization = Logger.getLogger("java.io.serialization");
        serialization.setLevel(Level.ALL);
        serialization.setFilter(record -> {
            System.out.println(record.getLoggerName() + " " + record.getMessage());
            return false;
        });
        ObjectInputFilter.Config.setSerialFilterFactory((current, next) -> next);
    }
}
