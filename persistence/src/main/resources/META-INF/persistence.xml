<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
  <persistence-unit name="orders" transaction-type="JTA">
    <jta-data-source>java:app/jdbc/semel</jta-data-source>
    <class>dev.semel.orders.domain.PurchaseOrder</class>
    <exclude-unlisted-classes>true</exclude-unlisted-classes>
    <!-- The cache is per JVM, so a second node would serve stale orders from it. -->
    <shared-cache-mode>NONE</shared-cache-mode>
    <!-- The use cases validate drafts. -->
    <validation-mode>NONE</validation-mode>
    <properties>
      <property name="eclipselink.target-database" value="PostgreSQL"/>
      <property name="semel.write-with-commit" value="true"/>
      <!-- Below this it logs every lost race with a stack trace, and failed statements with orders' contents. -->
      <property name="eclipselink.logging.level" value="SEVERE"/>
    </properties>
  </persistence-unit>
</persistence>
