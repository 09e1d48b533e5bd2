package cortado.runtime.define;

import cortado.runtime.ClassAction;
import cortado.runtime.link.Cold;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;

/** A compiled class on the {@link Surface}. The compiler makes these, and {@code surface/table.rs} has the format. */
final class OpenClass {
    private static final char CALL = 'm';
    private static final char SUPER_CALL = 's';
    private static final char CONSTANT = 'r';
    private static final char VARIABLE = 'w';
    private static final int PACKED_ABSTRACT = 0x20;

    Class<?> type;
    /** Whether the rows have every member that the class declares. */
    boolean isWhole;
    /** Whether a defined class may have it as a direct supertype. */
    boolean isExtensible;
    boolean isSealed;
    /** Whether it is an extensible interface with such a method. */
    boolean hasDefaultMethod;
    /** Makes a shell of this class. Null unless it is an extensible class. */
    ClassAction allocator;
    /** Null if initialising the class runs no code. */
    ClassAction initializer;

    private String rows;
    private Ports ports;

    private Map<String, Member> declared;
    private Map<String, Member> superCalls;

    private OpenClass() {}

    /** The member may be {@link Closed}. */
    Member declared(String key) {
        decode();
        return declared.get(key);
    }

    /** Runs the method or constructor that this type has or inherits on a shell. Null if that is not opened. */
    Callee superCall(String key) {
        decode();
        return (Callee) superCalls.get(key);
    }

    @Cold
    private void decode() {
        if (declared != null) {
            return;
        }
        Map<String, Member> members = new HashMap<>();
        Map<String, Member> inherited = new HashMap<>();
        for (int at = 0, port = 0; at < rows.length(); ) {
            char sort = rows.charAt(at);
            int packed = rows.charAt(at + 1);
            int flags = (packed & PACKED_ABSTRACT) != 0 ? packed - PACKED_ABSTRACT | Modifier.ABSTRACT : packed;
            int dot = rows.indexOf('.', at + 2);
            int end = rows.indexOf('.', dot + 1);
            String name = rows.substring(at + 2, dot);
            String descriptor = rows.substring(dot + 1, end);
            Member member = switch (sort) {
                case CALL, SUPER_CALL -> new Method(flags, name, descriptor, port++);
                case CONSTANT -> new Field(flags, name, descriptor, port++, -1);
                case VARIABLE -> new Field(flags, name, descriptor, port++, port++);
                default -> new Closed(type, flags, name, descriptor);
            };
            (sort == SUPER_CALL ? inherited : members).put(member.key(), member);
            at = end + 1;
        }
        superCalls = inherited;
        declared = members;
    }

    /** A member that exists, but has no port. */
    static final class Closed extends Member {
        Closed(Class<?> holder, int flags, String name, String descriptor) {
            super(holder, flags, name, descriptor);
        }
    }

    private final class Method extends Callee {
        private final int port;
        private final boolean isConstructor = isConstructor();

        Method(int flags, String name, String descriptor, int port) {
            super(type, flags, name, descriptor);
            this.port = port;
        }

        /** A compiled object is allocated only with its constructor's call, so no code can see it unconstructed. */
        @Override
        void call(Frame frame) {
            Object placeholder = isConstructor ? frame.getReference(0) : null;
            frame.forgetFrom(frame.base + argumentSlots);
            ports.use(port, frame);
            if (placeholder != null) {
                frame.replace(placeholder, frame.getReference(0));
            }
        }
    }

    private final class Field extends Variable {
        private final int reader;
        /** Negative for a final field. */
        private final int writer;

        Field(int flags, String name, String descriptor, int reader, int writer) {
            super(type, flags, name, descriptor);
            this.reader = reader;
            this.writer = writer;
        }

        @Override
        void get(Frame frame) {
            ports.use(reader, frame);
        }

        @Override
        void put(Frame frame) {
            if (writer < 0) {
                throw new IllegalAccessError("Update to final " + describe());
            }
            ports.use(writer, frame);
        }
    }
}
