import de.inetsoftware.jwebassembly.api.annotation.Export;
import de.inetsoftware.jwebassembly.api.annotation.Import;
import de.inetsoftware.jwebassembly.api.annotation.Partial;
import de.inetsoftware.jwebassembly.api.annotation.Replace;
import de.inetsoftware.jwebassembly.api.annotation.WasmTextCode;
import java.util.function.IntFunction;

/** Uses each annotation under JWebAssembly's name. */
public class Overlays {
    static class Box {
        private int value;

        Box(int value) {
            this.value = value;
        }

        int get() {
            return value;
        }

        int scaled() {
            return 0;
        }

        int negated() {
            return 0;
        }
    }

    @Partial("Overlays$Box")
    static class BoxPart {
        private int value;
        private int calls;

        int scaled() {
            return value * ++calls;
        }
    }

    static class Clock {
        static int now() {
            return 0;
        }
    }

    @Replace("Overlays$Clock")
    static class FixedClock {
        private static int time = 41;

        static int now() {
            return ++time;
        }
    }

    static class Cell {
        int value = 3;

        int get() {
            return value;
        }
    }

    static class CellCode {
        int value;

        @Replace("Overlays$Cell.<init>()V")
        CellCode() {
            value = 50;
        }

        @Replace("Overlays$Cell.get()I")
        int get() {
            return value + 1;
        }
    }

    static int called() {
        return new Cell().get();
    }

    @Replace("Overlays$Box.<init>(I)V")
    static Box box(int value) {
        return new Box(value + 100);
    }

    @Replace("Overlays$Box.negated()I")
    static int negated(Box box) {
        return -box.get();
    }

    @Replace("java/lang/Integer.reverse(I)I")
    static int reverse(int value) {
        return 7;
    }

    @Import(module = "Math")
    static int max(int a, int b) {
        return 0;
    }

    @Import(js = "(text) => text.toUpperCase()", callbacks = "Overlays.called()I")
    static native Object shout(Object text);

    @WasmTextCode("(local $twice i64) local.get 0 i64.const 2 i64.mul local.tee $twice local.get $twice i64.add return")
    static native long quadruple(long value);

    @WasmTextCode("(table.grow (local.get 0) (i32.const 1))")
    static native int put(Object value);

    @WasmTextCode("(table.get (local.get 0))")
    static native String take(int index);

    @WasmTextCode("(i32.store (local.get 0) (i32.add (i32.load (local.get 0)) (i32.const 1))) (i32.load (local.get 0))")
    static native int increment(int address);

    @Export(name = "report")
    static String all(boolean flag) {
        Box box = new Box(flag ? 1 : 2);
        IntFunction<Box> maker = Box::new;
        int first = cortado.wasm.Memory.allocate(100_000);
        int second = cortado.wasm.Memory.allocate(4);
        increment(first + 99_996);
        return box.get() + " " + maker.apply(5).negated() + " " + box.scaled() + " " + box.scaled() + " " + Clock.now()
                + " " + Integer.reverse(1) + " " + max(3, 4) + " " + shout("a") + " " + quadruple(3) + " "
                + take(put("kept")) + " " + increment(first + 99_996) + " " + increment(second);
    }

    @Export
    static void main() {
        take(put(new Object()));
    }
}
