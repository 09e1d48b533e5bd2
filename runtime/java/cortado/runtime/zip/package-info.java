/** The algorithms behind the native methods of {@code java.util.zip}. Their callers have checked all bounds. */
package cortado.runtime.zip;
