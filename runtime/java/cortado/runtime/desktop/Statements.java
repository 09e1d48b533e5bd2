package cortado.runtime.desktop;

import cortado.runtime.Stage;
import cortado.runtime.Trigger;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.util.EventObject;

/** Links the members of the JDK that a {@code Statement} or an {@code EventHandler} is likely to name. */
final class Statements {
    static final Trigger EVENTS = new Trigger();

    private Statements() {}

    /** A call on a constant class always works, as it does through reflection. */
    @Fold
    static void linkCall(Object target, String method) {
        if (Stage.isBuildTime() && target instanceof Class<?> type && method != null) {
            if (method.equals("new") || method.equals("newInstance")) {
                BeanMembers.linkConstructors(type);
                BeanMembers.linkMethods(Class.class, "newInstance");
            } else if (type != Class.class || !method.equals("forName")) {
                BeanMembers.linkMethods(type, method);
                BeanMembers.linkMethods(Class.class, method);
            }
        }
    }

    @ForEachConstant("EVENTS")
    static void linkEvent(Class<?> type) {
        if (EventObject.class.isAssignableFrom(type)) {
            BeanMembers.linkProperties(type);
        }
    }

    @Patch("java/beans/EventHandler")
    static final class HandlerPatch {
        @Replace
        private Object applyGetters(Object event, String path) {
            EVENTS.pull();
            return follow(event, path);
        }

        @Original("applyGetters")
        private native Object follow(Object event, String path);
    }

    @Patch("java/beans/Statement")
    static final class StatementPatch {
        @Replace
        @Inline
        StatementPatch(Object target, String method, Object[] arguments) {
            linkCall(target, method);
            construct(target, method, arguments);
        }

        @Original("<init>")
        private native void construct(Object target, String method, Object[] arguments);
    }

    @Patch("java/beans/Expression")
    static final class ExpressionPatch {
        @Alias
        @Inline
        ExpressionPatch(Object target, String method, Object[] arguments) {}

        @Alias
        @Inline
        ExpressionPatch(Object value, Object target, String method, Object[] arguments) {}
    }
}
