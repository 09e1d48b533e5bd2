import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.io.IOException;
import java.net.URI;

public class FontsAndProtocols {
    public static void main(String[] args) {
        try {
            new Font("Serif", Font.PLAIN, 9).getStringBounds("a", new FontRenderContext(null, false, false));
        } catch (UnsupportedOperationException e) {
            System.out.println(e.getMessage());
        }
        try {
            URI.create("mailto:ada@example.com").toURL().openStream().close();
        } catch (IOException e) {
            System.out.println(e.getMessage());
        }
    }
}
