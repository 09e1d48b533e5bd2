// Covers DriverManager with a driver of the program's own, and the dates and exceptions of java.sql.
import java.sql.*;
import java.time.LocalDateTime;
import java.util.Properties;
import java.util.logging.Logger;

public class SqlTypes {
    static class Refusing implements Driver {
        public Connection connect(String url, Properties settings) throws SQLException {
            if (acceptsURL(url)) {
                throw new SQLTransientConnectionException("not now, " + settings.getProperty("user"), "08001", 7);
            }
            return null;
        }

        public boolean acceptsURL(String url) {
            return url.startsWith("jdbc:own:");
        }

        public DriverPropertyInfo[] getPropertyInfo(String url, Properties settings) {
            return new DriverPropertyInfo[0];
        }

        public int getMajorVersion() {
            return 1;
        }

        public int getMinorVersion() {
            return 0;
        }

        public boolean jdbcCompliant() {
            return false;
        }

        public Logger getParentLogger() throws SQLFeatureNotSupportedException {
            throw new SQLFeatureNotSupportedException();
        }
    }

    public static void main(String[] args) throws SQLException {
        Driver driver = new Refusing();
        DriverManager.registerDriver(driver, () -> System.out.println("deregistered"));
        System.out.println((DriverManager.getDriver("jdbc:own:a") == driver) + " " + DriverManager.drivers().count());
        for (String url : new String[] {"jdbc:own:a", "jdbc:other:a"}) {
            try {
                DriverManager.getConnection(url, "ada", "");
            } catch (SQLException e) {
                e.setNextException(new SQLWarning("next"));
                e.forEach(System.out::println);
                System.out.println(e.getSQLState() + " " + e.getErrorCode());
            }
        }
        DriverManager.deregisterDriver(driver);
        Timestamp stamp = Timestamp.valueOf(LocalDateTime.of(1999, 12, 31, 23, 59, 58, 120_000));
        System.out.println(stamp + " " + Date.valueOf("2024-2-29").toLocalDate() + " " + Time.valueOf("7:08:09") + " "
                + stamp.before(Timestamp.valueOf("2000-01-01 00:00:00")) + " " + JDBCType.valueOf(Types.VARCHAR));
    }
}
