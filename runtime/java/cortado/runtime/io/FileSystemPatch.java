package cortado.runtime.io;

import cortado.runtime.link.Patch;

/** Lets the runtime extend the JDK's class. */
@Patch("java/io/FileSystem")
abstract class FileSystemPatch {}
