import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** Shows no need of sockets itself. */
public class ListensIndirectly {
    public static void main(String[] args) {
        System.out.println(Listener.listen());
    }
}

class Listener {
    static String listen() {
        try {
            new ServerSocket(0, 1, InetAddress.getLoopbackAddress()).close();
            return "listening";
        } catch (IOException e) {
            return e.getMessage();
        }
    }
}
