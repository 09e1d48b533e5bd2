//DEPS org.freemarker:freemarker:2.3.35
// Templates: FreeMarker renders a table of beans.
import freemarker.template.Configuration;
import freemarker.template.Template;
import freemarker.template.TemplateException;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

public class Pages {
    private static final String PAGE = """
            <#macro cell text><td>${text?html}</td></#macro>
            <#list items as item>
              <tr class="${item?item_parity}"><@cell item.name?cap_first/><@cell item.count?c/>
              <#if item.count gt 50><td>many<#else><td>few</#if></tr>
            </#list>""";

    public record Item(String name, int count) {}

    static int work(Template template, List<Item> items) throws IOException, TemplateException {
        StringWriter page = new StringWriter();
        template.process(Map.of("items", items), page);
        return page.toString().hashCode();
    }

    public static void main(String[] args) throws Exception {
        int seed = 1 + args.length;
        List<Item> items = new ArrayList<>();
        for (int i = 0; i < 500 / seed; i++) {
            items.add(new Item("tea & <cake> " + i, i * seed * 7919 % 100));
        }
        Configuration configuration = new Configuration(Configuration.VERSION_2_3_34);
        configuration.setLocale(Locale.US);
        Template template = new Template("page", PAGE, configuration);
        long best = Long.MAX_VALUE;
        long checksum = 0;
        for (int round = 0; round < 12; round++) {
            long start = System.nanoTime();
            for (int i = 0; i < 100; i++) {
                checksum = checksum * 31 + work(template, items);
            }
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(checksum);
        System.err.println("best_ms=" + best / 1_000_000);
    }
}
