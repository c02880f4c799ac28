<?xml version="1.0" encoding="UTF-8"?>
<persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
  <!-- The tests' own entities. Unlike the orders' unit, it keeps the provider's shared cache on. -->
  <persistence-unit name="tests" transaction-type="JTA">
    <jta-data-source>java:app/jdbc/semel</jta-data-source>
    <class>dev.semel.it.service.events.Basket</class>
    <class>dev.semel.it.service.events.Item</class>
    <exclude-unlisted-classes>true</exclude-unlisted-classes>
    <properties>
      <property name="eclipselink.target-database" value="PostgreSQL"/>
    </properties>
  </persistence-unit>
</persistence>
