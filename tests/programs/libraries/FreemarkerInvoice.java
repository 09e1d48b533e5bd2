//DEPS org.freemarker:freemarker:2.3.33
import freemarker.template.Configuration;
import freemarker.template.Template;
import freemarker.template.TemplateException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A template engine that calls the getters and methods of its model. */
public class FreemarkerInvoice {
    public static class Line {
        private final String item;
        private final int count;

        public Line(String item, int count) {
            this.item = item;
            this.count = count;
        }

        public String getItem() { return item; }
        public int getCount() { return count; }
        public BigDecimal total(BigDecimal price) { return price.multiply(BigDecimal.valueOf(count)); }
    }

    public static void main(String[] args) throws Exception {
        Configuration configuration = new Configuration(Configuration.VERSION_2_3_33);
        configuration.setLocale(Locale.US);
        configuration.setLogTemplateExceptions(false);
        String text = """
                <#macro shout text>${text?upper_case}!</#macro>
                Dear <@shout customer/>
                <#list lines?sort_by("item") as line>
                ${line?counter}. ${line.item?cap_first?right_pad(8)} x${line.count} = ${line.total(1234.5)?string("#,##0.00")}
                </#list>
                ${note!"no note"} ${lines?map(line -> line.count)?max}
                """;
        StringWriter out = new StringWriter();
        Map<String, Object> model = Map.of("customer", "Ada", "lines", List.of(new Line("tea", 2), new Line("cups", 12)));
        new Template("invoice", text, configuration).process(model, out);
        System.out.print(out);
        try {
            new Template("broken", "${missing}", configuration).process(model, new StringWriter());
        } catch (TemplateException e) {
            System.out.println(e.getBlamedExpressionString());
        }
    }
}
