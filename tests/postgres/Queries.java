//DEPS org.postgresql:postgresql:42.7.7
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.*;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.*;
import java.util.concurrent.Callable;
import org.postgresql.PGConnection;

/** Uses the server whose port is the argument. Its certificate is in the file {@code server.crt}. */
public class Queries {
    static String port;

    public static void main(String[] args) throws Exception {
        port = args[0];
        for (String options : List.of("", "sslmode=disable", "sslmode=verify-full&sslrootcert=server.crt")) {
            try (Connection connection = connect("secret", options)) {
                print(connection, "select current_user, ssl, version from pg_stat_ssl where pid = pg_backend_pid()");
                values(connection);
                bulk(connection);
                failures(connection);
            }
        }
        notifications();
        show("wrong password", () -> connect("wrong", ""));
        show("wrong root", () -> connect("secret", "sslmode=verify-full&sslrootcert=other.crt"));
        try (Connection connection = connect("secret", "")) {
            connection.setNetworkTimeout(Runnable::run, 200);
            show("silence", () -> execute(connection, "select pg_sleep(5)"));
            System.out.println(connection.isClosed());
        }
        try (Connection connection = connect("secret", "")) {
            show("cut off", () -> execute(connection, "select pg_terminate_backend(pg_backend_pid()), pg_sleep(5)"));
            System.out.println(connection.isValid(0));
        }
    }

    static Connection connect(String password, String options) throws SQLException {
        return DriverManager.getConnection("jdbc:postgresql://127.0.0.1:" + port + "/postgres?" + options, "ada",
                password);
    }

    static void show(String what, Callable<Object> action) throws Exception {
        try {
            System.out.println(what + ": " + action.call());
        } catch (SQLException e) {
            System.out.println(what + ": " + e.getSQLState() + " " + e.getMessage());
        }
    }

    static boolean execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.execute(sql);
        }
    }

    static void print(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement(); ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                StringJoiner line = new StringJoiner(" | ");
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    line.add(rows.getMetaData().getColumnTypeName(i) + " " + rows.getObject(i));
                }
                System.out.println(line);
            }
        }
    }

    static void values(Connection connection) throws SQLException {
        execute(connection, "create temporary table items (id int primary key, name text, price numeric, made date, "
                + "sold timestamptz, tags text[], code uuid, extra jsonb)");
        try (PreparedStatement insert =
                connection.prepareStatement("insert into items values (?, ?, ?, ?, ?, ?, ?, ?::jsonb)")) {
            for (int id = 1; id <= 8; id++) {
                insert.setInt(1, id);
                insert.setString(2, id == 2 ? null : "caf\u00e9 \ud83d\ude00 " + id);
                insert.setBigDecimal(3, new BigDecimal("12345678901234567890.25").movePointLeft(id));
                insert.setObject(4, LocalDate.of(2024, 2, 21 + id));
                insert.setObject(5, OffsetDateTime.parse("2024-03-31T01:30:00.123456+02:00").plusDays(id));
                insert.setArray(6, connection.createArrayOf("text", new String[] {"a,b", "n" + id}));
                insert.setObject(7, new UUID(id, -id));
                insert.setString(8, "{\"n\": " + id + "}");
                insert.addBatch();
            }
            System.out.println(Arrays.toString(insert.executeBatch()));
        }
        connection.setAutoCommit(false);
        execute(connection, "delete from items");
        connection.rollback();
        connection.setAutoCommit(true);
        print(connection, "select * from items where id <= 3 order by id");
    }

    static void bulk(Connection connection) throws Exception {
        byte[] data = new byte[3 << 20];
        new Random(1).nextBytes(data);
        try (PreparedStatement echo = connection.prepareStatement("select ?::bytea")) {
            echo.setBytes(1, data);
            ResultSet rows = echo.executeQuery();
            System.out.println("echoed: " + (rows.next() && Arrays.equals(rows.getBytes(1), data)));
        }
        execute(connection, "create temporary table numbers (n bigint)");
        StringReader lines = new StringReader("7\n".repeat(20_000));
        System.out.println(connection.unwrap(PGConnection.class).getCopyAPI().copyIn("copy numbers from stdin", lines));
        print(connection, "select count(*), sum(n) from numbers");
    }

    static void failures(Connection connection) throws Exception {
        show("duplicate", () -> execute(connection, "insert into items (id) values (1)"));
        try (Statement statement = connection.createStatement()) {
            // A timer's thread cancels the query, through a second connection.
            statement.setQueryTimeout(1);
            show("cancelled", () -> statement.execute("select pg_sleep(60)"));
        }
        print(connection, "select count(*) from items");
    }

    static void notifications() throws SQLException {
        try (Connection listener = connect("secret", ""); Connection speaker = connect("secret", "")) {
            execute(listener, "listen news");
            execute(speaker, "notify news, 'hello'");
            System.out.println(listener.unwrap(PGConnection.class).getNotifications(60_000)[0].getParameter());
        }
    }
}
