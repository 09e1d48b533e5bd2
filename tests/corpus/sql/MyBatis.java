//DEPS org.mybatis:mybatis:3.6.0
//DEPS org.hsqldb:hsqldb:2.7.4
package com.example;

import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.io.Resources;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactory;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;

public class MyBatis {
    public static class Blog {
        int id;
        String title;
    }

    public interface BlogMapper {
        @Update("create table blog (id int primary key, title varchar(80))")
        void createTable();

        @Insert("insert into blog values (#{id}, #{title})")
        void insert(Blog blog);

        @Select("select * from blog where id = #{id}")
        Blog selectBlog(int id);
    }

    public static void main(String[] args) throws Exception {
        SqlSessionFactory factory =
                new SqlSessionFactoryBuilder().build(Resources.getResourceAsStream("mybatis-config.xml"));
        try (SqlSession session = factory.openSession()) {
            BlogMapper mapper = session.getMapper(BlogMapper.class);
            mapper.createTable();
            Blog blog = new Blog();
            blog.id = 101;
            blog.title = "Getting started";
            mapper.insert(blog);
            System.out.println(mapper.selectBlog(101).title + " " + mapper.selectBlog(102));
        }
    }
}
