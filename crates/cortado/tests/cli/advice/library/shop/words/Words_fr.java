package shop.words;

import java.util.ListResourceBundle;

public class Words_fr extends ListResourceBundle {
    @Override
    protected Object[][] getContents() {
        return new Object[][] {{"yes", "oui"}};
    }
}
