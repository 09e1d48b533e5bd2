/** Captures the calls that are under way, and turns them into stack traces. {@code docs/debugging.md} has the design. */
package cortado.runtime.traces;
