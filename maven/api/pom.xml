<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>cortado</groupId>
    <artifactId>cortado-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>cortado-api</artifactId>
  <description>The annotations and classes that Java code uses to talk to its WebAssembly host</description>

  <build>
    <!-- The same classes as `cortado api` writes. -->
    <sourceDirectory>../../runtime/java</sourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <excludes>
            <exclude>cortado/runtime/**</exclude>
          </excludes>
          <compilerArgs combine.children="append">
            <arg>-implicit:none</arg>
          </compilerArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
