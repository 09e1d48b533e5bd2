// Covers BigInteger's products, squares and modular powers at every small length, with words that carry far.
import java.math.BigInteger;
import java.util.Random;

public class WordProducts {
    static final int[] EDGES = {0, 0, 1, -1, -1, -2, Integer.MIN_VALUE, Integer.MAX_VALUE};
    static final Random RANDOM = new Random(1985);

    /** The same loops run at build time. */
    static final BigInteger EARLY = BigInteger.TEN.pow(300).modPow(BigInteger.TEN, BigInteger.valueOf(7).pow(100));

    static long sum;

    public static void main(String[] args) {
        System.out.println(EARLY);
        for (int kind = 0; kind < 3; kind++) {
            for (int length = 1; length <= 24; length++) {
                for (int other = 1; other <= 24; other++) {
                    note(number(length, kind).multiply(number(other, kind)));
                }
            }
            report("products");
            for (int length = 1; length <= 140; length++) {
                note(number(length, kind).pow(2));
            }
            report("squares");
            for (int length = 1; length <= 20; length++) {
                for (int round = 0; round < 12; round++) {
                    BigInteger modulus = number(length, kind).setBit(0);
                    note(number(1 + RANDOM.nextInt(length + 1), round % 3).modPow(number(2, round % 3), modulus));
                    note(modulus.subtract(BigInteger.ONE).modPow(BigInteger.valueOf(round), modulus));
                    note(modulus.modPow(BigInteger.valueOf(round), modulus.multiply(modulus)));
                }
            }
            note(number(500, kind).modPow(BigInteger.valueOf(65_537), number(515, kind).setBit(0)));
            note(number(9, kind).modPow(number(9, kind), number(9, kind).shiftLeft(70).add(BigInteger.TWO.pow(69))));
            report("powers");
        }
        System.out.println(BigInteger.TWO.pow(521).subtract(BigInteger.ONE).isProbablePrime(20));
    }

    /** Its words are random, all ones, or a mixture of edge values. */
    static BigInteger number(int words, int kind) {
        BigInteger number = BigInteger.ZERO;
        for (int i = 0; i < words; i++) {
            int word = kind == 0 ? RANDOM.nextInt() : kind == 1 ? -1 : EDGES[RANDOM.nextInt(EDGES.length)];
            number = number.shiftLeft(32).or(BigInteger.valueOf(Integer.toUnsignedLong(word)));
        }
        return number;
    }

    static void note(BigInteger number) {
        for (byte value : number.toByteArray()) {
            sum = sum * 1_000_003 + value;
        }
    }

    static void report(String label) {
        System.out.println(label + ": " + Long.toHexString(sum));
        sum = 0;
    }
}
