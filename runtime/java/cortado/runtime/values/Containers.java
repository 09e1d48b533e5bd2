package cortado.runtime.values;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Takes containers apart and fills them. The items of a map are its keys and values in turn. */
final class Containers {
    private Containers() {}

    static Object[] itemsOf(Collection<?> collection) {
        return collection.toArray();
    }

    static Object[] itemsOf(Map<?, ?> map) {
        ArrayList<Object> items = new ArrayList<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            items.add(entry.getKey());
            items.add(entry.getValue());
        }
        return items.toArray();
    }

    static Object[] itemsOf(Map.Entry<?, ?> entry) {
        return new Object[] {entry.getKey(), entry.getValue()};
    }

    /** Returns whether no item was dropped as a duplicate, as does the next. */
    static boolean fill(Collection<Object> collection, Object[] items) {
        for (Object item : items) {
            collection.add(item);
        }
        return collection.size() == items.length;
    }

    static boolean fill(Map<Object, Object> map, Object[] items) {
        for (int i = 0; i < items.length; i += 2) {
            map.put(items[i], items[i + 1]);
        }
        return map.size() == items.length / 2;
    }

    static Map.Entry<?, ?> entryOf(Object[] items) {
        return new AbstractMap.SimpleEntry<>(items[0], items[1]);
    }

    static Object contentOf(Optional<?> optional) {
        return optional == null ? null : optional.orElse(null);
    }

    static Integer contentOf(OptionalInt optional) {
        return optional == null || optional.isEmpty() ? null : optional.getAsInt();
    }

    static Long contentOf(OptionalLong optional) {
        return optional == null || optional.isEmpty() ? null : optional.getAsLong();
    }

    static Double contentOf(OptionalDouble optional) {
        return optional == null || optional.isEmpty() ? null : optional.getAsDouble();
    }

    static Optional<?> optionalOf(Object content) {
        return Optional.ofNullable(content);
    }

    static OptionalInt optionalOf(Integer content) {
        return content == null ? OptionalInt.empty() : OptionalInt.of(content);
    }

    static OptionalLong optionalOf(Long content) {
        return content == null ? OptionalLong.empty() : OptionalLong.of(content);
    }

    static OptionalDouble optionalOf(Double content) {
        return content == null ? OptionalDouble.empty() : OptionalDouble.of(content);
    }
}
