package shop.logs;

import java.util.logging.Formatter;
import java.util.logging.LogRecord;

public class Brief extends Formatter {
    @Override
    public String format(LogRecord record) {
        return record.getMessage();
    }
}
