//DEPS junit:junit:4.13.2
import static org.hamcrest.CoreMatchers.hasItem;
import static org.hamcrest.CoreMatchers.startsWith;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.junit.Assert.assertEquals;

import java.util.List;
import org.junit.Before;
import org.junit.BeforeClass;
import org.junit.FixMethodOrder;
import org.junit.Ignore;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TestName;
import org.junit.runner.JUnitCore;
import org.junit.runner.Result;
import org.junit.runner.RunWith;
import org.junit.runners.MethodSorters;
import org.junit.runners.Parameterized;

/** A test framework, with rules, runners and matchers. */
public class JunitRunner {
    @FixMethodOrder(MethodSorters.NAME_ASCENDING)
    public static class Basics {
        @Rule public final TestName name = new TestName();

        @BeforeClass public static void once() { System.out.println("once"); }
        @Before public void each() { System.out.println("before " + name.getMethodName()); }
        @Test public void adds() { assertEquals(4, 2 + 2); }
        @Test public void fails() { assertEquals("sum", "abc", "abd"); }
        @Test public void matches() { assertThat(List.of("tea", "milk"), hasItem(startsWith("co"))); }
        @Test(expected = ArithmeticException.class) public void throwing() { throw new ArithmeticException(); }
        @Ignore("later") @Test public void skipped() { throw new AssertionError(); }
    }

    @RunWith(Parameterized.class)
    public static class Squares {
        @Parameterized.Parameter(0) public int root;
        @Parameterized.Parameter(1) public int square;

        @Parameterized.Parameters(name = "{0} squared")
        public static Object[][] rows() { return new Object[][] {{2, 4}, {3, 10}}; }

        @Test public void squares() { assertEquals(square, root * root); }
    }

    public static void main(String[] args) {
        Result result = JUnitCore.runClasses(Basics.class, Squares.class);
        System.out.println(result.getRunCount() + " run, " + result.getIgnoreCount() + " ignored");
        result.getFailures().forEach(System.out::println);
    }
}
