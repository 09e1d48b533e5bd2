package cortado.runtime.define;

import cortado.runtime.link.Cold;
import java.util.Objects;

/** Finds the first label of a pattern switch that matches, from a given one on. */
final class PatternSwitch implements BoxedCallee.Body {
    private final Object[] labels;

    /** A constant of an enum, which need not be initialised to be compared with. */
    private static final class EnumLabel {
        /** Null if the switch is on that enum. */
        final String className;
        final String name;

        EnumLabel(String className, String name) {
            this.className = className;
            this.name = name;
        }
    }

    /** In a switch on an enum, a string is the name of a constant. */
    @Cold
    PatternSwitch(Bootstrap site, boolean isOnEnum) {
        labels = new Object[site.arguments.length];
        for (int i = 0; i < labels.length; i++) {
            int index = site.arguments[i];
            int tag = site.links.pool.tag(index);
            if (tag == ConstantPool.DYNAMIC) {
                labels[i] = computedLabel(new Bootstrap(site.links, index), site);
            } else if (tag == ConstantPool.STRING && isOnEnum) {
                labels[i] = new EnumLabel(null, site.stringArgument(i));
            } else {
                labels[i] = site.links.get(index);
            }
        }
    }

    /** Reads the constants that javac writes, so that they need no method handles. */
    @Cold
    private static Object computedLabel(Bootstrap constant, Bootstrap site) {
        if (constant.descriptor.equals("Ljava/lang/Enum$EnumDesc;")) {
            // EnumDesc.of(ClassDesc.of(class), name)
            Bootstrap type = new Bootstrap(constant.links, constant.argument(1, ConstantPool.DYNAMIC));
            return new EnumLabel(type.stringArgument(1), constant.stringArgument(2));
        }
        // A primitive class is named by its descriptor. That of the selector matches any value.
        if (!constant.name.equals(site.descriptor.substring(1, 2))) {
            throw site.refusal("has a preview feature that cortado's interpreter does not support");
        }
        return Object.class;
    }

    @Override
    public Object apply(Object[] arguments) {
        int index = Objects.checkIndex((Integer) arguments[1], labels.length + 1);
        if (arguments[0] == null) {
            return -1;
        }
        while (index < labels.length && !matches(labels[index], arguments[0])) {
            index++;
        }
        return index;
    }

    private static boolean matches(Object label, Object target) {
        if (label instanceof Class<?> type) {
            return type.isInstance(target);
        }
        if (label instanceof EnumLabel constant) {
            return target instanceof Enum<?> value && value.name().equals(constant.name)
                    && (constant.className == null || value.getDeclaringClass().getName().equals(constant.className));
        }
        if (label instanceof Integer number) {
            return target instanceof Number value
                    ? value.intValue() == number
                    : target instanceof Character c && c == (int) number;
        }
        return label instanceof String text ? text.equals(target) : Values.areEqual(label, target);
    }
}
