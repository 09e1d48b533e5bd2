/**
 * Faster code for the JDK's methods that HotSpot has intrinsics for. A method checks its ranges once, and then uses
 * accesses that check nothing; with the linear heap those may be wide, or vectors.
 */
package cortado.runtime.intrinsics;
