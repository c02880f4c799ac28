package dev.semel.it.container;

import java.util.List;
import org.jboss.arquillian.container.spi.client.container.DeployableContainer;
import org.jboss.arquillian.container.spi.client.deployment.DeploymentDescription;
import org.jboss.arquillian.container.test.impl.client.deployment.AnnotationDeploymentScenarioGenerator;
import org.jboss.arquillian.container.test.spi.client.deployment.DeploymentScenarioGenerator;
import org.jboss.arquillian.core.spi.LoadableExtension;
import org.jboss.arquillian.test.spi.TestClass;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Registers the container, and spares test classes a {@code @Deployment} method. */
public final class SharedMicroExtension implements LoadableExtension {

    @Override
    public void register(ExtensionBuilder builder) {
        builder.service(DeployableContainer.class, SharedMicro.class)
                .override(DeploymentScenarioGenerator.class, AnnotationDeploymentScenarioGenerator.class, Empty.class);
    }

    /** Gives Arquillian an empty WAR to put its own runner into. */
    public static final class Empty implements DeploymentScenarioGenerator {
        @Override
        public List<DeploymentDescription> generate(TestClass test) {
            return List.of(new DeploymentDescription("_DEFAULT_", ShrinkWrap.create(WebArchive.class, "runner.war")));
        }
    }
}
