package cortado.plugin.runner;

import java.util.HashMap;
import java.util.Map;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs tests with the JUnit Platform's launcher, on whichever engines the class path has. */
public final class JUnitPlatform implements TestExecutionListener {
    private final Reporter reporter;
    private final Map<TestIdentifier, Long> started = new HashMap<>();
    private TestPlan plan;

    private JUnitPlatform(Reporter reporter) {
        this.reporter = reporter;
    }

    /** Runs the tests that the engines find in these classes. */
    public static void run(Class<?>[] classes, MethodFilter filter, Reporter reporter) {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        for (Class<?> type : classes) {
            request.selectors(DiscoverySelectors.selectClass(type));
        }
        request.filters((PostDiscoveryFilter) test -> FilterResult.includedIf(
                !(test.getSource().orElse(null) instanceof MethodSource method)
                        || filter.accepts(method.getClassName(), method.getMethodName())));
        LauncherFactory.create().execute(request.build(), new JUnitPlatform(reporter));
    }

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        this.plan = plan;
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        started.put(test, System.currentTimeMillis());
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        reporter.report(Result.skipped(className(test), test.getLegacyReportingName(), reason));
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        long millis = System.currentTimeMillis() - started.remove(test);
        String name = test.getLegacyReportingName();
        Throwable thrown = result.getThrowable().orElse(null);
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            executionSkipped(test, thrown == null ? null : thrown.getMessage());
        } else if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            Throwable cause = thrown == null ? new AssertionError("the engine gave no cause") : thrown;
            reporter.report(Result.thrown(className(test), name, millis, cause));
        } else if (test.isTest()) {
            reporter.report(Result.passed(className(test), name, millis));
        }
    }

    /** The nearest class around a test, or else its engine. */
    private String className(TestIdentifier test) {
        TestSource source = test.getSource().orElse(null);
        if (source instanceof ClassSource inClass) {
            return inClass.getClassName();
        }
        return plan.getParent(test).map(this::className).orElse(test.getDisplayName());
    }
}
