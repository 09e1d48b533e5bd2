package shop.logs;

import java.util.logging.LogRecord;
import java.util.logging.StreamHandler;

public class Printer extends StreamHandler {
    @Override
    public void publish(LogRecord record) {
        System.out.println(getFormatter().format(record));
    }
}
