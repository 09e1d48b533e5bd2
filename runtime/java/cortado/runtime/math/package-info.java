/**
 * The floating-point operations that WebAssembly has no instruction for.
 *
 * <p>{@link java.lang.StrictMath} is specified to give the very bits that fdlibm 5.3 gives, so the algorithms,
 * coefficients and interval bounds of the elementary functions are those of fdlibm, Sun Microsystems' Freely
 * Distributable Math Library. The order of floating-point operations is part of the result: an expression here must
 * not be rearranged, even into one that is more accurate. A bound written as a hexadecimal literal of five digits is
 * one that fdlibm tests on the upper 32 bits of a number.
 *
 * <p>A <em>head</em> and a <em>tail</em> are two doubles whose exact sum stands for one number: the tail holds what
 * the head has no room for.
 */
package cortado.runtime.math;
