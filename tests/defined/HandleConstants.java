// A defined class loads a method handle and a method type as constants, and calls neither.
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Modifier;

public class HandleConstants {
    static final String[] TEXTS = {
        "Constants", "java/lang/Object", "java/lang/Math", "negateExact", "(I)I", "Code", "()Ljava/lang/Object;",
        "handle", "type",
    };

    // Indices in the pool, where the texts come first.
    static final int CLASSES = TEXTS.length + 1;
    static final int HANDLE = CLASSES + 5;
    static final int TYPE = HANDLE + 1;

    public static void main(String[] args) throws Throwable {
        Class<?> constants = MethodHandles.lookup().defineClass(file());
        MethodHandle handle = (MethodHandle) constants.getMethod("handle").invoke(null);
        System.out.println(handle + " " + (int) handle.invokeExact(5));
        System.out.println(constants.getMethod("type").invoke(null) == handle.type());
    }

    static byte[] file() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        shorts(out, 0xcafe, 0xbabe, 0, 52, TYPE + 1);
        for (String text : TEXTS) {
            out.write(1);
            out.writeUTF(text);
        }
        for (int name = 1; name <= 3; name++) {
            constant(out, 7, name);
        }
        constant(out, 12, 4, 5);
        constant(out, 10, CLASSES + 2, CLASSES + 3);
        out.write(15);
        constant(out, MethodHandleInfo.REF_invokeStatic, CLASSES + 4);
        constant(out, 16, 5);
        shorts(out, Modifier.PUBLIC, CLASSES, CLASSES + 1, 0, 0, 2);
        getter(out, 8, HANDLE);
        getter(out, 9, TYPE);
        shorts(out, 0);
        return bytes.toByteArray();
    }

    /** Its code is {@code ldc} and {@code areturn}. */
    static void getter(DataOutputStream out, int name, int constant) throws IOException {
        shorts(out, Modifier.PUBLIC | Modifier.STATIC, name, 7, 1, 6, 0, 15, 1, 0, 0, 3);
        out.write(new byte[] {0x12, (byte) constant, (byte) 0xb0});
        shorts(out, 0, 0);
    }

    static void constant(DataOutputStream out, int tag, int... items) throws IOException {
        out.write(tag);
        shorts(out, items);
    }

    static void shorts(DataOutputStream out, int... values) throws IOException {
        for (int value : values) {
            out.writeShort(value);
        }
    }
}
