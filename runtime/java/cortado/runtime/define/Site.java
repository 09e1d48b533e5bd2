package cortado.runtime.define;

import cortado.runtime.link.Cold;
import cortado.runtime.loader.BuiltInLoader;
import cortado.runtime.traces.Backtrace;

/** The backtrace of one interpreted frame. */
@Cold
final class Site extends Backtrace {
    private final DefinedMethod method;
    private final int offset;

    Site(Frame frame) {
        method = (DefinedMethod) frame.callee;
        offset = frame.code.offsets[frame.position];
    }

    @Override
    public StackTraceElement[] elements() {
        DefinedClass type = method.owner;
        String loader = (Object) type.origin.loader instanceof BuiltInLoader ? null : type.origin.loader.getName();
        StackTraceElement element = new StackTraceElement(loader, null, null, type.mirror.getName(), method.name,
                type.attributes().text("SourceFile"), method.code().lineAt(offset));
        TracePatches.Element.of(element).declaringClassObject = type.mirror;
        return new StackTraceElement[] {element};
    }

    @Override
    public String nullMessage() {
        return method.holder.isHidden() ? null : new NullMessage(method).at(offset);
    }
}
