//DEPS org.jgrapht:jgrapht-core:1.5.3
package com.example;

import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.shortestpath.DijkstraShortestPath;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

public class JGraphT {
    public static void main(String[] args) {
        Graph<String, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
        for (String edge : new String[] {"ab", "bc", "ca", "cd", "de"}) {
            Graphs.addEdgeWithVertices(graph, edge.substring(0, 1), edge.substring(1));
        }
        System.out.println(graph);
        System.out.println(DijkstraShortestPath.findPathBetween(graph, "a", "e"));
        System.out.println(new KosarajuStrongConnectivityInspector<>(graph).stronglyConnectedSets());
    }
}
