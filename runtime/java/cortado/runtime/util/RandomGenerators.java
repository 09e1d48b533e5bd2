package cortado.runtime.util;

import cortado.runtime.BuildTimeObjects;
import cortado.runtime.ClassAction;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Classes;
import cortado.runtime.reflect.Exposure;
import java.util.HashMap;
import java.util.Map;
import java.util.ServiceLoader;

/** Until JDK 22 the generators of random numbers are services of the JDK's modules, which would not be linked. */
@Patch("java/util/random/RandomGeneratorFactory$FactoryMapHolder")
@Jdk(until = 22)
final class RandomGenerators {
    @Replace
    private static Map<String, ServiceLoader.Provider<?>> createFactoryMap() {
        return Generator.all();
    }

    private static final class Generator implements ServiceLoader.Provider<Object> {
        private final Class<?> type;
        private final ClassAction factory;

        private Generator(Class<?> type) {
            this.type = type;
            factory = BuildTimeObjects.factory(type);
            Exposure.ofAll(type, Exposure.CONSTRUCTORS, false);
        }

        @Fold
        static Map<String, ServiceLoader.Provider<?>> all() {
            String[] names = {
                "java.security.SecureRandom", "java.util.Random", "java.util.SplittableRandom",
                "jdk.random.L32X64MixRandom", "jdk.random.L64X128MixRandom", "jdk.random.L64X128StarStarRandom",
                "jdk.random.L64X256MixRandom", "jdk.random.L64X1024MixRandom", "jdk.random.L128X128MixRandom",
                "jdk.random.L128X256MixRandom", "jdk.random.L128X1024MixRandom", "jdk.random.Xoroshiro128PlusPlus",
                "jdk.random.Xoshiro256PlusPlus",
            };
            Map<String, ServiceLoader.Provider<?>> generators = new HashMap<>();
            for (String name : names) {
                Class<?> type = Classes.find(name);
                if (type != null) {
                    generators.put(type.getSimpleName(), new Generator(type));
                }
            }
            return generators;
        }

        @Override
        public Class<?> type() {
            return type;
        }

        @Override
        public Object get() {
            return factory.run();
        }
    }
}
