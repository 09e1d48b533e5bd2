<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>cortado</groupId>
    <artifactId>cortado-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>cortado-web</artifactId>
  <description>Views of the web platform, generated from WebIDL</description>

  <properties>
    <cortado.node>node</cortado.node>
    <generated>${project.build.directory}/generated-sources/web</generated>
  </properties>

  <dependencies>
    <dependency>
      <groupId>cortado</groupId>
      <artifactId>cortado-api</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- The generator's packages are those that `npm ci` installs in the repository's root. -->
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.0</version>
        <executions>
          <execution>
            <phase>generate-sources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${cortado.node}</executable>
              <arguments>
                <argument>generator/main.mjs</argument>
                <argument>${generated}</argument>
              </arguments>
              <sourceRoot>${generated}</sourceRoot>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- The sources link each member to its page on MDN. -->
        <artifactId>maven-source-plugin</artifactId>
        <version>3.3.1</version>
        <executions>
          <execution>
            <goals>
              <goal>jar-no-fork</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
