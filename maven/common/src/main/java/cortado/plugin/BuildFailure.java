package cortado.plugin;

/** The project is at fault, as when it does not link or a test fails. */
public final class BuildFailure extends Exception {
    private static final long serialVersionUID = 1;

    public BuildFailure(String message) {
        super(message);
    }
}
