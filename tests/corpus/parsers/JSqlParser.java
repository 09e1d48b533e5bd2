//DEPS com.github.jsqlparser:jsqlparser:5.4
package com.example;

import java.util.TreeSet;
import net.sf.jsqlparser.parser.CCJSqlParserUtil;
import net.sf.jsqlparser.statement.select.PlainSelect;
import net.sf.jsqlparser.util.TablesNamesFinder;

public class JSqlParser {
    public static void main(String[] args) throws Exception {
        String sql = "select o.id, c.name from orders o join customers c on o.customer = c.id where o.total > 100";
        PlainSelect select = (PlainSelect) CCJSqlParserUtil.parse(sql);
        System.out.println(select.getSelectItems() + " " + select.getWhere());
        System.out.println(new TreeSet<>(TablesNamesFinder.findTables(sql)));
        System.out.println(select);
    }
}
