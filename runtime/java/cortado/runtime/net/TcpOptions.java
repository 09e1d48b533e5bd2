package cortado.runtime.net;

import cortado.runtime.Target;
import java.net.SocketException;
import java.net.SocketOption;
import java.net.StandardSocketOptions;

/** The options of a socket. Most are hints in Java's terms, and those that a host lacks are only remembered. */
final class TcpOptions {
    private static final int DEFAULT_BUFFER_SIZE = 65_536;
    private static final int MAX_LINGER = 65_535;
    private static final int MAX_TRAFFIC_CLASS = 255;

    boolean hasNoDelay;
    boolean keepsAlive;

    /** Zero leaves the size to the system. */
    int sendBufferSize;

    int receiveBufferSize;

    private boolean reusesAddress;
    private boolean inlinesUrgentData;
    private int lingerSeconds = -1;
    private int trafficClass;

    TcpOptions(boolean isServer) {
        reusesAddress = isServer;
    }

    /** Those that a connection inherits from its listener. */
    TcpOptions forAccepted() {
        TcpOptions inherited = new TcpOptions(reusesAddress);
        inherited.receiveBufferSize = receiveBufferSize;
        return inherited;
    }

    boolean resetsOnClose() {
        return lingerSeconds == 0;
    }

    /** The JDK has checked that the socket has this option. */
    Object get(SocketOption<?> option) {
        if (option == StandardSocketOptions.TCP_NODELAY) {
            return hasNoDelay;
        } else if (option == StandardSocketOptions.SO_KEEPALIVE) {
            return keepsAlive;
        } else if (option == StandardSocketOptions.SO_REUSEADDR) {
            return reusesAddress;
        } else if (option == StandardSocketOptions.SO_SNDBUF) {
            return sendBufferSize == 0 ? DEFAULT_BUFFER_SIZE : sendBufferSize;
        } else if (option == StandardSocketOptions.SO_RCVBUF) {
            return receiveBufferSize == 0 ? DEFAULT_BUFFER_SIZE : receiveBufferSize;
        } else if (option == StandardSocketOptions.SO_LINGER) {
            return lingerSeconds;
        } else if (option == StandardSocketOptions.IP_TOS) {
            return trafficClass;
        }
        return inlinesUrgentData;
    }

    void set(SocketOption<?> option, Object value) throws SocketException {
        if (value instanceof Boolean isOn) {
            setSwitch(option, isOn);
        } else if (value instanceof Integer number) {
            setNumber(option, number);
        } else {
            throw new IllegalArgumentException("Invalid option value");
        }
    }

    private void setSwitch(SocketOption<?> option, boolean isOn) {
        if (option == StandardSocketOptions.TCP_NODELAY) {
            hasNoDelay = isOn;
        } else if (option == StandardSocketOptions.SO_KEEPALIVE) {
            keepsAlive = isOn;
        } else if (option == StandardSocketOptions.SO_REUSEADDR) {
            reusesAddress = isOn;
        } else {
            inlinesUrgentData = isOn;
        }
    }

    private void setNumber(SocketOption<?> option, int value) throws SocketException {
        if (option == StandardSocketOptions.SO_LINGER) {
            if (value == 0 && Target.isComponent) {
                throw new SocketException("cortado does not support an SO_LINGER of 0 in a component");
            }
            lingerSeconds = Math.max(-1, Math.min(value, MAX_LINGER));
        } else if (option == StandardSocketOptions.IP_TOS) {
            if (value < 0 || value > MAX_TRAFFIC_CLASS) {
                throw new IllegalArgumentException("Invalid IP_TOS value");
            }
            trafficClass = value;
        } else if (value < 0) {
            throw new IllegalArgumentException("Invalid send/receive buffer size");
        } else if (option == StandardSocketOptions.SO_SNDBUF) {
            sendBufferSize = value;
        } else {
            receiveBufferSize = value;
        }
    }
}
