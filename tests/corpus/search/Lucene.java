//DEPS org.apache.lucene:lucene-core:9.12.3
//DEPS org.apache.lucene:lucene-queryparser:9.12.3
package com.example;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

public class Lucene {
    public static void main(String[] args) throws Exception {
        Analyzer analyzer = new StandardAnalyzer();
        try (Directory directory = new ByteBuffersDirectory()) {
            try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(analyzer))) {
                for (String title : new String[] {"Lucene in Action", "Managing Gigabytes", "Lucene for Dummies"}) {
                    Document document = new Document();
                    document.add(new TextField("title", title, Field.Store.YES));
                    writer.addDocument(document);
                }
            }
            try (DirectoryReader reader = DirectoryReader.open(directory)) {
                IndexSearcher searcher = new IndexSearcher(reader);
                for (ScoreDoc hit : searcher.search(new QueryParser("title", analyzer).parse("lucene"), 10).scoreDocs) {
                    System.out.println(searcher.storedFields().document(hit.doc).get("title") + " " + hit.score);
                }
            }
        }
    }
}
