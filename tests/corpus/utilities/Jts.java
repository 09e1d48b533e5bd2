//DEPS org.locationtech.jts:jts-core:1.20.0
package com.example;

import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

public class Jts {
    public static void main(String[] args) throws ParseException {
        Geometry square = new WKTReader().read("POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0))");
        Geometry line = new WKTReader().read("LINESTRING (-5 5, 15 7.5)");
        System.out.println(square.intersection(line));
        System.out.println(square.difference(line.buffer(1)).getArea());
    }
}
