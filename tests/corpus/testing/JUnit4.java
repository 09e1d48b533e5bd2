//DEPS junit:junit:4.13.2
package com.example;

import static org.hamcrest.CoreMatchers.containsString;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.junit.Assert.assertEquals;

import org.junit.Test;
import org.junit.runner.JUnitCore;
import org.junit.runner.Result;

public class JUnit4 {
    @Test
    public void adds() { assertEquals(6, 1 + 2 + 3); }

    @Test(expected = ArithmeticException.class)
    public void overflows() { Math.addExact(Integer.MAX_VALUE, 1); }

    @Test
    public void wrong() { assertThat("good", containsString("bad")); }

    public static void main(String[] args) {
        Result result = JUnitCore.runClasses(JUnit4.class);
        System.out.println(result.getRunCount() + " run, " + result.getFailureCount() + " failed");
        result.getFailures().forEach(System.out::println);
    }
}
