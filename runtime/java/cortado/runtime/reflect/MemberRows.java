package cortado.runtime.reflect;

import cortado.runtime.link.Cold;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;

/** A position in the {@link MemberTable}, from which it decodes one list of members. */
@Cold
final class MemberRows {
    // The bits of a row's head. The member's modifiers are above them.
    private static final int HAS_FIRST_ACCESSOR = 1;
    private static final int HAS_SECOND_ACCESSOR = 2;
    private static final int IS_ROOT = 4;
    private static final int MODIFIERS_SHIFT = 3;

    MemberTable table;
    int offset;
    /** How many rows the list has. */
    int count;

    // How many of each the rows before this position have used.
    int nextAccessor;
    private int nextName;
    private int nextShape;
    private int nextRoot;

    // The row that was read last.
    private int head;
    private int name;
    private int shape;

    MemberRows(int offset) {
        this.offset = offset;
    }

    MemberRows copy() {
        MemberRows copy = new MemberRows(offset);
        copy.table = table;
        copy.count = count;
        copy.nextAccessor = nextAccessor;
        copy.nextName = nextName;
        copy.nextShape = nextShape;
        copy.nextRoot = nextRoot;
        return copy;
    }

    /** Reads a number in unsigned LEB128. */
    int number() {
        int number = 0;
        for (int shift = 0; ; shift += 7) {
            int next = MemberTable.bytes[offset++];
            number |= (next & 0x7f) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }

    /** Moves past a name or a shape, and returns where that starts. */
    int skipEntry() {
        int start = offset;
        int end = start;
        while (MemberTable.bytes[end] != 0) {
            end++;
        }
        offset = end + 1;
        return start;
    }

    /** Reads a row up to its accessors. */
    void read(int sort) {
        head = number();
        if ((head & IS_ROOT) != 0) {
            nextRoot++;
            return;
        }
        if (sort != Exposure.CONSTRUCTORS) {
            name = number() - 1;
            name = name < 0 ? nextName++ : name;
        }
        shape = number() - 1;
        shape = shape < 0 ? nextShape++ : shape;
    }

    /** Whether another of the row's accessors comes next. */
    boolean hasAccessor() {
        return take(HAS_FIRST_ACCESSOR) || take(HAS_SECOND_ACCESSOR);
    }

    private boolean take(int bit) {
        boolean isSet = (head & bit) != 0;
        head &= ~bit;
        return isSet;
    }

    FieldPatch[] fieldsOf(Class<?> holder) {
        FieldPatch[] fields = new FieldPatch[count];
        for (int index = 0; index < count; index++) {
            read(Exposure.FIELDS);
            FieldPatch field = (head & IS_ROOT) != 0 ? FieldPatch.of((Field) root()) : newField(holder);
            if (take(HAS_FIRST_ACCESSOR)) {
                field.reader = new Switches.Read((Switches.Readers) nextSwitch(), nextCase());
            }
            if (take(HAS_SECOND_ACCESSOR)) {
                field.writer = new Switches.Write((Switches.Writers) nextSwitch(), nextCase());
            }
            fields[index] = field;
        }
        return fields;
    }

    MethodPatch[] methodsOf(Class<?> holder) {
        MethodPatch[] methods = new MethodPatch[count];
        for (int index = 0; index < count; index++) {
            read(Exposure.METHODS);
            methods[index] = (head & IS_ROOT) != 0 ? (MethodPatch) rootExecutable() : newMethod(holder);
            readInvokers(methods[index]);
        }
        return methods;
    }

    ConstructorPatch[] constructorsOf(Class<?> holder) {
        ConstructorPatch[] constructors = new ConstructorPatch[count];
        for (int index = 0; index < count; index++) {
            read(Exposure.CONSTRUCTORS);
            constructors[index] = (head & IS_ROOT) != 0 ? (ConstructorPatch) rootExecutable() : newConstructor(holder);
            readInvokers(constructors[index]);
        }
        return constructors;
    }

    private FieldPatch newField(Class<?> holder) {
        MemberTable.Shape own = table.shape(shape);
        FieldPatch field = new FieldPatch(holder, table.name(name), own.type, head >> MODIFIERS_SHIFT, false, 0,
                own.signature, own.rare.annotations);
        field.typeAnnotations = own.rare.typeAnnotations;
        return field;
    }

    private MethodPatch newMethod(Class<?> holder) {
        MemberTable.Shape own = table.shape(shape);
        MethodPatch method = new MethodPatch(holder, table.name(name), own.parameters, own.type, own.thrown,
                head >> MODIFIERS_SHIFT, 0, own.signature, own.rare.annotations, own.rare.parameterAnnotations,
                own.rare.annotationDefault);
        own.rare.complete(method);
        return method;
    }

    private ConstructorPatch newConstructor(Class<?> holder) {
        MemberTable.Shape own = table.shape(shape);
        ConstructorPatch constructor = new ConstructorPatch(holder, own.parameters, own.thrown, head >> MODIFIERS_SHIFT,
                0, own.signature, own.rare.annotations, own.rare.parameterAnnotations);
        own.rare.complete(constructor);
        return constructor;
    }

    private Object root() {
        return MemberTable.roots[nextRoot - 1];
    }

    private ExecutablePatch rootExecutable() {
        return ExecutablePatch.of((Executable) root());
    }

    private void readInvokers(ExecutablePatch executable) {
        if (take(HAS_FIRST_ACCESSOR)) {
            executable.invoker = new Switches.Invoke((Switches.Invokers) nextSwitch(), nextCase());
        }
        if (take(HAS_SECOND_ACCESSOR)) {
            executable.specialInvoker = new Switches.Invoke((Switches.Invokers) nextSwitch(), nextCase());
        }
    }

    private Switches.Switch nextSwitch() {
        return MemberTable.switches[number()];
    }

    private int nextCase() {
        return table.cases[nextAccessor++];
    }
}
