import java.util.Arrays;

/** Encodes a text in each charset that it is given. */
public class Encodes {
    public static void main(String[] args) throws Throwable {
        for (String charset : args) {
            System.out.println(Arrays.toString("\u4e2d".getBytes(charset)));
        }
    }
}
