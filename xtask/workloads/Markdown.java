//DEPS org.commonmark:commonmark:0.33.0
// A real library that works on strings and trees of objects: Markdown parsed, and rendered as HTML.
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

public class Markdown {
    private static final String SECTION = """
            ## Section @

            Some *soft* and **hard _nested_** text with `code <@>`, and [a link](https://example.com/@ "Title").
            It goes on for a second line, which is long enough to hold nothing but plain words, as most lines do.

            1. The first step of @
               - an inner item
               - another, with [a reference][note@]
            2. The second step

            > A quotation, and then code:
            > ```java
            > int x = @ << 2;
            > ```

            [note@]: /notes/@

            """;

    static long work(int seed) {
        StringBuilder page = new StringBuilder();
        for (int i = 0; i < 40; i++) {
            page.append(SECTION.replace("@", Integer.toString(seed + i)));
        }
        Parser parser = Parser.builder().build();
        HtmlRenderer renderer = HtmlRenderer.builder().build();
        long total = 0;
        for (int pass = 0; pass < 150; pass++) {
            total = total * 31 + renderer.render(parser.parse(page + "Page " + pass)).hashCode();
        }
        return total;
    }

    public static void main(String[] args) {
        long best = Long.MAX_VALUE;
        long checksum = 0;
        for (int round = 0; round < 5; round++) {
            long start = System.nanoTime();
            checksum = checksum * 31 + work(round + args.length);
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(checksum);
        System.err.println("best_ms=" + best / 1_000_000);
    }
}
