//DEPS org.apache.commons:commons-math3:3.6.1
package com.example;

import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

public class CommonsMath {
    public static void main(String[] args) {
        DescriptiveStatistics stats = new DescriptiveStatistics(new double[] {65, 51, 16, 11, 6519, 191, 0, 98});
        System.out.println(stats.getMean() + " " + stats.getStandardDeviation() + " " + stats.getPercentile(50));
        var coefficients = MatrixUtils.createRealMatrix(new double[][] {{2, 3, -2}, {-1, 7, 6}, {4, -3, -5}});
        var constants = new ArrayRealVector(new double[] {1, -2, 1});
        System.out.println(new LUDecomposition(coefficients).getSolver().solve(constants));
        System.out.println(new NormalDistribution(10, 3).cumulativeProbability(12));
    }
}
