/** A class that is first used in a loop is initialised there, after what comes before it in the first round. */
public class InitializersInLoops {
    static int shared;
    static int[] cells = new int[1];

    static class WritesField {
        static int step = 1;

        static {
            shared = 100;
        }
    }

    static class WritesElement {
        static int step = 1;

        static {
            cells[0] = 200;
        }
    }

    static int sumOfField(int rounds) {
        int sum = 0;
        do {
            sum += shared;
            rounds -= WritesField.step;
        } while (rounds > 0);
        return sum;
    }

    static int sumOfElement(int[] array, int rounds) {
        int sum = 0;
        do {
            sum += array[0];
            rounds -= WritesElement.step;
        } while (rounds > 0);
        return sum;
    }

    public static void main(String[] args) {
        for (int rounds = 3; rounds < 5; rounds++) {
            System.out.println(sumOfField(rounds) + " " + sumOfElement(cells, rounds));
        }
    }
}
