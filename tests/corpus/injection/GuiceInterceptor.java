//DEPS com.google.inject:guice:7.0.0
package com.example;

import com.google.inject.AbstractModule;
import com.google.inject.Guice;
import com.google.inject.matcher.Matchers;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.Arrays;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;

public class GuiceInterceptor {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Audited {}

    static class BillingService {
        private final String currency;

        @Inject
        BillingService(@Named("currency") String currency) { this.currency = currency; }

        @Audited
        public String charge(String item, int cents) {
            if (cents <= 0) {
                throw new IllegalArgumentException("nothing to charge for " + item);
            }
            return item + ": " + (cents + fee()) + " " + currency;
        }

        @Audited
        int fee() { return 30; }
    }

    static class Auditor implements MethodInterceptor {
        @Override
        public Object invoke(MethodInvocation call) throws Throwable {
            System.out.println("calling " + call.getMethod().getName() + Arrays.toString(call.getArguments()));
            return call.proceed();
        }
    }

    static class BillingModule extends AbstractModule {
        @Override
        protected void configure() {
            bindConstant().annotatedWith(com.google.inject.name.Names.named("currency")).to("cents");
            bindInterceptor(Matchers.any(), Matchers.annotatedWith(Audited.class), new Auditor());
        }
    }

    public static void main(String[] args) {
        BillingService billing = Guice.createInjector(new BillingModule()).getInstance(BillingService.class);
        System.out.println(billing.charge("pizza", 900));
        try {
            billing.charge("water", 0);
        } catch (IllegalArgumentException refused) {
            System.out.println(refused.getMessage());
        }
    }
}
