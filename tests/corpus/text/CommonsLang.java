//DEPS org.apache.commons:commons-lang3:3.22.0
package com.example;

import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.builder.EqualsBuilder;
import org.apache.commons.lang3.builder.ToStringBuilder;
import org.apache.commons.lang3.builder.ToStringStyle;
import org.apache.commons.lang3.time.DateFormatUtils;
import org.apache.commons.lang3.tuple.Pair;

public class CommonsLang {
    static class Person {
        String name = "Stephen";
        int age = 29;
    }

    public static void main(String[] args) {
        System.out.println(StringUtils.abbreviate(StringUtils.stripAccents("crème brûlée for everyone"), 18));
        System.out.println(StringUtils.join(ArrayUtils.addAll(new int[] {1, 2}, 3, 4), ';') + " " + Pair.of("a", 1));
        System.out.println(ToStringBuilder.reflectionToString(new Person(), ToStringStyle.SHORT_PREFIX_STYLE));
        System.out.println(EqualsBuilder.reflectionEquals(new Person(), new Person()));
        System.out.println(DateFormatUtils.formatUTC(1_700_000_000_000L, "EEE, d MMM yyyy HH:mm"));
    }
}
