package cortado.runtime.intrinsics;

import cortado.runtime.Elements;
import cortado.runtime.link.ForSpeed;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** Replaces the quadratic loops below the JDK's products and powers. Each may reuse the array that it is given. */
@Patch("java/math/BigInteger")
@ForSpeed
final class BigIntegerPatch {
    private BigIntegerPatch() {}

    @Replace
    private static int[] multiplyToLen(int[] x, int xLength, int[] y, int yLength, int[] spare) {
        int[] product = zeros(spare, xLength + yLength);
        if (xLength < yLength) {
            Magnitudes.multiply(y, yLength, x, xLength, product);
        } else {
            Magnitudes.multiply(x, xLength, y, yLength, product);
        }
        return product;
    }

    @Replace
    private static int[] implSquareToLen(int[] x, int length, int[] spare, int productLength) {
        int[] product = zeros(spare, productLength);
        Magnitudes.square(x, length, product);
        return product;
    }

    @Replace
    private static int[] montgomeryMultiply(int[] x, int[] y, int[] modulus, int length, long inverse, int[] spare) {
        int[] product = zeros(spare, 2 * length);
        Magnitudes.multiply(x, length, y, length, product);
        Magnitudes.reduce(product, modulus, length, inverse);
        return product;
    }

    @Replace
    private static int[] montgomerySquare(int[] x, int[] modulus, int length, long inverse, int[] spare) {
        int[] product = zeros(spare, 2 * length);
        Magnitudes.square(x, length, product);
        Magnitudes.reduce(product, modulus, length, inverse);
        return product;
    }

    @Inline
    private static int[] zeros(int[] spare, int length) {
        if (spare == null || spare.length < length) {
            return new int[length];
        }
        Elements.fill(spare, 0, 0, length);
        return spare;
    }
}
