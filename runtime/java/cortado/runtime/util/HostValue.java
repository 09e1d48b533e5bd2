package cortado.runtime.util;

/**
 * The type of a JavaScript value in a field of a WasmGC object. The back end makes it {@code anyref}, so such a value
 * can only go from an import to a field, and from there to an import.
 */
final class HostValue {
    private HostValue() {}
}
