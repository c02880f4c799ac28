package dev.semel.it.adopter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.semel.it.harness.Checkout;
import dev.semel.it.harness.Http;
import dev.semel.it.harness.Node;
import dev.semel.it.harness.Program;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.asset.Asset;
import org.jboss.shrinkwrap.api.asset.StringAsset;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The example on Payara Server, with the library and the example's own Flyway side by side in an EAR's lib. */
@EnabledIfSystemProperty(named = PaymentsContract.WAR, matches = ".+")
class PaymentsEarIT extends PaymentsContract {
    private static final String APPLICATION = """
            <application xmlns="https://jakarta.ee/xml/ns/jakartaee" version="10">
              <module><web><web-uri>payments.war</web-uri><context-root>/</context-root></web></module>
            </application>
            """;

    private static final String START = """
            "$CREATE_DOMAIN" "$PAYARA_HOME" "$DOMAINS/payments" "$HTTP_PORT" "$ADMIN_PORT"
            "$PAYARA_HOME/bin/asadmin" start-domain --domaindir "$DOMAINS" payments
            "$PAYARA_HOME/bin/asadmin" --host 127.0.0.1 --port "$ADMIN_PORT" deploy "$DOMAINS/payments.ear"
            """;

    private final Path domains = Checkout.scratch("payments-domains");

    @Override
    Http deploy(Path war, Map<String, String> settings) {
        earOf(war)
                .as(ZipExporter.class)
                .exportTo(domains.resolve("payments.ear").toFile());
        int port = Node.freePort();
        Map<String, String> environment = new HashMap<>(settings);
        environment.putAll(Map.of(
                "CREATE_DOMAIN", Checkout.file("ear/create-domain").toString(),
                "PAYARA_HOME", Checkout.file("arquillian-tests/target/payara6").toString(),
                "AS_JAVA", System.getProperty("java.home"),
                "DOMAINS", domains.toString(),
                "HTTP_PORT", String.valueOf(port),
                "ADMIN_PORT", String.valueOf(Node.freePort())));
        Runtime.getRuntime().addShutdownHook(new Thread(this::stop));

        Program.Result result = Program.run(environment, "sh", "-ec", START);

        assertThat(result.status())
                .as("%s, with the log in %s", result, domains)
                .isZero();
        return Http.to(URI.create("http://127.0.0.1:" + port));
    }

    @AfterAll
    void stop() {
        Checkout.read(domains.resolve("payments/config/pid"))
                .lines()
                .findFirst()
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid.strip())))
                .ifPresent(ProcessHandle::destroyForcibly);
    }

    private static EnterpriseArchive earOf(Path file) {
        WebArchive war = ShrinkWrap.createFromZipFile(WebArchive.class, file.toFile());
        EnterpriseArchive ear =
                ShrinkWrap.create(EnterpriseArchive.class).setApplicationXML(new StringAsset(APPLICATION));
        war.getContent(path -> path.get().endsWith(".jar")).forEach((path, jar) -> {
            ear.add(jar.getAsset(), path.get().replace("/WEB-INF", ""));
            war.delete(path);
        });
        // In an EAR Payara does not read a WAR's settings.
        String settings = "META-INF/microprofile-config.properties";
        Asset content = war.delete("WEB-INF/classes/" + settings).getAsset();
        return ear.addAsLibrary(
                        ShrinkWrap.create(JavaArchive.class, "settings.jar").add(content, settings))
                .addAsModule(war);
    }
}
