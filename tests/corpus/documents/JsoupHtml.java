//DEPS org.jsoup:jsoup:1.24.1
package com.example;

import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.safety.Safelist;

public class JsoupHtml {
    public static void main(String[] args) {
        String html = "<title>First parse</title><p>Caf&eacute; <a href='/menu' onclick='steal()'>menu</a><p>Second";
        Document document = Jsoup.parse(html, "https://example.com/");
        System.out.println(document.title());
        for (Element link : document.select("p > a[href]")) {
            System.out.println(link.text() + " " + link.absUrl("href"));
        }
        System.out.println(Jsoup.clean(html, "https://example.com/", Safelist.basic()));
    }
}
