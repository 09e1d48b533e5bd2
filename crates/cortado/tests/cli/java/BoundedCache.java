//DEPS com.github.ben-manes.caffeine:caffeine:3.1.8
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;

/** Caffeine puts the names of its classes together from the settings of a cache. */
public class BoundedCache {
    public static void main(String[] args) {
        Cache<String, Integer> cache = Caffeine.newBuilder().maximumSize(10).executor(Runnable::run).build();
        System.out.println(cache.get("tea", String::length));
    }
}
