package cortado.runtime;

import cortado.runtime.link.Cache;

/** A map that is filled at build time and read at run time. It is a tree of hash codes, which takes little code. */
@Cache
public final class Table<K, V> {
    private Node<K, V> root;

    private static final class Node<K, V> {
        final K key;
        final V value;
        Node<K, V> lower;
        Node<K, V> higher;

        Node(K key, V value) {
            this.key = key;
            this.value = value;
        }
    }

    public Table() {}

    /** Null if there is none. */
    public V get(K key) {
        Node<K, V> node = root;
        while (node != null && !node.key.equals(key)) {
            node = rank(key) < rank(node.key) ? node.lower : node.higher;
        }
        return node == null ? null : node.value;
    }

    /** Does nothing if the key is there already or the value is null. */
    public void add(K key, V value) {
        if (value != null) {
            root = insert(root, key, value);
        }
    }

    private Node<K, V> insert(Node<K, V> node, K key, V value) {
        if (node == null) {
            return new Node<>(key, value);
        }
        if (rank(key) < rank(node.key)) {
            node.lower = insert(node.lower, key, value);
        } else if (!node.key.equals(key)) {
            node.higher = insert(node.higher, key, value);
        }
        return node;
    }

    /** Scattered, so that similar keys leave the tree balanced. */
    private static int rank(Object key) {
        return key.hashCode() * 0x9e3779b9;
    }
}
