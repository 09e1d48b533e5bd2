//DEPS org.commonmark:commonmark:0.33.0
package com.example;

import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

public class Commonmark {
    public static void main(String[] args) {
        Node document = Parser.builder().build().parse("# Title\n\nThis is *Markdown* &copy;\n\n- one\n- [two](/2)\n");
        System.out.print(HtmlRenderer.builder().build().render(document));
    }
}
