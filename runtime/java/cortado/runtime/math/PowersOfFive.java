package cortado.runtime.math;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** Computes the powers that decimal conversions need on first use. The JDK's table is 17 kB that do not compress. */
@Patch("jdk/internal/math/FDBigInteger")
final class PowersOfFive {
    @Cache
    private static PowersOfFive[] knownPowers;

    private PowersOfFive() {}

    @Replace
    @Cache
    private static PowersOfFive big5pow(int exponent) {
        int limit = 340;
        if (exponent >= limit) {
            return big5pow(exponent / 2).mult(big5pow(exponent - exponent / 2));
        }
        if (knownPowers == null) {
            knownPowers = new PowersOfFive[limit];
        }
        if (knownPowers[exponent] == null) {
            PowersOfFive power = exponent == 0 ? valueOfPow2(0) : big5pow(exponent - 1).mult(5);
            power.makeImmutable();
            knownPowers[exponent] = power;
        }
        return knownPowers[exponent];
    }

    @Alias
    private static native PowersOfFive valueOfPow2(int exponent);

    @Alias
    private native PowersOfFive mult(int factor);

    @Alias
    private native PowersOfFive mult(PowersOfFive factor);

    @Alias
    native void makeImmutable();
}
