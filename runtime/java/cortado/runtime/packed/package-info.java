/** Compact encodings for the JDK's tables. Each is written at build time, and decoded in parts as they are needed. */
package cortado.runtime.packed;
