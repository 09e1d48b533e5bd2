package example;

import static org.junit.Assert.assertEquals;

import org.junit.Before;
import org.junit.Ignore;
import org.junit.Test;

public class OldTest {
    private String title;

    @Before
    public void chooseTitle() {
        title = "Two Shots";
    }

    @Test
    public void fails() {
        System.out.println("{\"severity\":\"error\",\"message\":\"a test's own\"}");
        assertEquals("the count of shots", "one-shot", Slugs.slug(title));
    }

    @Test
    public void isNotSelected() {
        Slugs.slug("");
    }

    @Test(expected = IllegalArgumentException.class)
    public void expectsAnException() {
        Slugs.slug("");
    }

    @Test
    @Ignore
    public void isIgnored() {
        Slugs.slug("");
    }
}
