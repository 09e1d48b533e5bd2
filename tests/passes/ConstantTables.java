/** An array of constants that is only read is a build-time object, and one that escapes is a copy of one. */
public class ConstantTables {
    static int[] subject(int index) {
        int[] steps = {0, 1, 0, -1};
        int[] primes = {2, 3, 5, 7, 11, 13, 17, 19};
        for (int i = 0; i < index; i++) {
            primes[i & 7] += steps[i & 3];
        }
        return primes;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1000; i++) {
            System.out.println(subject(i)[i & 7]);
        }
    }
}
