package cortado.runtime.jrt;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A folder of one of the JDK's modules. The folders inside it are always known, but its files only if it is listed. */
final class Folder {
    final String module;

    /** Empty for the module's root, and otherwise with a closing slash. */
    final String path;

    final List<Folder> children = new ArrayList<>();
    private final Entry listing;
    private Map<String, Entry> files;

    Folder(Entry listing) {
        int slash = listing.name.indexOf('/');
        this.listing = listing;
        module = slash < 0 ? listing.name : listing.name.substring(0, slash);
        path = slash < 0 ? "" : listing.name.substring(slash + 1).concat("/");
    }

    /** The module's name and the path, without a closing slash. */
    String fullPath() {
        return listing.name;
    }

    boolean isListed() {
        return listing.isPacked();
    }

    /** By name. */
    Map<String, Entry> files() {
        if (!isListed()) {
            throw JdkImage.unlisted(module, path);
        }
        if (files == null) {
            Map<String, Entry> byName = new LinkedHashMap<>();
            for (Entry file : listing.lines()) {
                byName.put(file.name, file);
            }
            files = byName;
        }
        return files;
    }

    /** Null if there is no such file. */
    Entry file(String name) {
        if (!isListed()) {
            throw JdkImage.mayHave(module, path.concat(name));
        }
        return files().get(name);
    }

    /** The same, for a caller that needs the file's contents or size. */
    Entry packedFile(String name) {
        Entry file = file(name);
        if (file != null && !file.isPacked()) {
            throw JdkImage.has(module, path.concat(name));
        }
        return file;
    }
}
