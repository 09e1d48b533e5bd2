/** The annotations through which the runtime talks to the linker. They are no public API. */
package cortado.runtime.link;
