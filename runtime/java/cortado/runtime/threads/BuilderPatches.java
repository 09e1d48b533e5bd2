package cortado.runtime.threads;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.WithThreads;

/**
 * Keeps {@code StringBuilder.toString} from seeming to block, which would make nearly all methods resumable.
 *
 * <p>A string is made from either kind of builder by the same code, and that asks for the length, which a {@code
 * StringBuffer} gives under its lock. Whoever passes a buffer there holds that lock already.
 */
final class BuilderPatches {
    private BuilderPatches() {}

    @Patch("java/lang/AbstractStringBuilder")
    @WithThreads
    static final class BuilderPatch {
        @Alias
        int count;
    }

    @Patch("java/lang/String")
    @WithThreads
    static final class StringPatch {
        @Redirect("java/lang/AbstractStringBuilder")
        static int length(BuilderPatch builder) {
            return builder.count;
        }
    }
}
