//DEPS ch.qos.logback:logback-classic:1.5.12
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.joran.JoranConfigurator;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Logging that is found as a service and configured in XML. */
public class LogbackAppenders {
    public static void main(String[] args) throws Exception {
        String xml = """
                <configuration>
                  <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
                    <filter class="ch.qos.logback.classic.filter.ThresholdFilter"><level>DEBUG</level></filter>
                    <encoder><pattern>%-5level [%thread] %logger{12} %X{user} - %msg%n%ex{0}</pattern></encoder>
                  </appender>
                  <logger name="shop.billing" level="TRACE"/>
                  <root level="INFO"><appender-ref ref="out"/></root>
                </configuration>
                """;
        LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
        context.reset();
        JoranConfigurator configurator = new JoranConfigurator();
        configurator.setContext(context);
        configurator.doConfigure(new ByteArrayInputStream(xml.getBytes(StandardCharsets.UTF_8)));
        Logger shop = LoggerFactory.getLogger("shop.front.Checkout");
        Logger billing = LoggerFactory.getLogger("shop.billing.Invoices");
        MDC.put("user", "ada");
        shop.debug("not shown");
        shop.info("{} items for {}", 3, new int[] {1, 2});
        billing.trace("not shown either");
        billing.atDebug().addArgument(() -> 42).log("invoice {}");
        billing.error("refused", new IllegalStateException("no funds"));
    }
}
