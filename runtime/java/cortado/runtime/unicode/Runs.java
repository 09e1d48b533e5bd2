package cortado.runtime.unicode;

import java.util.ArrayList;
import java.util.List;

/**
 * Divides the code points into runs that the JDK treats alike, so that making a table takes one question for each run.
 * Works only at build time.
 */
final class Runs {
    private static final int PLANE_SIZE = 1 << 16;
    private static final int LATIN1_SIZE = 1 << 8;

    /** The characters of a run have the same entry in the JDK's tables, and so the same category and flags. */
    static final Run[] COARSE = coarse();

    /** Here a character whose case, value or direction the JDK may take from its code is a run by itself. */
    static final Run[] FINE = fine();

    private Runs() {}

    static final class Run {
        final int start;
        final CharacterData plane;

        Run(int start, CharacterData plane) {
            this.start = start;
            this.plane = plane;
        }
    }

    private static Run[] coarse() {
        List<Run> runs = new ArrayList<>();
        for (int base = 0; base <= Character.MAX_CODE_POINT; base += PLANE_SIZE) {
            CharacterData plane = CharacterData.unpacked(base + LATIN1_SIZE);
            if (plane.blocks() != null) {
                divide(plane, base, runs);
            } else {
                // Such a plane is unassigned or private. Its last two code points are never characters.
                runs.add(new Run(base, plane));
                runs.add(new Run(base + PLANE_SIZE - 2, plane));
            }
        }
        return runs.toArray(new Run[0]);
    }

    private static void divide(CharacterData plane, int base, List<Run> runs) {
        char[] blocks = plane.blocks();
        int size = PLANE_SIZE / blocks.length;
        int properties = 0;
        int extras = 0;
        int runStart = -1;
        for (int block = 0; block < blocks.length; block++) {
            int start = base + block * size;
            if (runStart >= 0 && runStart <= start - size && blocks[block] == blocks[block - 1]) {
                continue;
            }
            for (int c = start; c < start + size; c++) {
                if (runStart < 0 || plane.getProperties(c) != properties || plane.getPropertiesEx(c) != extras) {
                    properties = plane.getProperties(c);
                    extras = plane.getPropertiesEx(c);
                    runStart = c;
                    runs.add(new Run(c, plane));
                }
            }
        }
    }

    private static Run[] fine() {
        List<Run> runs = new ArrayList<>();
        for (int i = 0; i < COARSE.length; i++) {
            Run run = COARSE[i];
            runs.add(run);
            int end = i + 1 < COARSE.length ? COARSE[i + 1].start : Character.MAX_CODE_POINT + 1;
            if (end > run.start + 1 && mayVary(run.plane, run.start)) {
                for (int c = run.start + 1; c < end; c++) {
                    runs.add(new Run(c, run.plane));
                }
            }
        }
        return runs.toArray(new Run[0]);
    }

    private static boolean mayVary(CharacterData plane, int c) {
        int type = plane.getType(c);
        boolean isCased = plane.isLowerCase(c) || plane.isUpperCase(c) || type == Character.TITLECASE_LETTER;
        return isCased || type == Character.FORMAT || plane.getNumericValue(c) != -1;
    }
}
