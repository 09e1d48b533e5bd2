import java.util.ArrayList;
import java.util.List;
import java.util.Nothing;

/** A source with errors and warnings, for the compilers to report. */
public class Faulty {
    int count(List<String> names) {
        List raw = new ArrayList();
        raw.add(new Integer(1));
        int total = names.get(0);
        names.sortBy(String::length);
        Thread.sleep(total);
    }
}
