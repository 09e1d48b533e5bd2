//DEPS org.apache.poi:poi-ooxml:6.0.0
package com.example;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

public class Poi {
    public static void main(String[] args) throws Exception {
        try (Workbook workbook = new XSSFWorkbook(); OutputStream out = new FileOutputStream("workbook.xlsx")) {
            Row row = workbook.createSheet("new sheet").createRow(0);
            row.createCell(0).setCellValue("This is a string");
            row.createCell(1).setCellValue(1.2);
            row.createCell(2).setCellValue(true);
            workbook.write(out);
        }
        try (InputStream in = new FileInputStream("workbook.xlsx"); Workbook workbook = new XSSFWorkbook(in)) {
            for (Cell cell : workbook.getSheetAt(0).getRow(0)) {
                System.out.println(cell.getAddress() + " " + cell.getCellType() + " " + cell);
            }
        }
    }
}
