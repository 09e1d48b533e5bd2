package cortado.runtime.invoke;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodType;
import java.lang.invoke.WrongMethodTypeException;
import java.util.Objects;

/** Call sites whose targets can change. */
final class CallSites {
    private CallSites() {}

    static Handle unset(MethodType type) {
        return new Computed(type, arguments -> {
            throw new IllegalStateException("uninitialized call site");
        });
    }

    static Handle following(CallSite site) {
        return new Computed(site.type(), arguments -> Handle.of(site.getTarget()).apply(arguments));
    }

    @Patch("java/lang/invoke/CallSite")
    static final class CallSitePatch {
        @Alias
        Handle target;

        @Replace
        CallSitePatch(MethodType type) {
            target = unset(type);
        }

        @Replace
        CallSitePatch(Handle target) {
            this.target = Objects.requireNonNull(target);
        }

        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        Handle makeDynamicInvoker() {
            return following((CallSite) (Object) this);
        }

        @Replace
        Handle getTargetVolatile() {
            return target;
        }

        @Replace
        void setTargetVolatile(Handle replacement) {
            setTargetNormal(replacement);
        }

        @Replace
        void setTargetNormal(Handle replacement) {
            if (replacement.type != target.type) {
                throw new WrongMethodTypeException(replacement + " should be of type " + target.type);
            }
            target = replacement;
        }
    }
}
