package cortado.gradle;

import cortado.plugin.Binaries;
import cortado.plugin.Frameworks;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.Dependency;
import org.gradle.api.artifacts.component.ComponentIdentifier;
import org.gradle.api.artifacts.component.ModuleComponentIdentifier;
import org.gradle.api.artifacts.component.ProjectComponentIdentifier;
import org.gradle.api.file.FileCollection;
import org.gradle.api.provider.Provider;

/** What the tasks need from the project's configurations and repositories. Nothing is resolved until a task asks. */
record Dependencies(Project project) {
    /** The binary that {@code executable} names, or else the one on PATH, or else the artifact if there is one. */
    FileCollection binary(Provider<String> executable) {
        String coordinates = String.join(":", Binaries.NAME, Binaries.NAME, pluginVersion(), Binaries.classifier());
        Dependency dependency = project.getDependencies().create(coordinates + "@" + Binaries.TYPE);
        Configuration artifact = project.getConfigurations().detachedConfiguration(dependency);
        // The task that finds no file says what to do, which Gradle's own error would not.
        Object resolved = artifact.getIncoming().artifactView(view -> view.setLenient(true)).getFiles();

        Provider<Object> named = executable.map(this::findNamed);
        Provider<Object> installed = project.provider(() -> Binaries.onPath(Binaries.NAME, path()).orElse(null));
        return project.files(named.orElse(installed).orElse(resolved));
    }

    private File findNamed(String executable) {
        boolean isPath = new File(executable).getParent() != null;
        Optional<File> found = isPath ? Optional.of(project.file(executable)) : Binaries.onPath(executable, path());
        return found.filter(File::isFile)
                .orElseThrow(() -> new GradleException("Cannot find the cortado executable " + executable));
    }

    private String path() {
        return project.getProviders().environmentVariable("PATH").getOrNull();
    }

    private static String pluginVersion() {
        try (InputStream file = Dependencies.class.getResourceAsStream("plugin.properties")) {
            Properties properties = new Properties();
            properties.load(file);
            return properties.getProperty("version");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The JARs of the build's other projects, and of the project's own group. */
    FileCollection ownJars(Configuration classPath) {
        return classPath.getIncoming().artifactView(view -> view.componentFilter(this::isOwn)).getFiles();
    }

    private boolean isOwn(ComponentIdentifier component) {
        return component instanceof ProjectComponentIdentifier
                || component instanceof ModuleComponentIdentifier module
                        && module.getGroup().equals(project.getGroup().toString());
    }

    /** The version of each {@code group:artifact}. */
    Provider<Map<String, String>> versions(Configuration classPath) {
        return project.provider(() -> {
            Map<String, String> versions = new TreeMap<>();
            classPath.getIncoming().getResolutionResult().allComponents(component -> {
                if (component.getId() instanceof ModuleComponentIdentifier module) {
                    versions.put(module.getGroup() + ":" + module.getModule(), module.getVersion());
                }
            });
            return versions;
        });
    }

    /** JUnit's launcher and engine, where the tests' class path lacks them. */
    FileCollection missingJUnit(Configuration classPath) {
        Configuration missing = project.getConfigurations().detachedConfiguration();
        missing.getDependencies().addAllLater(versions(classPath).map(versions -> new Frameworks(versions).missing()
                .stream().<Dependency>map(project.getDependencies()::create).toList()));
        return missing;
    }
}
