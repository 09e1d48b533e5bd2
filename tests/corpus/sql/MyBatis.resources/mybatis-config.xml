<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE configuration PUBLIC "-//mybatis.org//DTD Config 3.0//EN" "https://mybatis.org/dtd/mybatis-3-config.dtd">
<configuration>
  <environments default="development">
    <environment id="development">
      <transactionManager type="JDBC"/>
      <dataSource type="POOLED">
        <property name="driver" value="org.hsqldb.jdbc.JDBCDriver"/>
        <property name="url" value="jdbc:hsqldb:mem:blog"/>
        <property name="username" value="SA"/>
      </dataSource>
    </environment>
  </environments>
  <mappers>
    <mapper class="com.example.MyBatis$BlogMapper"/>
  </mappers>
</configuration>
