//DEPS org.mongodb:bson:5.15.0
package com.example;

import org.bson.BsonDocument;
import org.bson.BsonDocumentReader;
import org.bson.BsonDocumentWriter;
import org.bson.Document;
import org.bson.codecs.Codec;
import org.bson.codecs.DecoderContext;
import org.bson.codecs.EncoderContext;
import org.bson.codecs.ValueCodecProvider;
import org.bson.codecs.configuration.CodecRegistries;
import org.bson.codecs.pojo.PojoCodecProvider;

public class MongoBson {
    public static class Person {
        private String name;

        public String getName() {
            return name;
        }

        public void setName(String name) {
            this.name = name;
        }
    }

    public static void main(String[] args) {
        System.out.println(Document.parse("{name: 'Ada', tags: ['x', 2]}").append("active", true).toJson());
        PojoCodecProvider pojos = PojoCodecProvider.builder().automatic(true).build();
        Codec<Person> codec = CodecRegistries.fromProviders(new ValueCodecProvider(), pojos).get(Person.class);
        Person person = new Person();
        person.setName("Grace");
        BsonDocument document = new BsonDocument();
        codec.encode(new BsonDocumentWriter(document), person, EncoderContext.builder().build());
        System.out.println(document.toJson());
        System.out.println(codec.decode(new BsonDocumentReader(document), DecoderContext.builder().build()).getName());
    }
}
