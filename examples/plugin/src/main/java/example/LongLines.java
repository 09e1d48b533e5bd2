package example;

import cortado.wit.Exported;
import example.editor.checker.Checker;
import example.editor.checker.Finding;
import example.editor.host.Host;
import example.editor.plugin.StringException;
import java.util.ArrayList;
import java.util.List;

/** A plugin that finds the lines that are longer than the user likes. */
@Exported
public final class LongLines implements Checker {
    @Override
    public List<Finding> check(String text) throws StringException {
        int width = width();
        List<Finding> findings = new ArrayList<>();
        String[] lines = text.split("\n");
        for (int i = 0; i < lines.length; i++) {
            if (lines[i].length() > width) {
                findings.add(new Finding(i + 1, "longer than " + width + " characters"));
            }
        }
        return findings;
    }

    private static int width() throws StringException {
        String setting = Host.setting("width").orElse("80");
        try {
            return Integer.parseInt(setting);
        } catch (NumberFormatException e) {
            throw new StringException("the width must be a number, not " + setting);
        }
    }
}
