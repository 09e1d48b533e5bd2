package cortado.runtime.define;

/**
 * An instance of a defined class, as compiled code sees it. The compiler writes one class with this interface for each
 * class that may be extended. It claims every interface that may be implemented, and {@link Shells} tells the truth.
 */
interface Shell {
    Instance instance();

    void hold(Instance instance);
}
