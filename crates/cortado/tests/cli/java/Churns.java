/** Allocates as many gigabytes as its argument says, in objects that die young or old, and keeps 50 MB alive. */
public class Churns {
    static Object sink;

    public static void main(String[] args) {
        long[][] kept = new long[50_000][];
        long checksum = 0;
        for (long i = 0, count = Integer.parseInt(args[0]) * 1_000_000L; i < count; i++) {
            long[] kilobyte = new long[124];
            kilobyte[123] = i;
            sink = kilobyte;
            if (i < kept.length || i % 9 == 0) {
                kept[(int) (i % kept.length)] = kilobyte;
            }
        }
        for (int i = 0; i < kept.length; i++) {
            checksum += kept[i][123] % kept.length == i ? 1 : 0;
        }
        System.out.println(checksum + " " + ((long[]) sink)[123]);
    }
}
