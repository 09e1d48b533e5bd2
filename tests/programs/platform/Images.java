// Covers the geometry, colours and images of java.awt, and the codecs of ImageIO that are written in Java.
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Point;
import java.awt.Polygon;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import javax.imageio.ImageIO;

public class Images {
    public static void main(String[] args) throws IOException {
        System.out.println(ImageIO.getUseCache());
        ImageIO.setCacheDirectory(new File("."));
        System.out.println(ImageIO.getCacheDirectory());
        System.out.println(new Rectangle(new Point(1, 1), new Dimension(5, 5)).intersection(new Rectangle(2, 2, 9, 9)));
        System.out.println(new Polygon(new int[] {0, 4, 0}, new int[] {0, 0, 4}, 3).contains(1, 1));
        System.out.println(Color.ORANGE.darker());
        for (String format : new String[] {"png", "gif", "bmp"}) {
            roundTrip(format, BufferedImage.TYPE_INT_RGB);
            roundTrip(format, BufferedImage.TYPE_INT_ARGB);
            roundTrip(format, BufferedImage.TYPE_BYTE_GRAY);
        }
        System.out.println(ImageIO.read(new ByteArrayInputStream(new byte[20])));
    }

    static void roundTrip(String format, int type) throws IOException {
        BufferedImage image = new BufferedImage(12, 7, type);
        for (int i = 0; i < 12 * 7; i++) {
            image.setRGB(i % 12, i / 12, Color.HSBtoRGB(i / 84f, 1, 0.8f));
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        if (!ImageIO.write(image, format, file)) {
            System.out.println(format + " cannot hold type " + type);
            return;
        }
        BufferedImage copy = ImageIO.read(new ByteArrayInputStream(file.toByteArray()));
        int[] pixels = copy.getRGB(0, 0, 12, 7, null, 0, 12);
        System.out.println(format + " " + copy.getType() + " " + Arrays.hashCode(pixels));
    }
}
