package cortado.plugin;

import java.io.File;
import java.io.IOException;

/** A component's world. Either part may be null, and a project that makes no component has neither. */
public record World(File wit, String name) {
    /** The goal that writes the world's bindings. */
    public void generate(String executable, Workspace workspace, BuildLog log, File output)
            throws IOException, BuildFailure {
        if (wit == null) {
            throw new BuildFailure("There is no WIT to generate bindings for; name its file or folder in `wit`");
        }
        new Command(executable, "bindgen", wit.getAbsolutePath(), "--format=json")
                .option("--world", name)
                .option("--output", output)
                .launch(workspace, log, log::error, log::warn);
        log.info("Generated the bindings of " + wit + " in " + output);
    }

    String defaultTarget() {
        return wit == null && name == null ? "js" : "component";
    }
}
