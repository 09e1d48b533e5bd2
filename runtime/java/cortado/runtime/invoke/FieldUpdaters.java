package cortado.runtime.invoke;

import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Patch;
import cortado.runtime.link.WithCaller;
import cortado.runtime.reflect.AccessChecks;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;

/** The atomic field updaters, over {@code VarHandle}s that are found at build time. */
final class FieldUpdaters {
    private FieldUpdaters() {}

    private static Field find(Class<?> holder, String name, Class<?> caller) {
        try {
            Field field = holder.getDeclaredField(name);
            if (ClassPatch.of(caller).isApplication()) {
                AccessChecks.require(caller, field, null);
            }
            return field;
        } catch (NoSuchFieldException | IllegalAccessException refused) {
            throw new RuntimeException(refused);
        }
    }

    /** {@code kind} is what the field must be, if it has the wrong type. */
    private static VarHandle handleOf(Field field, boolean hasRightType, String kind) {
        if (!hasRightType) {
            throw new IllegalArgumentException("Must be " + kind + " type");
        }
        if (!Modifier.isVolatile(field.getModifiers())) {
            throw new IllegalArgumentException("Must be volatile type");
        }
        if (Modifier.isStatic(field.getModifiers())) {
            throw new IllegalArgumentException("Must not be static");
        }
        return VariableHandle.ofField(field, false);
    }

    @Patch("java/util/concurrent/atomic/AtomicIntegerFieldUpdater")
    static final class IntegerPatch {
        @Alias
        @WithCaller
        static native AtomicIntegerFieldUpdater<Object> newUpdater(Class<?> holder, String name);

        @Fold
        static AtomicIntegerFieldUpdater<Object> newUpdater(Class<?> holder, String name, Class<?> caller) {
            Field field = find(holder, name, caller);
            return new OfInteger(handleOf(field, field.getType() == int.class, "integer"));
        }
    }

    private static final class OfInteger extends AtomicIntegerFieldUpdater<Object> {
        private final VarHandle handle;

        OfInteger(VarHandle handle) {
            this.handle = handle;
        }

        @Override
        public int get(Object holder) {
            return (int) handle.get(holder);
        }

        @Override
        public void set(Object holder, int value) {
            handle.set(holder, value);
        }

        @Override
        public void lazySet(Object holder, int value) {
            set(holder, value);
        }

        @Override
        public boolean compareAndSet(Object holder, int expected, int value) {
            return handle.compareAndSet(holder, expected, value);
        }

        @Override
        public boolean weakCompareAndSet(Object holder, int expected, int value) {
            return compareAndSet(holder, expected, value);
        }
    }

    @Patch("java/util/concurrent/atomic/AtomicLongFieldUpdater")
    static final class LongPatch {
        @Alias
        @WithCaller
        static native AtomicLongFieldUpdater<Object> newUpdater(Class<?> holder, String name);

        @Fold
        static AtomicLongFieldUpdater<Object> newUpdater(Class<?> holder, String name, Class<?> caller) {
            Field field = find(holder, name, caller);
            return new OfLong(handleOf(field, field.getType() == long.class, "long"));
        }
    }

    private static final class OfLong extends AtomicLongFieldUpdater<Object> {
        private final VarHandle handle;

        OfLong(VarHandle handle) {
            this.handle = handle;
        }

        @Override
        public long get(Object holder) {
            return (long) handle.get(holder);
        }

        @Override
        public void set(Object holder, long value) {
            handle.set(holder, value);
        }

        @Override
        public void lazySet(Object holder, long value) {
            set(holder, value);
        }

        @Override
        public boolean compareAndSet(Object holder, long expected, long value) {
            return handle.compareAndSet(holder, expected, value);
        }

        @Override
        public boolean weakCompareAndSet(Object holder, long expected, long value) {
            return compareAndSet(holder, expected, value);
        }
    }

    @Patch("java/util/concurrent/atomic/AtomicReferenceFieldUpdater")
    static final class ReferencePatch {
        @Alias
        @WithCaller
        static native AtomicReferenceFieldUpdater<Object, Object> newUpdater(
                Class<?> holder, Class<?> type, String name);

        @Fold
        static AtomicReferenceFieldUpdater<Object, Object> newUpdater(
                Class<?> holder, Class<?> type, String name, Class<?> caller) {
            Field field = find(holder, name, caller);
            if (field.getType() != type) {
                throw new ClassCastException();
            }
            return new OfReference(handleOf(field, !type.isPrimitive(), "reference"));
        }
    }

    private static final class OfReference extends AtomicReferenceFieldUpdater<Object, Object> {
        private final VarHandle handle;

        OfReference(VarHandle handle) {
            this.handle = handle;
        }

        @Override
        public Object get(Object holder) {
            return handle.get(holder);
        }

        @Override
        public void set(Object holder, Object value) {
            handle.set(holder, value);
        }

        @Override
        public void lazySet(Object holder, Object value) {
            set(holder, value);
        }

        @Override
        public boolean compareAndSet(Object holder, Object expected, Object value) {
            return handle.compareAndSet(holder, expected, value);
        }

        @Override
        public boolean weakCompareAndSet(Object holder, Object expected, Object value) {
            return compareAndSet(holder, expected, value);
        }
    }
}
