package cortado.gradle;

import java.util.List;
import java.util.concurrent.Callable;
import javax.inject.Inject;
import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.file.Directory;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.RegularFile;
import org.gradle.api.plugins.JavaApplication;
import org.gradle.api.plugins.JavaPlugin;
import org.gradle.api.plugins.JavaPluginExtension;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.jvm.toolchain.JavaToolchainService;
import org.gradle.language.base.plugins.LifecycleBasePlugin;

/** Adds the block {@code cortado} and the tasks to a project, and gives them their defaults. */
public abstract class CortadoPlugin implements Plugin<Project> {
    private static final String GROUP = "cortado";

    @Inject
    protected abstract Project getProject();

    @Inject
    protected abstract JavaToolchainService getToolchains();

    @Override
    public void apply(Project project) {
        project.getPluginManager().apply(JavaPlugin.class);
        CortadoExtension settings = addSettings();
        TaskContainer tasks = project.getTasks();
        FileCollection binary = new Dependencies(project).binary(settings.getExecutable());
        tasks.withType(BinaryTask.class).configureEach(task -> task.getBinary().from(binary));
        tasks.withType(LinkingTask.class).configureEach(task -> {
            task.setGroup(GROUP);
            task.getSettings().convention(settings);
            task.getModuleName().convention(project.getName());
            if (!(task instanceof RecordTask)) {
                task.getLinkedRecordings().from(settings.getRecording(), settings.getRecordings());
                task.mustRunAfter(tasks.withType(RecordTask.class));
            }
        });
        addApi();
        addBindgen(settings);
        addBuild(settings);
        addTests();
    }

    private CortadoExtension addSettings() {
        CortadoExtension settings = getProject().getExtensions().create("cortado", CortadoExtension.class);
        Directory folder = getProject().getLayout().getProjectDirectory();
        JavaPluginExtension java = getProject().getExtensions().getByType(JavaPluginExtension.class);
        Provider<Directory> toolchain =
                getToolchains().launcherFor(java.getToolchain()).map(jdk -> jdk.getMetadata().getInstallationPath());
        settings.getExecutable().convention(property("executable"));
        settings.getJdk().convention(folder.dir(property("jdk")).orElse(toolchain));
        settings.getRecording().convention(folder.dir(property("recording").orElse("src/recording")));
        settings.getNoGuess().convention(flag("noGuess"));
        settings.getNoSharedMetadata().convention(flag("noSharedMetadata"));
        settings.getCopyValues().convention(flag("copyValues"));
        settings.getOnMiss().convention(property("onMiss"));
        settings.getWit().convention(folder.file(property("wit")).map(RegularFile::getAsFile));
        settings.getWorld().convention(property("world"));
        return settings;
    }

    private void addApi() {
        Project project = getProject();
        TaskProvider<ApiTask> api = project.getTasks().register("cortadoApi", ApiTask.class, task -> {
            task.setDescription("Writes the JAR of cortado's annotations.");
            task.getJar().convention(project.getLayout().getBuildDirectory().file("cortado/cortado-api.jar"));
        });
        for (SourceSet sources : List.of(sources("main"), sources("test"))) {
            project.getDependencies().add(sources.getCompileOnlyConfigurationName(), project.files(api));
        }
    }

    private void addBindgen(CortadoExtension settings) {
        Project project = getProject();
        TaskProvider<BindgenTask> bindgen = project.getTasks().register("cortadoBindgen", BindgenTask.class, task -> {
            task.setGroup(GROUP);
            task.setDescription("Generates the Java sources for the WIT world.");
            task.getOutputDirectory().convention(project.getLayout().getBuildDirectory().dir("generated/sources/wit"));
            linkWorld(task, settings);
        });
        // The build script has yet to say whether there is any WIT.
        Callable<Object> bindings = () -> settings.getWit().isPresent() ? bindgen : List.of();
        sources("main").getJava().srcDir(project.files(bindings));
    }

    private static void linkWorld(WorldSettings task, CortadoExtension settings) {
        task.getWit().convention(settings.getWit());
        task.getWorld().convention(settings.getWorld());
    }

    private void addBuild(CortadoExtension settings) {
        Project project = getProject();
        TaskContainer tasks = project.getTasks();
        tasks.withType(BuildTask.class).configureEach(task -> {
            SourceSet main = sources("main");
            linkSources(task, main);
            task.getClasses().from(main.getOutput());
            task.getTarget().convention(property("target"));
            linkWorld(task, settings);
            Provider<JavaApplication> application =
                    project.provider(() -> project.getExtensions().findByType(JavaApplication.class));
            task.getMainClass().convention(
                    property("mainClass").orElse(application.flatMap(JavaApplication::getMainClass)));
        });
        TaskProvider<BuildTask> build = tasks.register("cortadoBuild", BuildTask.class, task -> {
            task.setDescription("Compiles the project to a WebAssembly module.");
            task.getOutputDirectory().convention(project.getLayout().getBuildDirectory().dir("wasm"));
        });
        tasks.named(LifecycleBasePlugin.ASSEMBLE_TASK_NAME, task -> task.dependsOn(build));
    }

    private void addTests() {
        Project project = getProject();
        TaskContainer tasks = project.getTasks();
        SourceSet tests = sources("test");
        Dependencies dependencies = new Dependencies(project);
        FileCollection missingJUnit = dependencies.missingJUnit(runtimeClasspath(tests));
        tasks.withType(JUnitTask.class).configureEach(task -> {
            linkSources(task, tests);
            task.getSourceRoots().from(sources("main").getAllSource().getSourceDirectories());
            task.getClasspath().from(missingJUnit);
            task.getTestClasses().from(tests.getOutput().getClassesDirs());
            task.getDependencyVersions().convention(dependencies.versions(runtimeClasspath(tests)));
            task.getResultsDirectory().convention(
                    project.getLayout().getBuildDirectory().dir("test-results/" + task.getName()));
        });
        TaskProvider<TestTask> test = tasks.register("cortadoTest", TestTask.class, task -> {
            task.setDescription("Runs the tests in WebAssembly.");
            task.getNode().convention(property("node"));
        });
        tasks.named(LifecycleBasePlugin.CHECK_TASK_NAME, task -> task.dependsOn(test));
        tasks.register("cortadoRecord", RecordTask.class,
                task -> task.setDescription("Runs the tests on a JVM, and records what they look up."));
    }

    private void linkSources(LinkingTask task, SourceSet sources) {
        task.getClasspath().from(sources.getRuntimeClasspath());
        task.getOwnJars().from(new Dependencies(getProject()).ownJars(runtimeClasspath(sources)));
        task.getSourceRoots().from(sources.getAllSource().getSourceDirectories());
    }

    private SourceSet sources(String name) {
        return getProject().getExtensions().getByType(SourceSetContainer.class).getByName(name);
    }

    private Configuration runtimeClasspath(SourceSet sources) {
        return getProject().getConfigurations().getByName(sources.getRuntimeClasspathConfigurationName());
    }

    private Provider<String> property(String name) {
        return getProject().getProviders().gradleProperty("cortado." + name);
    }

    /** As in Maven, a property without a value is true. */
    private Provider<Boolean> flag(String name) {
        return property(name).map(value -> value.isEmpty() || Boolean.parseBoolean(value)).orElse(false);
    }
}
