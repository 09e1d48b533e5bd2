package shop.codecs;

import java.util.AbstractList;

/** Inherits most of its methods from the JDK. */
public class Shelf extends AbstractList<String> {
    @Override
    public String get(int index) {
        return "item";
    }

    @Override
    public int size() {
        return 1;
    }
}
