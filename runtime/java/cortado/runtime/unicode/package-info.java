/** The JDK's properties of characters, as one small table for each property that a program uses. */
package cortado.runtime.unicode;
