package cortado.runtime.net;

import cortado.runtime.Target;
import cortado.runtime.Unsupported;
import cortado.runtime.link.Cache;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import cortado.runtime.link.RunTimeOnly;
import java.net.SocketException;

/** The first step of every socket. Where a module cannot have any, it fails, so that nothing behind it is linked. */
final class Sockets {
    @Cache
    private static boolean areLinked;

    private Sockets() {}

    /** The linker asks for this if the user's own classes show a need. */
    @ForEachConstant(value = "areLinked", skipsJdk = true, isGuess = false, containing = "tcp-sockets")
    static void findRequest(String text) {
        areLinked |= text.equals("tcp-sockets");
    }

    /** Libraries that can do without a network expect this class, so it is thrown even where it is not declared. */
    @Inline
    static void require() throws SocketException {
        if (!Target.isJavaScript && !Target.isComponent) {
            Unsupported.warn(Target.isEmbedded ? "sockets without --allow-net" : "sockets with --target wasi");
            throw new SocketException(Target.isEmbedded
                    ? "Permission denied: sockets need `cortado run --allow-net HOST[:PORT]`"
                    : "cortado does not support sockets with --target wasi; build with --target component");
        } else if (Target.isJavaScript) {
            requireLinked();
        }
    }

    /** Most modules for JavaScript go to browsers. Libraries can do without sockets, so their absence is no miss. */
    @RunTimeOnly
    private static void requireLinked() throws SocketException {
        if (!areLinked) {
            throw new SocketException("sockets were not linked; build with -D cortado.link=tcp-sockets");
        }
    }

    /** The build warns of the feature, which must be a literal. */
    @Inline
    static SocketException refusing(String what) {
        Unsupported.warn(what);
        return lacking(what);
    }

    /** For what most programs with sockets or addresses can reach, so that a warning would say nothing. */
    static SocketException lacking(String what) {
        return new SocketException("cortado does not support " + what);
    }
}
