<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>cortado</groupId>
    <artifactId>cortado-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>cortado-plugin-common</artifactId>
  <description>What the Maven and Gradle plugins share (internal)</description>

  <!-- gradle/build.gradle compiles the same sources, and lists the same dependencies. -->
  <dependencies>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.13.1</version>
    </dependency>
    <dependency>
      <groupId>org.codehaus.plexus</groupId>
      <artifactId>plexus-utils</artifactId>
      <version>3.5.1</version>
    </dependency>
    <!-- For the package `runner`, which is linked against the tested project's own JUnit. -->
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <version>1.13.4</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
