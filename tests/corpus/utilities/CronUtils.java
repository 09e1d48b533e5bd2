//DEPS com.cronutils:cron-utils:9.2.1
package com.example;

import com.cronutils.descriptor.CronDescriptor;
import com.cronutils.model.Cron;
import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.ZonedDateTime;
import java.util.Locale;

public class CronUtils {
    public static void main(String[] args) {
        Cron cron = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX)).parse("30 9 * * 1-5");
        System.out.println(CronDescriptor.instance(Locale.UK).describe(cron));
        ZonedDateTime start = ZonedDateTime.parse("2024-03-30T12:00+01:00[Europe/Paris]");
        System.out.println(ExecutionTime.forCron(cron).nextExecution(start).orElseThrow());
    }
}
