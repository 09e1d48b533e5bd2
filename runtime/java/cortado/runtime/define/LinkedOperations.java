package cortado.runtime.define;

import static cortado.runtime.define.Opcodes.*;

import cortado.runtime.Faults;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Kernel;
import java.lang.reflect.Modifier;

/** Runs the instructions that allocate or resolve a constant. Where it can, it puts a faster one in their place. */
final class LinkedOperations {
    /** Before this version, any method of a class may store to its final fields. */
    private static final int STRICT_FINALS = 53;

    private LinkedOperations() {}

    @Kernel
    static void run(Frame frame, int opcode, int result, int left, int right) {
        Links links = frame.code.links;
        Object[] references = frame.references;
        frame.base = result;
        switch (opcode) {
            case LDC -> loadConstant(frame, right);
            case NEW -> references[result] = allocate(links.classAt(right));
            case NEWARRAY -> references[result] = ArrayOperations.ofPrimitives(right, (int) frame.numbers[left]);
            case ANEWARRAY -> references[result] = ArrayOperations.of(links.classAt(right), (int) frame.numbers[left]);
            case MULTIANEWARRAY -> references[result] = ArrayOperations.nested(links.classAt(right), left, frame);
            case INSTANCEOF ->
                frame.setInt(0, references[left] != null && links.classAt(right).isInstance(references[left]) ? 1 : 0);
            case CHECKCAST -> {
                if (references[left] != null) {
                    checkCast(references[left], links.classAt(right));
                }
                references[result] = references[left];
            }
            default -> accessField(frame, opcode, result, left, right);
        }
    }

    static void checkCast(Object object, Class<?> type) {
        if (object != null && !type.isInstance(object)) {
            Faults.cast(object, type);
        }
    }

    /** For a compiled class, this gives a placeholder that its constructor's call replaces. */
    static Object allocate(Class<?> type) {
        DefinedClass defined = DefinedClass.of(type);
        if (defined != null) {
            return defined.allocate();
        }
        if (Modifier.isAbstract(type.getModifiers())) {
            throw new InstantiationError(type.getName());
        }
        Initialization.ensure(type);
        return new Object();
    }

    @Cold
    private static void loadConstant(Frame frame, int index) {
        Links links = frame.code.links;
        Object constant = links.get(index);
        char kind = links.pool.kindOf(index);
        Boxing.store(frame, 0, kind, constant);
        if (kind == 'L' && constant != null) {
            frame.code.quicken(frame.position, POOL_REFERENCE, index);
        }
    }

    private static void accessField(Frame frame, int opcode, int result, int left, int index) {
        Variable field = frame.code.links.fieldAt(index);
        boolean isStatic = opcode < GETFIELD;
        if (field.isStatic() != isStatic) {
            throw wrongKind(field);
        }
        frame.base = frame.code.slots - Code.SCRATCH_SLOTS;
        frame.copy(left, frame.base);
        Object object = isStatic ? null : frame.nonNull(frame.base);
        if (Access.isLimitedToOwnInstances(frame.callee.holder, field)) {
            Access.requireOwnInstance(frame.callee.holder, field, object);
        }
        if (opcode == GETSTATIC || opcode == GETFIELD) {
            field.get(frame);
            if (field.kind == 'L') {
                frame.references[result] = frame.getReference(0);
            } else {
                frame.numbers[result] = frame.getLong(0);
            }
        } else {
            frame.copy(result, frame.base + 1);
            if (Modifier.isFinal(field.flags)) {
                requireInitializer(frame, field);
            }
            field.put(frame);
        }
        if (field instanceof DefinedField defined) {
            quicken(frame, opcode, defined, index);
        }
    }

    @Cold
    static LinkageError wrongKind(Member member) {
        String expected = member.isStatic() ? "Expected non-static " : "Expected static ";
        return new IncompatibleClassChangeError(expected.concat(member.describe()));
    }

    private static void requireInitializer(Frame frame, Variable field) {
        boolean isInitializer = frame.callee.name.equals(field.isStatic() ? Member.INITIALIZER : Member.CONSTRUCTOR);
        boolean isStrict = frame.code.links.owner.file.major() >= STRICT_FINALS;
        if (frame.callee.holder != field.holder || isStrict && !isInitializer) {
            throw new IllegalAccessError("Update to final " + field.describe() + " from " + frame.callee.describe());
        }
    }

    private static void quicken(Frame frame, int opcode, DefinedField field, int index) {
        boolean isReference = field.kind == 'L';
        if (opcode == GETFIELD) {
            frame.code.quicken(frame.position, isReference ? GET_REFERENCE : GET_NUMBER, field.index);
        } else if (opcode == PUTFIELD && "LIJFD".indexOf(field.kind) >= 0) {
            frame.code.quicken(frame.position, isReference ? PUT_REFERENCE : PUT_NUMBER, field.index);
        } else if (opcode == GETSTATIC && field.owner.initialization.isDone()) {
            frame.code.quicken(frame.position, isReference ? GET_STATIC_REFERENCE : GET_STATIC_NUMBER, index);
        }
    }
}
