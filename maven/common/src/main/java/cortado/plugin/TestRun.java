package cortado.plugin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * The goals that run a project's JUnit 4 or 5 tests.
 *
 * @param classPath that of the tests, with what {@link Frameworks#missing} lists and the package {@code runner}
 * @param folder where the launcher and the report go
 */
public record TestRun(TestHost host, Frameworks frameworks, List<String> classPath, Path folder) {
    /** Runs the tests and writes their report, which the caller must {@linkplain TestReport#conclude conclude}. */
    public TestReport run(Cortado cortado, Selection selection) throws IOException, BuildFailure {
        TestReport report = new TestReport(cortado.log(), host.place());
        Path xml = folder.resolve("TEST-cortado.xml");
        Files.deleteIfExists(xml);
        if (selection.classes().isEmpty()) {
            return report;
        }
        Path launcher = Files.createDirectories(folder).resolve("CortadoTests.java");
        Files.writeString(launcher, frameworks.launcherSource(selection));
        try {
            host.launch(cortado, launcher, classPath, report::read);
            report.end("");
        } catch (BuildFailure e) {
            report.end(e.getMessage());
        }
        report.writeXml(xml, cortado.workspace().name());
        return report;
    }
}
