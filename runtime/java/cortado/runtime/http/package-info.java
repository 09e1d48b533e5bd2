/**
 * HTTP servers and clients on a host that speaks the protocol itself. The JDK's APIs work on {@code Transfer}s, of
 * which there are two kinds: those of {@code wasi:http}, and those of the JavaScript loader.
 */
package cortado.runtime.http;
