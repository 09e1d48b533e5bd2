/** The files of the JDK's modules, as the {@code jrt:} file system, its URLs and module readers show them. */
package cortado.runtime.jrt;
