//DEPS cortado:cortado-web:0.1.0

import static cortado.web.Global.document;
import static cortado.web.Global.fetch;
import static cortado.web.Global.localStorage;

import cortado.web.CanvasRenderingContext2D;
import cortado.web.Element;
import cortado.web.Event;
import cortado.web.HTMLButtonElement;
import cortado.web.HTMLCanvasElement;
import cortado.web.HTMLInputElement;
import cortado.web.HTMLTemplateElement;
import cortado.web.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;

/** A list of tasks that outlasts a reload, with a ring that shows how many are done. */
public final class Todo {
    private static final String KEY = "tasks";
    /** Tasks are stored and fetched as lines of text, in which this comes before one that is done. */
    private static final String DONE = "[x] ";
    private static final String OPEN = "[ ] ";

    private final List<Task> tasks = new ArrayList<>();
    private final Element list = find("ul");
    private final Element status = find("output");
    private final HTMLInputElement entry = (HTMLInputElement) find("form input");
    private final HTMLButtonElement suggest = (HTMLButtonElement) find("#suggest");
    private final HTMLCanvasElement ring = (HTMLCanvasElement) find("canvas");

    public static void main(String[] args) {
        new Todo().start();
    }

    private static Element find(String selector) {
        return document().querySelector(selector);
    }

    private void start() {
        find("form").addEventListener("submit", this::submit);
        suggest.addEventListener("click", event -> fetchSuggestions());
        String saved = localStorage().getItem(KEY);
        addLines(saved == null ? "" : saved);
    }

    private void submit(Event event) {
        event.preventDefault();
        tasks.add(new Task(entry.value(), false));
        entry.value("");
        update();
    }

    /** The page goes on taking input while this waits for the server. */
    private void fetchSuggestions() {
        suggest.disabled(true);
        try {
            Response response = fetch("suggestions.txt").join();
            if (response.ok()) {
                addLines(response.text().join());
            } else {
                status.textContent("The server answered " + response.status());
            }
        } catch (CompletionException failure) {
            status.textContent("The server cannot be reached");
        } finally {
            suggest.disabled(false);
        }
    }

    private void addLines(String text) {
        for (int start = 0, end; (end = text.indexOf('\n', start)) >= 0; start = end + 1) {
            if (end - start > DONE.length()) {
                tasks.add(new Task(text.substring(start + DONE.length(), end), text.startsWith(DONE, start)));
            }
        }
        update();
    }

    private void update() {
        StringBuilder lines = new StringBuilder();
        int done = 0;
        for (Task task : tasks) {
            lines.append(task.box.checked() ? DONE : OPEN).append(task.title).append('\n');
            done += task.box.checked() ? 1 : 0;
        }
        localStorage().setItem(KEY, lines.toString());
        status.textContent(done + " of " + tasks.size() + " done");
        drawRing(tasks.isEmpty() ? 0 : (double) done / tasks.size());
    }

    private void drawRing(double share) {
        var context = (CanvasRenderingContext2D) ring.getContext("2d");
        context.reset();
        context.lineWidth(ring.width() / 8.0);
        drawArc(context, 1, "#e8ddd0");
        drawArc(context, share, "#a05a2c");
    }

    private void drawArc(CanvasRenderingContext2D context, double share, String colour) {
        double centre = ring.width() / 2.0;
        context.beginPath();
        context.arc(centre, centre, centre * 0.8, -Math.PI / 2, (2 * share - 0.5) * Math.PI);
        context.strokeStyle(colour);
        context.stroke();
    }

    private final class Task {
        final String title;
        final HTMLInputElement box;

        Task(String title, boolean isDone) {
            this.title = title;
            var row = (Element) ((HTMLTemplateElement) find("template")).content().firstElementChild().cloneNode(true);
            list.appendChild(row);
            row.querySelector("span").textContent(title);
            box = (HTMLInputElement) row.querySelector("input");
            box.checked(isDone);
            box.addEventListener("change", event -> update());
            row.querySelector("button").addEventListener("click", event -> {
                row.remove();
                tasks.remove(this);
                update();
            });
        }
    }
}
