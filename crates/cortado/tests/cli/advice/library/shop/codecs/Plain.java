package shop.codecs;

public class Plain {
    public String describe() {
        return "plain";
    }

    @Override
    public String toString() {
        return describe();
    }
}
