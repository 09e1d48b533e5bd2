package cortado.maven;

import cortado.plugin.Binaries;
import java.io.File;
import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** Fetches what a goal needs and the project does not list. */
record Resolver(RepositorySystem system, RepositorySystemSession session, MavenProject project) {
    /** The binary for this machine, from where the plugin itself may have come. */
    File binary(String version) throws MojoExecutionException {
        Artifact binary =
                new DefaultArtifact(Binaries.NAME, Binaries.NAME, Binaries.classifier(), Binaries.TYPE, version);
        try {
            ArtifactRequest request = new ArtifactRequest(binary, project.getRemotePluginRepositories(), null);
            return system.resolveArtifact(session, request).getArtifact().getFile();
        } catch (ArtifactResolutionException e) {
            throw new MojoExecutionException(Binaries.ADVICE, e);
        }
    }

    /** The JARs of these artifacts and of their dependencies. */
    List<String> jars(List<String> coordinates) throws MojoExecutionException {
        List<Dependency> wanted =
                coordinates.stream().map(name -> new Dependency(new DefaultArtifact(name), "runtime")).toList();
        CollectRequest request = new CollectRequest(wanted, null, project.getRemoteProjectRepositories());
        try {
            return system.resolveDependencies(session, new DependencyRequest(request, null))
                    .getArtifactResults().stream()
                    .map(result -> result.getArtifact().getFile().getPath())
                    .toList();
        } catch (DependencyResolutionException e) {
            throw new MojoExecutionException("Cannot resolve " + String.join(" and ", coordinates), e);
        }
    }
}
