//DEPS io.github.java-diff-utils:java-diff-utils:4.18
package com.example;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.Patch;
import java.util.List;

public class JavaDiffUtils {
    public static void main(String[] args) throws Exception {
        List<String> original = List.of("one", "two", "three", "four");
        Patch<String> patch = DiffUtils.diff(original, List.of("one", "2", "three", "four", "five"));
        UnifiedDiffUtils.generateUnifiedDiff("a.txt", "b.txt", original, patch, 1).forEach(System.out::println);
        System.out.println(DiffUtils.patch(original, patch));
    }
}
