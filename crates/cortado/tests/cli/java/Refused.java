import java.awt.GraphicsEnvironment;
import java.net.DatagramSocket;
import java.net.NetworkInterface;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.DatagramChannel;
import java.nio.file.FileSystems;
import java.util.List;
import java.util.concurrent.Callable;

public class Refused {
    public static void main(String[] args) {
        List<Callable<Object>> attempts = List.of(DatagramChannel::open, () -> new DatagramSocket(null),
                NetworkInterface::getNetworkInterfaces, AsynchronousSocketChannel::open,
                () -> new ProcessBuilder("no-such-program").start(),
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
