package example;

import cortado.annotation.Export;
import java.util.Arrays;
import java.util.Comparator;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests what a mistyped word was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** The known word that takes the fewest edits. */
    @Export
    public static String closest(String word, String[] known) {
        LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
        return Arrays.stream(known)
                .min(Comparator.comparing(candidate -> distance.apply(word, candidate)))
                .orElseThrow(() -> new IllegalArgumentException("no words are known"));
    }
}
