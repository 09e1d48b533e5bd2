package cortado.runtime.reflect;

import cortado.runtime.Stage;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Inline;
import java.lang.reflect.AccessibleObject;

/**
 * The lists of members in a program that has many, as bytes. The first lookup indexes them, and each list is decoded
 * when it is first needed. {@code crates/reflect/src/table.rs} describes the format.
 */
@Cold
final class MemberTable {
    // The tokens of a signature: a type by its index, one of the member's own types, or a character.
    private static final int ANY_TYPE = 1;
    private static final int FIRST_OWN_TYPE = 2;
    private static final int FIRST_CHARACTER = 32;

    // The compiler writes these.
    static byte[] bytes;
    static AccessibleObject[] roots;
    static Switches.Switch[] switches;
    private static Class<?>[] holders;
    private static Class<?>[] types;
    private static String[] strings;
    private static MemberAttributes[] attributes;

    private static boolean isIndexed;

    /** Null for a name that has not been decoded yet. */
    private final String[] names;

    private final int[] nameOffsets;
    private final int[] shapeOffsets;
    /** For each accessor, its case in its switch. */
    final char[] cases;

    private MemberTable(MemberRows rows) {
        names = new String[rows.number()];
        nameOffsets = new int[names.length];
        shapeOffsets = new int[rows.number()];
        cases = new char[rows.number()];
    }

    /** Whether lists may be in the table. At build time, class objects hold all that has been looked up. */
    @Inline
    static boolean isInUse() {
        return !Stage.isBuildTime() && bytes != null;
    }

    static void unpackFields(Class<?> holder) {
        MemberRows rows = rowsOf(holder, Exposure.FIELDS);
        if (rows != null) {
            ClassMembers.membersOf(holder).listedFields = rows.fieldsOf(holder);
            ClassMembers.membersOf(holder).packedLists[Exposure.FIELDS] = null;
        }
    }

    static void unpackMethods(Class<?> holder) {
        MemberRows rows = rowsOf(holder, Exposure.METHODS);
        if (rows != null) {
            ClassMembers.membersOf(holder).listedMethods = rows.methodsOf(holder);
            ClassMembers.membersOf(holder).packedLists[Exposure.METHODS] = null;
        }
    }

    static void unpackConstructors(Class<?> holder) {
        MemberRows rows = rowsOf(holder, Exposure.CONSTRUCTORS);
        if (rows != null) {
            ClassMembers.membersOf(holder).listedConstructors = rows.constructorsOf(holder);
            ClassMembers.membersOf(holder).packedLists[Exposure.CONSTRUCTORS] = null;
        }
    }

    /** Null if the list is not packed. The result is a copy, since another thread may decode the list meanwhile. */
    private static MemberRows rowsOf(Class<?> holder, int sort) {
        if (!isIndexed) {
            index();
            isIndexed = true;
        }
        MemberRows[] lists = ClassMembers.membersOf(holder).packedLists;
        MemberRows rows = lists == null ? null : lists[sort];
        return rows == null ? null : rows.copy();
    }

    private static void index() {
        MemberRows rows = new MemberRows(0);
        MemberTable table = new MemberTable(rows);
        for (int index = 0, string = 0; index < table.names.length; index++) {
            table.nameOffsets[index] = rows.skipEntry();
            if (bytes[table.nameOffsets[index]] == 0) {
                table.names[index] = strings[string++];
            }
        }
        for (int index = 0; index < table.shapeOffsets.length; index++) {
            table.shapeOffsets[index] = rows.skipEntry();
        }
        rows.table = table;
        table.indexLists(rows);
    }

    private void indexLists(MemberRows rows) {
        char[] caseCounts = new char[switches.length];
        for (Class<?> holder : holders) {
            MemberRows[] lists = new MemberRows[Exposure.CONSTRUCTORS + 1];
            for (int sort = 0; sort < lists.length; sort++) {
                rows.count = rows.number();
                lists[sort] = rows.count == 0 ? null : rows.copy();
                for (int row = 0; row < rows.count; row++) {
                    rows.read(sort);
                    while (rows.hasAccessor()) {
                        cases[rows.nextAccessor++] = caseCounts[rows.number()]++;
                    }
                }
            }
            ClassMembers.membersOf(holder).packedLists = lists;
        }
    }

    @SuppressWarnings("deprecation")
    String name(int index) {
        if (names[index] == null) {
            MemberRows entry = new MemberRows(nameOffsets[index]);
            int start = entry.skipEntry();
            names[index] = new String(bytes, 0, start, entry.offset - 1 - start);
        }
        return names[index];
    }

    Shape shape(int index) {
        return new Shape(new MemberRows(shapeOffsets[index]));
    }

    /** The types, the attributes and the generic signature of a member. */
    @Cold
    static final class Shape {
        /** A field's type, or a method's result. */
        final Class<?> type;

        final Class<?>[] parameters;
        final Class<?>[] thrown;
        final MemberAttributes rare;
        final String signature;

        Shape(MemberRows entry) {
            type = types[entry.number() - 1];
            parameters = readTypes(entry);
            thrown = readTypes(entry);
            rare = attributes[entry.number() - 1];
            signature = bytes[entry.offset] == 0 ? null : readSignature(entry);
        }

        private static Class<?>[] readTypes(MemberRows entry) {
            Class<?>[] read = new Class<?>[entry.number() - 1];
            for (int index = 0; index < read.length; index++) {
                read[index] = types[entry.number() - 1];
            }
            return read;
        }

        private String readSignature(MemberRows entry) {
            StringBuilder text = new StringBuilder();
            for (int token; (token = entry.number()) != 0; ) {
                if (token >= FIRST_CHARACTER) {
                    text.append((char) token);
                } else {
                    Class<?> named = token == ANY_TYPE ? types[entry.number() - 1]
                            : token == FIRST_OWN_TYPE ? type : parameters[token - FIRST_OWN_TYPE - 1];
                    ClassSignatures.appendType(text, named);
                }
            }
            return text.toString();
        }
    }
}
