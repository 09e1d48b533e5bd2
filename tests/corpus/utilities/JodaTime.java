//DEPS joda-time:joda-time:2.15.1
package com.example;

import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.Days;
import org.joda.time.LocalDate;
import org.joda.time.format.DateTimeFormat;

public class JodaTime {
    public static void main(String[] args) {
        DateTime meeting = new DateTime(2024, 3, 30, 12, 0, DateTimeZone.forID("Europe/London"));
        System.out.println(meeting.plusDays(1).withZone(DateTimeZone.forID("Asia/Tokyo")));
        System.out.println(DateTimeFormat.forPattern("EEEE d MMMM yyyy").print(meeting));
        System.out.println(Days.daysBetween(meeting.toLocalDate(), LocalDate.parse("2025-01-01")).getDays());
    }
}
