//DEPS org.apache.logging.log4j:log4j-core:2.24.3
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.ThreadContext;

/** Logs as the {@code log4j2.xml} on its class path says. */
public class Log4jOrders {
    private static final Logger LOG = LogManager.getLogger(Log4jOrders.class);

    public static void main(String[] args) {
        ThreadContext.put("user", "ada");
        LOG.debug("not shown");
        LOG.info("{} items for {}", 3, new int[] {1, 2});
        Logger billing = LogManager.getLogger("shop.billing.Invoices");
        billing.trace("not shown either");
        billing.debug("invoice {}", () -> 42);
        billing.error("refused", new IllegalStateException("no funds"));
        LogManager.getLogger().warn("named after its caller");
    }
}
