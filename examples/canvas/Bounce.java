import cortado.annotation.Export;
import cortado.annotation.Import;
import cortado.js.JsValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;

/** Balls that bounce on a canvas. Java has the state and the loop, and imports the drawing. */
@Export
public final class Bounce {
    private static final double GRAVITY = 600;
    /** The longest step, in seconds: a hidden page gets no frames. */
    private static final double MAX_STEP = 0.05;

    private final List<Ball> balls = new ArrayList<>();
    private final JsValue context;
    private final double width;
    private final double height;
    private double lastTime;

    public Bounce(JsValue context, double width, double height) {
        this.context = context;
        this.width = width;
        this.height = height;
        requestAnimationFrame(this::frame);
    }

    /** Adds a ball, and returns how many there are. */
    public int drop(double x, double y) {
        balls.add(new Ball(x, y, balls.size()));
        return balls.size();
    }

    private void frame(double milliseconds) {
        double step = Math.min((milliseconds - lastTime) / 1000, MAX_STEP);
        lastTime = milliseconds;
        clear(context);
        for (Ball ball : balls) {
            ball.move(step);
            disc(context, ball.x, ball.y, ball.radius, ball.colour);
        }
        requestAnimationFrame(this::frame);
    }

    /** A global function. */
    @Import(module = "window")
    private static native void requestAnimationFrame(DoubleConsumer callback);

    /** An inline function. */
    @Import(js = "(context) => context.reset()")
    private static native void clear(JsValue context);

    /** A function that the page passes to {@code load}. */
    @Import(module = "draw")
    private static native void disc(JsValue context, double x, double y, double radius, String colour);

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
