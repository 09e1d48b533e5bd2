package cortado.runtime.define;

import cortado.runtime.link.Cold;
import java.lang.reflect.Modifier;

/** A method that a class file declares. */
final class DefinedMethod extends Callee {
    final DefinedClass owner;
    private final Attributes attributes;
    private Code code;

    DefinedMethod(DefinedClass owner, ClassFile.Declaration declaration) {
        // Old class files need not mark an initialiser as static, and its other flags do not count.
        super(owner.mirror, declaration.name.equals(INITIALIZER) ? Modifier.STATIC : declaration.flags,
                declaration.name, declaration.descriptor);
        this.owner = owner;
        attributes = declaration.attributes;
    }

    @Override
    Attributes attributes() {
        return attributes;
    }

    @Override
    void call(Frame frame) {
        Activation.run(this, frame);
    }

    Code code() {
        if (code == null) {
            code = translate();
        }
        return code;
    }

    @Cold
    private Code translate() {
        if (!attributes.has("Code")) {
            throw Modifier.isNative(flags) ? new UnsatisfiedLinkError(describe()) : new AbstractMethodError(describe());
        }
        return new Encoder(new Decoder(this).decode()).encode();
    }
}
