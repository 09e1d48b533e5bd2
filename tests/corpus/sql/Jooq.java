//DEPS org.jooq:jooq:3.19.40
package com.example;

import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.table;

import org.jooq.Query;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;

public class Jooq {
    public static void main(String[] args) {
        Query query = DSL.using(SQLDialect.POSTGRES)
                .select(field("BOOK.TITLE"), field("AUTHOR.LAST_NAME"))
                .from(table("BOOK"))
                .join(table("AUTHOR"))
                .on(field("BOOK.AUTHOR_ID").eq(field("AUTHOR.ID")))
                .where(field("BOOK.PUBLISHED_IN").eq(1948));
        System.out.println(query.getSQL());
        System.out.println(query.getBindValues());
    }
}
