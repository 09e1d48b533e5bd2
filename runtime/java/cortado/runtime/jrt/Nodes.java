package cortado.runtime.jrt;

import cortado.runtime.jrt.FileSystemPatches.ImagePatch;
import cortado.runtime.jrt.FileSystemPatches.NodePatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * Shows the {@link JdkImage} to the JDK's file system. {@code /modules/M} has the files of the module M, and
 * {@code /packages/P} has a link to each module with a folder for the package P.
 */
final class Nodes extends ImagePatch {
    private static final String MODULES = "/modules";
    private static final String PACKAGES = "/packages";

    /** By path. The file system compares nodes by identity. */
    private final Map<String, NodePatch> made = new HashMap<>();

    @Override
    synchronized NodePatch findNode(String path) {
        NodePatch node = made.get(path);
        if (node == null && (node = create(path)) != null) {
            made.put(path, node);
        }
        return node;
    }

    @Override
    byte[] getResource(NodePatch node) {
        return ((File) node).packed().contents();
    }

    @Override
    void close() {}

    private NodePatch create(String path) {
        if (path.startsWith(MODULES + "/")) {
            return inModules(path, path.substring(MODULES.length() + 1));
        } else if (path.startsWith(PACKAGES + "/")) {
            return inPackages(path, path.substring(PACKAGES.length() + 1));
        }
        return path.equals("/") || path.equals(MODULES) || path.equals(PACKAGES) ? new Directory(path) : null;
    }

    private NodePatch inModules(String path, String fullPath) {
        if (JdkImage.folders().containsKey(fullPath)) {
            return new Directory(path);
        }
        int slash = fullPath.lastIndexOf('/');
        Folder folder = slash < 0 ? null : JdkImage.folders().get(fullPath.substring(0, slash));
        Entry entry = folder == null ? null : folder.file(fullPath.substring(slash + 1));
        return entry == null ? null : new File(path, folder, entry);
    }

    private NodePatch inPackages(String path, String rest) {
        int slash = rest.indexOf('/');
        List<String> modules = modulesOf(slash < 0 ? rest : rest.substring(0, slash));
        if (slash < 0) {
            return modules.isEmpty() ? null : new Directory(path);
        }
        String module = rest.substring(slash + 1);
        return modules.contains(module) ? new Link(path, findNode(MODULES + "/" + module)) : null;
    }

    private static List<String> modulesOf(String packageName) {
        String path = packageName.replace('.', '/').concat("/");
        return isPackage(path) ? modulesWithFolder(path) : List.of();
    }

    private static boolean isPackage(String folder) {
        return !folder.isEmpty() && !folder.startsWith("META-INF/");
    }

    private static List<String> modulesWithFolder(String path) {
        List<String> modules = new ArrayList<>();
        for (Folder folder : JdkImage.namesakes().getOrDefault(path, List.of())) {
            modules.add(folder.module);
        }
        return modules;
    }

    private static Iterable<String> namesIn(String path) {
        if (path.equals("/")) {
            return List.of(MODULES.substring(1), PACKAGES.substring(1));
        } else if (path.equals(MODULES)) {
            return modulesWithFolder("");
        } else if (path.equals(PACKAGES)) {
            return packageNames();
        } else if (path.startsWith(PACKAGES)) {
            return modulesOf(path.substring(PACKAGES.length() + 1));
        }
        Folder folder = JdkImage.folders().get(path.substring(MODULES.length() + 1));
        List<String> names = new ArrayList<>(folder.files().keySet());
        for (Folder child : folder.children) {
            names.add(child.fullPath().substring(folder.fullPath().length() + 1));
        }
        return names;
    }

    private static Iterable<String> packageNames() {
        TreeSet<String> names = new TreeSet<>();
        for (String folder : JdkImage.namesakes().keySet()) {
            if (isPackage(folder)) {
                names.add(folder.substring(0, folder.length() - 1).replace('/', '.'));
            }
        }
        return names;
    }

    private final class Directory extends NodePatch {
        Directory(String path) {
            super(path, null);
        }

        @Override
        public boolean isDirectory() {
            return true;
        }

        @Override
        public List<NodePatch> getChildren() {
            String prefix = getName().equals("/") ? "/" : getName().concat("/");
            List<NodePatch> children = new ArrayList<>();
            for (String child : namesIn(getName())) {
                children.add(findNode(prefix.concat(child)));
            }
            return children;
        }
    }

    private static final class File extends NodePatch {
        private final Folder folder;
        private final Entry entry;

        File(String path, Folder folder, Entry entry) {
            super(path, null);
            this.folder = folder;
            this.entry = entry;
        }

        Entry packed() {
            return folder.packedFile(entry.name);
        }

        @Override
        public long size() {
            return packed().length();
        }

        @Override
        public String extension() {
            int dot = entry.name.lastIndexOf('.');
            return dot < 0 ? "" : entry.name.substring(dot + 1);
        }
    }

    private static final class Link extends NodePatch {
        private final NodePatch target;

        Link(String path, NodePatch target) {
            super(path, null);
            this.target = target;
        }

        @Override
        public boolean isLink() {
            return true;
        }

        @Override
        public NodePatch resolveLink(boolean isRecursive) {
            return target;
        }
    }
}
