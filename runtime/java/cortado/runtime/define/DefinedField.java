package cortado.runtime.define;

/** A field of a defined class. */
final class DefinedField extends Variable {
    /** Among the numbers or the references of an instance, or of the class's statics. */
    final int index;

    final DefinedClass owner;
    private final Attributes attributes;

    DefinedField(DefinedClass owner, ClassFile.Declaration declaration) {
        super(owner.mirror, declaration.flags, declaration.name, declaration.descriptor);
        this.owner = owner;
        attributes = declaration.attributes;
        index = (isStatic() ? owner.staticLayout : owner.layout).add(kind);
    }

    @Override
    Attributes attributes() {
        return attributes;
    }

    @Override
    void get(Frame frame) {
        Instance fields = fieldsIn(frame);
        if (kind == 'L') {
            frame.setReference(0, fields.reference(index));
        } else {
            frame.setLong(0, fields.numbers[index]);
        }
    }

    @Override
    void put(Frame frame) {
        Instance fields = fieldsIn(frame);
        int slot = isStatic() ? 0 : 1;
        if (kind == 'L') {
            fields.setReference(index, frame.getReference(slot));
        } else {
            fields.numbers[index] = Boxing.narrow(frame.getLong(slot), kind);
        }
    }

    private Instance fieldsIn(Frame frame) {
        if (!isStatic()) {
            return Instance.of(frame.nonNull(frame.base));
        }
        owner.initialization.ensure();
        return owner.statics;
    }
}
