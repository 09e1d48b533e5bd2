import cortado.annotation.Export;
import cortado.annotation.Import;

/** One thread sleeps in a loop, one computes, and one waits for the server, while the page takes clicks. */
public final class Page {
    private static volatile boolean isLoaded;
    private static int clicks;

    private Page() {}

    @Import(js = "(id, text) => { document.getElementById(id).textContent = text; }")
    static native void show(String id, String text);

    @Import(async = true, js = "async (url) => (await fetch(url)).text()")
    static native String download(String url);

    @Export
    static synchronized void click() {
        show("clicks", Integer.toString(++clicks));
    }

    public static void main(String[] args) throws InterruptedException {
        new Thread(() -> {
                    show("body", download("/slow"));
                    isLoaded = true;
                })
                .start();
        new Thread(() -> {
                    while (!isLoaded) {
                        Thread.onSpinWait();
                    }
                })
                .start();
        for (int naps = 1; !isLoaded; naps++) {
            Thread.sleep(10);
            show("naps", Integer.toString(naps));
        }
    }
}
