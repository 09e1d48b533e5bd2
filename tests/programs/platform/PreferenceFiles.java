import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.prefs.InvalidPreferencesFormatException;
import java.util.prefs.Preferences;
import java.util.stream.Stream;

/** Preferences, and the files that hold them. */
public class PreferenceFiles {
    public static void main(String[] args) throws Exception {
        Path home = Files.createTempDirectory(Path.of("").toAbsolutePath(), "home");
        Path root = home.resolve(".java/.userPrefs");
        Files.createDirectories(home.resolve(".systemPrefs"));
        System.setProperty("java.util.prefs.userRoot", home.toString());
        System.setProperty("java.util.prefs.systemRoot", home.toString());

        Preferences editor = Preferences.userRoot().node("editor");
        BlockingQueue<String> events = new LinkedBlockingQueue<>();
        editor.addPreferenceChangeListener(event -> events.add(event.getKey() + "=" + event.getNewValue()));
        editor.put("title", "<caf\u00e9> & \"tea\"\n'\t\ud83c\udf75\u0085\u2028");
        editor.putDouble("zoom", 1.25);
        editor.putByteArray("icon", new byte[] {1, -2});
        editor.remove("zoom");
        for (int i = 0; i < 4; i++) {
            System.out.println(events.take());
        }
        editor.node("recent.files/\u00fc").putLong("opened", 1L << 40);
        editor.flush();
        System.out.print(Files.readString(root.resolve("editor/prefs.xml")));
        System.out.println(PosixFilePermissions.toString(Files.getPosixFilePermissions(root)));
        try (Stream<Path> files = Files.walk(root.resolve("editor"))) {
            files.map(root::relativize).sorted().forEach(System.out::println);
        }

        Files.createDirectories(root.resolve("copy"));
        Files.copy(root.resolve("editor/prefs.xml"), root.resolve("copy/prefs.xml"));
        Preferences copy = Preferences.userRoot().node("copy");
        System.out.println(copy.get("title", null) + Arrays.toString(copy.getByteArray("icon", null)));

        String doctype = "<!DOCTYPE map SYSTEM 'http://java.sun.com/dtd/preferences.dtd'>\r\n";
        String edited = doctype
                + "<!-- <entry/> --><map >\r\n<entry value = 'a\r\nb&#x41;&apos;>\u00e9' key='k'></entry></map >";
        String[][] saved = {
            {"UTF-8", "\ufeff" + edited}, {"UTF-16", edited}, {"UTF-8", doctype + "<map/>"},
            {"ISO-8859-1", "<?xml version='1.0' encoding='iso-8859-1'?>" + edited},
            {"UTF-8", doctype + "<map><entry key='k' value='cut"}, {"UTF-8", ""},
        };
        for (int i = 0; i < saved.length; i++) {
            Path folder = Files.createDirectories(root.resolve("edited/" + i));
            Files.write(folder.resolve("prefs.xml"), saved[i][1].getBytes(saved[i][0]));
            String value = Preferences.userRoot().node("edited/" + i).get("k", "none");
            System.out.println(value.replace('\u00e9', 'e') + " " + Arrays.toString(folder.toFile().list()));
        }

        ByteArrayOutputStream exported = new ByteArrayOutputStream();
        editor.exportSubtree(exported);
        System.out.print(exported.toString("UTF-8"));
        editor.removeNode();
        System.out.println(Preferences.userRoot().nodeExists("editor") + " " + Files.exists(root.resolve("editor")));
        Preferences.importPreferences(new ByteArrayInputStream(exported.toByteArray()));
        System.out.println(Preferences.userRoot().node("editor/recent.files/\u00fc").getLong("opened", 0));
        System.out.println(new TreeSet<>(Arrays.asList(Preferences.userRoot().childrenNames())));
        try {
            Preferences.importPreferences(new ByteArrayInputStream("<preferences/>".getBytes()));
        } catch (InvalidPreferencesFormatException e) {
            System.out.println(e.getClass());
        }

        Preferences shared = Preferences.systemNodeForPackage(String.class);
        shared.putBoolean("ready", true);
        shared.sync();
        System.out.println(shared + " " + Files.exists(home.resolve(".systemPrefs/java/lang/prefs.xml")));
    }
}
