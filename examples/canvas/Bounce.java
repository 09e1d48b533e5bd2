import cortado.annotation.Export;
import cortado.js.JsProperty;
import cortado.js.JsValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;

/** Balls that bounce on a canvas. It declares views of the few JavaScript objects that it uses. */
@Export
public final class Bounce {
    private static final double GRAVITY = 600;
    /** The longest step, in seconds: a hidden page gets no frames. */
    private static final double MAX_STEP = 0.05;

    private final List<Ball> balls = new ArrayList<>();
    private final Context context;
    private final double width;
    private final double height;
    private double lastTime;

    public Bounce(Canvas canvas) {
        context = canvas.getContext("2d");
        width = canvas.width();
        height = canvas.height();
        Window.requestAnimationFrame(this::frame);
    }

    /** Adds a ball, and returns how many there are. */
    public int drop(double x, double y) {
        balls.add(new Ball(x, y, balls.size()));
        return balls.size();
    }

    private void frame(double milliseconds) {
        double step = Math.min((milliseconds - lastTime) / 1000, MAX_STEP);
        lastTime = milliseconds;
        context.reset();
        for (Ball ball : balls) {
            ball.move(step);
            ball.draw();
        }
        Window.requestAnimationFrame(this::frame);
    }

    /** The static methods of a view are global functions, unless it names a class. */
    static final class Window extends JsValue {
        static native void requestAnimationFrame(DoubleConsumer callback);
    }

    static final class Canvas extends JsValue {
        @JsProperty
        native int width();

        @JsProperty
        native int height();

        native Context getContext(String kind);
    }

    static final class Context extends JsValue {
        native void reset();

        native void beginPath();

        native void arc(double x, double y, double radius, double start, double end);

        @JsProperty
        native void fillStyle(String colour);

        native void fill();
    }

    private final class Ball {
        final double radius;
        final String colour;
        double x;
        double y;
        double speedX;
        double speedY;

        Ball(double x, double y, int number) {
            this.x = x;
            this.y = y;
            radius = 10 + number * 7 % 16;
            colour = "hsl(" + number * 47 % 360 + " 75% 60%)";
            speedX = number * 83 % 400 - 200;
        }

        void draw() {
            context.beginPath();
            context.arc(x, y, radius, 0, 2 * Math.PI);
            context.fillStyle(colour);
            context.fill();
        }

        void move(double step) {
            x += speedX * step;
            y += (speedY + GRAVITY * step / 2) * step;
            speedY += GRAVITY * step;
            if (x < radius && speedX < 0 || x > width - radius && speedX > 0) {
                speedX = -speedX;
            }
            if (y > height - radius && speedY > 0) {
                speedY = -speedY;
            }
        }
    }
}
