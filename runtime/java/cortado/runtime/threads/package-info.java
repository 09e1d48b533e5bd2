/** Threads that take turns on one stack. {@code docs/threads.md} explains how. */
package cortado.runtime.threads;
