package cortado.runtime.reflect;

/**
 * The accessors of the members in the {@link MemberTable}. The compiler writes one switch for many members, and an
 * accessor names a case. A switch gets no null for a receiver or for arguments, so that it need check only once.
 */
final class Switches {
    private static final Object[] NOTHING = {};

    private Switches() {}

    private static Object orNothing(Object receiver) {
        return receiver == null ? NOTHING : receiver;
    }

    abstract static class Switch {}

    abstract static class Readers extends Switch {
        public abstract Object read(int number, Object holder);
    }

    abstract static class Writers extends Switch {
        public abstract void write(int number, Object holder, Object value);
    }

    abstract static class Invokers extends Switch {
        public abstract Object invoke(int number, Object receiver, Object[] arguments) throws Throwable;
    }

    static final class Read extends FieldReader {
        private final Readers readers;
        private final int number;

        Read(Readers readers, int number) {
            this.readers = readers;
            this.number = number;
        }

        @Override
        public Object read(Object holder) {
            return readers.read(number, orNothing(holder));
        }
    }

    static final class Write extends FieldWriter {
        private final Writers writers;
        private final int number;

        Write(Writers writers, int number) {
            this.writers = writers;
            this.number = number;
        }

        @Override
        public void write(Object holder, Object value) {
            writers.write(number, orNothing(holder), value);
        }
    }

    static final class Invoke extends Invoker {
        private final Invokers invokers;
        private final int number;

        Invoke(Invokers invokers, int number) {
            this.invokers = invokers;
            this.number = number;
        }

        @Override
        public Object invoke(Object receiver, Object[] arguments) throws Throwable {
            return invokers.invoke(number, orNothing(receiver), arguments == null ? NOTHING : arguments);
        }
    }
}
