//DEPS org.teavm:teavm-tooling:0.16.0
//DEPS org.teavm:teavm-classlib:0.16.0
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.teavm.tooling.ConsoleTeaVMToolLog;
import org.teavm.tooling.TeaVMProblemRenderer;
import org.teavm.tooling.TeaVMTargetType;
import org.teavm.tooling.TeaVMToolLog;
import org.teavm.tooling.builder.BuildException;
import org.teavm.tooling.builder.BuildResult;
import org.teavm.tooling.builder.BuildStrategy;
import org.teavm.tooling.builder.InProcessBuildStrategy;
import org.teavm.vm.TeaVMOptimizationLevel;

/**
 * Runs TeaVM's compiler through the interface that its Maven plugin uses, and reports how long that alone took.
 *
 * <p>Arguments: the main class, the output folder, whether to be strict, the level, and the class path's elements.
 */
public class TeaVmBuild {
    private static final String RUNTIME = "/org/teavm/backend/wasm/wasm-gc-module-runtime.min.js";

    public static void main(String[] args) throws BuildException, IOException {
        Path folder = Path.of(args[1]);
        TeaVMToolLog log = new ConsoleTeaVMToolLog(false);

        long start = System.nanoTime();
        BuildStrategy builder = new InProcessBuildStrategy();
        builder.init();
        builder.setLog(log);
        builder.setMainClass(args[0]);
        builder.setClassPathEntries(List.of(args).subList(4, args.length));
        builder.setTargetDirectory(folder.toString());
        builder.setTargetFileName("program.wasm");
        builder.setTargetType(TeaVMTargetType.WEBASSEMBLY_GC);
        builder.setOptimizationLevel(TeaVMOptimizationLevel.valueOf(args[3]));
        builder.setStrict(Boolean.parseBoolean(args[2]));
        builder.setObfuscated(true);
        BuildResult result = builder.build();
        long elapsed = System.nanoTime() - start;

        if (!result.getProblems().getSevereProblems().isEmpty()) {
            TeaVMProblemRenderer.describeProblems(result.getCallGraph(), result.getProblems(), log);
            System.exit(1);
        }
        try (InputStream runtime = BuildStrategy.class.getResourceAsStream(RUNTIME)) {
            Files.copy(runtime, folder.resolve("program.mjs"), StandardCopyOption.REPLACE_EXISTING);
        }
        System.err.println("build_ms=" + elapsed / 1_000_000);
    }
}
