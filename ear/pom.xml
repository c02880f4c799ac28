<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.semel</groupId>
    <artifactId>semel-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>ear</artifactId>
  <packaging>ear</packaging>
  <description>The same jars as an EAR, for Payara Server.</description>

  <dependencies>
    <dependency>
      <groupId>dev.semel</groupId>
      <artifactId>ejb-module</artifactId>
      <type>ejb</type>
    </dependency>
    <dependency>
      <groupId>dev.semel</groupId>
      <artifactId>web-module</artifactId>
      <type>war</type>
    </dependency>
  </dependencies>

  <build>
    <finalName>semel</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-ear-plugin</artifactId>
        <configuration>
          <version>10</version>
          <applicationName>semel</applicationName>
          <defaultLibBundleDir>lib</defaultLibBundleDir>
          <outputFileNameMapping>@{artifactId}@-@{version}@.@{extension}@</outputFileNameMapping>
          <initializeInOrder>true</initializeInOrder>
          <skinnyModules>true</skinnyModules>
          <!-- The WAR loads classes child-first, so a Class-Path would give it second copies of the shared ones. -->
          <skipClassPathModification>true</skipClassPathModification>
          <modules>
            <ejbModule>
              <groupId>dev.semel</groupId>
              <artifactId>ejb-module</artifactId>
            </ejbModule>
            <webModule>
              <groupId>dev.semel</groupId>
              <artifactId>web-module</artifactId>
              <contextRoot>/</contextRoot>
            </webModule>
          </modules>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
