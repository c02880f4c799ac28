package dev.semel.it.container;

import dev.semel.it.harness.Archives;
import dev.semel.it.harness.Node;
import dev.semel.it.harness.Service;
import dev.semel.test.StoreContract;
import dev.semel.testdb.TestDatabase;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.awaitility.Awaitility;
import org.hamcrest.Matcher;
import org.jboss.arquillian.container.spi.client.container.ContainerConfiguration;
import org.jboss.arquillian.container.spi.client.container.DeployableContainer;
import org.jboss.arquillian.container.spi.client.protocol.ProtocolDescription;
import org.jboss.arquillian.container.spi.client.protocol.metadata.HTTPContext;
import org.jboss.arquillian.container.spi.client.protocol.metadata.ProtocolMetaData;
import org.jboss.arquillian.container.spi.client.protocol.metadata.Servlet;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.Filters;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.importer.ExplodedImporter;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/**
 * Deploys once, for the first test class, and keeps that deployment for the others. Payara's own connector would start
 * a server for each class, and not with the settings that users get.
 */
public final class SharedMicro implements DeployableContainer<SharedMicro.Configuration> {
    /** Of the compiled tests and their resources, what goes into the WAR. */
    private static final String DEPLOYED = "/dev/semel/it/(harness|service)/.*";

    private Node node;

    /** There is nothing to configure. */
    public static final class Configuration implements ContainerConfiguration {
        @Override
        public void validate() {}
    }

    @Override
    public Class<Configuration> getConfigurationClass() {
        return Configuration.class;
    }

    @Override
    public ProtocolDescription getDefaultProtocol() {
        return new ProtocolDescription("Servlet 5.0");
    }

    @Override
    public ProtocolMetaData deploy(Archive<?> runner) {
        if (node == null) {
            node = Node.on(TestDatabase.create())
                    .env("SEMEL_TEST_CONTRACT_URL", TestDatabase.create().url())
                    .war(serviceWithTests().merge(runner));
            Service.share(node);
            node.launch();
        }
        node.awaitReady();
        return new ProtocolMetaData()
                .addContext(
                        new HTTPContext("127.0.0.1", node.port()).add(new Servlet("ArquillianServletRunnerEE9", "/")));
    }

    @Override
    public void undeploy(Archive<?> runner) {}

    @Override
    public void stop() {
        if (node != null) {
            node.close();
        }
    }

    private static WebArchive serviceWithTests() {
        JavaArchive tests = ShrinkWrap.create(ExplodedImporter.class)
                .importDirectory(Archives.origin(SharedMicro.class))
                .as(JavaArchive.class);
        WebArchive war = Archives.service()
                .merge(tests, "/WEB-INF/classes", Filters.include("(/WEB-INF/classes)?" + DEPLOYED))
                .addAsResource("dev/semel/it/service/persistence.xml", "META-INF/persistence.xml")
                .addClass(TestDatabase.class);
        Stream.of(StoreContract.class, Assertions.class, Awaitility.class, Matcher.class)
                .map(Archives::origin)
                .forEach(war::addAsLibrary);
        return war;
    }
}
