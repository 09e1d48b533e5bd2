package cortado.plugin;

import java.io.File;
import java.nio.file.Path;
import java.util.List;

/**
 * What a goal knows of its project.
 *
 * @param folder the project's folder, in which commands run
 * @param scratch a folder for files that no other goal uses at the same time
 * @param ownJars the JARs of the project's own group. The binary cannot tell them, since a folder names no group
 */
public record Workspace(String name, File folder, Path scratch, List<String> sourceRoots, List<String> ownJars) {}
