// The providers of file systems are all listed, though the program opens no file system.
import java.nio.file.spi.FileSystemProvider;

public class InstalledFileSystems {
    public static void main(String[] args) {
        var schemes = FileSystemProvider.installedProviders().stream().map(FileSystemProvider::getScheme);
        System.out.println(schemes.sorted().toList());
    }
}
