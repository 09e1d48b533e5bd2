package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlugsTest {
    @Test
    void dropsAccents() {
        assertEquals("cafe-con-leche", Slugs.slug("Café con leche"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"flat white", " Flat, white! "})
    void joinsWordsWithOneHyphen(String title) {
        assertEquals("flat-white", Slugs.slug(title));
    }

    @Test
    void refusesATitleWithoutWords() {
        assertThrows(IllegalArgumentException.class, () -> Slugs.slug("?!"));
    }
}
