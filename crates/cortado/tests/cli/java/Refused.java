import java.awt.GraphicsEnvironment;
import java.net.DatagramSocket;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.http.HttpClient;
import java.nio.channels.SocketChannel;
import java.nio.file.FileSystems;
import java.util.List;
import java.util.concurrent.Callable;

public class Refused {
    public static void main(String[] args) {
        List<Callable<Object>> attempts = List.of(Socket::new, ServerSocket::new, () -> new DatagramSocket(null),
                SocketChannel::open, HttpClient::newHttpClient, () -> new ProcessBuilder("no-such-program").start(),
                FileSystems.getDefault()::newWatchService, ProcessHandle::allProcesses,
                GraphicsEnvironment::getLocalGraphicsEnvironment);
        for (Callable<Object> attempt : attempts) {
            try {
                attempt.call();
            } catch (Exception e) {
                System.out.println(e);
            }
        }
    }
}
