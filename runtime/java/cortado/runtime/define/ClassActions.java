package cortado.runtime.define;

import cortado.runtime.ClassAction;

/** The actions that the class object of a defined class holds. Each is linked only if the program reads its field. */
final class ClassActions {
    private ClassActions() {}

    static ClassAction initializer(DefinedClass type) {
        return new ClassAction() {
            @Override
            public Object run() {
                type.initialization.ensure();
                return null;
            }
        };
    }

    static ClassAction allocator(DefinedClass type) {
        return new ClassAction() {
            @Override
            public Object run() {
                return type.allocate();
            }
        };
    }

    static ClassAction enumValues(DefinedClass type) {
        return new ClassAction() {
            @Override
            public Object run() {
                Member values = type.declared(Member.key("values", "()[L" + type.file.name + ";"));
                if (!(values instanceof Callee method) || !method.isStatic()) {
                    return null;
                }
                type.initialization.ensure();
                return method.callBoxed(method.newArguments());
            }
        };
    }
}
