//DEPS org.easymock:easymock:5.6.0
package com.example;

import static org.easymock.EasyMock.expect;
import static org.easymock.EasyMock.mock;
import static org.easymock.EasyMock.replay;
import static org.easymock.EasyMock.verify;

public class EasyMocks {
    public static class Prices {
        public int of(String item) {
            throw new IllegalStateException("no database");
        }
    }

    public static void main(String[] args) {
        Prices prices = mock(Prices.class);
        expect(prices.of("tea")).andReturn(42);
        replay(prices);
        System.out.println(prices.of("tea"));
        verify(prices);
        try {
            prices.of("coffee");
        } catch (AssertionError unexpected) {
            System.out.println(unexpected.getMessage().strip().lines().findFirst().orElseThrow());
        }
    }
}
