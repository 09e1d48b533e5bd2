package cortado.runtime.define;

import cortado.runtime.link.Cold;
import java.lang.reflect.Modifier;

/** Links {@code invokedynamic}. The bootstrap methods of javac are built in, so they need no method handles. */
@Cold
final class CallSites {
    // What stands for an argument, and for a constant, in the recipe of a concatenation.
    private static final char ARGUMENT = 1;
    private static final char CONSTANT = 2;

    private CallSites() {}

    static Callee link(Bootstrap site) {
        BoxedCallee.Body body = switch (site.methodName()) {
            case "java/lang/invoke/LambdaMetafactory.metafactory" -> new Lambda(site, false).factory();
            case "java/lang/invoke/LambdaMetafactory.altMetafactory" -> new Lambda(site, true).factory();
            case "java/lang/invoke/StringConcatFactory.makeConcat" -> concatenation(site, null);
            case "java/lang/invoke/StringConcatFactory.makeConcatWithConstants" ->
                concatenation(site, site.stringArgument(0));
            case "java/lang/runtime/ObjectMethods.bootstrap" -> recordMethod(site);
            case "java/lang/runtime/SwitchBootstraps.typeSwitch" -> new PatternSwitch(site, false);
            case "java/lang/runtime/SwitchBootstraps.enumSwitch" -> new PatternSwitch(site, true);
            default -> Handles.callSite(site);
        };
        return new BoxedCallee(site.links.owner.mirror, Modifier.STATIC, site.name, site.descriptor, body);
    }

    /** Without a recipe, it joins just the arguments. */
    private static BoxedCallee.Body concatenation(Bootstrap site, String recipe) {
        // The text before each argument, and after the last.
        String kinds = Descriptors.kindsOf(site.descriptor);
        String[] texts = new String[kinds.length()];
        String pattern = recipe != null ? recipe : String.valueOf(ARGUMENT).repeat(texts.length - 1);
        StringBuilder text = new StringBuilder();
        int count = 0;
        for (int i = 0, constant = 1; i <= pattern.length(); i++) {
            char next = i < pattern.length() ? pattern.charAt(i) : ARGUMENT;
            if (next == ARGUMENT && count < texts.length) {
                texts[count++] = text.toString();
                text.setLength(0);
            } else if (next == CONSTANT && constant < site.arguments.length) {
                int index = site.arguments[constant++];
                text.append(Values.text(site.links.get(index), site.links.pool.kindOf(index)));
            } else if (next == ARGUMENT || next == CONSTANT) {
                throw site.refusal("has too few arguments");
            } else {
                text.append(next);
            }
        }
        if (count < texts.length) {
            throw site.refusal("has too many arguments");
        }
        return arguments -> {
            StringBuilder joined = new StringBuilder(texts[0]);
            for (int i = 0; i < arguments.length; i++) {
                joined.append(Values.text(arguments[i], kinds.charAt(i))).append(texts[i + 1]);
            }
            return joined.toString();
        };
    }

    private static BoxedCallee.Body recordMethod(Bootstrap site) {
        Class<?> type = site.classArgument(0);
        String names = site.stringArgument(1) + ";";
        MemberHandle[] getters = new MemberHandle[site.arguments.length - 2];
        for (int i = 0; i < getters.length; i++) {
            getters[i] = site.handleArgument(i + 2);
        }
        return switch (site.name) {
            case "equals" ->
                arguments -> type.isInstance(arguments[1]) && areEqual(getters, arguments[0], arguments[1]);
            case "hashCode" -> arguments -> hash(getters, arguments);
            case "toString" -> arguments -> describe(type, names, getters, arguments);
            default -> throw site.refusal("has no method " + site.name);
        };
    }

    /** The JDK compares the last component first. */
    private static boolean areEqual(MemberHandle[] getters, Object one, Object other) {
        for (int i = getters.length - 1; i >= 0; i--) {
            if (!Values.areEqual(getters[i].apply(new Object[] {one}), getters[i].apply(new Object[] {other}))) {
                return false;
            }
        }
        return true;
    }

    private static int hash(MemberHandle[] getters, Object[] receiver) {
        int hash = 0;
        for (MemberHandle getter : getters) {
            hash = 31 * hash + Values.hash(getter.apply(receiver));
        }
        return hash;
    }

    /** Each of the names ends in a semicolon. */
    private static String describe(Class<?> type, String names, MemberHandle[] getters, Object[] receiver) {
        StringBuilder text = new StringBuilder(type.getSimpleName()).append('[');
        for (int i = 0, start = 0; i < getters.length; i++, start = names.indexOf(';', start) + 1) {
            text.append(i == 0 ? "" : ", ").append(names.substring(start, names.indexOf(';', start)));
            char kind = Descriptors.kindOf(getters[i].member.descriptor);
            text.append('=').append(Values.text(getters[i].apply(receiver), kind));
        }
        return text.append(']').toString();
    }
}
