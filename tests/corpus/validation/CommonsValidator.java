//DEPS commons-validator:commons-validator:1.11.0
package com.example;

import org.apache.commons.validator.routines.CreditCardValidator;
import org.apache.commons.validator.routines.DateValidator;
import org.apache.commons.validator.routines.EmailValidator;
import org.apache.commons.validator.routines.ISBNValidator;
import org.apache.commons.validator.routines.UrlValidator;

public class CommonsValidator {
    public static void main(String[] args) {
        EmailValidator emails = EmailValidator.getInstance();
        System.out.println(emails.isValid("ada@example.com") + " " + emails.isValid("ada@example"));
        UrlValidator urls = new UrlValidator(new String[] {"http", "https"});
        System.out.println(urls.isValid("https://example.com/a?b=c") + " " + urls.isValid("ftp://example.com/"));
        System.out.println(new CreditCardValidator().isValid("4111111111111111"));
        System.out.println(ISBNValidator.getInstance().validate("0-306-40615-2"));
        DateValidator dates = DateValidator.getInstance();
        System.out.println(dates.isValid("2024-02-29", "yyyy-MM-dd") + " " + dates.isValid("2023-02-29", "yyyy-MM-dd"));
    }
}
