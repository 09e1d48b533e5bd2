package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class SpellingTest {
    @Test
    void findsTheClosestWord() {
        assertEquals("espresso", Spelling.closest("expresso", new String[] {"latte", "espresso", "express train"}));
    }

    @Test
    void needsAWordToSuggest() {
        assertThrows(IllegalArgumentException.class, () -> Spelling.closest("mocha", new String[0]));
    }
}
