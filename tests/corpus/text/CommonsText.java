//DEPS org.apache.commons:commons-text:1.15.0
package com.example;

import java.util.Map;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.StringSubstitutor;
import org.apache.commons.text.WordUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

public class CommonsText {
    public static void main(String[] args) {
        StringSubstitutor substitutor = new StringSubstitutor(Map.of("animal", "quick brown fox"));
        String sentence = substitutor.replace("The ${animal} jumped over the ${target:-lazy dog}.");
        System.out.println(WordUtils.wrap(WordUtils.capitalize(sentence), 20));
        System.out.println(StringEscapeUtils.escapeHtml4("\"bread\" & <crème>"));
        System.out.println(LevenshteinDistance.getDefaultInstance().apply("kitten", "sitting"));
    }
}
