package shop;

import java.io.Serializable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntSupplier;
import shop.codecs.Packed;
import shop.codecs.Plain;
import shop.codecs.Shelf;

/** Objects whose classes the programs do not name. */
public class Samples {
    public static Object[] all() {
        return new Object[] {
            new Plain(), new Packed(), new Shelf(), new AtomicInteger(), new AtomicLong(), "a text", System.out,
        };
    }

    public static Object[] lambdas() {
        return new Object[] {(IntSupplier) () -> 1, (IntSupplier & Serializable) () -> 2};
    }
}
