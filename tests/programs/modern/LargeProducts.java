// Products and squares that are large enough for the JDK to split them into fork-join tasks.
import java.math.BigInteger;

public class LargeProducts {
    public static void main(String[] args) {
        BigInteger left = BigInteger.valueOf(3).pow(40_000).subtract(BigInteger.TEN);
        BigInteger right = BigInteger.valueOf(-7).pow(21_001).add(BigInteger.ONE);
        BigInteger product = left.multiply(right);
        System.out.println(product.bitLength() + " " + product.hashCode());
        System.out.println(product.equals(left.parallelMultiply(right)));
        System.out.println(left.multiply(left).hashCode() + " " + right.parallelMultiply(right).hashCode());
    }
}
