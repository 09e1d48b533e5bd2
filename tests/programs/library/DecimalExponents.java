// Prints numbers of every exponent, since the module computes the powers of ten that the JDK has in a table.
public class DecimalExponents {
    public static void main(String[] args) {
        long bits = args.length;
        long hash = 0;
        for (long exponent = 0; exponent < 2047; exponent++) {
            for (int i = 0; i < 12; i++) {
                bits = bits * 6364136223846793005L + 1442695040888963407L;
                long fraction = i == 0 ? 0 : i == 1 ? 1 : bits >>> 12;
                hash = hash * 31 + Double.toString(Double.longBitsToDouble(exponent << 52 | fraction)).hashCode();
                hash = hash * 31 + Float.toString(Float.intBitsToFloat((int) (bits >>> 32))).hashCode();
            }
            if (exponent % 256 == 254) System.out.println(hash);
        }
    }
}
