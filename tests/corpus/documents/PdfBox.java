//DEPS org.apache.pdfbox:pdfbox:3.0.8
package com.example;

import java.io.File;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.pdfbox.text.PDFTextStripper;

public class PdfBox {
    public static void main(String[] args) throws Exception {
        try (PDDocument document = new PDDocument()) {
            PDPage page = new PDPage();
            document.addPage(page);
            try (PDPageContentStream contents = new PDPageContentStream(document, page)) {
                contents.beginText();
                contents.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA_BOLD), 12);
                contents.newLineAtOffset(100, 700);
                contents.showText("Hello World");
                contents.endText();
            }
            document.save("hello.pdf");
        }
        try (PDDocument document = Loader.loadPDF(new File("hello.pdf"))) {
            System.out.println(document.getNumberOfPages() + " page");
            System.out.print(new PDFTextStripper().getText(document));
        }
    }
}
