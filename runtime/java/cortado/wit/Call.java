package cortado.wit;

import cortado.runtime.host.Canonical;
import cortado.runtime.host.Memory;

/**
 * The memory and the handles of one crossing of the component's boundary.
 *
 * <p>A lowered string or list is a <i>span</i>: a long with the address in its low half and the length in its high one,
 * as the pair lies in memory.
 */
public final class Call {
    /** The canonical ABI's limit for a string or a list. */
    private static final int MAX_BYTES = (1 << 28) - 1;

    private Use loans;
    private Use gifts;
    private Use borrows;

    /** A link in a list of resources. */
    private static final class Use {
        final ImportedResource resource;
        final int index;
        final Use next;

        Use(ImportedResource resource, int index, Use next) {
            this.resource = resource;
            this.index = index;
            this.next = next;
        }
    }

    /** Holds the memory that values cross in, until {@link #end} or {@link #endReply}. */
    public Call() {
        Canonical.enter();
    }

    public int allocate(int count, int size, int alignment) {
        if ((long) count * size > MAX_BYTES) {
            throw new IllegalArgumentException("a string or list of 256 MiB or more cannot leave a component");
        }
        return Canonical.allocate(count * size, alignment);
    }

    /** Room for core values, each in the low end of 8 bytes. Reading one as another type casts its bits. */
    public int allocateSlots(int count) {
        int address = allocate(count, Long.BYTES, Long.BYTES);
        for (int i = 0; i < count; i++) {
            Memory.putLong(address + i * Long.BYTES, 0);
        }
        return address;
    }

    public long lowerString(String text) {
        return lowerBytes(Canonical.utf8(text));
    }

    public long lowerBytes(byte[] bytes) {
        int address = allocate(bytes.length, 1, 1);
        Canonical.write(address, bytes, 0, bytes.length);
        return Abi.span(address, bytes.length);
    }

    /** Lowers a {@code borrow}. */
    public int lend(ImportedResource resource) {
        loans = new Use(resource, resource.handle.lend(), loans);
        return loans.index;
    }

    /** Lowers an {@code own}. */
    public int give(ImportedResource resource) {
        gifts = new Use(resource, resource.handle.give(), gifts);
        return gifts.index;
    }

    /** Notes a lifted {@code borrow}, for {@link #dropBorrows}. */
    public <R extends ImportedResource> R borrow(R resource) {
        borrows = new Use(resource, 0, borrows);
        return resource;
    }

    /** An export must do this before it returns. */
    public void dropBorrows() {
        for (; borrows != null; borrows = borrows.next) {
            borrows.resource.close();
        }
    }

    /** Says that the host has got the arguments, and so owns the resources that were given. */
    public void markSent() {
        gifts = null;
    }

    /** Frees the memory. If an argument could not be lowered, the program keeps the resources among the others. */
    public void end() {
        for (; gifts != null; gifts = gifts.next) {
            gifts.resource.handle.restore(gifts.index);
        }
        for (; loans != null; loans = loans.next) {
            loans.resource.handle.endLoan();
        }
        Canonical.leave();
    }

    /** Frees the memory of an export's result, once the host has read it. */
    public static void endReply() {
        Canonical.leave();
    }
}
