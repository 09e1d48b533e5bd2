package cortado.runtime.loader;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Libraries search the boot layer and the system's image for classes and resources. Here both are empty. */
final class Layers {
    private Layers() {}

    @Patch("java/lang/ModuleLayer")
    static final class LayerPatch {
        @Replace
        static ModuleLayer boot() {
            return ModuleLayer.empty();
        }
    }

    @Patch("java/lang/module/ModuleFinder")
    interface FinderPatch {
        @Replace
        static ModuleFinder ofSystem() {
            return new NoModules();
        }
    }

    private static final class NoModules implements ModuleFinder {
        @Override
        public Optional<ModuleReference> find(String name) {
            Objects.requireNonNull(name);
            return Optional.empty();
        }

        @Override
        public Set<ModuleReference> findAll() {
            return Collections.emptySet();
        }
    }
}
