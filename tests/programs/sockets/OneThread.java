// Covers both address families in a program that starts no thread, which a component links without the scheduler.
import java.io.*;
import java.net.*;

public class OneThread {
    public static void main(String[] args) throws Exception {
        for (String host : new String[] {"127.0.0.1", "::1"}) {
            InetAddress address = InetAddress.getByName(host);
            ServerSocket server;
            try {
                server = new ServerSocket(0, 1, address);
            } catch (SocketException e) {
                System.out.println("no " + host + " on this machine");
                continue;
            }
            // The client is bound before its family is known.
            try (server;
                    Socket client = new Socket(address, server.getLocalPort(), null, 0);
                    Socket served = server.accept()) {
                new PrintStream(client.getOutputStream(), true).println("to " + client.getInetAddress());
                BufferedReader reader = new BufferedReader(new InputStreamReader(served.getInputStream()));
                System.out.println(reader.readLine() + " from " + served.getInetAddress());
                served.setSoTimeout(20);
                reader.readLine();
            } catch (SocketTimeoutException e) {
                System.out.println(e);
            }
        }
    }
}
