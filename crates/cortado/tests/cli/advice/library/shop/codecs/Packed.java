package shop.codecs;

public class Packed {
    public String describe() {
        return "packed";
    }

    @Override
    public String toString() {
        return describe();
    }
}
