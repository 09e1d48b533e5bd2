//DEPS org.jsoup:jsoup:1.24.1
// HTML: jsoup parses, queries and prints a page of some hundred rows.
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

public class Html {
    private static final String ROW = """
            <div class="row r#" id=n@><h2>Item @</h2><p>Some <b>bold</b> text &amp; a <a href="/item/@">link to the item</a>.
            <ul><li>one<li>two</ul></div>
            """;

    static int work(String html) {
        Document page = Jsoup.parse(html);
        return page.select("div.r3 a[href]").size() + page.text().length() + page.outerHtml().length();
    }

    public static void main(String[] args) throws Exception {
        int seed = 1 + args.length;
        StringBuilder page = new StringBuilder("<html><head><title>List</title></head><body>");
        for (int i = 0; i < 200 / seed; i++) {
            page.append(ROW.replace("@", Integer.toString(i * seed)).replace("#", Integer.toString(i % 7)));
        }
        String html = page.toString();
        long best = Long.MAX_VALUE;
        long checksum = 0;
        for (int round = 0; round < 12; round++) {
            long start = System.nanoTime();
            for (int i = 0; i < 50; i++) {
                checksum = checksum * 31 + work(html);
            }
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(checksum);
        System.err.println("best_ms=" + best / 1_000_000);
    }
}
