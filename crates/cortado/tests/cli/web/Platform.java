//DEPS cortado:cortado-web:0.1.0

import static cortado.web.Global.document;
import static cortado.web.Global.fetch;
import static cortado.web.Global.requestAnimationFrame;
import static cortado.web.Global.setTimeout;

import cortado.annotation.Export;
import cortado.js.JsException;
import cortado.web.*;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Uses each kind of WebIDL's types. {@code pages.mjs} has the report that it must give. */
public final class Platform {
    private static int heard;

    private Platform() {}

    @Export(async = true)
    static String report() {
        return String.join(
                "\n", nodes(), frame(), events(), handlers(), requests(), lists(), dictionary(), timers(), error());
    }

    private static String nodes() {
        Element parent = document().createElement("p");
        parent.innerHTML("<i></i>words");
        parent.append(document().createElement("b"));
        StringBuilder text = new StringBuilder("nodes:");
        for (Node node : parent.childNodes()) {
            text.append(node instanceof Element element ? " element " + element.tagName() : "");
            text.append(node instanceof Text && node.nodeType() == Node.TEXT_NODE ? " text," : ",");
        }
        return text.toString();
    }

    private static String frame() {
        var frame = (HTMLIFrameElement) document().body().appendChild(document().createElement("iframe"));
        return "another frame: " + (frame.contentDocument().createElement("input") instanceof HTMLInputElement);
    }

    /** The listener prevents the default before it waits, and reads the event afterwards. */
    private static String events() {
        EventTarget target = new EventTarget();
        CompletableFuture<String> key = new CompletableFuture<>();
        EventListener listener = event -> {
            heard++;
            event.preventDefault();
            fetch("/echo").join();
            key.complete(((KeyboardEvent) event).key());
        };
        target.addEventListener("keydown", listener);
        var init = new KeyboardEventInit().cancelable(true).key("k");
        boolean isPrevented = !target.dispatchEvent(new KeyboardEvent("keydown", init));
        target.removeEventListener("keydown", listener);
        target.dispatchEvent(new KeyboardEvent("keydown", init));
        return "events: prevented " + isPrevented + ", key " + key.join() + ", heard " + heard;
    }

    /** A pointer's coordinates have fractions, and an element's {@code onerror} gets only its first argument. */
    private static String handlers() {
        var image = (HTMLElement) document().createElement("img");
        StringBuilder text = new StringBuilder("handlers: ");
        image.onpointermove(event -> text.append(((MouseEvent) event).clientX()));
        image.onerror((event, source, line, column, error) -> text.append(" " + ((Event) event).type() + " " + line));
        image.dispatchEvent(new PointerEvent("pointermove", new PointerEventInit().clientX(1.5)));
        image.dispatchEvent(new Event("error"));
        return text.toString();
    }

    private static String requests() {
        var init = new RequestInit().method("POST").headers(List.of(List.of("x-tag", "t"))).body("é");
        String echo = fetch("/echo", init).thenCompose(Response::text).join();
        ArrayBuffer buffer = new Response(new Uint8Array(new byte[] {1, 2, -1})).arrayBuffer().join();
        return "fetch: " + echo + ", " + Arrays.toString(new Uint8Array(buffer).toArray());
    }

    private static String lists() {
        var context = (OffscreenCanvasRenderingContext2D) new OffscreenCanvas(1, 1).getContext("2d");
        context.setLineDash(List.of(2.0, 3.0));
        var parameters = new URLSearchParams("a=1&a=2");
        StringBuilder pairs = new StringBuilder();
        parameters.forEach((value, name) -> pairs.append(name + "=" + value + ";"));
        return "lists: " + context.getLineDash() + ", " + pairs + ", " + parameters.getAll("a");
    }

    private static String dictionary() {
        ShadowRoot root = document().createElement("div").attachShadow(new ShadowRootInit().mode(ShadowRootMode.OPEN));
        return "dictionary: " + DOMPoint.fromPoint(new DOMPointInit().x(5)).x() + " " + root.mode();
    }

    private static String timers() {
        CompletableFuture<String> result = new CompletableFuture<>();
        setTimeout(() -> requestAnimationFrame(time -> result.complete("fired")), 1);
        return "timers: " + result.join();
    }

    private static String error() {
        try {
            return "found " + document().querySelector("<");
        } catch (JsException failure) {
            return "error: " + ((DOMException) failure.value()).name();
        }
    }
}
