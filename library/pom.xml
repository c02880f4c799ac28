<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.semel</groupId>
    <artifactId>semel-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>semel-library</artifactId>
  <packaging>pom</packaging>
  <description>The library and its companions.</description>

  <modules>
    <module>test-broker</module>
    <module>test-database</module>
    <module>test-receiver</module>
    <module>semel</module>
    <module>semel-kafka</module>
    <module>semel-test</module>
  </modules>
</project>
