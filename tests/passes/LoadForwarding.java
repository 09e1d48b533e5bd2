/** A load gives what was stored, until a store through another reference may have changed it. */
public class LoadForwarding {
    static class Cell {
        int value;
    }

    static Cell shared = new Cell();

    static int subject(Cell cell, Cell other, int value) {
        cell.value = value;
        int known = cell.value;
        other.value = 7;
        return known * cell.value + cell.value;
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1000; i++) {
            System.out.println(subject(i % 3 == 0 ? shared : new Cell(), i % 2 == 0 ? shared : new Cell(), i));
        }
    }
}
