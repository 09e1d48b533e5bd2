package cortado.plugin;

import cortado.plugin.runner.Result;
import cortado.plugin.runner.Result.Status;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Gathers the results from what a module of tests prints. */
public final class TestReport {
    private final BuildLog log;
    /** Where the tests run, as in "in WebAssembly". */
    private final String place;
    private final List<Result> results = new ArrayList<>();
    private boolean isComplete;

    TestReport(BuildLog log, String place) {
        this.place = place;
        this.log = log;
    }

    void read(String line) {
        int mark = line.lastIndexOf(Result.MARK);
        if (mark >= 0) {
            logUnfinished(line.substring(0, mark));
            add(Result.parse(line.substring(mark + Result.MARK.length())));
        } else if (line.endsWith(Result.END)) {
            logUnfinished(line.substring(0, line.length() - Result.END.length()));
            isComplete = true;
        } else {
            log.info(line);
        }
    }

    private void logUnfinished(String text) {
        if (!text.isEmpty()) {
            log.info(text);
        }
    }

    private void add(Result result) {
        results.add(result);
        if (result.isBad()) {
            log.error(title(result) + "\n" + result.trace().stripTrailing());
        } else {
            log.debug(title(result) + " " + result.status());
        }
    }

    /** Makes an error of an early end. {@code failure} says how the process failed, and is empty if it did not. */
    void end(String failure) {
        if (!isComplete || !failure.isEmpty()) {
            String problem = failure.isEmpty() ? "The program ended before its tests did. Did one call System.exit?"
                    : failure;
            results.add(new Result(Status.ERROR, "CortadoTests", "main", 0, problem, problem));
        }
    }

    public boolean isEmpty() {
        return results.isEmpty();
    }

    /** Logs the totals, and fails the build unless all went well. */
    public void conclude() throws BuildFailure {
        String totals = "Tests run " + place + ": " + results.size() + ", Failures: " + count(Status.FAILED)
                + ", Errors: " + count(Status.ERROR) + ", Skipped: " + count(Status.SKIPPED);
        List<String> problems =
                results.stream().filter(Result::isBad).map(bad -> title(bad) + ": " + bad.problem()).toList();
        if (!problems.isEmpty()) {
            throw new BuildFailure(totals + "\n  " + String.join("\n  ", problems));
        }
        log.info(isEmpty() ? "No tests to run" : totals);
    }

    /** Writes the format of Surefire's reports, which CI servers read. */
    void writeXml(Path file, String suite) throws IOException {
        try (Writer writer = Files.newBufferedWriter(file)) {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(writer);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", suite);
            xml.writeAttribute("tests", Integer.toString(results.size()));
            xml.writeAttribute("failures", Long.toString(count(Status.FAILED)));
            xml.writeAttribute("errors", Long.toString(count(Status.ERROR)));
            xml.writeAttribute("skipped", Long.toString(count(Status.SKIPPED)));
            for (Result result : results) {
                writeCase(xml, result);
            }
            xml.writeEndDocument();
            xml.flush();
        } catch (XMLStreamException e) {
            throw new IOException("cannot write " + file, e);
        }
    }

    private static void writeCase(XMLStreamWriter xml, Result result) throws XMLStreamException {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", allowedInXml(result.className()));
        xml.writeAttribute("name", allowedInXml(result.name()));
        xml.writeAttribute("time", String.format(Locale.ROOT, "%.3f", result.millis() / 1000.0));
        if (result.status() != Status.PASSED) {
            xml.writeStartElement(switch (result.status()) {
                case FAILED -> "failure";
                case ERROR -> "error";
                default -> "skipped";
            });
            xml.writeAttribute("message", allowedInXml(result.problem()));
            xml.writeCharacters(allowedInXml(result.trace()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static String allowedInXml(String text) {
        return text.replaceAll("[\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\ufffe\\uffff]", "\ufffd");
    }

    private long count(Status status) {
        return results.stream().filter(result -> result.status() == status).count();
    }

    private static String title(Result result) {
        return result.className() + "." + result.name();
    }
}
