package cortado.runtime.net;

import cortado.runtime.host.Pollable;
import cortado.runtime.lang.Timeouts;
import cortado.runtime.net.ChannelPatches.Key;
import cortado.runtime.net.ChannelPatches.Selectable;
import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.spi.SelectorProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A selector that asks each of its channels in turn, as {@code poll} does. The JDK keeps the sets of keys. */
final class PollingSelector extends ChannelPatches.SelectorBase {
    /** Each knows its index. Any thread may add one, but only the selecting one removes any. */
    private final List<Key> registered = new ArrayList<>();

    private final Pollable wakeup = Pollable.local();
    private boolean isWoken;

    PollingSelector(SelectorProvider provider) {
        super(provider);
    }

    private static final class Ready {
        final Key key;
        final int events;

        Ready(Key key, int events) {
            this.key = key;
            this.events = events;
        }
    }

    /** A negative time is for ever. */
    protected int doSelect(Consumer<SelectionKey> action, long millis) throws IOException {
        processDeregisterQueue();
        List<Ready> found = poll();
        if (found.isEmpty() && millis != 0) {
            found = await(millis < 0 ? Timeouts.FOR_EVER : Timeouts.ofWait(millis));
        }
        isWoken = false;
        processDeregisterQueue();
        int updated = 0;
        for (Ready ready : found) {
            updated += ready.key.isValid() ? processReadyEvents(ready.events, ready.key, action) : 0;
        }
        return updated;
    }

    private List<Ready> await(long nanos) {
        List<Ready> found = List.of();
        long start = System.nanoTime();
        // From here on, an interrupt calls `wakeup`.
        begin();
        try {
            for (long left = nanos; found.isEmpty() && !isWoken && left != 0; ) {
                Endpoint.awaitAny(pollables(), left, false);
                found = poll();
                left = nanos == Timeouts.FOR_EVER ? nanos : Math.max(0, nanos - (System.nanoTime() - start));
            }
        } finally {
            end();
        }
        return found;
    }

    private List<Ready> poll() {
        List<Ready> found = new ArrayList<>();
        for (int i = 0; i < registered.size(); i++) {
            Key key = registered.get(i);
            int interest = interestOf(key);
            int events = interest == 0 ? 0 : endpointOf(key).poll(interest);
            if (events != 0) {
                found.add(new Ready(key, events));
            }
        }
        return found;
    }

    private List<Pollable> pollables() {
        List<Pollable> pollables = new ArrayList<>();
        pollables.add(wakeup);
        for (int i = 0; i < registered.size(); i++) {
            Key key = registered.get(i);
            int interest = interestOf(key);
            if (interest != 0) {
                endpointOf(key).addPollables(interest, pollables);
            }
        }
        return pollables;
    }

    private static int interestOf(Key key) {
        return key.isValid() && !endpointOf(key).isClosed ? key.translateInterestOps() : 0;
    }

    private static Endpoint endpointOf(Key key) {
        return Endpoint.of(((Selectable) key.channel()).getFD());
    }

    @Override
    public Selector wakeup() {
        isWoken = true;
        wakeup.mark();
        return this;
    }

    @Override
    protected void implRegister(Key key) {
        super.implRegister(key);
        key.setIndex(registered.size());
        registered.add(key);
    }

    protected void implDereg(Key key) {
        Key last = registered.remove(registered.size() - 1);
        if (last != key) {
            last.setIndex(key.getIndex());
            registered.set(key.getIndex(), last);
        }
    }

    /** Each selection reads the keys anew. */
    protected void setEventOps(Key key) {}

    protected void implClose() {
        registered.clear();
    }
}
