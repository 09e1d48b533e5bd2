//DEPS io.dropwizard.metrics:metrics-core:4.2.40
package com.example;

import com.codahale.metrics.Gauge;
import com.codahale.metrics.Histogram;
import com.codahale.metrics.MetricRegistry;

public class DropwizardMetrics {
    public static void main(String[] args) {
        MetricRegistry metrics = new MetricRegistry();
        metrics.meter("requests").mark(3);
        metrics.counter(MetricRegistry.name(DropwizardMetrics.class, "pending-jobs")).inc();
        metrics.register("queue", (Gauge<Integer>) () -> 5);
        Histogram sizes = metrics.histogram("response-sizes");
        for (int size : new int[] {120, 300, 4500}) {
            sizes.update(size);
        }
        System.out.println(metrics.getNames());
        System.out.println(metrics.meter("requests").getCount() + " " + metrics.getGauges().get("queue").getValue());
        System.out.println(sizes.getSnapshot().getMin() + " to " + sizes.getSnapshot().getMax());
    }
}
