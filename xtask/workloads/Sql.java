//DEPS com.h2database:h2:2.5.252
// An SQL engine: H2 fills, joins, groups and updates tables in memory.
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

public class Sql {
    private static final String REPORT = """
            select c.name, count(*), sum(s.cents) from sale s join customer c on c.id = s.customer
            where s.cents > 100 group by c.name order by 3 desc, 1 limit 20""";

    static long work(Connection connection, int seed) throws SQLException {
        try (Statement statement = connection.createStatement();
                PreparedStatement insert = connection.prepareStatement("insert into sale values (?, ?, ?)")) {
            for (int id = 0; id < 3000 / seed; id++) {
                insert.setInt(1, id);
                insert.setInt(2, 1 + id * seed * 7 % 200);
                insert.setLong(3, id * 7919L % 5000);
                insert.executeUpdate();
            }
            long total = statement.executeUpdate("update sale set cents = cents + 1 where mod(id, 3) = 0");
            try (ResultSet rows = statement.executeQuery(REPORT)) {
                while (rows.next()) {
                    total = total * 31 + rows.getString(1).hashCode() + rows.getLong(3);
                }
            }
            return total + statement.executeUpdate("delete from sale");
        }
    }

    public static void main(String[] args) throws Exception {
        int seed = 1 + args.length;
        Connection connection = DriverManager.getConnection("jdbc:h2:mem:shop");
        try (Statement statement = connection.createStatement()) {
            statement.execute("create table customer (id int primary key, name varchar) as select x, 'c' || x from system_range(1, 200)");
            statement.execute("create table sale (id int primary key, customer int references customer, cents bigint)");
        }
        long best = Long.MAX_VALUE;
        long checksum = 0;
        for (int round = 0; round < 20; round++) {
            long start = System.nanoTime();
            for (int i = 0; i < 4; i++) {
                checksum = checksum * 31 + work(connection, seed);
            }
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(checksum);
        System.err.println("best_ms=" + best / 1_000_000);
    }
}
