//DEPS com.googlecode.libphonenumber:libphonenumber:9.0.43
package com.example;

import com.google.i18n.phonenumbers.PhoneNumberUtil.PhoneNumberFormat;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;

public class Libphonenumber {
    public static void main(String[] args) throws Exception {
        PhoneNumberUtil util = PhoneNumberUtil.getInstance();
        PhoneNumber number = util.parse("044 668 18 00", "CH");
        System.out.println(util.isValidNumber(number) + " " + util.getNumberType(number));
        System.out.println(util.format(number, PhoneNumberFormat.INTERNATIONAL));
        System.out.println(util.format(number, PhoneNumberFormat.E164));
        System.out.println(util.formatOutOfCountryCallingNumber(number, "US"));
    }
}
