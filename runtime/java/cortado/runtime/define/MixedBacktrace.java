package cortado.runtime.define;

import cortado.runtime.link.Cold;
import cortado.runtime.traces.Backtrace;
import java.util.ArrayList;
import java.util.List;

/** A backtrace of compiled code, in which the frames of each {@link Activation} take the place of its mark. */
@Cold
final class MixedBacktrace extends Backtrace {
    private final Backtrace compiled;
    /** The innermost comes first, and a null ends each activation. */
    private final List<Site> sites = new ArrayList<>();

    private MixedBacktrace(Backtrace compiled) {
        this.compiled = compiled;
    }

    /** The frames that construct {@code exception}, if it is not null, are left out. */
    static Backtrace of(Backtrace compiled, Thread thread, Throwable exception) {
        Activation activation = compiled == null ? null : ((TracePatches.ThreadPatch) (Object) thread).activation;
        if (activation == null) {
            return compiled;
        }
        MixedBacktrace mixed = new MixedBacktrace(compiled instanceof MixedBacktrace inner ? inner.compiled : compiled);
        boolean isFilling = exception instanceof Shell;
        for (; activation != null && mixed.sites.size() < MAX_FRAMES; activation = activation.outer) {
            Frame frame = activation.frame;
            for (; frame != activation.entry && mixed.sites.size() < MAX_FRAMES; frame = frame.caller) {
                Callee method = frame.callee;
                isFilling &= (method.isConstructor() || method.name.equals("fillInStackTrace"))
                        && frame.references[0] == exception;
                if (!isFilling && !method.holder.isHidden()) {
                    mixed.sites.add(new Site(frame));
                }
            }
            mixed.sites.add(null);
        }
        return mixed;
    }

    @Override
    public StackTraceElement[] elements() {
        List<StackTraceElement> elements = new ArrayList<>();
        int next = 0;
        for (StackTraceElement element : compiled.elements()) {
            if (!element.getClassName().equals(Activation.class.getName())) {
                elements.add(element);
                continue;
            }
            for (Site site; next < sites.size() && (site = sites.get(next++)) != null; ) {
                elements.add(site.elements()[0]);
            }
        }
        StackTraceElement[] first = new StackTraceElement[Math.min(elements.size(), MAX_FRAMES)];
        for (int i = 0; i < first.length; i++) {
            first[i] = elements.get(i);
        }
        return first;
    }

    @Override
    public String nullMessage() {
        return compiled.nullMessage();
    }
}
