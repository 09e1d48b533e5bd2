package cortado.runtime.math;

/**
 * A trigonometric function of a reduced argument. The reduction has three results; handing them to the function
 * spares it an object to return them in.
 */
interface PeriodicFunction {
    /** The value at quadrant * pi/2 + head + tail, where |head| is at most about pi/4. */
    double at(int quadrant, double head, double tail);
}
