package dev.semel.it.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.semel.it.harness.Service;
import dev.semel.it.harness.ServiceTest;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.UUID;
import java.util.logging.Logger;
import org.jboss.arquillian.container.test.api.RunAsClient;
import org.junit.jupiter.api.Test;

/** The two ways to test the shared service. */
@ServiceTest
class HarnessIT {

    @Inject
    Announcer announcer;

    @Resource(lookup = "java:comp/TransactionSynchronizationRegistry")
    TransactionSynchronizationRegistry transactions;

    @Test
    void aTestInsideTheServerGetsBeansResourcesTheLogAndTheDatabase() {
        String message = announcer.announce();

        await().until(() -> Service.log().contains(message));
        assertThat(transactions.getTransactionKey()).isNull();
        assertThat(Service.sql().count("select ? + 1", 41)).isEqualTo(42);
        Service.http().get("/health/live").expect(200);
    }

    @Test
    @RunAsClient
    void aClientTestRunsOutsideAndReachesTheSameService() {
        assertThat(System.getenv("SEMEL_DB_URL"))
                .isNotEqualTo(Service.database().url());
        assertThat(Service.http().get("/health/live").expect(200).text("status"))
                .isEqualTo("UP");
    }

    @ApplicationScoped
    static class Announcer {
        String announce() {
            String message = UUID.randomUUID().toString();
            Logger.getLogger(Announcer.class.getName()).info(message);
            return message;
        }
    }
}
