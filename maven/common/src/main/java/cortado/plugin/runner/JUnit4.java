package cortado.plugin.runner;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import junit.framework.TestCase;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs tests with {@link JUnitCore}. */
public final class JUnit4 extends RunListener {
    private final Reporter reporter;
    /** When each test began that has no result yet. */
    private final Map<Description, Long> running = new HashMap<>();

    private JUnit4(Reporter reporter) {
        this.reporter = reporter;
    }

    /** Runs those of the classes that hold tests of JUnit 3 or 4. */
    public static void run(Class<?>[] classes, MethodFilter filter, Reporter reporter) {
        Class<?>[] own = Arrays.stream(classes).filter(JUnit4::holdsTests).toArray(Class<?>[]::new);
        Runner runner = Request.classes(own).getRunner();
        try {
            new Selected(filter).apply(runner);
        } catch (NoTestsRemainException e) {
            return;
        }
        JUnitCore core = new JUnitCore();
        core.addListener(new JUnit4(reporter));
        core.run(runner);
    }

    private static boolean holdsTests(Class<?> candidate) {
        if (Modifier.isAbstract(candidate.getModifiers())) {
            return false;
        }
        for (Class<?> type = candidate; type != Object.class; type = type.getSuperclass()) {
            if (type == TestCase.class || type.isAnnotationPresent(RunWith.class)
                    || Arrays.stream(type.getDeclaredMethods()).anyMatch(JUnit4::isTestOrSuite)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isTestOrSuite(Method method) {
        boolean makesTests = junit.framework.Test.class.isAssignableFrom(method.getReturnType());
        return method.isAnnotationPresent(Test.class) || makesTests && method.getName().equals("suite");
    }

    @Override
    public void testStarted(Description test) {
        running.put(test, System.currentTimeMillis());
    }

    @Override
    public void testFinished(Description test) {
        if (running.containsKey(test)) {
            reporter.report(Result.passed(test.getClassName(), name(test), stop(test)));
        }
    }

    @Override
    public void testFailure(Failure failure) {
        Description test = failure.getDescription();
        reporter.report(Result.thrown(test.getClassName(), name(test), stop(test), failure.getException()));
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        Description test = failure.getDescription();
        stop(test);
        reporter.report(Result.skipped(test.getClassName(), name(test), failure.getMessage()));
    }

    @Override
    public void testIgnored(Description test) {
        reporter.report(Result.skipped(test.getClassName(), name(test), "ignored"));
    }

    private long stop(Description test) {
        Long start = running.remove(test);
        return start == null ? 0 : System.currentTimeMillis() - start;
    }

    private static String name(Description test) {
        return Objects.requireNonNullElse(test.getMethodName(), "(class)");
    }

    private static final class Selected extends Filter {
        private final MethodFilter filter;

        Selected(MethodFilter filter) {
            this.filter = filter;
        }

        @Override
        public boolean shouldRun(Description test) {
            // The name of a parameterised test ends in its arguments.
            String method = name(test).split("\\[", 2)[0];
            boolean isBroken = method.equals("initializationError");
            return test.isSuite() || isBroken || filter.accepts(test.getClassName(), method);
        }

        @Override
        public String describe() {
            return "the selected methods";
        }
    }
}
