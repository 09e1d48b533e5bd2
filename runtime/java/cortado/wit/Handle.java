package cortado.wit;

/** An entry in the instance's table of handles. It throws where a misuse of that entry would trap. */
public final class Handle {
    /** No table has an entry of this index. */
    private static final int GONE = 0;

    private final boolean isOwned;
    private int index;

    /** How many parameters of calls that are under way borrow it. */
    private int loans;

    private Handle(int index, boolean isOwned) {
        this.index = index;
        this.isOwned = isOwned;
    }

    public static Handle own(int index) {
        return new Handle(index, true);
    }

    public static Handle borrow(int index) {
        return new Handle(index, false);
    }

    public static Handle of(ImportedResource resource) {
        return resource.handle;
    }

    boolean isOpen() {
        return index != GONE;
    }

    int lend() {
        requireOpen();
        loans++;
        return index;
    }

    void endLoan() {
        loans--;
    }

    int give() {
        if (!isOwned) {
            throw new IllegalStateException("the resource is borrowed, and so cannot be given away");
        }
        return take();
    }

    int take() {
        requireOpen();
        if (loans > 0) {
            throw new IllegalStateException("a call is borrowing the resource");
        }
        int taken = index;
        index = GONE;
        return taken;
    }

    void restore(int taken) {
        index = taken;
    }

    private void requireOpen() {
        if (!isOpen()) {
            throw new IllegalStateException("the resource is closed, given away, or no longer borrowed");
        }
    }
}
