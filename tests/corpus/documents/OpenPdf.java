//DEPS com.github.librepdf:openpdf:2.0.5
package com.example;

import com.lowagie.text.Document;
import com.lowagie.text.Paragraph;
import com.lowagie.text.pdf.PdfReader;
import com.lowagie.text.pdf.PdfWriter;
import com.lowagie.text.pdf.parser.PdfTextExtractor;
import java.io.ByteArrayOutputStream;

public class OpenPdf {
    public static void main(String[] args) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Document document = new Document();
        PdfWriter.getInstance(document, out);
        document.open();
        document.add(new Paragraph("Hello World"));
        document.close();

        PdfReader reader = new PdfReader(out.toByteArray());
        System.out.println(reader.getNumberOfPages() + " page");
        System.out.println(new PdfTextExtractor(reader).getTextFromPage(1));
    }
}
