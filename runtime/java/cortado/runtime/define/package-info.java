/** The interpreter for classes that are defined at run time. {@code docs/defined-classes.md} explains. */
package cortado.runtime.define;
