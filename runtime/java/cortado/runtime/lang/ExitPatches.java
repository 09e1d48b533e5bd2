package cortado.runtime.lang;

import cortado.runtime.host.ComponentHost;
import cortado.runtime.link.Alias;
import cortado.runtime.link.ForComponents;
import cortado.runtime.link.Inline;
import cortado.runtime.link.NotesArguments;
import cortado.runtime.link.Patch;

/** Shows the analysis each caller's exit status, so that a component imports no more than those need. */
final class ExitPatches {
    private ExitPatches() {}

    @Patch("java/lang/System")
    @ForComponents
    static final class SystemExit {
        @Alias
        @Inline
        static native void exit(int status);
    }

    @Patch("java/lang/Runtime")
    @ForComponents
    static final class RuntimeExit {
        @Alias
        @NotesArguments
        native void exit(int status);

        @Alias
        @NotesArguments
        native void halt(int status);

        @Inline
        static void noteArguments(int status) {
            ComponentHost.expectStatus(status);
        }
    }
}
